"""What the author of a lesson meets: tasks as code, slips that are named at once, and views that follow."""

import re
from dataclasses import fields, replace
from fractions import Fraction
from functools import partial

import pytest

import upstairs
from tests.ui.tasks.test_exercise import CLIMB, TASKS, answer
from tests.ui.user import TOWER, User, game_at
from upstairs import Rules, i18n, lessons
from upstairs.art.geometry import Window
from upstairs.engine.fields import Field
from upstairs.lessons import Ask, Judge, KeepChips, KnockOut, Mark, Reach, Task, Turn, Win, solve
from upstairs.ui import Board, Dice, Example, Exercise, LessonPage, Play, Sandbox, TowerEditor, side_by_side

LESSON = LessonPage("lifts")
PUBLIC = {name: getattr(module, name) for module in (upstairs, lessons) for name in module.__all__}
OWN = [
    replace(
        CLIMB,
        prompt='It\'s "so"\n\\ far',
        rules=Rules(armed=True),
        turns=[Turn(1, starter=2), "roll 1 2 / 3"],
    ),
    Ask(prompt=r"$\frac12$'", answer=1 / 3, tolerance=0.01, layout="hotel"),
    Ask(prompt="", choices=[6, 7.5], answer=7.5),
]


def contents(task):
    values = {one.name: getattr(task, one.name) for one in fields(task)}
    values["goals"] = [(type(goal), vars(goal)) for goal in values.get("goals", ())]
    return type(task), values


def test_every_task_prints_as_the_code_that_makes_it():
    for task in (*TASKS, *OWN):
        assert contents(eval(repr(task), dict(PUBLIC))) == contents(task)
    assert eval(repr(Ask(prompt="", answer=Fraction(1, 3))), dict(PUBLIC)).accepts("1/3")
    assert repr(LESSON.task("lifts-ride")).startswith('Task(\n    id="lifts-ride",\n    layout="school",\n')


def test_the_code_is_in_the_readers_language():
    with i18n.in_language("de"):
        for task in TASKS:
            assert eval(repr(task), dict(PUBLIC)).prompt == i18n._(task.prompt)


def test_a_lesson_hands_out_the_task_itself_whichever_lesson_has_it():
    assert [LESSON.task(task.id) for task in TASKS] == TASKS
    assert "Task 1 of 1" in User(LESSON.tasks("tower-first-steps")).text


def test_a_copy_that_needs_more_moves_than_its_par_can_still_earn_three_stars():
    longer = replace(LESSON.task("lifts-ride"), turns=[Turn(2), Turn(2)])
    answer(user := User(Exercise(longer)), longer)
    assert user.widget.stars == [3]


