"""The order of play: which moves a position allows, and what follows from each."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from upstairs.engine import wording
from upstairs.engine.events import Ended, Event, GuardsStay, Played, Shot, ShotOut, Trapped
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Move, Place, Roll, parse_move
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.rules import DIE_FACES, coloured_sides, guard_points

T = TypeVar("T")


class IllegalMove(ValueError):
    """A move that a rule forbids. The message says which; `refusal` has the same as data."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return wording.explain(self.refusal)


class Ply(NamedTuple):
    """A move, the position after it, and all that happened."""

    move: Move
    position: Position
    events: tuple[Event, ...]

    @property
    def player(self) -> int:
        """Who made the move."""
        return next(event.player for event in self.events if isinstance(event, Played))


@lru_cache(maxsize=128)
def legal_moves(position: Position) -> tuple[Decision, ...]:
    """The decisions that are open, in a repeatable order."""
    if position.phase is Phase.PLACE:
        return tuple(Place(field) for field in position.tower.starts if field not in position.figures)
    if position.phase is Phase.AGENT:
        agent = position.mover(agent_to_move(position))
        return tuple(
            AgentMove(die, target, route=route.fields, shooters=route.shooters, hits=len(route.shooters))
            for die in dict.fromkeys(position.dice)
            for target, route in agent.routes(die).items()
        )
    if position.phase is Phase.GUARD:
        return tuple(
            GuardMove(guard, target, route=route.fields, hits=len(position.seen_by(target)))
            for guard in position.guards
            for target, route in position.routes(guard, position.guard_points).items()
        )
    return ()


def agent_to_move(position: Position) -> Field:
    """Where the agent of the player to move stands."""
    field = None if position.player is None else position.agents[position.player]
    assert field is not None
    return field


def check(position: Position, move: Move | str) -> Move | Refusal:
    """The legal move with its route and hits, or why it is refused."""
    asked = move if isinstance(move, Move) else parse_move(str(move))
    if isinstance(asked, Refusal):
        return asked
    if reason := _out_of_turn(position.phase, asked):
        return Refusal(reason, points=position.guard_points)
    if isinstance(asked, Roll):
        return _check_roll(position, asked)
    if isinstance(asked, GuardMove) and asked.origin in position.guards:
        # One route is far cheaper than all moves of all guards, and loading a game replays every move.
        origin, target = Field(asked.origin), Field(asked.target)
        if route := position.mover(origin).route_to(target, position.guard_points):
            return GuardMove(origin, target, route=route, hits=len(position.seen_by(target)))
    return next((legal for legal in legal_moves(position) if legal == asked), None) or _refuse(
        position, asked
    )


def play(position: Position, move: Move | str) -> Ply:
    """Make a move. Eliminations and guard moves that lapse follow by themselves."""
    checked = check(position, move)
    if isinstance(checked, Refusal):
        raise IllegalMove(checked)
    assert position.player is not None
    turn = _Turn(position, position.player)
    match checked:
        case Place():
            turn.place(checked)
        case Roll():
            turn.roll(checked)
        case AgentMove():
            turn.move_agent(checked)
        case GuardMove():
            turn.move_guard(checked)
    return Ply(checked, turn.position, tuple(turn.events))


def offer(
    position: Position, seat: int, dice: tuple[int, ...], coloured_sum: int = 0
) -> tuple[Position, tuple[Event, ...]]:
    """Give a player a turn with these dice left, as in mid-round. One who can use none is out."""
    turn = _Turn(replace(position, dice=tuple(sorted(dice)), coloured_sum=coloured_sum, guard_points=0), seat)
    turn.begin(seat)
    return turn.position, tuple(turn.events)


def _out_of_turn(phase: Phase, move: Move) -> Reason | None:
    if phase is Phase.OVER:
        return Reason.GAME_OVER
    if phase is Phase.PLACE:
        return None if isinstance(move, Place) else Reason.PLACE_FIRST
    if isinstance(move, Place):
        return Reason.ALREADY_PLACED
    if phase is Phase.ROLL:
        return None if isinstance(move, Roll) else Reason.ROLL_FIRST
    if isinstance(move, Roll):
        return Reason.ALREADY_ROLLED
    if phase is Phase.AGENT:
        return None if isinstance(move, AgentMove) else Reason.AGENT_FIRST
    return None if isinstance(move, GuardMove) else Reason.GUARD_NEXT


def _check_roll(position: Position, roll: Roll) -> Roll | Refusal:
    sides, players = coloured_sides(position.rules), len(position.seats_in)
    if len(roll.coloured) != len(sides) or not all(1 <= die <= sides[0] for die in roll.coloured):
        return Refusal(Reason.COLOURED_DICE, points=len(sides), dice=sides)
    if len(roll.neutral) != players or not all(die in DIE_FACES for die in roll.neutral):
        return Refusal(Reason.NEUTRAL_DICE, points=players)
    return roll


