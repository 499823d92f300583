"""The puzzles: single turns from computer games, with their themes, their goals and their levels.

They are stored in puzzles.toml. Reading that file builds no tower and solves nothing, so it is quick.
"""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.layout import Layout
from upstairs.engine.legal import useless_dice
from upstairs.engine.moves import Move
from upstairs.engine.position import Position
from upstairs.engine.rules import Rules
from upstairs.i18n import N_, _
from upstairs.lessons import script
from upstairs.lessons.goals import LEARNER, Goal, State, Win
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Task, Turn

FILE = Path(__file__).with_name("puzzles.toml")
RIVAL = LEARNER + 1
"""The rival that a puzzle is about is always the next player."""
_MOVES_IN_A_TURN = 2


@dataclass(frozen=True)
class HoldDown(Goal):
    """The rival, who stands on `origin`, ends the coming move no higher than `floor`, or is out."""

    origin: Field
    floor: int

    def met(self, state: State) -> bool:
        return state.position.agents[RIVAL] != self.origin and not self.lost(state)

    def lost(self, state: State) -> bool:
        field = state.position.agents[RIVAL]
        return field is not None and field != self.origin and field.floor > self.floor

    def missed(self) -> str:
        if self.floor == TOP_FLOOR - 1:
            return _("That way to the roof was still open.")
        if self.floor == 0:
            return _("The trap had a way out.")
        return _("Your rival had to stay on floor {floor} or below.").format(floor=self.floor)


@dataclass(frozen=True)
class Climb(Goal):
    """The learner's agent ends its move on a higher floor than that of `origin`."""

    origin: Field

    def met(self, state: State) -> bool:
        field = state.position.agents[LEARNER]
        return field is not None and field.floor > self.origin.floor

    def lost(self, state: State) -> bool:
        return state.position.agents[LEARNER] != self.origin and not self.met(state)

    def missed(self) -> str:
        return _("Your agent had to end higher than floor {floor}.").format(floor=self.origin.floor)


class StayFree(Goal):
    """When the round is over, no roll can trap the learner, who begins the next one.

    All neutral dice may show the same face, so the learner must be able to move with each of the six.
    """

    def met(self, state: State) -> bool:
        position = state.position
        if position.winner is not None:
            return position.winner == LEARNER
        return state.finished and not useless_dice(position, LEARNER)

    def missed(self) -> str:
        return _("A roll can still trap you.")


def agent_of(position: Position, seat: int) -> Field:
    """The field of an agent that is known to be still in the game."""
    field = position.agents[seat]
    assert field is not None
    return field


class Theme(NamedTuple):
    name: str
    prompt: str
    idea: str
    """The first hint."""
    goals: Callable[[Field, Field], Sequence[Goal]]
    """Makes the goals from the fields of the learner's agent and the rival's."""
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Puzzle:
    """A turn in the middle of a round. The learner's agent comes first, then the others in seat order."""

    id: str
    """The theme and a digest of the position. Progress is stored under it, and links name it."""
    level: int
    tower: str
    agents: Sequence[str]
    guards: Sequence[str]
    coloured: Sequence[int]
    dice: Sequence[int]
    """One for the learner, and one for each rival who has yet to move."""
    rules: Sequence[str] = ()
    chips: Sequence[int] | None = None
    number: int = 0
    """Its place in the file, from 1."""

    @property
    def theme(self) -> str:
        return self.id.partition("-")[0]

    @cached_property
    def task(self) -> Task:
        theme = THEMES[self.theme]
        return Task(
            id=self.id,
            prompt=theme.prompt,
            idea=theme.idea,
            layout=puzzle_tower(self.tower),
            agents=self.agents,
            guards=self.guards,
            chips=self.chips,
            rules=Rules(**dict.fromkeys(self.rules, True)),
            turns=[Turn(*self.dice, coloured=self.coloured, starter=len(self.dice))],
            goals=theme.goals(Field(self.agents[LEARNER]), Field(self.agents[RIVAL])),
            par=_MOVES_IN_A_TURN,
            show_targets=theme.show_targets,
            rivals_resist=True,
        )


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(FILE.read_text(encoding="utf-8"))


@cache
def puzzles() -> dict[str, Puzzle]:
    """All puzzles by their ids, in the order in which they become the puzzle of the day."""
    entries = enumerate(_table()["puzzles"], 1)
    return {entry["id"]: Puzzle(**entry, number=number) for number, entry in entries}


def tower_names() -> list[str]:
    return list(_table()["towers"])


@cache
def puzzle_tower(name: str) -> Layout:
    """A tower from the puzzles' file, which has its own copies so that bundled towers may change."""
    return Layout.loads(_table()["towers"][name])


def utc_today() -> date:
    """The date in UTC, so that everyone in the world gets the same puzzle of the day."""
    return datetime.now(UTC).date()


def of_the_day(day: date) -> Puzzle:
    """The puzzle of that day. None is repeated until all the others have had their day."""
    ordered = list(puzzles().values())
    return ordered[day.toordinal() % len(ordered)]


LEAST_ODDS = {1: 5, 2: 25, 3: 60}
"""For each level, a number n: random moves solve its puzzles at most 1 time in n."""


class TriedTurn(NamedTuple):
    """A whole turn of the learner."""

    moves: tuple[Move, ...]
    right: bool
    chance: Fraction
    """The chance that someone who picks each move at random plays this turn."""


def tried_turns(task: Task) -> Iterator[TriedTurn]:
    """Try every possible turn, and judge it as a learner's would be, against all replies of the rivals."""
    return _turns_from(task, script.start(task)[-1].state, (), Fraction(1))


def _turns_from(task: Task, state: State, moves: tuple[Move, ...], chance: Fraction) -> Iterator[TriedTurn]:
    options = script.options(task, state)
    if not options:
        yield TriedTurn(moves, script.verdict(task, state) is Verdict.SOLVED, chance)
    for move in options:
        after = script.advance(task, state, move)[-1].state
        yield from _turns_from(task, after, (*moves, move), chance / len(options))


def level_of(tried: list[TriedTurn]) -> int:
    """The level of a puzzle with these turns, or 0 if no turn is right or too many are."""
    chance = sum(line.chance for line in tried if line.right)
    return max((level for level, odds in LEAST_ODDS.items() if 0 < chance * odds <= 1), default=0)
