"""Worked examples, sandboxes and charts, by themselves and in the lessons' notebooks."""

import json
from html import escape, unescape

import ipywidgets
import pytest

from tests.ui.user import User, deliver, game_at, text_of
from upstairs import Rules, i18n
from upstairs.lessons import course
from upstairs.resources import NOTEBOOKS
from upstairs.ui import BarChart, Board, Dice, Example, LessonPage, Sandbox, Stepper, side_by_side

LESSON = LessonPage("lifts")
PAGES = [lesson.page for lesson in course.lessons() if lesson.page < "11"]


def words(example):
    return unescape(text_of(example._repr_html_()))


def pick(board, field):
    deliver(board.pointer, "click", f"{'abcdefghijkl'.index(field[0])} {field[1:]}")


def knobs(sandbox):
    """The controls beside the picture, followed by the status."""
    return sandbox.children[1].children


def run(page):
    """The notebook's names after its last cell, and its sandboxes and examples."""
    made = []

    def noting(kind):
        return lambda *given, **named: made.append(kind(*given, **named)) or made[-1]

    names = {}
    for cell in json.loads((NOTEBOOKS / f"{page}.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
            names |= {"Sandbox": noting(Sandbox), "Example": noting(Example)}
    return names, *([one for one in made if isinstance(one, kind)] for kind in (Sandbox, Example))


def test_an_example_words_the_engines_answer_whatever_is_asked():
    free, blocked = LESSON.position(["a13"]), LESSON.position(["a13", "b10"])
    assert "Allowed. The route is a13 → b13 → b14." in words(Example(free, points=2, target="b14"))
    assert "Not allowed. The agent on b10 has the cabin" in words(Example(blocked, points=2, target="b14"))
    assert "A move from a13 can end on c13." in words(Example(blocked, points=2))
    assert "From b10 to b11 with 1 point?" in words(Example(blocked, figure="b10", points=1, target="b11"))


def test_an_example_keeps_the_moment_of_a_game_and_tells_its_last_moves():
    game = game_at(["a1", "k1"], [], "roll 1 1 / 2 3")
    before = Example(game)
    game.play(game.legal_moves()[0])
    assert "takes" not in words(before)
    assert "rolls" not in words(Example(game, last=1))
    assert side_by_side(before, Example(game))._repr_html_().count("<img") == 2


def test_in_the_app_an_example_is_svg_and_a_note_stays_text(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    html = Example(LESSON.position(["a13"]), "<b>& more")._repr_html_()
    assert "<title>Blue is on a13.</title>" in html
    assert escape("<b>& more") in html
    assert "<img" not in html


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"target": "b13"}, "give its points too"),
        ({"figure": "c13", "points": 1}, "No figure stands on c13"),
        ({"points": 0}, "1 to 11 points"),
        ({"view": "a1-z9"}, "no field 'z9'"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(asked, message):
    with pytest.raises(ValueError, match=message):
        Example(LESSON.position(["a13"]), **asked)


def test_picks_choose_and_move_a_sandboxs_figures_and_a_refusal_is_told():
    board = Board(LESSON.position(["a13", "d10"], ["c15"]), figure="a13")
    sandbox = Sandbox(board)
    for field in ("d10", "b10", "a13"):
        pick(board, field)
    assert (board.position.agents, board.figure) == (("a13", "b10"), "a13")
    assert board.pointer.view.scene.blocked
    pick(board, "b10")
    assert not board.pointer.view.scene.blocked
    pick(board, "c15")
    pick(board, "f22")
    assert board.position.guards == ("c15",)
    assert "No figure can stand on the roof" in knobs(sandbox)[-1].html


def test_the_dice_lessons_sandbox_says_what_the_dice_leave_to_do():
    names, [sandbox, _chart], _examples = run("06-dice")
    board, dice = names["board"], names["dice"]

    def status():
        return text_of(sandbox.children[1].children[-1].html)

    dice.roll()
    assert status().startswith("Take a die.")
    dice.value = "roll 1 2 / 1 6"
    dice.taken = 1
    assert status().startswith("A move from k1 can end on")
    pick(board, "j6")
    dice.taken = 6
    assert status().startswith("This die leaves no points for a guard.")
    dice.roll()
    assert status().startswith("Take a die.")


def test_a_board_shows_what_a_route_costs_even_if_the_fields_stay_the_same():
    armed, plain = (LESSON.position(["a1"], ["d2"], Rules(armed=on)) for on in (True, False))
    board = Board(armed, marks=plain.routes("a1", 1))
    board.marks = armed.routes("a1", 1)
    assert {target.field: target.hits for target in board.pointer.view.scene.targets} == {"b1": 0, "b2": 1}


def test_dice_say_what_is_left_for_a_guard():
    dice = Dice()
    dice.value = "roll 2 3 / 6 2"
    left = [dice.guard_points]
    for dice.taken in (2, 6):
        left.append(dice.guard_points)
    assert left == [0, 3, 0]


def test_a_chart_follows_its_shares_and_prints_them():
    chart = BarChart("Chance", "Points", shares=[0.25, 0.75])
    assert text_of(chart.html) == "Chance 25 0 75 1 Points"
    chart.shares = [1.0]
    assert text_of(chart.html) == "Chance 100 0 Points"
    assert "█ 100%" in chart._repr_mimebundle_()[0]["text/html"]


def test_tasks_are_numbered_through_the_lesson():
    assert "Task 4 of 7" in User(LESSON.tasks("lifts-cabin-taken", "lifts-walk-through")).text


@pytest.mark.parametrize("page", PAGES)
def test_every_control_of_a_lessons_sandbox_changes_what_is_shown(page):
    _names, sandboxes, examples = run(page)
    assert sandboxes
    for example in examples:
        scene = example.scene
        assert all(
            map(scene.window.shows, (*scene.route, *scene.refused, *(one.field for one in scene.figures)))
        )
    for sandbox in sandboxes:
        picture = sandbox.children[0]

        def shown(picture=picture):
            return picture.html if isinstance(picture, BarChart) else (picture.position, picture.marks)

        for control in knobs(sandbox):
            before = shown()
            if isinstance(control, ipywidgets.IntSlider):
                control.value -= 1
            elif isinstance(control, ipywidgets.Checkbox):
                control.value = True
            elif isinstance(control, Dice):
                control.taken = 5
            elif isinstance(control, Stepper):
                control.index += 1
                assert picture.route == ["b1", "a1", "a2", "a3", "a4"]
            else:
                continue
            assert shown() != before, control
        assert "To change this" in sandbox._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize("page", PAGES)
def test_a_german_sandbox_has_german_labels(page, request):
    request.addfinalizer(lambda: i18n.set_language("en"))

    def labels(path):
        return {getattr(one, "description", "") for box in run(path)[1] for one in knobs(box)} - {""}

    assert not labels(page) & labels(f"de/{page}")


def test_the_lesson_on_variants_quotes_the_measured_shares_of_both_readings():
    manual = (NOTEBOOKS.parent / "docs" / "figures.md").read_text(encoding="utf-8")
    row = next(line for line in manual.splitlines() if line.startswith("| `armed` → "))
    whole_row, short = row.split("|")[5].strip(" *").split(" → ")
    lesson = (NOTEBOOKS / "09-variants.ipynb").read_text(encoding="utf-8")
    assert f"only {whole_row} of games" in lesson
    assert f"{short} end on the roof." in lesson