def _refuse(position: Position, move: Decision) -> Refusal:
    target = Field(move.target)
    if isinstance(move, Place):
        if target.floor != 1:
            return Refusal(Reason.NOT_FLOOR_ONE, target, position.tower.starts)
        if target in position.tower.shaft_at:
            return Refusal(Reason.START_ON_LIFT, target, (target,))
        if target in position.guards:
            return Refusal(Reason.OCCUPIED, target, guards=(target,))
        return Refusal(Reason.OCCUPIED, target, agents=(target,))
    if isinstance(move, AgentMove):
        if move.die not in position.dice:
            return Refusal(Reason.DIE_NOT_THERE, points=move.die, dice=position.dice)
        refusal = position.why_not(agent_to_move(position), move.die, target)
    elif move.origin not in position.guards:
        return Refusal(Reason.NO_GUARD_THERE, move.origin, (move.origin,))
    else:
        refusal = position.why_not(move.origin, position.guard_points, target)
    assert refusal is not None
    return refusal


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


class _Turn:
    """Carries one legal move through to the next decision, and notes what happens on the way."""

    def __init__(self, position: Position, seat: int) -> None:
        self.position = position
        self.seat = seat
        self.events: list[Event] = []

    def place(self, move: Place) -> None:
        self.events.append(Played(self.seat, move))
        agents = _with(self.position.agents, self.seat, move.target)
        if self.seat + 1 < len(agents):
            self.position = replace(self.position, agents=agents, player=self.seat + 1)
        else:
            self.position = replace(self.position, agents=agents, player=0, phase=Phase.ROLL)

    def roll(self, move: Roll) -> None:
        self.events.append(Played(self.seat, move))
        self.position = replace(
            self.position, coloured_sum=sum(move.coloured), dice=tuple(sorted(move.neutral))
        )
        self.begin(self.seat)

    def move_agent(self, move: AgentMove) -> None:
        self.events.append(Played(self.seat, move))
        dice = list(self.position.dice)
        dice.remove(move.die)
        agents = _with(self.position.agents, self.seat, move.target)
        self.position = replace(self.position, agents=agents, dice=tuple(dice))
        for guard in move.shooters:
            self.shoot(guard, self.seat)
        if self.position.agents[self.seat] is None:
            self.carry_on(self.seat, Outcome.SHOT)
        elif move.target.floor == TOP_FLOOR:
            self.end(self.seat, Outcome.ROOF)
        else:
            self.offer_guards(guard_points(self.position.coloured_sum, move.die))

    def offer_guards(self, points: int) -> None:
        waiting = replace(self.position, phase=Phase.GUARD, guard_points=points)
        if points and any(waiting.mover(guard).can_move(points) for guard in waiting.guards):
            self.position = waiting
        else:
            self.events.append(GuardsStay(points))
            self.pass_on(self.seat)

    def move_guard(self, move: GuardMove) -> None:
        before = self.position
        shaft = before.tower.shaft_at.get(move.target, ())
        blocks = len(shaft) > 1 and shaft not in before.tower.blocked_shafts(before.figures)
        self.events.append(Played(self.seat, move, blocks))
        guards = tuple(sorted(move.target if guard is move.origin else guard for guard in before.guards))
        self.position = replace(before, guards=guards, guard_points=0)
        for seat in before.seen_by(move.target):
            self.shoot(move.target, seat)
        if self.position.agents == before.agents:
            self.pass_on(self.seat)
        else:
            self.carry_on(self.seat, Outcome.SHOT)

    def shoot(self, guard: Field, seat: int) -> None:
        field = self.position.agents[seat]
        if field is None:
            return
        left = self.position.chips[seat] - 1
        self.position = replace(self.position, chips=_with(self.position.chips, seat, left))
        self.events.append(Shot(seat, guard, left))
        if left == 0:
            self.remove(ShotOut(seat, field))

    def remove(self, event: ShotOut | Trapped) -> None:
        self.events.append(event)
        self.position = replace(self.position, agents=_with(self.position.agents, event.player, None))

    def begin(self, seat: int) -> None:
        self.position = replace(self.position, phase=Phase.AGENT, player=seat)
        if not legal_moves(self.position):
            self.remove(Trapped(seat, agent_to_move(self.position), self.position.dice))
            self.carry_on(seat, Outcome.TRAPPED)

    def carry_on(self, seat: int, how: Outcome) -> None:
        """After an elimination in this seat's turn."""
        left = self.position.seats_in
        if len(left) > 1:
            self.pass_on(seat)
        elif left:
            self.end(left[0], how)
        else:
            self.end(None, Outcome.DRAW if len(self.position.agents) > 1 else how)

    def pass_on(self, seat: int) -> None:
        position, count = self.position, len(self.position.agents)
        order = [(position.starter + offset) % count for offset in range(count)]
        waiting = [other for other in order[order.index(seat) + 1 :] if position.agents[other]]
        if waiting and position.dice:
            self.begin(waiting[0])
            return
        starter = next(other for other in (*order[1:], order[0]) if position.agents[other])
        self.position = replace(
            position, phase=Phase.ROLL, player=starter, starter=starter, coloured_sum=0, dice=()
        )

    def end(self, winner: int | None, outcome: Outcome) -> None:
        self.events.append(Ended(winner, outcome))
        self.position = replace(
            self.position,
            phase=Phase.OVER,
            player=None,
            coloured_sum=0,
            dice=(),
            winner=winner,
            outcome=outcome,
        )
