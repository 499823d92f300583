"""The club player's rules of thumb: how many steps a player is ahead after each of its moves."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter

from upstairs.bots.outlook import Outlook, outlooks, trap_chances, with_guard
from upstairs.bots.tower_facts import NEAR, TowerFacts, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.fields import Field
from upstairs.engine.moves import Decision
from upstairs.engine.position import Phase, Position

# The weights, in steps. They were tuned in matches against slightly different weights.
_DETOUR = 0.45
_GAIN = 0.5
_TRAP = 20
_STUCK_DIE = 2
_GUARD_NEAR = 0.3
_GUARD_AHEAD = 1.2
_GUARD_POINT = 0.2
_CHIP = 10
_LAST_CHIP = 10
_GUARD_WATCHING = 3.5
_RIVAL = 30


def leads(position: Position, moves: Sequence[Decision]) -> list[float]:
    """For each move, what `lead_after` gives, but for rounding. Guards' moves are rated more quickly."""
    if position.phase is not Phase.GUARD:
        return [lead_after(position, move) for move in moves]
    by_guard = groupby(moves, attrgetter("origin"))
    return [lead for guard, its_moves in by_guard for lead in _guard_leads(position, guard, its_moves)]


def lead_after(position: Position, move: Decision) -> float:
    """How many steps the player who makes a move is then ahead of the rivals."""
    seat, after = position.player or 0, turns.preview(position, move)
    if after.agents[seat] is None:
        return -1000 if after.outcome == "draw" else -inf
    if after.outcome:
        return inf
    facts = tower_facts(after.tower, after.rules)
    costs = {other: _cost(facts, view, after.chips[other]) for other, view in outlooks(after).items()}
    return _lead(costs, seat) + _GUARD_POINT * after.guard_points


def _guard_leads(position: Position, guard: Field, moves: Iterable[Decision]) -> Iterator[float]:
    """The leads after one guard's moves. We take it off the board, and see what each target changes.

    A move that may shoot or trap an agent changes more than the guard's field, so it is played out.
    """
    facts, chips = tower_facts(position.tower, position.rules), position.chips
    without = position._replace(guards=tuple([other for other in position.guards if other is not guard]))
    agents = [(seat, view, _cost(facts, view, chips[seat])) for seat, view in outlooks(without).items()]
    dice = sum({1 << die for die in position.dice})
    for move in moves:
        costs, may_trap = {}, False
        for seat, view, cost in agents:
            after = with_guard(facts, view, move.target)
            if after is view:
                costs[seat] = cost + _menace(facts, view, (move.target,))
            else:
                costs[seat] = _cost(facts, after, chips[seat])
            if dice and not dice & after.prospects.usable:
                may_trap = True
        yield lead_after(position, move) if move.hits or may_trap else _lead(costs, position.player or 0)


def _lead(costs: dict[int, float], seat: int) -> float:
    """How many steps a player is ahead of the rivals, of whom the best placed one counts most."""
    mine, rivals = costs.pop(seat), costs.values() or [0]
    pace = (min(rivals) + sum(rivals) / len(rivals)) / 2
    return pace - mine - _RIVAL * len(rivals)


def _cost(facts: TowerFacts, view: Outlook, chips: int) -> float:
    """An agent's steps to the roof, plus penalties in steps for the dangers that it is in."""
    gains, stuck = view.prospects.gains, view.prospects.stuck
    cost = view.distance + _DETOUR * view.detour - _GAIN * sum(filter(None, gains)) / len(gains)
    cost += _TRAP * trap_chances(stuck, view.threats, facts.rules.easy)[1] + _STUCK_DIE * stuck.bit_count()
    if facts.rules.armed:
        cost += _LAST_CHIP / chips - _CHIP * chips
    return cost + _menace(facts, view, view.guards)


def _menace(facts: TowerFacts, view: Outlook, guards: Sequence[Field]) -> float:
    """The penalty for those of these guards that are near an agent, or watch its way."""
    near, cost = facts.nearby(view.field), 0.0
    for guard in guards:
        if guard in near:
            ahead = facts.distance[guard] < view.distance
            cost += (1 - near[guard] / NEAR) * (_GUARD_NEAR + _GUARD_AHEAD * ahead)
    if facts.rules.armed:
        way = masks.flat(view.way)
        for guard in guards:
            if facts.tower.sight_bits(guard, facts.rules) & way:
                cost += _GUARD_WATCHING
    return cost