task = partial(Task, agents=["b1"], turns=[Turn(4)], goals=[Reach("d4")], prompt="")
ask = partial(Ask, prompt="", answer=7)
POSITION = LESSON.position(["a10"])
SLIPS = [
    (lambda: task(goals=["f5"]), """goals must be written like [Reach("f5"), Survive()], so 'f5' cannot"""),
    (lambda: task(goals=[Win]), "so Win cannot be in it"),
    (lambda: task(goals=Reach("f5")), 'not like Reach("f5")'),
    (lambda: task(turns=[4, 2]), "turns must be written like [Turn(4, 5), Turn(2)], so 4 cannot"),
    (lambda: task(turns=Turn(4)), "not like Turn(4)"),
    (lambda: task(turns=["4"]), "is a Turn or a roll"),
    (lambda: task(turns=["agent 4 d4"]), "is a Turn or a roll"),
    (lambda: task(agents="b1"), 'agents must be written like ["b1", "k1"]'),
    (lambda: task(agents=[]), "one to four agents"),
    (lambda: task(guards=None), "guards must be"),
    (lambda: task(chips=3), "chips must be"),
    (lambda: task(rules="armed"), "rules must be written like Rules(armed=True)"),
    (lambda: task(layout=game_at(["a1", "k1"])), "layout must be"),
    (lambda: task(view=("a1", "h8")), "view must be"),
    (lambda: task(view="a1:h8"), "A view names two corners"),
    (lambda: task(id=1), "id must be"),
    (lambda: task(prompt=("Go.",)), "prompt must be"),
    (lambda: task(idea=None), "idea must be"),
    (lambda: task(par="2"), "par must be"),
    (lambda: task(par=0), "par must be at least 1"),
    (lambda: Turn([4, 5]), "Turn must be written like Turn(4, 5)"),
    (lambda: Turn(4, coloured=8), "coloured must be"),
    (lambda: Turn(4, coloured=(7, 1)), "The coloured dice are"),
    (lambda: Turn(guard="4"), "guard must be"),
    (Reach, "at least one field"),
    (lambda: Reach(["c1", "f5"]), 'like Reach("c1", "f5")'),
    (lambda: KnockOut("Orange"), "seat must be"),
    (lambda: KeepChips("3"), "chips must be"),
    (lambda: Mark(agents=["b1"], points="3", prompt=""), "points, not '3'"),
    (lambda: Judge(agents=["b1"], points=3, target=["c3"], prompt=""), "target must be"),
    (lambda: ask(answer="seven"), "For other answers, give choices."),
    (lambda: ask(answer=True), "is not a number"),
    (lambda: ask(answer=float("nan")), "is not a number"),
    (lambda: ask(answer=10**15), "up to 15 digits"),
    (lambda: ask(tolerance=-1), "tolerance must be"),
    (lambda: ask(choices="678"), "choices must be"),
    (lambda: ask(choices=["Yes", "No"], answer="yes"), 'Did you mean "Yes"?'),
    (lambda: ask(choices=["7", 7]), "empty or repeated"),
    (lambda: ask(choices=[7]), "two choices or more"),
    (lambda: ask(choices=[6, 7], tolerance=1), "Only a question without choices"),
    (lambda: ask(guards=["c1"]), "Without agents"),
    (lambda: ask(agents=["b1"], after=[Turn(2), "agent 2 c1"]), "All 2 points must be used"),
    (lambda: Exercise([CLIMB]), "like Exercise(first_task, second_task"),
    (lambda: Exercise(CLIMB, LESSON), "so <LessonPage> cannot"),
    (lambda: Exercise(CLIMB, page="learn"), "page must be"),
    (lambda: Exercise(CLIMB, replace(CLIMB)), 'Two tasks have the id "climb"'),
    (lambda: Exercise(task(goals=[KnockOut(0)])), "No rival has the seat 0"),
    (lambda: LESSON.task("lift-ride"), 'Did you mean "lifts-ride"?'),
    (lambda: LESSON.tasks(["lifts-ride"]), "lesson.tasks must be"),
    (lambda: LESSON.position(["a1"], rules="armed"), "rules must be"),
    (lambda: Example(POSITION, 4), "points=4"),
    (lambda: Example(POSITION, highlight="c4"), "highlight must be"),
    (lambda: side_by_side([Example(POSITION)]), "side_by_side must be"),
    (lambda: Sandbox(POSITION), "like Sandbox(Board(position)"),
    (lambda: TowerEditor(layout=TOWER), "TowerEditor(tower=…)"),
    (lambda: TowerEditor(towr=TOWER), 'no argument named towr. Did you mean "tower"?'),
    (lambda: Play(layout="hotel"), "Play(tower)"),
    (lambda: Exercise(CLIMB, layout=TOWER), "Task(layout=…)"),
    (lambda: setattr(Dice(), "layout", TOWER), "takes no tower"),
]


@pytest.mark.parametrize(("slip", "says"), SLIPS, ids=[says for _slip, says in SLIPS])
def test_a_slip_is_named_where_it_is_made(slip, says):
    with pytest.raises((TypeError, ValueError), match=re.escape(says)):
        slip()


def hidden(scene, *fields):
    return [field for field in fields if not scene.window.shows(Field(field))]


@pytest.mark.parametrize("view", ["a1-b2", "e5-f5", "i15-l18"])
def test_a_tasks_view_follows_all_that_is_needed_to_solve_it(view):
    moving = task(turns=[Turn(4, 5), Turn(2)], goals=[Reach("f5")], view=view)
    user = User(Exercise(moving))
    for move in solve(moving):
        assert hidden(user.scene, "b1", "f5", *move.route) == []
        user.make(move)
    setup = {"agents": ["c3"], "guards": ["d4"], "points": 2, "prompt": "", "view": view}
    assert hidden(User(Exercise(Mark(**setup))).scene, "c3", *solve(Mark(**setup))) == []
    assert hidden(User(Exercise(Judge(**setup, target="e4"))).scene, "c3", "d4", "e4") == []
    assert hidden(User(Exercise(ask(agents=["c3"], view=view))).scene, "c3") == []


def test_the_course_is_shown_in_the_views_that_it_names():
    for one in (one for one in TASKS if one.corners):
        assert User(Exercise(one)).scene.window == Window.around(one.corners), one.id


def test_the_view_of_an_example_or_a_board_follows_its_figure():
    moved = LESSON.position(["k3"])
    assert hidden(Example(moved, points=4, target="c12", view="a9-h16").scene, "k3", "c12") == []
    assert hidden(Example(moved, points=4, view="a9-h16").scene, "k3", *moved.routes("k3", 4)) == []
    assert Example(moved, view="a9-h16").scene.window == Window.around(map(Field, ["e8", "l1"]))
    assert hidden(Board(moved, figure="k3", view="a9-h16").pointer.described, "k3") == []
