"""What happened in a move, as data. `wording` turns it into sentences."""

from dataclasses import dataclass
from typing import NamedTuple

from upstairs.engine.fields import Field
from upstairs.engine.moves import Move
from upstairs.engine.position import Outcome


class Played(NamedTuple):
    """A player's move or roll. `blocks` says that a guard went into a shaft which was running."""

    player: int
    move: Move
    blocks: bool = False


@dataclass(frozen=True)
class Shot:
    """A guard took one chip."""

    player: int
    guard: Field
    chips_left: int


@dataclass(frozen=True)
class ShotOut:
    """A player lost the last chip."""

    player: int
    field: Field


@dataclass(frozen=True)
class Trapped:
    """A player could use none of the dice that were left."""

    player: int
    field: Field
    dice: tuple[int, ...]


@dataclass(frozen=True)
class GuardsStay:
    """No guard moves: there are no points, or no guard can use them all."""

    points: int


@dataclass(frozen=True)
class Ended:
    winner: int | None
    outcome: Outcome


Event = Played | Shot | ShotOut | Trapped | GuardsStay | Ended
