"""Lesson 3: escalators."""

from upstairs.i18n import N_
from upstairs.lessons.course.towers import SCHOOL
from upstairs.lessons.goals import Reach
from upstairs.lessons.tasks import Judge, Lesson, Mark, Task, Turn

TASKS = (
    Task(
        id="escalators-ride",
        layout=SCHOOL,
        agents=["i1"],
        view="l1-h4",
        turns=[Turn(3)],
        goals=[Reach("k4")],
        par=1,
        prompt=N_("You have 3 points. Take the escalator to the flag."),
        idea=N_("Walk to the entry on j1. The whole ride is one step."),
        praise=N_(
            "You rose three floors for a single point, and then walked on from the exit in the same move."
        ),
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
        idea=N_("Do you have to ride just because you step on the entry?"),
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
        praise=N_("This escalator only runs up, and you can never get on at the exit."),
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
        praise=N_("You reach one field by walking past, and two by riding. Floors 8 and 9 just glide by."),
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
        prompt=N_("The flag lies under the escalator. Reach it in two moves."),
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
        prompt=N_("Reach the flag in two moves. Mind the arrows."),
        idea=N_("The flag is on the entry of an escalator that runs down. Climb the stairs instead."),
        praise=N_("It took you seven steps to get up here by the stairs. The ride down would take just one."),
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
        prompt=N_(
            "Land on every flag. You have four moves, but three are enough if you find the right order."
        ),
        idea=N_("Once you have ridden up, can you ever get back to floor 1?"),
        praise=N_("You took the low flag first. Before you ride, check what you are leaving behind."),
        teaches=["escalator", "escalator-choice"],
    ),
)

LESSON = Lesson(
    "03-escalators",
    N_("Escalators"),
    N_("Ride several floors for one point, but only in the direction of the arrow."),
    TASKS,
)
