"""The cursor, typed moves, the text view, what screen readers hear, and the confirming tap."""

import asyncio
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.play.test_widget import computers
from tests.ui.user import TOWER, User, deliver, game_at, opened, parts_of, use
from upstairs import Game, IllegalMove, Layout, Seat
from upstairs.engine.fields import FIELDS
from upstairs.lessons import Judge, Mark, Reach, Task, Turn, course, exam, solve
from upstairs.ui import Exercise, Play, TowerEditor
from upstairs.ui.board import text_view
from upstairs.ui.board.widget import GestureBoard
from upstairs.ui.pages import FinalCheck, Referee
from upstairs.ui.pages.play import shared_game

TASKS = [task for lesson in (*course.lessons(), course.lesson(course.CHAPTER)) for task in lesson.tasks]
HIDDEN = Task(
    prompt="", layout=TOWER, agents=["a1"], turns=[Turn(3)], goals=[Reach("d3")], show_targets=False
)
ROLLED = "roll 2 2 / 3 5"
SMALL, LARGE = {"pixels": "27"}, {"pixels": "50"}


def sit(*arguments, **more):
    game = game_at(*arguments, **more)
    return game, User(Play(game))


def right_answer(task):
    if isinstance(task, Judge):
        return "no" if task.refusal else "yes"
    return str(solve(task))


def pick(user, field):
    user.steer(field)
    user.keys("enter")


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_every_task_can_be_solved_by_typing(task):
    user = User(Exercise(task))
    if isinstance(task, Task):
        for move in map(str, solve(task)):
            user.type("roll" if move.startswith("roll") else move)
            if "Careful!" in user.text:
                user.type(move)
    elif isinstance(task, Mark):
        user.type(*task.answer, "that's all")
    else:
        user.type(right_answer(task))
    assert "★★★" in user.text


@pytest.mark.parametrize("task", [t for t in TASKS if isinstance(t, Task | Mark)], ids=lambda task: task.id)
def test_every_task_on_the_board_can_be_solved_with_the_cursor(task):
    user = User(Exercise(task))
    if isinstance(task, Mark):
        for field in task.answer:
            pick(user, field)
        user.press("That’s all of them")
    for kind, *words in (str(move).split() for move in (solve(task) if isinstance(task, Task) else ())):
        if kind == "agent":
            user.take(words.pop(0))
        for field in () if kind == "roll" else words:
            pick(user, field)
        if kind == "roll" or "Careful!" in user.text:
            user.keys("enter")
    assert "★★★" in user.text


def test_the_final_check_goes_on_with_enter():
    user = User(FinalCheck(opened(), seed=4))
    for topic in exam.topics(4):
        user.type(right_answer(exam.question(4, topic)))
        user.keys("enter")
    assert "10 of 10 right" in user.text


def test_enter_on_the_board_never_hands_in_the_marks():
    user = User(Exercise(Mark(prompt="", layout=TOWER, agents=["a1"], points=1)))
    user.keys("right", "enter", "enter")
    assert "b1 is marked already." in user.text


@pytest.mark.parametrize(
    ("lines", "meaning"),
    [
        (["agent 5 c4", "5 c4", "5c4", " 5,  C4 ", "5-c4", "Agent 5c 4"], "agent 5 c4"),
        (["guard f21 h19", "f21 h19", "f21h19", "F21-H19", "f21 -> h19", "f21→h19"], "guard f21 h19"),
        (["roll 3 5 / 5 2", "3 5 / 5 2", "35/52", "roll 3,5/5,2"], "roll 3 5 / 5 2"),
        (["c4", "C 4", "agent c4"], "c4"),
        (["place a1"], "place a1"),
    ],
)
def test_short_forms(lines, meaning):
    assert {str(text_view.read_line(line)) for line in lines} == {meaning}


@pytest.mark.parametrize("line", ["4 d3", "3 a9", "k18 l18", "place b1", "roll 1 1 / 1 1", "3 z9", "up <b>"])
def test_a_typed_move_gets_the_engines_refusal(line):
    game, user = sit(["a1", "k1"], ["k18"], ROLLED)
    user.take(3)
    user.type(line)
    with pytest.raises(IllegalMove) as refusal:
        game.play({"4": "agent ", "3": "agent ", "k": "guard "}.get(line[0], "") + line)
    assert str(refusal.value) in f"{user.text} {user.heard}"
    assert "<b>" not in user.panel.html
    assert len(game.history) == 1


