"""Finding the moves that the club player's rules of thumb like best, without rating each one in full.

Each move first gets a hope: a lead that it cannot exceed. For that we take the moving figure off the board,
and rate the agents without it. A rival is rated again only for the targets on which it would feel the figure.
Where a rival might be trapped, its cost counts as infinite, and the engine is asked what really happens.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter, sub
from typing import TypeVar, cast

from upstairs.bots.outlook import Outlook, felt_agents, felt_guards, outlook, rivals_of, with_guard
from upstairs.bots.rules_of_thumb import (
    GUARD_POINT,
    cost,
    lead_after,
    least_cost,
    least_costs_with_guard,
    menaces,
    pace_of,
)
from upstairs.bots.tower_facts import MAX_DETOUR, NO_WAY, TowerFacts, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import guard_points

M = TypeVar("M", bound=Decision)
TIE = 1e-9
"""Leads that differ by less than this are equal but for rounding."""


def best_moves(position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
    """The moves with the greatest `lead_after`, in their order."""
    facts = tower_facts(position.tower, position.rules)
    # The hopes need a rival, and every way that is open must count as shorter than one that is cut off.
    if facts.farthest + MAX_DETOUR <= NO_WAY and len(position.seats_in) > 1:
        if position.phase is Phase.AGENT:
            return _best_agent_moves(facts, position, cast("Sequence[AgentMove]", moves))
        if position.phase is Phase.GUARD:
            return _best_guard_moves(facts, position, cast("Sequence[GuardMove]", moves))
    return _best_in_full(position, moves)


def _best_in_full(position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
    return _best(moves, [inf] * len(moves), lambda index: lead_after(position, moves[index]))


def _best(moves: Sequence[M], hopes: list[float], lead_of: Callable[[int], float]) -> list[M]:
    """Rate the moves in the order of their hopes, until none of the others can be as good as the best."""
    leads, best = {}, -inf
    for index in sorted(range(len(moves)), key=hopes.__getitem__, reverse=True):
        if hopes[index] < best - 2 * TIE:
            break
        leads[index] = lead_of(index)
        best = max(best, leads[index])
    return [moves[index] for index in sorted(leads) if leads[index] >= best - TIE]


def _best_agent_moves(
    facts: TowerFacts, position: Position, moves: Sequence[AgentMove]
) -> Sequence[Decision]:
    """Here the hope is that the move shortens the agent's open way by all its points, and meets no danger."""
    agent, chips = turns.agent_to_move(position), position.chips[position.player or 0]
    others, guards = tuple([None if other is agent else other for other in position.agents]), position.guards
    way = facts.ways.best(agent, masks.obstacles(facts.rules, True, others, guards))
    steps = min(way.steps, facts.distance[agent] + MAX_DETOUR)
    points = {die: guard_points(position.coloured_sum, die) for die in position.dice}
    paces, hopes = [], []
    for move, pace in zip(moves, _paces_with_agent(facts, position, others, moves), strict=True):
        distance = facts.distance[move.target]
        detour = min(max(steps - move.die - distance, 0), MAX_DETOUR)
        paces.append(inf if move.target.floor == TOP_FLOOR else pace + GUARD_POINT * points[move.die])
        hopes.append(paces[-1] - least_cost(facts, distance, detour, chips))

    def lead_of(index: int) -> float:
        move = moves[index]
        if move.hits or paces[index] == inf:  # More may change than the agent's field.
            return lead_after(position, move)
        return paces[index] - cost(facts, outlook(facts, move.target, chips, others, guards))

    best = _best(moves, hopes, lead_of)
    # We have counted the guards' points, but those lapse in the rare case that no guard can use them.
    for move in best:
        after = turns.preview(position, move)
        if not after.outcome and after.guard_points != points[move.die]:
            return _best_in_full(position, moves)
    return best


def _paces_with_agent(
    facts: TowerFacts, position: Position, others: tuple[Field | None, ...], moves: Sequence[AgentMove]
) -> Iterator[float]:
    """The rivals' pace after each of the agent's moves."""
    views = rivals_of(facts, turns.agent_to_move(position), position.chips, others, position.guards)
    rivals = [(view, cost(facts, view), felt_agents(facts, view)) for view in views]
    for move in moves:
        left, costs = list(position.dice), []
        left.remove(move.die)
        for view, steps, felt in rivals:
            if move.target.bit & felt:
                view = outlook(facts, view.field, view.chips, (*others, move.target), view.guards)
                steps = cost(facts, view)
            costs.append(inf if _may_trap(view, left) else steps)
        yield pace_of(costs)


def _best_guard_moves(
    facts: TowerFacts, position: Position, moves: Sequence[GuardMove]
) -> Sequence[Decision]:
    """Here the hope is that the guard closes no way of the player's own agent."""
    agent, agents, chips = turns.agent_to_move(position), position.agents, position.chips
    paces: list[float] = []
    hopes: list[float] = []
    own: dict[Field, Outlook] = {}
    for guard, its_moves in groupby(moves, attrgetter("origin")):
        targets = [move.target for move in its_moves]
        others = tuple([other for other in position.guards if other is not guard])
        own[guard] = outlook(facts, agent, chips[position.player or 0], agents, others)
        rivals = rivals_of(facts, agent, chips, agents, others)
        costs = [_costs_with_guard(facts, view, targets, position.dice) for view in rivals]
        its_paces = list(map(pace_of, zip(*costs, strict=True)))
        paces += its_paces
        hopes += map(sub, its_paces, least_costs_with_guard(facts, own[guard], targets))
    if facts.rules.armed:
        hopes = [inf if move.hits else hope for move, hope in zip(moves, hopes, strict=True)]

    def lead_of(index: int) -> float:
        move = moves[index]
        if move.hits or paces[index] == inf:  # More may change than the guard's field.
            return lead_after(position, move)
        return paces[index] - cost(facts, with_guard(facts, own[move.origin], move.target))

    return _best(moves, hopes, lead_of)


def _costs_with_guard(
    facts: TowerFacts, view: Outlook, targets: list[Field], dice: Sequence[int]
) -> list[float]:
    """A rival's cost with one more guard on each target, while these dice are left."""

    def cost_of(view: Outlook) -> float:
        return inf if _may_trap(view, dice) else cost(facts, view)

    usual, felt = cost_of(view), felt_guards(facts, view, targets)
    return [
        cost_of(with_guard(facts, view, target)) if target in felt else usual + menace
        for target, menace in zip(targets, menaces(facts, view, targets), strict=True)
    ]


def _may_trap(view: Outlook, dice: Sequence[int]) -> bool:
    """Whether the agent might be out if these dice, if any, were left for it."""
    for die in dice:
        if view.prospects.usable >> die & 1:
            return False
    return bool(dice)
