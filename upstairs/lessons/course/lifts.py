"""Lesson 4: lifts and blocked shafts."""

from upstairs.i18n import N_
from upstairs.lessons.course.towers import SCHOOL
from upstairs.lessons.goals import Reach
from upstairs.lessons.tasks import Judge, Lesson, Mark, Task, Turn

TASKS = (
    Task(
        id="lifts-ride",
        layout=SCHOOL,
        agents=["a10"],
        view="a8-e13",
        turns=[Turn(4)],
        goals=[Reach("a12")],
        par=1,
        prompt=N_("You have 4 points. Take the lift to the flag."),
        idea=N_("Step into the shaft, ride up, and step out again."),
        praise=N_("In, up, up, out: four steps."),
        teaches=["lift"],
    ),
    Judge(
        id="lifts-price",
        layout=SCHOOL,
        agents=["a10"],
        view="a9-f16",
        points=3,
        target="a14",
        prompt=N_("You have 3 points. May you take the lift to a14?"),
        idea=N_("A lift is not an escalator. Count the floors."),
        praise=N_(
            "Each floor costs one point. "
            "Counting the steps in and out, you would need 6 points for this trip."
        ),
        teaches=["lift"],
        corrects=["lift-costs-one"],
    ),
    Task(
        id="lifts-across-cards",
        layout=SCHOOL,
        agents=["a16"],
        view="a10-h19",
        turns=[Turn(2, 4), Turn(1, 3)],
        goals=[Reach("a11")],
        par=2,
        prompt=N_("Ride down to the flag on the card below, in two moves."),
        idea=N_(
            "Count the whole way first, then find two dice that add up to it. You may wait in the shaft."
        ),
        praise=N_(
            "Unlike stairs, a shaft carries on from one card to the next. "
            "And you never block a lift for yourself."
        ),
        teaches=["lift", "shafts-join"],
    ),
    Judge(
        id="lifts-cabin-taken",
        layout=SCHOOL,
        agents=["a11", "b16"],
        view="a9-f16",
        points=3,
        target="a12",
        prompt=N_("Orange is far above you. May you move to a12 with 3 points?"),
        idea=N_("Follow the shaft all the way up. Who has the cabin?"),
        praise=N_("One figure anywhere in a shaft blocks all of it, even from another card."),
        teaches=["shaft-blocked", "shafts-join"],
    ),
    Task(
        id="lifts-walk-through",
        layout=SCHOOL,
        agents=["a14", "b11"],
        view="a11-e15",
        turns=[Turn(1), Turn(2)],
        goals=[Reach("d15")],
        par=2,
        prompt=N_("Orange blocks the shaft. Reach the flag anyway, with a 1 and then a 2."),
        idea=N_("You cannot ride the lift, but you can still walk on its fields."),
        praise=N_(
            "You stopped in the shaft and walked out on the other side. A blocked shaft is not a wall."
        ),
        teaches=["shaft-walkable"],
        corrects=["shaft-is-a-wall"],
    ),
    Mark(
        id="lifts-every-way",
        layout=SCHOOL,
        agents=["f13", "g15"],
        view="c11-i16",
        points=2,
        prompt=N_("You have 2 points. Mark every field where your move can end."),
        idea=N_(
            "Orange blocks the shaft beside you, but you may still cross it. There are three fields to find."
        ),
        praise=N_("You cannot ride to g14, but you can walk straight through to h13."),
        teaches=["shaft-blocked", "shaft-walkable"],
        corrects=["shaft-is-a-wall"],
    ),
    Task(
        id="lifts-take-the-stairs",
        layout=SCHOOL,
        agents=["c13", "b10"],
        view="a10-i18",
        turns=[Turn(1, 4), Turn(1, 2)],
        goals=[Reach("a15")],
        par=2,
        show_targets=False,
        prompt=N_("Orange has the cabin again. Reach the flag in two moves."),
        idea=N_("Take the stairs to floor 15, then walk through the shaft."),
        praise=N_(
            "That took six steps instead of four. Standing in a shaft is a good way to slow your rivals down."
        ),
        teaches=["shaft-blocked", "shaft-walkable"],
        corrects=["shaft-is-a-wall"],
    ),
)

LESSON = Lesson(
    "04-lifts",
    N_("Lifts and blocked shafts"),
    N_("Ride floor by floor, unless someone else has the cabin."),
    TASKS,
)
