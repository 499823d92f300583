"""Goals that look past the learner's turn. The rival in question is always the next player."""

from dataclasses import dataclass

from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.legal import useless_dice
from upstairs.engine.position import Position
from upstairs.i18n import _
from upstairs.lessons.goals import LEARNER, Goal, State

RIVAL = LEARNER + 1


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

    All neutral dice may show the same face, so each face must be of use.
    """

    def met(self, state: State) -> bool:
        position = state.position
        if position.winner is not None:
            return position.winner == LEARNER
        return state.finished and not useless_dice(position, LEARNER)

    def missed(self) -> str:
        return _("A roll can still trap you.")


def agent_of(position: Position, seat: int) -> Field:
    """Where a player stands who is still in."""
    field = position.agents[seat]
    assert field is not None
    return field
