"""Why a task cannot be solved, and the error that says so."""

import random
import warnings
from dataclasses import replace

import pytest

from tests.ui.user import User
from upstairs.engine.fields import FIELDS
from upstairs.lessons import (
    Block,
    GuardTo,
    KeepChips,
    KnockOut,
    Reach,
    Task,
    Turn,
    Win,
    course,
    script,
    solve,
    solver,
)
from upstairs.lessons.solver import MAX_MOVES, why_unsolvable
from upstairs.ui import Exercise


def task(goals, *turns, agents=("b1",), **more):
    return Task(agents=agents, turns=turns, goals=goals, prompt="x", **more)


@pytest.mark.parametrize(
    ("faulty", "says"),
    [
        (
            task([Reach("f21")], Turn(1)),
            "From b1 to f21 it is 44 steps or more, and the dice give at most 1.",
        ),
        (task([Reach("c1")], Turn(2)), "With the 2: All 2 points must be used"),
        (task([Reach("b2")], Turn(2), guards=["a1"]), "guard on a1"),
        (task([Reach("c1", "a1")], Turn(1)), "Every way of playing it ends with"),
        (task([Reach("c1"), Reach("a1")], Turn(1)), "not all of them together"),
        (task([Win()], Turn(6), Turn(6)), "ends with: “You have not won.”"),
        (task([Win()], Turn(3), guards=["a1", "c1"]), "put out of the game"),
        (task([Block("c1")], Turn(guard=2), guards=["a1"]), "c1 is not a lift field"),
        (task([GuardTo("c1")], Turn(1)), "there is none on the board"),
        (task([GuardTo("c1")], Turn(1), guards=["d1"]), "No guard stands on c1"),
        (task([Reach("c1"), KnockOut(2)], Turn(1), agents=["b1", "k1"]), "No rival has the seat 2"),
        (task([KeepChips(4)], Turn(1), chips=[3]), "fewer chips than the 4"),
        (task([Reach("c1")], "roll 9 9 / 1"), "One of its turns cannot be played."),
    ],
)
@pytest.mark.parametrize("par", [None, 1])
def test_an_exercise_refuses_it_and_says_why(faulty, says, par):
    with pytest.raises(ValueError, match=r"^Task 2 cannot be solved") as caught:
        Exercise(task([Reach("c1")], Turn(1)), replace(faulty, par=par))
    assert says in str(caught.value)


def test_it_agrees_with_the_solver_on_random_tasks():
    chance, low, verdicts = random.Random(1), [field for field in FIELDS if field.floor < 5], set()
    for _try in range(150):
        agent, guard, flag = chance.sample(low, 3)
        turns = [Turn(chance.randint(1, 6), chance.randint(1, 6)) for _turn in range(chance.randint(1, 2))]
        one = task([Reach(flag)], *turns, agents=[agent], guards=[guard])
        verdicts.add(solvable := solve(one) is not None)
        assert (why_unsolvable(one) is None) == solvable
    assert verdicts == {True, False}


def test_the_search_is_bounded_and_says_that_it_gave_up(monkeypatch):
    advance, calls = script.advance, []
    monkeypatch.setattr(script, "advance", lambda *given: calls.append(1) or advance(*given))
    monkeypatch.setenv("VOILA_KERNEL_ID", "0")
    says = "It is not known whether task 1 can be solved. The search gave up after 3,000 moves."
    with pytest.warns(UserWarning, match=says) as caught:
        exercise = Exercise(task([Win()], *[Turn(5, 6, coloured=(6, 6))] * 6, guards=["c9", "j9"]))
    assert [warning.filename for warning in caught] == [__file__]
    assert says in User(exercise).text
    assert 0 < len(calls) <= MAX_MOVES + 1


def test_a_task_that_is_too_large_for_hints_says_so_and_can_still_be_solved(monkeypatch):
    monkeypatch.setattr(solver, "MAX_STATES", 1)
    user = User(Exercise(task([Reach("f5")], Turn(4, 5), Turn(2))))
    user.type("hint")
    assert "too many to search" in user.text
    user.make("agent 4 d4")
    user.make("agent 2 f5")
    assert user.widget.stars == [3]


def test_the_course_is_not_searched_and_a_changed_copy_of_its_task_is(monkeypatch):
    lessons = (*course.lessons(), course.lesson(course.CHAPTER))
    tasks = [one for lesson in lessons for one in lesson.tasks if isinstance(one, Task)]
    assert [one.id for one in tasks if why_unsolvable(one)] == []
    with pytest.raises(ValueError, match="cannot be solved"):
        Exercise(replace(tasks[0], goals=[Reach("f21")]))
    monkeypatch.setattr("upstairs.ui.tasks.widget.why_unsolvable", None)
    with warnings.catch_warnings(action="error"):
        Exercise(*tasks)
