"""Lesson 6: the dice draft, and the points that it leaves for a guard."""

from upstairs.i18n import N_
from upstairs.lessons.ask import Ask
from upstairs.lessons.course.towers import EMBASSY
from upstairs.lessons.goals import Block, GuardTo, Reach, Survive
from upstairs.lessons.tasks import Judge, Lesson, Task, Turn

TASKS = (
    Task(
        id="dice-pick",
        layout=EMBASSY,
        agents=["k1", "i2"],
        view="g5-l1",
        turns=[Turn(3, 5, first=True)],
        goals=[Reach("j3")],
        par=1,
        prompt=N_(
            "You and Orange share these dice, and you choose first. Take the one that gets you to the flag."
        ),
        idea=N_("Count the steps to the flag, and take the die that shows that number."),
        praise=N_(
            "The best die is the one that fits, and that is not always the highest. "
            "Orange gets the one you leave."
        ),
        teaches=["draft"],
        corrects=["highest-die"],
    ),
    Ask(
        id="dice-leftover",
        layout=EMBASSY,
        agents=["k1", "i2"],
        view="g5-l1",
        before=[Turn(2, 4, first=True)],
        after=["agent 2 k2"],
        prompt=N_("Suppose you take the 2. How does Orange get a die?"),
        choices={
            N_("Orange rolls a new one"): N_("The dice are rolled only once a round, for everyone."),
            N_("Orange takes the 2 or the 4"): N_("A die that has been taken is gone for this round."),
            N_("Orange must take the 4"): "",
        },
        answer=N_("Orange must take the 4"),
        idea=N_("The dice are rolled once per round, and each one can only be used once."),
        praise=N_("With two players, you choose your rival's die when you choose your own."),
        teaches=["one-roll", "draft"],
        corrects=["own-dice"],
    ),
    Task(
        id="dice-guard-points",
        layout=EMBASSY,
        agents=["k1"],
        guards=["l6"],
        view="g6-l1",
        turns=[Turn(2, coloured=(1, 4))],
        goals=[GuardTo("j5")],
        par=2,
        prompt=N_(
            "Move your agent to any ring. Then move the guard 3 steps to the flag. It can use the lift."
        ),
        idea=N_(
            "Move your agent first, to any field it can reach. "
            "Then move the guard. It is alone in the shaft, so it can ride."
        ),
        praise=N_(
            "That is a whole turn: first your agent, then a guard. "
            "The higher your die, the fewer steps the guard gets."
        ),
        teaches=["guard-points", "agent-first"],
        corrects=["guards-move-themselves", "guard-first"],
    ),
    Task(
        id="dice-block-lift",
        layout=EMBASSY,
        agents=["d5", "b2"],
        guards=["c3", "d6"],
        view="a1-f6",
        turns=[Turn(guard=2)],
        goals=[Block("a1")],
        par=1,
        prompt=N_(
            "Orange is heading for the lift. You have 2 points for a guard. Use them to block the shaft."
        ),
        idea=N_("You may move either guard. Any field of the shaft will do."),
        praise=N_("Orange must take the stairs. You may move any guard, however far it is from your agent."),
        teaches=["any-guard"],
        corrects=["guards-are-owned"],
    ),
    Task(
        id="dice-agent-wall",
        layout=EMBASSY,
        agents=["l3", "k1"],
        guards=["i1", "i2"],
        view="g5-l1",
        turns=[Turn(guard=3)],
        goals=[GuardTo("l1")],
        par=1,
        show_targets=False,
        prompt=N_("Both guards are 3 steps from the flag. Move one of them onto it."),
        idea=N_("Look at who stands in each guard's way."),
        praise=N_("The wall works both ways: agents cannot jump guards, and guards cannot jump agents."),
        teaches=["agents-are-walls"],
    ),
    Judge(
        id="dice-guard-roof",
        layout=EMBASSY,
        agents=["e18"],
        guards=["g20"],
        view="d17-i17-h21",
        figure="g20",
        points=2,
        target="f22",
        prompt=N_("The guard has 2 points. May it climb to f22, on the roof?"),
        idea=N_("The helicopter is waiting for an agent."),
        praise=N_("Guards never go onto the roof. Floor 21 is as high as they get."),
        teaches=["guards-off-roof"],
    ),
    Task(
        id="dice-hold",
        layout=EMBASSY,
        agents=["a13", "e19"],
        guards=["e20"],
        view="a13-h21",
        turns=[Turn(2, 4, coloured=(1, 2), first=True)],
        goals=[Survive()],
        par=1,
        rivals_resist=True,
        show_targets=False,
        prompt=N_(
            "Only the guard in the shaft is keeping Orange off the roof. "
            "Play your turn so that it can stay there."
        ),
        idea=N_("If any points are left for a guard, you have to move one. Which die leaves no points?"),
        praise=N_(
            "If your die is at least as high as the coloured sum, no guard moves. "
            "Taking the 2 would have forced the guard out of the shaft."
        ),
        teaches=["no-points", "guard-must-move"],
    ),
    Task(
        id="dice-split",
        layout=EMBASSY,
        agents=["a13", "e19"],
        guards=["h20"],
        view="a13-h21",
        turns=[Turn(2, 4, coloured=(2, 3), first=True)],
        goals=[Survive()],
        par=2,
        rivals_resist=True,
        show_targets=False,
        prompt=N_(
            "Orange is in the lift and moves next. "
            "Either die would be enough to reach the roof. Stop Orange from winning."
        ),
        idea=N_(
            "Count the guard's steps to the shaft first. Then take the die that leaves that many points."
        ),
        praise=N_("A slow agent makes a fast guard. This time the low die saved the game."),
        teaches=["guard-points"],
        corrects=["highest-die"],
    ),
)
LESSON = Lesson(
    "06-dice",
    N_("The dice"),
    N_("Share one roll, and split it between your agent and a guard."),
    TASKS,
)
