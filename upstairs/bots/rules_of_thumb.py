"""The club player's rules of thumb: how many steps a player is ahead after a move, and which moves are best.

`lead_after` defines the rating, but is too slow to use on every move. So each move first gets a hope: a lead
that it cannot exceed. For that we take the moving figure off the board and rate the agents without it. A
rival is rated again only for the targets on which it would feel the figure.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, repeat
from math import inf
from operator import attrgetter, sub
from typing import cast

from upstairs.bots.outlook import Outlook, felt_agents, felt_guards, outlook, trap_chances, with_guard
from upstairs.bots.tower_facts import MAX_DETOUR, NEAR, NO_WAY, TowerFacts, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import DIE_FACES, guard_points
from upstairs.engine.tower import Fields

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



def lead_after(position: Position, move: Decision, pace: float = inf) -> float:
    """How many steps the player who makes a move is then ahead of the rivals. Give their `pace` if known."""
    seat, after = position.player or 0, turns.preview(position, move)
    if (agent := after.agents[seat]) is None:
        return -1000 if after.outcome == "draw" else -inf
    if after.outcome:
        return inf
    facts, agents, guards = tower_facts(after.tower, after.rules), after.agents, after.guards
    if pace == inf:
        pace = _pace([_cost(facts, view) for view in _rivals(facts, after, seat, agents, guards)])
    mine = _cost(facts, outlook(facts, agent, after.chips[seat], agents, guards))
    return pace - mine + _GUARD_POINT * after.guard_points


def _rivals(
    facts: TowerFacts, position: Position, seat: int, agents: tuple[Field | None, ...], guards: Fields
) -> list[Outlook]:
    """The outlooks of a player's rivals among these figures."""
    return [
        outlook(facts, agent, position.chips[other], agents, guards)
        for other, agent in enumerate(position.agents)
        if agent and other != seat
    ]


def _pace(rivals: Sequence[float]) -> float:
    """The cost that is level with these rivals' costs. The best placed rival counts most."""
    if len(rivals) < 2:
        return (rivals[0] if rivals else 0) - _RIVAL
    return (min(rivals) + sum(rivals) / len(rivals)) / 2 - _RIVAL * len(rivals)


def _cost(facts: TowerFacts, view: Outlook) -> float:
    """An agent's steps to the roof, plus penalties in steps for the dangers that it is in."""
    prospects = view.prospects
    cost = view.distance + _DETOUR * view.detour - _GAIN * prospects.mean_gain
    if prospects.stuck or view.threats:
        cost += _TRAP * trap_chances(prospects.stuck, view.threats, facts.rules.easy)[1]
        cost += _STUCK_DIE * prospects.stuck.bit_count()
    if facts.rules.armed:
        cost += _chip_cost(view.chips)
    return cost + sum(_menaces(facts, view, view.guards))


def _chip_cost(chips: int) -> float:
    return _LAST_CHIP / chips - _CHIP * chips


def _menaces(facts: TowerFacts, view: Outlook, guards: Sequence[Field]) -> Iterable[float]:
    """The penalty for a guard on each of these fields, for being near the agent or watching its way."""
    near = map(facts.once(_nearness, view.field).get, guards, repeat(0.0))
    if not facts.rules.armed:
        return near
    way, sight, rules = masks.flat(view.way), facts.tower.sight_bits, facts.rules
    return [cost + _GUARD_WATCHING if sight(guard, rules) & way else cost for guard, cost in zip(guards, near)]


def _nearness(facts: TowerFacts, agent: Field) -> dict[Field, float]:
    """The penalty for a guard on each field that is near an agent."""
    distance, here = facts.distance, facts.distance[agent]
    return {
        field: (1 - steps / NEAR) * (_GUARD_NEAR + _GUARD_AHEAD if distance[field] < here else _GUARD_NEAR)
        for field, steps in facts.nearby(agent).items()
    }


def best_moves(position: Position, moves: Sequence[Decision]) -> list[Decision]:
    """The moves with the greatest `lead_after`, in their order."""
    facts = tower_facts(position.tower, position.rules)
    # The hopes need a rival, and every way that is open must count as shorter than one that is cut off.
    if facts.farthest + MAX_DETOUR <= NO_WAY and len(position.seats_in) > 1:
        if position.phase is Phase.GUARD:
            return _best_guard_moves(facts, position, cast(Sequence[GuardMove], moves))
        if position.phase is Phase.AGENT:
            return _best_agent_moves(facts, position, cast(Sequence[AgentMove], moves))
    return _best(moves, [inf] * len(moves), lambda index: lead_after(position, moves[index]))


def _best(moves: Sequence[Decision], hopes: list[float], lead_of: Callable[[int], float]) -> list[Decision]:
    """Rate the moves in the order of their hopes, until none of the others can be as good as the best."""
    leads, best = {}, -inf
    for index in sorted(range(len(moves)), key=hopes.__getitem__, reverse=True):
        if hopes[index] < best - 2 * _TIE:
            break
        leads[index] = lead_of(index)
        best = max(best, leads[index])
    return [moves[index] for index in sorted(leads) if leads[index] >= best - _TIE]


