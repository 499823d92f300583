"""The order of play: what follows from each move.

This module also passes on `legal_moves` and `check` from `legal`, so it has all that is needed to play.
"""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from upstairs.engine.events import Ended, Event, GuardsStay, Played, Shot, ShotOut, Trapped
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.legal import (
    IllegalMove,
    agent_to_move,
    check,
    finds_a_move,
    has_any_move,
    has_moves,
    legal_moves,
)
from upstairs.engine.moves import AgentMove, GuardMove, Move, Place, Roll
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.refusals import Refusal, in_the_way
from upstairs.engine.rules import guard_points

__all__ = [
    "IllegalMove",
    "Ply",
    "advance",
    "agent_to_move",
    "check",
    "legal_moves",
    "offer",
    "play",
    "preview",
]

T = TypeVar("T")

# Looking a member up on its enum is slow enough to matter here.
_ROLL, _AGENT, _GUARD = Phase.ROLL, Phase.AGENT, Phase.GUARD


class Ply(NamedTuple):
    """A move, the position after it, and all that happened."""

    move: Move
    position: Position
    events: tuple[Event, ...]

    @property
    def player(self) -> int:
        """Who made the move."""
        return next(event.player for event in self.events if isinstance(event, Played))


def play(position: Position, move: Move | str, search: bool = False) -> Ply:
    """Make a move. Eliminations and guard moves that lapse follow by themselves.

    With `search`, no list of legal moves is made, which is quicker if nobody will ask for one.
    """
    checked = check(position, move, search)
    if isinstance(checked, Refusal):
        raise IllegalMove(checked)
    return advance(position, checked, search)


def advance(position: Position, move: Move, search: bool = False) -> Ply:
    """Like `play`, for a move that `legal_moves` or `check` gave for this very position."""
    turn = _SearchingTurn(position) if search else _Turn(position)
    return _new(Ply, (move, turn.make(move), turn.events))


def preview(position: Position, move: Move) -> Position:
    """The position that `advance` gives, made more quickly for a move that is only being considered."""
    return _PreviewedTurn(position).make(move)


def is_fatal(position: Position, move: Move) -> bool:
    """Whether a legal move costs its player the last chip."""
    return move.hits > 0 and position.player not in advance(position, move).position.seats_in


def trapped_by(after: Position, trapped: Trapped) -> tuple[Field, ...]:
    """The figures that have trapped an agent, given the position after the trap. Empty for a dead end."""
    before = after._replace(agents=_with(after.agents, trapped.player, trapped.field))
    return in_the_way(before.mover(trapped.field), trapped.dice)


def offer(
    position: Position, seat: int, dice: tuple[int, ...], coloured_sum: int = 0
) -> tuple[Position, tuple[Event, ...]]:
    """Give a player a turn with these dice left, as in mid-round. One who can use none is out."""
    turn = _Turn(position._replace(dice=tuple(sorted(dice)), coloured_sum=coloured_sum))
    return turn.begin(seat), turn.events


