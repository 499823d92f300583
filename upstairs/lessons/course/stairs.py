"""Lesson 2: steps and stairs."""

from upstairs.i18n import N_
from upstairs.lessons.course.towers import SCHOOL
from upstairs.lessons.goals import Reach
from upstairs.lessons.tasks import Judge, Lesson, Mark, Task, Turn

TASKS = (
    Task(
        id="stairs-climb",
        layout=SCHOOL,
        agents=["a1"],
        view="a1-e4",
        turns=[Turn(3)],
        goals=[Reach("d4")],
        par=1,
        prompt=N_("Climb the stairs to the flag with your 3 points."),
        idea=N_("Follow the dots. Each floor costs one point."),
        praise=N_("Three floors for three points. A step on the stairs costs the same as any other."),
        teaches=["stairs"],
    ),
    Task(
        id="stairs-midway",
        layout=SCHOOL,
        agents=["d2"],
        view="a1-e4",
        turns=[Turn(2), Turn(3)],
        goals=[Reach("a3")],
        par=2,
        prompt=N_("Reach the flag with a 2 and then a 3."),
        idea=N_("You do not have to start at the foot of the stairs. Get on at the dot on your own floor."),
        praise=N_("You got on at floor 2 and off at floor 3. You can walk and climb in the same move."),
        teaches=["stairs"],
    ),
    Mark(
        id="stairs-every-way",
        layout=SCHOOL,
        agents=["c3"],
        view="a1-e4",
        points=2,
        prompt=N_("You have 2 points. Mark every field where your move can end."),
        idea=N_("Try each first step in turn: left, right, up and down. There are six fields to find."),
        praise=N_(
            "You found all six. Going to d3 does not work, because your second point would be left over."
        ),
        teaches=["stairs", "all-points"],
    ),
    Task(
        id="stairs-three-stars",
        layout=SCHOOL,
        agents=["d1"],
        view="a1-i6",
        turns=[Turn(2, 4), Turn(1, 2), Turn(2, 3), Turn(1, 2)],
        goals=[Reach("b1", "b2", "c3")],
        par=3,
        prompt=N_(
            "Now you choose one of two dice for each move. Land on every flag. You can do it in three moves."
        ),
        idea=N_("You do not have to visit the nearest flag first. Try starting with the 4."),
        praise=N_("Choosing the die that fits is the heart of the game."),
        teaches=["stairs", "all-points"],
    ),
    Judge(
        id="stairs-gap",
        layout=SCHOOL,
        agents=["a4"],
        view="a3-h9",
        points=4,
        target="c8",
        prompt=N_("You have 4 points. May your move end on c8?"),
        idea=N_("Follow the stairs dot by dot. Is there a step from floor 6 to floor 7?"),
        praise=N_(
            "These stairs end on c6, at the edge of their card. "
            "The next staircase is close by, but the two are not connected."
        ),
        teaches=["stairs-end"],
    ),
    Task(
        id="stairs-next-card",
        layout=SCHOOL,
        agents=["b5"],
        view="a1-i8",
        turns=[Turn(3), Turn(4)],
        goals=[Reach("c8")],
        par=2,
        show_targets=False,
        prompt=N_(
            "Find a way to c8 that does work, with a 3 and then a 4. This time, count the steps yourself."
        ),
        idea=N_("Climb to floor 6, then head for the stairs on the middle card."),
        praise=N_("When your stairs end, look next door. That is how you zigzag up the tower."),
        teaches=["stairs-end"],
    ),
    Judge(
        id="stairs-long-way",
        layout=SCHOOL,
        agents=["e7"],
        view="a5-h10",
        points=6,
        target="c8",
        prompt=N_("It is only two steps to c8, and you have 6 points. May your move end there?"),
        idea=N_("You do not have to take the shortest way. Try setting off to the right."),
        praise=N_(
            "Going round by g7 and f8 takes exactly six steps, and visits no field twice. "
            "A detour is a good way to use up spare points."
        ),
        teaches=["stairs", "all-points"],
    ),
)

LESSON = Lesson(
    "02-stairs",
    N_("Steps and stairs"),
    N_("Climb up and down, get on and off anywhere, and make your points fit."),
    TASKS,
)
