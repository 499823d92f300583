"""The club player's rules of thumb: how many steps a player is ahead after each of its moves."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter

from upstairs.bots.outlook import Outlook, outlook, outlooks, trap_chances, with_guard
from upstairs.bots.tower_facts import NEAR, TowerFacts, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.fields import Field
from upstairs.engine.moves import Decision
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import DIE_FACES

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

_MEAN_DIE = sum(DIE_FACES) / len(DIE_FACES)
_TIE = 1e-9
"""Leads that differ by less than this are equal but for rounding."""


def best_moves(position: Position, moves: Sequence[Decision]) -> list[Decision]:
    """The moves with the greatest `lead_after`, found without working that out in full for each."""
    if position.phase is Phase.GUARD:
        by_guard = groupby(moves, attrgetter("origin"))
        leads = [lead for guard, its_moves in by_guard for lead in _guard_leads(position, guard, its_moves)]
    else:
        leads = _agent_leads(position, moves)
    best = max(leads)
    return [move for move, lead in zip(moves, leads, strict=True) if lead >= best - _TIE]


def lead_after(position: Position, move: Decision, to_match: float = -inf) -> float:
    """How many steps the player who makes a move is then ahead of the rivals.

    If that cannot match the given lead, the answer may be any other number that falls short of it.
    """
    seat, after = position.player or 0, turns.preview(position, move)
    if (agent := after.agents[seat]) is None:
        return -1000 if after.outcome == "draw" else -inf
    if after.outcome:
        return inf
    facts, agents, guards = tower_facts(after.tower, after.rules), after.agents, after.guards
    rivals = [
        _cost(facts, outlook(facts, rival, agents, guards), chips)
        for rival, chips in zip(agents, after.chips, strict=True)
        if rival and rival is not agent
    ]
    pace = _pace(rivals) + _GUARD_POINT * after.guard_points
    if (at_most := pace - _least_cost(facts, agent, after.chips[seat])) < to_match - 2 * _TIE:
        return at_most
    return pace - _cost(facts, outlook(facts, agent, agents, guards), after.chips[seat])


def _agent_leads(position: Position, moves: Sequence[Decision]) -> list[float]:
    """The moves that end nearest to the roof are rated first, so that most others are soon ruled out."""
    distance = tower_facts(position.tower, position.rules).distance
    leads = [-inf] * len(moves)
    for index, move in sorted(enumerate(moves), key=lambda pair: distance[pair[1].target]):
        leads[index] = lead_after(position, move, max(leads))
    return leads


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
        if move.hits or may_trap:
            yield lead_after(position, move)
        else:
            mine = costs.pop(position.player or 0)
            yield _pace(costs.values()) - mine


def _pace(rivals: Collection[float]) -> float:
    """The cost at which a player is level with rivals who have these costs. The best placed one counts most."""
    rivals = rivals or [0]
    return (min(rivals) + sum(rivals) / len(rivals)) / 2 - _RIVAL * len(rivals)


def _least_cost(facts: TowerFacts, agent: Field, chips: int) -> float:
    """What `_cost` gives if the agent is in no danger, and every point of every die leads up."""
    return facts.distance[agent] - _GAIN * _MEAN_DIE + _chip_cost(facts, chips)


def _cost(facts: TowerFacts, view: Outlook, chips: int) -> float:
    """An agent's steps to the roof, plus penalties in steps for the dangers that it is in."""
    gains, stuck = view.prospects.gains, view.prospects.stuck
    cost = view.distance + _DETOUR * view.detour - _GAIN * sum(filter(None, gains)) / len(gains)
    cost += _TRAP * trap_chances(stuck, view.threats, facts.rules.easy)[1] + _STUCK_DIE * stuck.bit_count()
    return cost + _chip_cost(facts, chips) + _menace(facts, view, view.guards)


def _chip_cost(facts: TowerFacts, chips: int) -> float:
    return _LAST_CHIP / chips - _CHIP * chips if facts.rules.armed else 0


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
