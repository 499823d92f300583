"""The club player's rules of thumb: how many steps a player is ahead after a move, and which moves are best.

`lead_after` defines the rating, but is too slow to use on every move. So each move first gets a hope: a lead
that it cannot exceed. For that we take the moving figure off the board and rate the agents without it. A
rival is rated again only for the targets on which it would feel the figure.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter, sub
from typing import cast

from upstairs.bots.outlook import Outlook, felt_agents, felt_guards, outlooks_among, trap_chances, with_agent, with_guard
from upstairs.bots.tower_facts import MAX_DETOUR, NEAR, NO_WAY, TowerFacts, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import DIE_FACES, guard_points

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

_MENACE = [
    [(1 - steps / NEAR) * weight for steps in range(NEAR + 1)]
    for weight in (_GUARD_NEAR, _GUARD_NEAR + _GUARD_AHEAD)
]
"""The penalty for a guard that is behind an agent, or ahead of it, by the steps between them."""
_MEAN_DIE = sum(DIE_FACES) / len(DIE_FACES)
_TIE = 1e-9
"""Leads that differ by less than this are equal but for rounding."""



def best_moves(position: Position, moves: Sequence[Decision]) -> list[Decision]:
    """The moves with the greatest `lead_after`, in their order."""
    facts, hopes = tower_facts(position.tower, position.rules), [inf] * len(moves)
    # The hopes need a rival, and every way that is open must count as shorter than one that is cut off.
    if facts.farthest + MAX_DETOUR <= NO_WAY and len(position.seats_in) > 1:
        if position.phase is Phase.GUARD:
            return _best_guard_moves(facts, position, cast(Sequence[GuardMove], moves))
        if position.phase is Phase.AGENT:
            hopes = list(_agent_hopes(facts, position, cast(Sequence[AgentMove], moves)))
    return _best(moves, hopes, lambda index: lead_after(position, moves[index]))


def _best(moves: Sequence[Decision], hopes: list[float], lead_of: Callable[[int], float]) -> list[Decision]:
    """Rate the moves in the order of their hopes, until none of the others can be as good as the best."""
    leads, best = {}, -inf
    for index in sorted(range(len(moves)), key=hopes.__getitem__, reverse=True):
        if hopes[index] < best - 2 * _TIE:
            break
        leads[index] = lead_of(index)
        best = max(best, leads[index])
    return [moves[index] for index in sorted(leads) if leads[index] >= best - _TIE]


def lead_after(position: Position, move: Decision) -> float:
    """How many steps the player who makes a move is then ahead of the rivals."""
    seat, after = position.player or 0, turns.preview(position, move)
    if after.agents[seat] is None:
        return -1000 if after.outcome == "draw" else -inf
    if after.outcome:
        return inf
    facts = tower_facts(after.tower, after.rules)
    costs = {other: _cost(facts, view) for other, view in outlooks_among(facts, after, after.agents, after.guards).items()}
    mine = costs.pop(seat)
    return _pace(list(costs.values())) - mine + _GUARD_POINT * after.guard_points


def _pace(rivals: Sequence[float]) -> float:
    """The cost that is level with these rivals' costs. The best placed rival counts most."""
    if len(rivals) < 2:
        return (rivals[0] if rivals else 0) - _RIVAL
    return (min(rivals) + sum(rivals) / len(rivals)) / 2 - _RIVAL * len(rivals)


def _cost(facts: TowerFacts, view: Outlook) -> float:
    """An agent's steps to the roof, plus penalties in steps for the dangers that it is in."""
    return _plight(facts, view) + sum(_menaces(facts, view, view.guards))


def _plight(facts: TowerFacts, view: Outlook) -> float:
    """The part of the cost that comes from the agent's way, its next die and its chips."""
    prospects = view.prospects
    cost = view.distance + _DETOUR * view.detour - _GAIN * prospects.mean_gain
    if prospects.stuck or view.threats:
        cost += _TRAP * trap_chances(prospects.stuck, view.threats, facts.rules.easy)[1]
        cost += _STUCK_DIE * prospects.stuck.bit_count()
    return cost + _chip_cost(view.chips) if facts.rules.armed else cost


def _chip_cost(chips: int) -> float:
    return _LAST_CHIP / chips - _CHIP * chips


def _menaces(facts: TowerFacts, view: Outlook, guards: Sequence[Field]) -> list[float]:
    """The penalty for a guard on each of these fields, for being near the agent or watching its way."""
    near, distance, here = facts.nearby(view.field), facts.distance, view.distance
    costs = [_MENACE[distance[guard] < here][near[guard]] if guard in near else 0.0 for guard in guards]
    if facts.rules.armed:
        way = masks.flat(view.way)
        for index, guard in enumerate(guards):
            if facts.tower.sight_bits(guard, facts.rules) & way:
                costs[index] += _GUARD_WATCHING
    return costs


