"""Lesson 3: escalators."""

from upstairs.i18n import N_
from upstairs.lessons.course.towers import SCHOOL
from upstairs.lessons.goals import Reach
from upstairs.lessons.tasks import Demo, Frame, Judge, Lesson, Mark, Task, Turn

DEMOS = (
    Demo(
        id="escalators-a-ride",
        layout=SCHOOL,
        agents=["i1"],
        view="l1-g6",
        frames=[
            Frame(
                N_("An escalator runs from its entry, the ring, to its exit, the arrowhead."),
                point_at=["j1", "l4"],
            ),
            Frame(
                N_("Riding is a choice. With a 2 you may walk on to k1, or ride to l4."),
                play=[Turn(2)],
                targets=True,
            ),
            Frame(N_("One step to the entry, and one for the whole ride."), play=["agent 2 l4"]),
        ],
    ),
    Demo(
        id="escalators-limits",
        layout=SCHOOL,
        agents=["j1"],
        view="l1-g6",
        frames=[
            Frame(
                N_("The escalator passes over k3, but you cannot get on or off between its ends."),
                play=[Turn(1)],
                refused="agent 1 k3",
            ),
            Frame(N_("It takes you all the way to its exit."), play=["agent 1 l4"]),
            Frame(N_("And it never takes you back."), play=[Turn(1)], refused="agent 1 j1"),
            Frame(
                N_("Watch the arrow: some escalators run down. This one leads from l6 to j4."),
                point_at=["l6", "j4"],
            ),
        ],
    ),
)

TASKS = (
    Task(
        id="escalators-ride",
        layout=SCHOOL,
        agents=["i1"],
        view="l1-h4",
        turns=[Turn(3)],
        goals=[Reach("k4")],
        par=1,
        prompt=N_("You have 3 points. Take the escalator to the star."),
        idea=N_("Walk to the entry on j1. The whole ride is one step."),
        praise=N_("Three floors for a single point, and you walked on from the exit in the same move."),
        teaches=["escalator"],
    ),
    Judge(
        id="escalators-walk-past",
        layout=SCHOOL,
        agents=["l1"],
        view="l1-g5",
        points=3,
        target="i1",
        prompt=N_("You have 3 points. May you walk over the escalator's entry to i1?"),
        idea=N_("Does anything make you ride?"),
        praise=N_("An entry is a field like any other. You ride only if you want to."),
        teaches=["escalator-choice"],
    ),
    Judge(
        id="escalators-backwards",
        layout=SCHOOL,
        agents=["k4"],
        view="l1-g6",
        points=3,
        target="k1",
        prompt=N_("You have 3 points. May your move end on k1?"),
        idea=N_("Look at which way the arrow points."),
        praise=N_("This escalator only runs up. An exit is never a way in."),
        teaches=["escalator-one-way"],
        corrects=["escalators-both-ways"],
    ),
    Mark(
        id="escalators-every-way",
        layout=SCHOOL,
        agents=["l7"],
        view="f6-l11",
        points=3,
        prompt=N_("You have 3 points. Mark every field where your move can end."),
        idea=N_("You may ride or walk past, but you cannot get off halfway. There are three fields to find."),
        praise=N_("One field for walking past, and two beyond the exit. Floors 8 and 9 just glide by."),
        teaches=["escalator-no-stops", "escalator-choice"],
    ),
    Task(
        id="escalators-underneath",
        layout=SCHOOL,
        agents=["j1"],
        view="l1-g6",
        turns=[Turn(1, 3), Turn(2, 3)],
        goals=[Reach("k3")],
        par=2,
        show_targets=False,
        prompt=N_("The star lies under the escalator. Reach it in two moves."),
        idea=N_("Ride all the way up, then come down by the stairs. It is six steps in all."),
        praise=N_("You can walk on the fields under an escalator. You just cannot get on or off there."),
        teaches=["escalator-no-stops"],
    ),
    Task(
        id="escalators-against-the-arrow",
        layout=SCHOOL,
        agents=["k4"],
        view="d2-l7",
        turns=[Turn(2, 4), Turn(1, 3)],
        goals=[Reach("l6")],
        par=2,
        show_targets=False,
        prompt=N_("Reach the star in two moves. Mind the arrows."),
        idea=N_("The star is on the entry of an escalator that runs down. Climb the stairs instead."),
        praise=N_("Seven steps up by the stairs, where the way down takes just one."),
        teaches=["escalator-one-way"],
        corrects=["escalators-both-ways"],
    ),
    Task(
        id="escalators-no-way-back",
        layout=SCHOOL,
        agents=["l1"],
        view="l1-e7",
        turns=[Turn(2, 3), Turn(2, 3), Turn(1, 2), Turn(1, 2)],
        goals=[Reach("i1", "l4", "j4")],
        par=3,
        show_targets=False,
        prompt=N_("End a move on every star. You have four moves, and three are enough in the right order."),
        idea=N_("Once you have ridden up, can you ever get back to floor 1?"),
        praise=N_("You took the low star first. Before you ride, check what you are leaving behind."),
        teaches=["escalator", "escalator-choice"],
    ),
)

LESSON = Lesson(
    "03-escalators",
    N_("Escalators"),
    N_("Ride several floors for one point, but only where the arrow leads."),
    DEMOS,
    TASKS,
)