_new = tuple.__new__
"""Makes a named tuple in half the time of its constructor."""


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class _Turn:
    """Carries one legal move through to the next decision, and notes what happens on the way."""

    __slots__ = ("agents", "before", "chips", "coloured_sum", "dice", "events", "guards", "starter")

    has_moves = staticmethod(has_moves)

    def __init__(self, before: Position) -> None:
        self.before = before
        self.agents, self.guards, self.chips = before.agents, before.guards, before.chips
        self.starter, self.coloured_sum, self.dice = before.starter, before.coloured_sum, before.dice
        self.events: tuple[Event, ...] = ()

    def wait_for(self, phase: Phase, seat: int | None, points: int = 0) -> Position:
        before = self.before
        return _new(
            Position,
            (before.tower, before.rules, self.agents, self.guards, self.chips, phase, seat,
             self.starter, self.coloured_sum, self.dice, points, None, None),
        )  # fmt: skip

    def make(self, move: Move) -> Position:
        seat = self.before.player
        assert seat is not None
        if isinstance(move, GuardMove):
            return self.move_guard(seat, move)
        if isinstance(move, AgentMove):
            return self.move_agent(seat, move)
        return self.roll(seat, move) if isinstance(move, Roll) else self.place(seat, move)

    def place(self, seat: int, move: Place) -> Position:
        self.events = (Played(seat, move),)
        self.agents = _with(self.agents, seat, move.target)
        return (
            self.wait_for(Phase.PLACE, seat + 1) if seat + 1 < len(self.agents) else self.wait_for(_ROLL, 0)
        )

    def roll(self, seat: int, move: Roll) -> Position:
        self.events = (_new(Played, (seat, move, False)),)
        self.coloured_sum, self.dice = sum(move.coloured), tuple(sorted(move.neutral))
        return self.begin(seat)

    def move_agent(self, seat: int, move: AgentMove) -> Position:
        self.events = (_new(Played, (seat, move, False)),)
        dice = list(self.dice)
        dice.remove(move.die)
        self.agents, self.dice = _with(self.agents, seat, move.target), tuple(dice)
        for guard in move.shooters:
            self.shoot(guard, seat)
        if self.agents[seat] is None:
            return self.carry_on(seat, Outcome.SHOT)
        if move.target.floor == TOP_FLOOR:
            return self.end(seat, Outcome.ROOF)
        if points := guard_points(self.coloured_sum, move.die):
            waiting = self.wait_for(_GUARD, seat, points)
            if self.has_moves(waiting):
                return waiting
        self.events += (GuardsStay(points),)
        return self.pass_on(seat)

    def move_guard(self, seat: int, move: GuardMove) -> Position:
        before = self.before
        shaft = before.tower.shaft_at.get(move.target, ())
        blocks = len(shaft) > 1 and {*self.agents, *self.guards}.isdisjoint(shaft)
        self.events = (_new(Played, (seat, move, blocks)),)
        guards = list(self.guards)
        guards[guards.index(move.origin)] = move.target
        guards.sort()
        self.guards = tuple(guards)
        if move.hits:
            for victim in before.seen_by(move.target):
                self.shoot(move.target, victim)
            if self.agents != before.agents:
                return self.carry_on(seat, Outcome.SHOT)
        return self.pass_on(seat)

    def shoot(self, guard: Field, seat: int) -> None:
        field = self.agents[seat]
        if field is None:
            return
        left = self.chips[seat] - 1
        self.chips = _with(self.chips, seat, left)
        self.events += (Shot(seat, guard, left),)
        if left == 0:
            self.remove(ShotOut(seat, field))

    def remove(self, event: ShotOut | Trapped) -> None:
        self.events += (event,)
        self.agents = _with(self.agents, event.player, None)

    def begin(self, seat: int) -> Position:
        waiting, agent = self.wait_for(_AGENT, seat), self.agents[seat]
        assert agent is not None
        if self.has_moves(waiting):
            return waiting
        self.remove(Trapped(seat, agent, self.dice))
        return self.carry_on(seat, Outcome.TRAPPED)

    def carry_on(self, seat: int, how: Outcome) -> Position:
        """Go on, or end the game, after a player has gone out in this seat's turn."""
        left = [other for other, field in enumerate(self.agents) if field]
        if len(left) > 1:
            return self.pass_on(seat)
        if left:
            return self.end(left[0], how)
        return self.end(None, Outcome.DRAW if len(self.agents) > 1 else how)

    def pass_on(self, seat: int) -> Position:
        agents, count = self.agents, len(self.agents)
        while self.dice and (seat := (seat + 1) % count) != self.starter:
            if agents[seat]:
                return self.begin(seat)
        starter = (self.starter + 1) % count
        while not agents[starter]:
            starter = (starter + 1) % count
        self.starter, self.coloured_sum, self.dice = starter, 0, ()
        return self.wait_for(_ROLL, starter)

    def end(self, winner: int | None, outcome: Outcome) -> Position:
        self.events += (Ended(winner, outcome),)
        self.coloured_sum, self.dice = 0, ()
        return self.wait_for(Phase.OVER, None)._replace(winner=winner, outcome=outcome)


class _SearchingTurn(_Turn):
    __slots__ = ()

    has_moves = staticmethod(finds_a_move)


class _PreviewedTurn(_Turn):
    __slots__ = ()

    has_moves = staticmethod(has_any_move)
