"""Lesson 5: jumping, and guards as walls."""

from upstairs.i18n import N_
from upstairs.lessons.ask import Ask
from upstairs.lessons.course.towers import SCHOOL
from upstairs.lessons.goals import Reach, Win
from upstairs.lessons.tasks import Judge, Lesson, Mark, Task, Turn

TASKS = (
    Task(
        id="jumping-leapfrog",
        layout=SCHOOL,
        agents=["a1", "b2"],
        view="a1-e4",
        turns=[Turn(3)],
        goals=[Reach("d4")],
        par=1,
        prompt=N_("Orange is on the stairs. Jump over and reach the flag with your 3 points."),
        idea=N_("Count Orange's field like any other."),
        praise=N_(
            "You can jump over other agents, even on the stairs. "
            "The field you jump over still costs one point."
        ),
        teaches=["jumping"],
    ),
    Mark(
        id="jumping-no-landing",
        layout=SCHOOL,
        agents=["a4", "b4", "c6"],
        view="a3-f6",
        points=2,
        prompt=N_("You have 2 points. Mark every field where your move can end."),
        idea=N_("You may pass over a rival, but not land on one. There are three fields to find."),
        praise=N_("You can jump Orange to reach c4, but c6 is taken. Nobody is ever pushed off a field."),
        teaches=["occupied", "jumping"],
    ),
    Task(
        id="jumping-landing-place",
        layout=SCHOOL,
        agents=["d1", "b2", "d4"],
        view="a1-e4",
        turns=[Turn(3, 4), Turn(3, 4)],
        goals=[Reach("e4")],
        par=2,
        prompt=N_("Get past both rivals and reach the flag in two moves."),
        idea=N_("It is seven steps to the flag. Which die gives you a free field to stop on?"),
        praise=N_(
            "You can always jump over rivals, but they may be standing exactly where you wanted to land."
        ),
        teaches=["jumping", "occupied"],
    ),
    Judge(
        id="jumping-wall",
        layout=SCHOOL,
        agents=["a1"],
        guards=["b2"],
        view="a1-e4",
        points=3,
        target="d4",
        prompt=N_("Now a guard is on the stairs. May you move to d4 with 3 points?"),
        idea=N_("Which figures can an agent jump over?"),
        praise=N_("Agents cannot jump over guards, so one guard can block a whole staircase."),
        teaches=["guards-are-walls"],
    ),
    Ask(
        id="jumping-face-to-face",
        layout=SCHOOL,
        agents=["a4"],
        guards=["d4"],
        view="a3-f6",
        after=[Turn(2), "agent 2 c4"],
        choices={
            N_("I am caught, and out of the game."): N_(
                "Guards never capture anyone. They only stand in the way."
            ),
            N_("I am sent back to floor 1."): N_("Nobody is ever sent back. Guards only stand in the way."),
            N_("Nothing: I stay on c4."): "",
        },
        answer=N_("Nothing: I stay on c4."),
        prompt=N_("You are about to stop on c4, right beside the guard. What happens to you?"),
        idea=N_("Think of the guard as a wall."),
        praise=N_("Guards never capture anyone. All they do is get in your way."),
        corrects=["guards-capture"],
    ),
    Task(
        id="jumping-way-round",
        layout=SCHOOL,
        agents=["c7"],
        guards=["e7"],
        view="a7-h12",
        turns=[Turn(3), Turn(4)],
        goals=[Reach("f7")],
        par=2,
        show_targets=False,
        prompt=N_("A guard stands between you and the flag. Get there with a 3 and then a 4."),
        idea=N_("Go up one floor, pass above the guard, and come down behind it."),
        praise=N_("That took seven steps instead of three. Guards cost you time."),
        teaches=["guards-are-walls"],
    ),
    Mark(
        id="jumping-who-is-who",
        layout=SCHOOL,
        agents=["c14", "d15"],
        guards=["b14"],
        view="a12-f17",
        points=2,
        prompt=N_("You have 2 points. Mark every field where your move can end."),
        idea=N_("You can jump Orange, but not the guard. There are six fields to find."),
        praise=N_("You can walk across a blocked shaft, but not through the guard who is standing in it."),
        teaches=["guards-are-walls", "jumping"],
    ),
    Task(
        id="jumping-getaway",
        layout=SCHOOL,
        agents=["e17", "e18"],
        guards=["f17", "c16", "h18"],
        view="a16-h21",
        turns=[Turn(3, 4), Turn(3, 4), Turn(3, 4), Turn(3, 4)],
        goals=[Win()],
        par=3,
        show_targets=False,
        prompt=N_("Slip past the guards and Orange to the roof. You have four moves, and three are enough."),
        idea=N_("A guard is blocking the short way. Take the stairs on your left, then jump over Orange."),
        praise=N_("Round the guards, over the rival and away! You now know every kind of step."),
        teaches=["guards-are-walls", "jumping", "roof"],
    ),
)

LESSON = Lesson(
    "05-jumping",
    N_("Jumping, and guards as walls"),
    N_("Jump over your rivals, and find a way round the guards."),
    TASKS,
)