def _best_agent_moves(facts: TowerFacts, position: Position, moves: Sequence[AgentMove]) -> list[Decision]:
    """Here the hope is that the move shortens the agent's open way by all its points, and meets no danger."""
    seat, agent = position.player or 0, turns.agent_to_move(position)
    others = tuple([other for other in position.agents if other is not agent])
    way = facts.ways.best(agent, masks.obstacles(facts.rules, True, others, position.guards))
    steps = min(way.steps, facts.distance[agent] + MAX_DETOUR)
    least = -_GAIN * _MEAN_DIE + (_chip_cost(position.chips[seat]) if facts.rules.armed else 0)
    paces, hopes = list(_paces_with_agent(facts, position, others, moves)), []
    for move, pace in zip(moves, paces, strict=True):
        distance = facts.distance[move.target]
        detour = min(max(steps - move.die - distance, 0), MAX_DETOUR)
        mine = -inf if move.target.floor == TOP_FLOOR else least + distance + _DETOUR * detour
        hopes.append(pace - mine + _GUARD_POINT * guard_points(position.coloured_sum, move.die))
    return _best(moves, hopes, lambda index: lead_after(position, moves[index], paces[index]))


def _paces_with_agent(
    facts: TowerFacts, position: Position, others: tuple[Field | None, ...], moves: Sequence[AgentMove]
) -> Iterator[float]:
    """The rivals' pace after each of the agent's moves. It is infinite if the dice left may trap a rival."""
    views = _rivals(facts, position, position.player or 0, others, position.guards)
    rivals = [(view, _cost(facts, view), felt_agents(facts, view)) for view in views]
    for move in moves:
        left, costs = list(position.dice), []
        left.remove(move.die)
        for view, cost, felt in rivals:
            if move.target.bit & felt:
                view = outlook(facts, view.field, view.chips, (*others, move.target), view.guards)
                cost = _cost(facts, view)
            costs.append(inf if _may_trap(view, left) else cost)
        yield _pace(costs)


def _best_guard_moves(facts: TowerFacts, position: Position, moves: Sequence[GuardMove]) -> list[Decision]:
    """Here the hope is that the guard closes no way of the player's own agent."""
    seat, agent, agents = position.player or 0, turns.agent_to_move(position), position.agents
    paces: list[float] = []
    hopes: list[float] = []
    own: dict[Field, Outlook] = {}
    for guard, its_moves in groupby(moves, attrgetter("origin")):
        targets = [move.target for move in its_moves]
        others = tuple([other for other in position.guards if other is not guard])
        own[guard] = outlook(facts, agent, position.chips[seat], agents, others)
        rivals = _rivals(facts, position, seat, agents, others)
        costs = [_costs_with_guard(facts, view, targets, position.dice) for view in rivals]
        paces += (its_paces := list(map(_pace, zip(*costs, strict=True))))
        hopes += map(sub, its_paces, _least_costs_with_guard(facts, own[guard], targets))
    if facts.rules.armed:
        hopes = [inf if move.hits else hope for move, hope in zip(moves, hopes, strict=True)]

    def lead_of(index: int) -> float:
        move = moves[index]
        if move.hits or paces[index] == inf:  # More may change than the guard's field.
            return lead_after(position, move)
        return paces[index] - _cost(facts, with_guard(facts, own[move.origin], move.target))

    return _best(moves, hopes, lead_of)


def _costs_with_guard(facts: TowerFacts, view: Outlook, targets: list[Field], dice: Sequence[int]) -> list[float]:
    """An agent's cost with one more guard on each target. It is infinite if these dice may then trap it."""

    def cost(view: Outlook) -> float:
        return inf if _may_trap(view, dice) else _cost(facts, view)

    usual, felt = cost(view), felt_guards(facts, view, targets)
    return [
        cost(with_guard(facts, view, target)) if target in felt else usual + menace
        for target, menace in zip(targets, _menaces(facts, view, targets))
    ]


def _least_costs_with_guard(facts: TowerFacts, view: Outlook, targets: list[Field]) -> list[float]:
    """An agent's cost with one more guard on each target, if that closes none of its ways.

    Closing a way raises the cost, but for two cases, which get no such bound: the guard spoils a die that
    leads far down, or it sends the agent along a way that fewer guards watch.
    """
    if -_GAIN * min(filter(None, view.prospects.gains), default=0) / len(DIE_FACES) > _STUCK_DIE:
        return [-inf] * len(targets)
    cost = _cost(facts, view)
    return [
        -inf if target.bit & facts.tie_breakers else cost + menace
        for target, menace in zip(targets, _menaces(facts, view, targets))
    ]


def _may_trap(view: Outlook, dice: Sequence[int]) -> bool:
    """Whether the agent might be out if these dice, if any, were left for it."""
    for die in dice:
        if view.prospects.usable >> die & 1:
            return False
    return bool(dice)
