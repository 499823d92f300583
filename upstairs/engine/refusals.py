"""Why a move is refused, as data. `wording` turns it into sentences."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

from upstairs.engine.fields import Field
from upstairs.engine.tower import Fields


class Reason(StrEnum):
    """The rule that forbids a move."""

    # Movement
    TOO_FAR = auto()
    POINTS_LEFT = auto()
    ENTERED_TWICE = auto()
    OCCUPIED = auto()
    GUARD_IN_THE_WAY = auto()
    AGENT_IN_THE_WAY = auto()
    SHAFT_BLOCKED = auto()
    STAIRS_END = auto()
    ESCALATOR_DIRECTION = auto()
    ESCALATOR_MIDWAY = auto()
    ESCALATOR_FORCED = auto()
    ROOF_ENDS_MOVE = auto()
    EXACT_FINISH = auto()
    ROOF_IS_FREE = auto()
    GUARD_ON_ROOF = auto()
    NO_CONNECTION = auto()
    # Turns
    GAME_OVER = auto()
    PLACE_FIRST = auto()
    ROLL_FIRST = auto()
    AGENT_FIRST = auto()
    GUARD_NEXT = auto()
    ALREADY_ROLLED = auto()
    ALREADY_PLACED = auto()
    NOT_FLOOR_ONE = auto()
    START_ON_LIFT = auto()
    DIE_NOT_THERE = auto()
    DIE_UNUSABLE = auto()
    NO_GUARD_THERE = auto()
    GUARD_STUCK = auto()
    COLOURED_DICE = auto()
    NEUTRAL_DICE = auto()
    NOTHING_TO_UNDO = auto()
    NO_SUCH_FIELD = auto()
    NOTATION = auto()


@dataclass(frozen=True)
class Refusal:
    """A rule, and the fields or figures to blame. Without all of its `causes`, the move would be legal."""

    reason: Reason
    target: Field | None = None
    fields: Fields = ()
    """The part of the building to blame: a shaft, an escalator, the field entered twice."""
    agents: Fields = ()
    guards: Fields = ()
    points: int = 0
    """The points to spend. For a wrong roll, how many dice are due."""
    distance: int | None = None
    """The steps of the shortest open way, if there is one."""
    route: Fields = ()
    """The way that the move would take if the causes were lifted."""
    dice: tuple[int, ...] = ()
    """The dice that are left. For a wrong roll, the sides of the coloured dice."""
    text: str = ""
    """What was typed, when it is no move."""
    also: tuple[Refusal, ...] = ()
    """Further causes, when no single one is to blame."""

    @property
    def figures(self) -> Fields:
        """Where the figures to blame stand."""
        return self.agents + self.guards

    @property
    def causes(self) -> tuple[Refusal, ...]:
        return (self, *self.also)