def test_a_field_alone_moves_only_when_one_move_fits():
    game, user = sit(["a1", "k1"], ["k18"], ROLLED, backtracking=True)
    assert [move.die for move in game.legal_moves() if move.target == "d3"] == [3, 5]
    user.type("d3")
    assert len(game.history) == 1
    user.type("5", "d3")
    assert str(game.history[-1]) == "agent 5 d3"
    user.type("undo", "b3")
    assert str(game.history[-1]) == "agent 5 b3"


def test_a_fatal_move_must_be_typed_twice():
    game, user = sit(["d4", "k1"], ["c6"], "roll 1 1 / 1 1", chips=[1, 5], armed=True)
    assert "b6 (costs your last chip)" in user.text_view()
    user.type("1 b6")
    assert (game.chips[0], "Careful!" in user.text) == (1, True)
    user.type("1 b6")
    assert game.winner == 1


def test_dice_can_be_typed_only_at_a_table_with_real_ones():
    game, user = sit(["a1", "k1"])
    user.type("6 6 / 6 6")
    assert (game.history, user.heard[-1]) == ((), "These dice are not typed in. Type only: roll")
    user.send("SetRealDice", "on")
    user.type("roll")
    assert "two coloured dice" in user.text
    user.type("35/52")
    assert str(game.history[0]) == "roll 3 5 / 5 2"


LINES = st.text(max_size=8) | st.lists(
    st.sampled_from(
        ["agent", "guard", "roll", "place", "/", "?", "0", "3", "12", "a1", "d3", "k18", "e22", "e1"]
    ),
    max_size=4,
).map(" ".join)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(LINES, max_size=8))
def test_no_typed_line_breaks_a_widget_or_goes_unanswered(lines):
    for widget in (Play(game_at(["a1", "k1"], ["k18"], ROLLED)), Play(), Exercise(HIDDEN), Referee()):
        user = User(widget)
        for line in filter(str.strip, lines):
            before = user.text, user.scene, len(user.heard), len(user.sent)
            user.type(line)
            assert (user.text, user.scene, len(user.heard), len(user.sent) - 1) != before


def test_the_cursor_jumps_and_previews():
    _game, user = sit(["a1", "k1"], ["k18"], ROLLED)
    user.type("3")
    stops = []
    for key in ["next mark"] * 5 + ["previous mark", "descend", "climb", "previous figure", "last"]:
        user.keys(key)
        stops.append(user.board.pointer.field)
    assert stops == ["d1", "b2", "d2", "d3", "d1", "d3", "c2", "d3", "k1", "l1"]
    user.keys("left", "left", "left", "left", "down")
    assert (user.board.pointer.field, user.heard[-1]) == ("d1", "That leads nowhere from d1.")
    assert user.scene.route == ("a1", "b1", "c1", "d1")


def test_the_cursor_stays_in_view_and_waits_on_the_figure_to_move():
    _game, user = sit(["a1", "k1"], [], "roll 1 1 / 3 3")
    user.keys(*["up"] * 20)
    assert user.board.pointer.field == "a18"
    user.type("3 d3")
    assert user.board.pointer.field == "k1"


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("a1", "a1: Ann’s agent."),
        ("c2", "c2: Stairs down to b1. Stairs up to d3."),
        ("d3", "d3: A legal target. 1 shot is fired. In sight of the guard on a3. Stairs down to c2."),
        ("d4", "d4: Escalator up to b6."),
        ("b6", "b6: The escalator from d4 ends here."),
        ("a5", "a5: Blocked lift: a3 to a9."),
        ("f22", "f22: The roof."),
    ],
)
def test_a_field_in_words(field, said):
    _game, user = sit(["a1", "k1"], ["a3"], "roll 1 1 / 3 3", armed=True, seats=[Seat("Ann"), Seat()])
    user.type(f"?{field}")
    assert user.heard[-1] == said


