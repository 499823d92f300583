"""Lesson 7: an agent that cannot move is out, and how to bring that about or avoid it."""

from upstairs.i18n import N_
from upstairs.lessons.ask import Ask
from upstairs.lessons.course.towers import EMBASSY
from upstairs.lessons.goals import Survive, Win
from upstairs.lessons.tasks import Lesson, Mark, Task, Turn

TASKS = (
    Ask(
        id="traps-usable-die",
        layout=EMBASSY,
        agents=["i1", "j4"],
        guards=["l1"],
        view="g5-l1",
        before=[Turn(2, 5, first=True)],
        prompt=N_("A guard has shut you in. Which die may you take?"),
        choices={
            N_("Only the 2"): "",
            N_("Only the 5"): N_("There is not enough room for five steps, and you cannot turn back."),
            N_("Either of them"): N_("You may take a die only if your agent can use all of its points."),
        },
        answer=N_("Only the 2"),
        idea=N_("Count the free fields between your agent and the guard."),
        praise=N_(
            "You can only take a die if your agent can use all its points. "
            "As long as one die fits, you are still in the game."
        ),
        teaches=["usable-die"],
    ),
    Ask(
        id="traps-stuck",
        layout=EMBASSY,
        agents=["j4", "l3", "l6"],
        guards=["j3"],
        view="g6-l1",
        before=[Turn(1, 4, 5, first=True)],
        after=["agent 1 i4"],
        prompt=N_("Suppose you take the 1, which leaves a 4 and a 5. What happens to Orange?"),
        choices={
            N_("Orange misses a turn"): N_("Nobody ever misses a turn. Being stuck is much worse than that."),
            N_("Orange moves as far as possible"): N_(
                "Orange has to use all the points, so a shorter move is not allowed."
            ),
            N_("Orange is out of the game"): "",
        },
        answer=N_("Orange is out of the game"),
        idea=N_("Orange has room for one step, and only the dice that are left count."),
        praise=N_(
            "An agent that cannot use any of the remaining dice is trapped. "
            "It leaves the board at once and does not come back."
        ),
        teaches=["trapped"],
        corrects=["stuck-costs-a-turn"],
    ),
    Task(
        id="traps-shut-in",
        layout=EMBASSY,
        agents=["k5", "i1"],
        guards=["j3"],
        view="g6-l1",
        turns=[Turn(4, guard=2, first=True)],
        goals=[Win()],
        par=1,
        prompt=N_(
            "Orange moves next and will get a 4. Move the guard 2 steps so that Orange has no room to use it."
        ),
        idea=N_("The stairs are Orange's only way off floor 1. Put the guard at the bottom of them."),
        praise=N_(
            "Orange had no room for four steps and is out. "
            "The last agent left wins, without climbing any further."
        ),
        teaches=["trapped", "last-agent"],
        corrects=["stuck-costs-a-turn"],
    ),
    Ask(
        id="traps-no-rescue",
        layout=EMBASSY,
        agents=["i2", "k5"],
        guards=["k2"],
        view="g6-l1",
        after=["roll 4 5 / 3 4"],
        prompt=N_("Suppose you now roll a 3 and a 4, with a coloured sum of 9. What happens?"),
        choices={
            N_("I move the guard away, then my agent"): N_(
                "The agent always moves first, so the guard's points come too late."
            ),
            N_("I am out, and Orange wins"): "",
        },
        answer=N_("I am out, and Orange wins"),
        idea=N_("Which figure moves first in a turn?"),
        praise=N_(
            "Your agent moves first, so you cannot free it with a guard. You have to see a trap coming."
        ),
        teaches=["agent-first", "last-agent"],
        corrects=["guard-first"],
    ),
    Task(
        id="traps-leave-the-die",
        layout=EMBASSY,
        agents=["l5", "i1"],
        guards=["k2"],
        view="g7-l1",
        turns=[Turn(3, 5, coloured=(1, 2), first=True)],
        goals=[Win()],
        par=1,
        show_targets=False,
        prompt=N_("Neither die leaves any points for a guard. Can you trap Orange anyway?"),
        idea=N_("Count how many steps Orange has room for. Which die could Orange still use?"),
        praise=N_(
            "You took the only die that Orange could use. Choosing a die can spring a trap all by itself."
        ),
        teaches=["usable-die"],
        corrects=["highest-die"],
    ),
    Task(
        id="traps-escape",
        layout=EMBASSY,
        agents=["j1", "k6"],
        guards=["j3"],
        view="f7-l1",
        turns=[Turn(3, 4, coloured=(2, 2), first=True), Turn(3)],
        goals=[Survive()],
        par=3,
        rivals_resist=True,
        show_targets=False,
        prompt=N_(
            "Orange wants to trap you, and next round you will get a 3. "
            "Stay in the game until you have used it."
        ),
        idea=N_(
            "The 4 leads into a dead end, and gives Orange a point for the guard. Stop on the stairs instead."
        ),
        praise=N_("On the stairs you have several ways out, and one guard cannot shut them all."),
        teaches=["trapped"],
        corrects=["highest-die"],
    ),
    Mark(
        id="traps-ways-out",
        layout=EMBASSY,
        agents=["c4", "b1"],
        guards=["c3"],
        view="a1-g6",
        figure="b1",
        points=3,
        prompt=N_("To plan a trap, find the ways out. Mark every field that Orange can reach with a 3."),
        idea=N_("Orange can start with the lift or with the stairs. Follow each for exactly three steps."),
        praise=N_("Orange has two ways out, the lift and the stairs. To set a trap, you have to block both."),
    ),
    Task(
        id="traps-two-doors",
        layout=EMBASSY,
        agents=["c4", "b1"],
        guards=["c3"],
        view="a1-g6",
        turns=[Turn(3, 4, coloured=(3, 3), first=True)],
        goals=[Win()],
        par=2,
        show_targets=False,
        prompt=N_("Orange has two ways out, and there is only one guard. Trap Orange on this turn."),
        idea=N_(
            "Your own agent can block the lift. Leave the guard just enough points to reach the stairs on c2."
        ),
        praise=N_(
            "Your agent blocked the lift, and the guard blocked the stairs. "
            "You used both halves of your turn to build one trap."
        ),
        teaches=["trapped", "last-agent"],
    ),
)
LESSON = Lesson(
    "07-traps",
    N_("Traps"),
    N_("An agent that cannot move is out. Set traps, and stay out of them."),
    TASKS,
)
