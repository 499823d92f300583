"""What a task asks for. The learner is always player 0."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from upstairs.engine.fields import Field
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import PLAYER_COUNTS
from upstairs.engine.slips import list_of, whole_number
from upstairs.engine.tower import Fields
from upstairs.i18n import _, ngettext
from upstairs.lessons.as_code import call_code

LEARNER = 0


class State(NamedTuple):
    """A moment in a task."""

    position: Position
    turns_begun: int = 0
    collected: frozenset[Field] = frozenset()
    finished: bool = False
    """Whether the game is over or the task's last turn has been played."""


class Goal(ABC):
    """One condition. A task is solved at the first moment when all of its goals are met."""

    def __repr__(self) -> str:
        return call_code(type(self).__name__, *vars(self).values())

    @abstractmethod
    def met(self, state: State) -> bool: ...

    @abstractmethod
    def missed(self) -> str:
        """The sentence to show when an attempt ends without meeting this goal."""

    def lost(self, state: State) -> bool:
        """Whether the goal can no longer be met, however the learner plays on."""
        return False

    def flags(self, state: State) -> Fields:
        """The fields to draw a flag on."""
        return ()


class Reach(Goal):
    """End a move of the agent on each of these fields, in any order."""

    def __init__(self, *fields: str) -> None:
        self.fields = tuple(map(Field, list_of("Reach", fields, str, 'Reach("c1", "f5")')))
        if not fields:
            raise ValueError(_('Reach needs at least one field, as in Reach("f5").'))

    def __repr__(self) -> str:
        return call_code("Reach", *self.fields)

    def met(self, state: State) -> bool:
        return not self.flags(state)

    def missed(self) -> str:
        return ngettext(
            "Your agent did not end a move on the flag.",
            "Your agent did not end a move on every flag.",
            len(self.fields),
        )

    def flags(self, state: State) -> Fields:
        return tuple(field for field in self.fields if field not in state.collected)


class GuardTo(Goal):
    """Have a guard stand on this field."""

    def __init__(self, field: str) -> None:
        self.field = Field(field)

    def met(self, state: State) -> bool:
        return self.field in state.position.guards

    def missed(self) -> str:
        return _("No guard stands on {field}.").format(field=self.field)

    def flags(self, state: State) -> Fields:
        return () if self.met(state) else (self.field,)


class Block(Goal):
    """Have a guard stand anywhere in the shaft that this field belongs to."""

    def __init__(self, field: str) -> None:
        self.field = Field(field)

    def met(self, state: State) -> bool:
        shaft = state.position.tower.shaft_at.get(self.field, ())
        return any(guard in shaft for guard in state.position.guards)

    def missed(self) -> str:
        return _("No guard stands in the shaft of {field}.").format(field=self.field)


class Win(Goal):
    """Win the game, in whatever way."""

    def met(self, state: State) -> bool:
        return state.position.winner == LEARNER

    def missed(self) -> str:
        return _("You have not won.")


@dataclass(frozen=True)
class KnockOut(Goal):
    """Put a rival out of the game."""

    seat: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "seat", whole_number("seat", self.seat, 1 - max(PLAYER_COUNTS), "1"))

    def met(self, state: State) -> bool:
        return is_out(state.position, self.seat)

    def missed(self) -> str:
        return _("Your rival is still in the game.")


class Survive(Goal):
    """Be still in the game after the task's last turn, and let no rival win."""

    def met(self, state: State) -> bool:
        return state.finished and state.position.winner in (None, LEARNER)

    def missed(self) -> str:
        return _("The game is lost.")


@dataclass(frozen=True)
class KeepChips(Goal):
    """Never have fewer chips than this."""

    chips: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "chips", whole_number("chips", self.chips, 0, "3"))

    def met(self, state: State) -> bool:
        return state.position.chips[LEARNER] >= self.chips

    def lost(self, state: State) -> bool:
        return not self.met(state)

    def missed(self) -> str:
        return ngettext("You had to keep {chips} chip.", "You had to keep {chips} chips.", self.chips).format(
            chips=self.chips
        )


def is_out(position: Position, seat: int) -> bool:
    return position.phase is not Phase.PLACE and position.agents[seat] is None
