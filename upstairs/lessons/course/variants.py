"""Lesson 9: the easy variant, and armed guards."""

from upstairs.engine.rules import Rules
from upstairs.i18n import N_
from upstairs.lessons.ask import Ask
from upstairs.lessons.course.towers import EMBASSY
from upstairs.lessons.goals import Block, KeepChips, Reach, Win
from upstairs.lessons.tasks import Lesson, Task, Turn

EASY = Rules(easy=True)
ARMED = Rules(armed=True)


TASKS = (
    Task(
        id="variants-easy",
        layout=EMBASSY,
        rules=EASY,
        agents=["j1", "k6"],
        guards=["j5"],
        view="g6-l1",
        turns=[Turn(3, 5, coloured=(5,))],
        goals=[Block("l4")],
        par=2,
        prompt=N_("The eight-sided die shows 5. Play your turn so that the guard blocks the lift."),
        idea=N_("The guard needs 2 points. Which die, subtracted from the 5, leaves that many?"),
        praise=N_("You subtract just as before. But one die is usually lower than two, so guards move less."),
        teaches=["easy"],
    ),
    Task(
        id="variants-jump",
        layout=EMBASSY,
        rules=ARMED,
        agents=["i2"],
        guards=["j2"],
        view="g5-l1",
        turns=[Turn(3)],
        goals=[Reach("j3")],
        par=1,
        prompt=N_("In the base game you would be trapped here. Jump the armed guard and reach the flag."),
        idea=N_("The guard's field costs a point, like any other. Then take the stairs."),
        praise=N_(
            "You got past the guard, but it cost you a chip. "
            "Each guard fires only once during a move, however long it can see you."
        ),
        teaches=["armed-jump", "chips"],
    ),
    Ask(
        id="variants-long-floor",
        layout=EMBASSY,
        rules=ARMED,
        agents=["e4", "h5"],
        guards=["k5"],
        view="e7-l3",
        before=[Turn(2)],
        after=["agent 2 g6"],
        prompt=N_("Suppose you run up the stairs to g6. Does the guard hit you?"),
        choices={
            N_("No, it is too far away"): N_(
                "A guard sees its whole floor, across the edges of cards and past other figures."
            ),
            N_("Yes, I lose one chip"): "",
            N_("Yes, I lose a chip for each step"): N_("A guard fires only once in a move."),
        },
        answer=N_("Yes, I lose one chip"),
        idea=N_("The stairs cross the guard's floor on f5. Does anything stop it from seeing that far?"),
        praise=N_(
            "Distance is no protection, and Orange gives no cover. "
            "Crossing a watched floor by the stairs costs a chip."
        ),
        teaches=["sight-floor", "chips"],
    ),
    Ask(
        id="variants-wings",
        layout=EMBASSY,
        rules=ARMED,
        agents=["b1"],
        guards=["j2"],
        view="a1-l5",
        before=[Turn(2)],
        after=["agent 2 d3"],
        prompt=N_("Suppose you run up the stairs to d3, across floor 2. Does this guard hit you?"),
        choices={
            N_("Yes, I lose one chip"): N_("The guard is in the other wing, and cannot see across the gap."),
            N_("No, I keep all five"): "",
        },
        answer=N_("No, I keep all five"),
        idea=N_("Look at what lies between you and the guard."),
        praise=N_("On floors 1 to 3, a guard cannot see into the other wing."),
        teaches=["sight-wings"],
    ),
    Task(
        id="variants-far-end",
        layout=EMBASSY,
        rules=ARMED,
        agents=["a2"],
        guards=["d5"],
        view="a1-f6",
        turns=[Turn(1, 2), Turn(2)],
        goals=[Reach("c3"), KeepChips(5)],
        par=2,
        prompt=N_("Reach the flag in two moves without being hit. Your second die will be a 2."),
        idea=N_(
            "The guard stands at one end of the escalator, so it also sees the other end. "
            "Come from the right."
        ),
        praise=N_("A guard at either end of a staircase or an escalator watches the other end too."),
        teaches=["sight-ends"],
    ),
    Task(
        id="variants-unshot",
        layout=EMBASSY,
        rules=ARMED,
        agents=["b1"],
        guards=["c3", "d4"],
        view="a1-f6",
        turns=[Turn(2, 4), Turn(4)],
        goals=[Reach("b5"), KeepChips(5)],
        par=2,
        show_targets=False,
        prompt=N_("Get past both guards to the flag without being hit. Your second die will be a 4."),
        idea=N_("The lift is safe only while you ride through. Do not stop on a watched floor."),
        praise=N_(
            "You waited below the guards, then rode past both in one move. "
            "Stopping on a4 would have cost a chip."
        ),
        teaches=["safe-passing"],
    ),
    Ask(
        id="variants-two-routes",
        layout=EMBASSY,
        rules=ARMED,
        agents=["b1"],
        guards=["d2"],
        view="a1-f6",
        before=[Turn(4)],
        after=["agent 4 b3"],
        prompt=N_(
            "The stairs and the lift both lead to b3 in four steps. What does it cost you to move there?"
        ),
        choices={
            N_("It costs one chip"): N_(
                "The guard would only see you on the stairs, and you do not have to take them."
            ),
            N_("It costs nothing"): "",
        },
        answer=N_("It costs nothing"),
        idea=N_("Work out the hits on each route. Which would you take at the table?"),
        praise=N_("You only pick the field. Your agent always takes a route with the fewest hits."),
        teaches=["fewest-hits"],
    ),
    Task(
        id="variants-open-fire",
        layout=EMBASSY,
        rules=ARMED,
        agents=["c3", "d3"],
        guards=["a2"],
        chips=[2, 1],
        view="a1-f5",
        turns=[Turn(guard=2)],
        goals=[Win(), KeepChips(2)],
        par=1,
        show_targets=False,
        prompt=N_("Orange has one chip left. Move the guard 2 steps so that it hits Orange, but not you."),
        idea=N_("On floor 3 the guard would fire at you both. Orange stands at the top of a staircase."),
        praise=N_(
            "After it moves, a guard fires at every agent it can see, even yours. "
            "From the foot of the stairs it could only see Orange."
        ),
        teaches=["guard-fires", "sight-ends", "chips"],
    ),
    Task(
        id="variants-last-chip",
        layout=EMBASSY,
        rules=ARMED,
        agents=["g19", "d17"],
        guards=["h20"],
        chips=[1, 3],
        view="d16-j16-h21",
        turns=[Turn(3, 4)],
        goals=[Win()],
        par=1,
        show_targets=False,
        prompt=N_("You have one chip left, and the roof is close. Win the game."),
        idea=N_(
            "You could take the stairs, but the guard would hit you there. "
            "Find a way past floor 20 without being seen."
        ),
        praise=N_(
            "Taking the stairs was allowed, but you would have lost your last chip just before reaching "
            "the roof."
        ),
        teaches=["fatal-move", "safe-passing"],
    ),
    Ask(
        id="variants-draw",
        layout=EMBASSY,
        rules=ARMED,
        agents=["i2", "l2"],
        guards=["j3"],
        chips=[1, 1],
        view="g5-l1",
        before=[Turn(guard=1)],
        after=["guard j3 k2"],
        prompt=N_("You and Orange have one chip each. Suppose you move the guard to k2. Who wins?"),
        choices={
            N_("I do"): N_("The guard fires at you too, although you moved it."),
            N_("Orange does"): N_("The guard fires at Orange at the same moment."),
            N_("Nobody does"): "",
        },
        answer=N_("Nobody does"),
        idea=N_("Which agents does the guard see from k2?"),
        praise=N_("When one guard takes the last chips of everyone who is left, the game is a draw."),
        teaches=["draw", "guard-fires"],
    ),
)
LESSON = Lesson(
    "09-variants", N_("Variants"), N_("Play with gentler guards, or with guards that shoot."), TASKS
)
