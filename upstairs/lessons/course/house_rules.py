"""Lesson 10: the four house rules, and first tactics."""

from upstairs.engine.rules import Rules
from upstairs.i18n import N_
from upstairs.lessons.course.towers import EMBASSY
from upstairs.lessons.goals import Reach, Survive, Win
from upstairs.lessons.tasks import Judge, Lesson, Mark, Task, Turn

BACKTRACKING = Rules(backtracking=True)
EXACT_FINISH = Rules(exact_finish=True)
FORCED_ESCALATORS = Rules(forced_escalators=True)
SHORT_SIGHT = Rules(armed=True, short_sight=True)

TASKS = (
    Task(
        id="house-backtracking",
        layout=EMBASSY,
        rules=BACKTRACKING,
        agents=["k1"],
        view="g5-l1",
        turns=[Turn(2, 3)],
        goals=[Reach("l1")],
        par=1,
        prompt=N_(
            "Backtracking is allowed. The flag is just one step away. Reach it with one of these dice."
        ),
        idea=N_("Taking one step forward and one step back uses up two points."),
        praise=N_("Turning back uses up points in pairs, so a 3 can do the work of a 1."),
        teaches=["backtracking"],
    ),
    Mark(
        id="house-no-trap",
        layout=EMBASSY,
        rules=BACKTRACKING,
        agents=["i1"],
        guards=["l1"],
        view="g5-l1",
        points=4,
        prompt=N_(
            "Without backtracking, a 4 would trap you here. "
            "Now that it is allowed, mark every field where your move can end."
        ),
        idea=N_("Walk to and fro for four steps. You may even end where you began."),
        praise=N_("One free field beside you is enough for any die, so backtracking makes traps much rarer."),
        teaches=["backtracking"],
    ),
    Judge(
        id="house-exact-finish",
        layout=EMBASSY,
        rules=EXACT_FINISH,
        agents=["h19"],
        view="d16-j16-h21",
        points=3,
        target="f21",
        prompt=N_("This game needs an exact finish. May you move to f21 with a 3, and win?"),
        idea=N_("Count the steps to f21. In this game, you cannot win with points left over."),
        praise=N_(
            "The last point must land on floor 21, and f21 is only two steps away. "
            "Without the house rule, this move would win."
        ),
        teaches=["exact-finish"],
    ),
    Task(
        id="house-walk-it-off",
        layout=EMBASSY,
        rules=EXACT_FINISH,
        agents=["h19"],
        guards=["e18"],
        view="d15-k15-h21",
        turns=[Turn(4, 5)],
        goals=[Win()],
        par=1,
        show_targets=False,
        prompt=N_("You still need an exact finish, and both dice look too high. Find a way to win."),
        idea=N_("With an exact finish, you may walk along floor 21 to use up points."),
        praise=N_("Floor 21 had room for two spare points, but not for three."),
        corrects=["highest-die"],
    ),
    Task(
        id="house-forced-escalators",
        layout=EMBASSY,
        rules=FORCED_ESCALATORS,
        agents=["a3"],
        view="a1-g6",
        turns=[Turn(3, 4)],
        goals=[Reach("d3")],
        par=1,
        show_targets=False,
        prompt=N_("In this game, stepping on an entry forces you to ride the escalator. Reach the flag."),
        idea=N_("The entry on b3 would sweep you away. Go round underneath it."),
        praise=N_(
            "You cannot walk past a forced escalator, so you had to go downstairs first to reach the flag."
        ),
        teaches=["forced-escalators"],
    ),
    Task(
        id="house-short-sight",
        layout=EMBASSY,
        rules=SHORT_SIGHT,
        agents=["j4", "h6"],
        guards=["g5", "l5"],
        chips=[3, 1],
        view="e7-l3",
        turns=[Turn(guard=2)],
        goals=[Win()],
        par=1,
        show_targets=False,
        prompt=N_(
            "These armed guards have short sight. "
            "Move one of them 2 steps so that it takes Orange's last chip."
        ),
        idea=N_("Reaching Orange's floor is not enough. The guard must also stand on Orange's card."),
        praise=N_("With short sight, a guard sees its floor only as far as the edge of its own card."),
        teaches=["short-sight"],
    ),
    Task(
        id="house-take-the-cabin",
        layout=EMBASSY,
        agents=["g17", "e19"],
        view="d15-j15-h21",
        turns=[Turn(2, 3, coloured=(1, 1), first=True)],
        goals=[Survive()],
        par=1,
        rivals_resist=True,
        show_targets=False,
        prompt=N_("Orange is about to win, and no guard can help. Stop Orange."),
        idea=N_("Any figure in a shaft blocks it for all the others."),
        praise=N_(
            "Your own agent can block a lift too, and unlike a guard, it cannot be moved away by a rival."
        ),
    ),
    Task(
        id="house-turn-the-tables",
        layout=EMBASSY,
        agents=["g17", "f20"],
        guards=["f18", "g18"],
        view="d15-j15-h21",
        turns=[Turn(2, 3, coloured=(2, 2), first=True)],
        goals=[Win()],
        par=2,
        show_targets=False,
        prompt=N_(
            "Orange would reach the roof with either die. Turn the tables, and win before this round is over."
        ),
        idea=N_(
            "You cannot outrun Orange, so set a trap. "
            "Block the lift with your agent, and the stairs with a guard."
        ),
        praise=N_(
            "The die, your agent and a guard all worked together. A rival just below the roof can still lose."
        ),
        corrects=["highest-die"],
    ),
)
LESSON = Lesson(
    "10-house-rules",
    N_("House rules and tactics"),
    N_("Try four other ways to read the rules, and learn to stop a leader."),
    TASKS,
)
