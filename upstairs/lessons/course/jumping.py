"""Lesson 5: jumping, and guards as walls."""

from upstairs.i18n import N_
from upstairs.lessons.course.towers import SCHOOL
from upstairs.lessons.goals import Reach, Win
from upstairs.lessons.tasks import Choice, Demo, Frame, Judge, Lesson, Mark, Quiz, Task, Turn

DEMOS = (
    Demo(
        id="jumping-over-a-rival",
        layout=SCHOOL,
        agents=["a4", "c4", "d4"],
        view="a3-f6",
        frames=[
            Frame(
                N_("Orange and Green stand in your way, and you have a 3."),
                play=[Turn(3)],
                point_at=["c4", "d4"],
            ),
            Frame(N_("A move never ends on another figure, so you cannot go to d4."), refused="agent 3 d4"),
            Frame(
                N_(
                    "With a 4 instead, you jump both. Each jumped field costs its point, as if it were empty."
                ),
                play=[Turn(4), "agent 4 e4"],
            ),
        ],
    ),
    Demo(
        id="jumping-a-guard",
        layout=SCHOOL,
        agents=["a4"],
        guards=["d4"],
        view="a3-f6",
        frames=[
            Frame(N_("This is one of the villain's guards. For now it stands still."), point_at=["d4"]),
            Frame(
                N_("Agents cannot jump guards. For you, a guard is a wall."),
                play=[Turn(4)],
                refused="agent 4 e4",
            ),
            Frame(N_("So look for another way, such as these stairs."), play=["agent 4 e5"]),
        ],
    ),
)

TASKS = (
    Task(
        id="jumping-leapfrog",
        layout=SCHOOL,
        agents=["a1", "b2"],
        view="a1-e4",
        turns=[Turn(3)],
        goals=[Reach("d4")],
        par=1,
        prompt=N_("Orange is on the stairs. Jump over and reach the star with your 3 points."),
        idea=N_("Count Orange's field like any other."),
        praise=N_("Agents jump agents, on stairs too. The jumped field costs its point."),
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
        prompt=N_("Get past both rivals and reach the star in two moves."),
        idea=N_("It is seven steps to the star. Which die gives you a free field to stop on?"),
        praise=N_("Rivals never close a way, but they can take the very field that your die needs."),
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
        idea=N_("Whom can an agent jump?"),
        praise=N_("Agents never jump guards. One guard can close a whole staircase."),
        teaches=["guards-are-walls"],
    ),
    Quiz(
        id="jumping-face-to-face",
        layout=SCHOOL,
        agents=["a4"],
        guards=["d4"],
        view="a3-f6",
        after=[Turn(2), "agent 2 c4"],
        fact=lambda position: position.agents[0],
        choices=[
            Choice(
                N_("I am caught, and out of the game."),
                None,
                N_("Guards never capture anyone. They only stand in the way."),
            ),
            Choice(
                N_("I am sent back to floor 1."),
                "a1",
                N_("Nobody is ever sent back. Guards only stand in the way."),
            ),
            Choice(N_("Nothing: I stay on c4."), "c4"),
        ],
        prompt=N_("You are about to stop on c4, right beside the guard. What happens to you?"),
        idea=N_("Think of the guard as a wall."),
        praise=N_("Guards never capture. They only get in your way."),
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
        prompt=N_("A guard stands between you and the star. Get there with a 3 and then a 4."),
        idea=N_("Go up one floor, pass above the guard, and come down behind it."),
        praise=N_("Seven steps instead of three. Guards cost you time."),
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
        praise=N_("A blocked shaft is no wall, but the guard who stands in it is one."),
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
        idea=N_("A guard closes the short way. Take the stairs on your left, then jump Orange."),
        praise=N_("Round the guards, over the rival and away! You now know every kind of step."),
        teaches=["guards-are-walls", "jumping", "roof"],
    ),
)

LESSON = Lesson(
    "05-jumping",
    N_("Jumping, and guards as walls"),
    N_("Jump over your rivals, and find a way round the guards."),
    DEMOS,
    TASKS,
)