def _best_guard_moves(facts: TowerFacts, position: Position, moves: Sequence[GuardMove]) -> list[Decision]:
    """Here the hope is that the guard's target does not hinder the player's own agent."""
    paces: list[float] = []
    hopes: list[float] = []
    own: dict[Field, Outlook] = {}
    for guard, its_moves in groupby(moves, attrgetter("origin")):
        targets = [move.target for move in its_moves]
        views = outlooks_among(facts, position, position.agents, tuple([g for g in position.guards if g is not guard]))
        own[guard] = views.pop(position.player or 0)
        rivals = [_costs_with_guard(facts, view, targets, position.dice) for view in views.values()]
        its_paces = list(map(_pace, zip(*rivals, strict=True)))
        paces += its_paces
        hopes += map(sub, its_paces, _least_costs_with_guard(facts, own[guard], targets))
    if facts.rules.armed:
        hopes = [inf if move.hits else hope for move, hope in zip(moves, hopes, strict=True)]

    def lead_of(index: int) -> float:
        move = moves[index]
        if move.hits or paces[index] == inf:  # More may change than the guard's field.
            return lead_after(position, move)
        return paces[index] - _cost(facts, with_guard(facts, own[move.origin], move.target))

    return _best(moves, hopes, lead_of)


def _least_costs_with_guard(facts: TowerFacts, view: Outlook, targets: list[Field]) -> list[float]:
    """An agent's cost with one more guard on each target, if that closes none of its ways.

    Closing a way raises the cost, but for two cases, which get no such bound: the guard spoils a die that
    leads far down, or it sends the agent along a way that fewer guards watch.
    """
    if -_GAIN * min(filter(None, view.prospects.gains), default=0) / len(DIE_FACES) > _STUCK_DIE:
        return [-inf] * len(targets)
    cost, menaces = _cost(facts, view), _menaces(facts, view, targets)
    if facts.rules.armed:
        menaces = [-inf if target.bit & facts.tie_breakers else m for target, m in zip(targets, menaces)]
    return [cost + menace for menace in menaces]


def _costs_with_guard(facts: TowerFacts, view: Outlook, targets: list[Field], dice: Sequence[int]) -> list[float]:
    """An agent's cost with one more guard on each target. It is infinite if these dice may then trap it."""
    if _may_trap(view, dice):
        return [inf] * len(targets)
    menaces = _menaces(facts, view, [*targets, *view.guards])
    plight, others = _plight(facts, view), sum(menaces[len(targets) :])
    felt, costs = felt_guards(facts, view, targets), []
    for target, menace in zip(targets, menaces):
        if target not in felt:
            costs.append(plight + others + menace)
        elif _may_trap(after := with_guard(facts, view, target), dice):
            costs.append(inf)
        elif facts.rules.armed and after.way != view.way:
            costs.append(_cost(facts, after))
        else:
            costs.append(_plight(facts, after) + others + menace)
    return costs


def _agent_hopes(facts: TowerFacts, position: Position, moves: Sequence[AgentMove]) -> Iterator[float]:
    """Here the hope is that the move shortens the agent's open way by all its points, and meets no danger."""
    seat, agent = position.player or 0, turns.agent_to_move(position)
    others = tuple([None if other is agent else other for other in position.agents])
    views = outlooks_among(facts, position, others, position.guards).values()
    rivals = [(view, _cost(facts, view), felt_agents(facts, view)) for view in views]
    way = facts.ways.best(agent, masks.obstacles(facts.rules, True, others, position.guards))
    steps = min(way.steps, facts.distance[agent] + MAX_DETOUR)
    least = -_GAIN * _MEAN_DIE + (_chip_cost(position.chips[seat]) if facts.rules.armed else 0)
    for move in moves:
        left, costs = list(position.dice), []
        left.remove(move.die)
        for view, cost, felt in rivals:
            if move.target.bit & felt:
                view = with_agent(facts, view, move.target)
                cost = _cost(facts, view)
            costs.append(inf if _may_trap(view, left) else cost)
        distance = facts.distance[move.target]
        detour = min(max(steps - move.die - distance, 0), MAX_DETOUR)
        mine = -inf if move.target.floor == TOP_FLOOR else least + distance + _DETOUR * detour
        yield _pace(costs) - mine + _GUARD_POINT * guard_points(position.coloured_sum, move.die)


def _may_trap(view: Outlook, dice: Sequence[int]) -> bool:
    """Whether the agent might be out if these dice, if any, were left for it."""
    for die in dice:
        if view.prospects.usable >> die & 1:
            return False
    return bool(dice)