def test_the_text_view_lists_exactly_the_legal_moves():
    game, user = sit(["a1", "k1"], ["k18", "b18"], "roll 4 4 / 3 5")
    for pattern, kind in (
        (r"With the (\d): (.*?)\.", "agent"),
        (r"guard on (\w+) can go to: (.*?)\.", "guard"),
    ):
        found = re.findall(pattern, view := user.text_view())
        listed = {f"{kind} {which} {to}" for which, fields in found for to in re.findall(r"[a-l]\d+", fields)}
        assert listed == set(map(str, game.legal_moves()))
        user.type("3 d3")
    assert "Blue is on d3. Orange is on k1. Guards stand on: b18 and k18." in view
    assert "Stairs: b1–c2–d3;" in view


def test_words_give_nothing_away_where_the_task_hides_the_moves():
    for task in (HIDDEN, Mark(prompt="", layout=TOWER, agents=["a1"], points=3)):
        user = User(Exercise(task))
        user.keys("next mark", "next mark")
        user.type("??", "?2")
        for field in FIELDS[:24]:
            user.steer(field) if user.scene.window.shows(field) else None
        assert not re.search("legal target|route|With the|in reach", f"{user.heard} {user.text_view()}")
    user = User(Exercise(HIDDEN))
    user.type("?d3")
    assert user.heard[-1] == "d3: A flag. Stairs down to c2."


def test_every_move_of_a_game_is_announced_once(monkeypatch):
    monkeypatch.setattr(shared_game, "PAUSE", 0.001)
    game = Game(TOWER, seed=2, seats=[Seat(bot="runner"), Seat(bot="random"), Seat(bot="runner")])
    user = User(Play(game))

    async def session():
        user.widget.refresh()
        await computers(user)

    asyncio.run(session())
    assert game.phase == "over"
    assert " ".join(user.heard) == " ".join(game.log())


def test_the_same_refusal_is_announced_again():
    _game, user = sit(["a1", "k1"], [], "roll 1 1 / 3 3")
    for repeats in range(3):
        user.keys("enter")
        assert [message for message, _buffers in user.sent].count({"repeat": True}) == repeats


def test_a_typed_move_asks_the_referee():
    user = User(Referee())
    user.type("3 e10")
    assert "The route is c9 → d9 → e9 → e10." in user.text
    user.type("add guard", "e8", "3 e10")
    assert "The guard on e8 has the cabin" in user.text
    assert any("e8" in line for line in user.heard)
    for line, said in (("e8 e9", "All 3 points"), ("a1 a2", "No figure stands on a1."), ("0 a1", "1 to 11")):
        user.type(line)
        assert said in user.text
    user.type("agent c9", "9 c10")
    assert "at most 6 points" in user.text


@pytest.mark.parametrize(
    ("widget", "field"),
    [
        (lambda: Exercise(HIDDEN), "d3"),
        (lambda: Exercise(Mark(prompt="", layout=TOWER, agents=["a1"], points=3)), "d3"),
        (Referee, "e8"),
    ],
    ids=["hidden targets", "marking", "referee"],
)
def test_a_small_field_takes_two_taps_and_a_large_one_only_one(widget, field):
    careful, bold = User(widget()), User(widget())
    if field == "e8":
        careful.press("Add guard")
        bold.press("Add guard")
    before = careful.text, careful.scene
    for name in ("a2", field):
        careful.point("tap", name, form=SMALL)
        assert (careful.text, careful.scene) == before
        assert careful.board.pointer.cursor["ask"] == f"Tap {name} again"
    careful.point("tap", field, form=SMALL)
    bold.point("tap", field, form=LARGE)
    assert careful.scene == bold.scene != before[1]
    assert careful.board.pointer.cursor["ask"] == ""


def test_the_editors_tower_is_told_and_a_finger_confirms_a_guard():
    editor = TowerEditor(Layout.load("headquarters"))
    heard, [tower] = [], parts_of(editor, GestureBoard, "up-tower")
    for board in parts_of(editor, GestureBoard):
        board.pointer.send = lambda message: heard.extend(filter(None, [message.get("say")]))
    use(editor, "ShowOverlay-heat", "on")
    deliver(tower.pointer, "key", "right")
    assert re.fullmatch(r'b13: .* The card "Balcony"\. Steps to the roof: \d+\.', heard[-1])
    use(editor, "ChooseTool", "guards")
    for guards in (4, 5):
        deliver(tower.pointer, "tap", "0 14", form=SMALL)
        assert len(editor.tower.guards) == guards
    assert heard[-1].endswith("and a14.")
    use(editor, "ClearCard")
    assert 'The card "Balcony". It is blank.' in heard
