"""The five themes: what each asks for, in words and as goals."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.i18n import N_
from upstairs.lessons.goals import Goal, Win
from upstairs.lessons.puzzles.goals import Climb, HoldDown, StayFree


class Theme(NamedTuple):
    name: str
    prompt: str
    idea: str
    """The first hint."""
    goals: Callable[[Field, Field], Sequence[Goal]]
    """Given the fields of the learner and of the rival."""
    show_targets: bool = True


THEMES = {
    "win": Theme(
        N_("Win now"),
        N_("Win the game in this round. Count the steps yourself."),
        N_("A game is won on the roof, or by putting the last rival out. Count the way for each die."),
        lambda _own, _rival: [Win()],
        show_targets=False,
    ),
    "trap": Theme(
        N_("Trap"),
        N_("Trap Orange: leave no legal move in this round."),
        N_("Orange must use up a whole die. Find the ways out that are long enough, and close them."),
        lambda _own, rival: [HoldDown(rival, 0)],
    ),
    "escape": Theme(
        N_("Escape"),
        N_("You begin the next round. Make sure that no move and no roll can trap you."),
        N_("You may roll only sixes. Your agent needs a way that long, and one that no guard can close."),
        lambda _own, _rival: [StayFree()],
    ),
    "block": Theme(
        N_("Block"),
        N_("Stop Orange from reaching the roof in this round."),
        N_("Trace each of Orange’s ways to the roof. A figure anywhere in a shaft stops its lift."),
        lambda _own, rival: [HoldDown(rival, TOP_FLOOR - 1)],
    ),
    "die": Theme(
        N_("The right die"),
        N_("Gain a floor or more, and let Orange gain none. Only one die works."),
        N_("Your die decides three things: your steps, the guard’s steps, and what is left for Orange."),
        lambda own, rival: [Climb(own), HoldDown(rival, rival.floor)],
    ),
}

LEVELS = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}
