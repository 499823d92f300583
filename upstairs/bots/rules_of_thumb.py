"""The club player's rules of thumb: how many steps a player is ahead after a move.

The `least_` functions give lower bounds of `cost`. If you change that, check that they still hold.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from math import inf

from upstairs.bots.outlook import Outlook, outlooks, trap_chances
from upstairs.bots.tower_facts import NEAR, TowerFacts, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.fields import Field
from upstairs.engine.moves import Decision
from upstairs.engine.position import Position
from upstairs.engine.rules import DIE_FACES

# The weights, in steps. They were tuned in matches against slightly different weights.
_DETOUR = 0.45
_GAIN = 0.5
_TRAP = 20
_STUCK_DIE = 2
_GUARD_NEAR = 0.3
_GUARD_AHEAD = 1.2
GUARD_POINT = 0.2
_CHIP = 10
_LAST_CHIP = 10
_GUARD_WATCHING = 3.5
_RIVAL = 30

# The penalties for a guard behind an agent and for one ahead of it, by the steps between them.
_BEHIND = [(1 - steps / NEAR) * _GUARD_NEAR for steps in range(NEAR + 1)]
_AHEAD = [(1 - steps / NEAR) * (_GUARD_NEAR + _GUARD_AHEAD) for steps in range(NEAR + 1)]
_MEAN_DIE = sum(DIE_FACES) / len(DIE_FACES)


def lead_after(position: Position, move: Decision) -> float:
    """How many steps the player who makes a move is then ahead of the rivals."""
    seat, after = position.player or 0, turns.preview(position, move)
    if after.agents[seat] is None:
        return -1000 if after.outcome == "draw" else -inf
    if after.outcome:
        return inf
    facts = tower_facts(after.tower, after.rules)
    costs = {other: cost(facts, view) for other, view in outlooks(after).items()}
    mine = costs.pop(seat)
    return pace_of(list(costs.values())) - mine + GUARD_POINT * after.guard_points


def pace_of(rivals: Sequence[float]) -> float:
    """The cost that is level with these rivals' costs. The best placed rival counts most."""
    if len(rivals) < 2:
        return (rivals[0] if rivals else 0) - _RIVAL
    return (min(rivals) + sum(rivals) / len(rivals)) / 2 - _RIVAL * len(rivals)


def cost(facts: TowerFacts, view: Outlook) -> float:
    """An agent's steps to the roof, plus penalties in steps for the dangers that it is in."""
    prospects = view.prospects
    steps = view.distance + _DETOUR * view.detour - _GAIN * prospects.mean_gain
    if prospects.stuck or view.threats:
        steps += _TRAP * trap_chances(prospects.stuck, view.threats, facts.rules.easy)[1]
        steps += _STUCK_DIE * prospects.stuck.bit_count()
    if facts.rules.armed:
        steps += _chip_cost(view.chips)
    return steps + sum(menaces(facts, view, view.guards))


def menaces(facts: TowerFacts, view: Outlook, guards: Sequence[Field]) -> Iterable[float]:
    """The penalty for a guard on each of these fields, for being near the agent or watching its way."""
    near = map(facts.once(_nearness, view.field).get, guards, repeat(0.0))
    if not facts.rules.armed:
        return near
    way, sight, rules = masks.flat(view.way), facts.tower.sight_bits, facts.rules
    return [
        steps + _GUARD_WATCHING if sight(guard, rules) & way else steps
        for guard, steps in zip(guards, near, strict=True)
    ]


def least_cost(facts: TowerFacts, distance: int, detour: int, chips: int) -> float:
    """The cost of an agent that is in no danger, and whose next die will lead straight up."""
    return distance + _DETOUR * detour - _GAIN * _MEAN_DIE + (_chip_cost(chips) if facts.rules.armed else 0)


def least_costs_with_guard(facts: TowerFacts, view: Outlook, targets: list[Field]) -> list[float]:
    """An agent's cost with one more guard on each target, if that closes none of its ways.

    Closing a way raises the cost, but for two cases, which get no bound: the guard spoils a die that leads
    far down, or it sends the agent along a way that fewer guards watch.
    """
    if -_GAIN * min(filter(None, view.prospects.gains), default=0) / len(DIE_FACES) > _STUCK_DIE:
        return [-inf] * len(targets)
    usual, unbounded = cost(facts, view), facts.tie_breakers
    return [
        -inf if target.bit & unbounded else usual + menace
        for target, menace in zip(targets, menaces(facts, view, targets), strict=True)
    ]


def _chip_cost(chips: int) -> float:
    return _LAST_CHIP / chips - _CHIP * chips


def _nearness(facts: TowerFacts, agent: Field) -> dict[Field, float]:
    """The penalty for a guard on each field that is near an agent."""
    distance, here = facts.distance, facts.distance[agent]
    return {
        field: _AHEAD[steps] if distance[field] < here else _BEHIND[steps]
        for field, steps in facts.ways.steps_to(agent, NEAR).items()
    }
