"""Lesson 1: the tower and the goal."""

from upstairs.i18n import N_
from upstairs.lessons.ask import Ask
from upstairs.lessons.course.towers import SCHOOL
from upstairs.lessons.goals import Reach, Win
from upstairs.lessons.tasks import Judge, Lesson, Task, Turn

TASKS = (
    Task(
        id="tower-first-steps",
        layout=SCHOOL,
        agents=["a1"],
        view="a1-e4",
        turns=[Turn(3)],
        goals=[Reach("d1")],
        par=1,
        prompt=N_("You have 3 points. Pick the field with the flag to walk there."),
        idea=N_("Each step to the next field costs one point. The rings show where your move can end."),
        praise=N_("Three points, three steps. That is all there is to walking."),
        teaches=["walk"],
    ),
    Ask(
        id="tower-field-name",
        layout=SCHOOL,
        agents=["c5"],
        view="a1-f6",
        choices={
            "b5": N_("Column b is one further to the left."),
            "c5": "",
            "c6": N_("Floor 6 is one higher up."),
        },
        answer="c5",
        prompt=N_("Which field is your agent standing on?"),
        idea=N_("Find the column's letter below the tower, then the floor's number on its left."),
        praise=N_("Column c, floor 5. Every field is named this way."),
        teaches=["fields"],
    ),
    Judge(
        id="tower-stop-early",
        layout=SCHOOL,
        agents=["a4"],
        view="a3-f6",
        points=5,
        target="e4",
        prompt=N_("You have 5 points. May your move end on e4, the field with the question mark?"),
        idea=N_("Count the steps to e4. Would any points be left?"),
        praise=N_("It is four steps to e4, and you must make all five. You may not stop early."),
        teaches=["all-points"],
        corrects=["stop-early"],
    ),
    Task(
        id="tower-there-and-back",
        layout=SCHOOL,
        agents=["a1"],
        view="a1-f4",
        turns=[Turn(3), Turn(2)],
        goals=[Reach("b1")],
        par=2,
        prompt=N_("You have two moves, with 3 points and then 2. Finish on the flag right next to you."),
        idea=N_("You cannot turn back within a move, but your next move may go any way you like."),
        praise=N_("You went past the flag and came back. Only the field where your move ends counts."),
        teaches=["all-points", "no-field-twice"],
        corrects=["stop-early"],
    ),
    Task(
        id="tower-other-wing",
        layout=SCHOOL,
        agents=["d3"],
        view="a1-l7",
        turns=[Turn(5), Turn(4)],
        goals=[Reach("i3")],
        par=2,
        prompt=N_("The flag is in the other wing. Get there with a 5 and then a 4."),
        idea=N_("There is only air between the wings. Take the stairs up to floor 4, and cross there."),
        praise=N_("Up, across and down again. Floor 4 is the lowest that runs through the whole tower."),
        teaches=["wings"],
    ),
    Task(
        id="tower-helicopter",
        layout=SCHOOL,
        agents=["g20"],
        view="d18-h21",
        turns=[Turn(5)],
        goals=[Win()],
        par=1,
        show_targets=False,
        prompt=N_(
            "You have 5 points, and no rings to help you. Catch the helicopter: "
            "pick the field where the stairs reach floor 21."
        ),
        idea=N_("Walk left to the dot on your floor. From there, the stairs lead up in one step."),
        praise=N_(
            "You got away! "
            "You win as soon as you reach floor 21, and that is the only time you may have points left over."
        ),
        teaches=["roof"],
    ),
)

LESSON = Lesson(
    "01-tower",
    N_("The tower and the goal"),
    N_("Find your way around, take your first steps and catch the helicopter."),
    TASKS,
)
