"""The club player's rules of thumb: how many steps a player is ahead after a move, and which moves are best.

`lead_after` defines the rating. It is too slow to use on every move, so each move first gets a quick guess.
For that, we take the moving figure off the board, since on most of its targets nobody would notice it.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import cast

from upstairs.bots.outlook import Outlook, felt_agents, felt_guards, outlooks, trap_chances, with_guard
from upstairs.bots.tower_facts import NEAR, NO_WAY, TowerFacts, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.moves import AgentMove, Decision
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

_MEAN_DIE = sum(DIE_FACES) / len(DIE_FACES)
_TIE = 1e-9
"""Leads that differ by less than this are equal but for rounding."""

_Guess = tuple[float, bool]
"""A lead that a move cannot exceed, and whether that is its exact lead."""
_UNKNOWN = inf, False


def best_moves(position: Position, moves: Sequence[Decision]) -> list[Decision]:
    """The moves with the greatest `lead_after`, in their order."""
    guesses = list(_guesses(position, moves))
    best, leads = -inf, [-inf] * len(moves)
    for index in sorted(range(len(moves)), key=guesses.__getitem__, reverse=True):
        at_most, is_exact = guesses[index]
        if at_most < best - 2 * _TIE:
            break
        leads[index] = at_most if is_exact else lead_after(position, moves[index])
        best = max(best, leads[index])
    return [move for move, lead in zip(moves, leads, strict=True) if lead >= best - _TIE]


def lead_after(position: Position, move: Decision) -> float:
    """How many steps the player who makes a move is then ahead of the rivals."""
    seat, after = position.player or 0, turns.preview(position, move)
    if after.agents[seat] is None:
        return -1000 if after.outcome == "draw" else -inf
    if after.outcome:
        return inf
    facts = tower_facts(after.tower, after.rules)
    costs = {other: _cost(facts, view) for other, view in outlooks(after).items()}
    mine = costs.pop(seat)
    return _pace(list(costs.values())) - mine + _GUARD_POINT * after.guard_points


def _pace(rivals: Sequence[float]) -> float:
    """The cost that is level with these rivals' costs. The best placed rival counts most."""
    rivals = rivals or [0]
    return (min(rivals) + sum(rivals) / len(rivals)) / 2 - _RIVAL * len(rivals)


def _cost(facts: TowerFacts, view: Outlook) -> float:
    """An agent's steps to the roof, plus penalties in steps for the dangers that it is in."""
    gains, stuck = view.prospects.gains, view.prospects.stuck
    cost = view.distance + _DETOUR * view.detour - _GAIN * sum(filter(None, gains)) / len(gains)
    cost += _TRAP * trap_chances(stuck, view.threats, facts.rules.easy)[1] + _STUCK_DIE * stuck.bit_count()
    if facts.rules.armed:
        cost += _chip_cost(view.chips)
    return cost + sum(_menaces(facts, view, view.guards))


def _chip_cost(chips: int) -> float:
    return _LAST_CHIP / chips - _CHIP * chips


def _menaces(facts: TowerFacts, view: Outlook, guards: Sequence[Field]) -> list[float]:
    """The penalty for a guard on each of these fields, for being near the agent or watching its way."""
    near, distance, here = facts.nearby(view.field), facts.distance, view.distance
    costs = [
        (1 - near[guard] / NEAR) * (_GUARD_NEAR + _GUARD_AHEAD * (distance[guard] < here)) if guard in near else 0
        for guard in guards
    ]
    if facts.rules.armed:
        way = masks.flat(view.way)
        for index, guard in enumerate(guards):
            if facts.tower.sight_bits(guard, facts.rules) & way:
                costs[index] += _GUARD_WATCHING
    return costs


def _guesses(position: Position, moves: Sequence[Decision]) -> Iterator[_Guess]:
    facts = tower_facts(position.tower, position.rules)
    if position.phase is Phase.GUARD:
        for guard, its_moves in groupby(moves, attrgetter("origin")):
            yield from _guard_guesses(facts, position, guard, list(its_moves))
    elif position.phase is Phase.AGENT:
        yield from _agent_guesses(facts, position, cast(Sequence[AgentMove], moves))
    else:
        yield from [_UNKNOWN] * len(moves)


def _agent_guesses(facts: TowerFacts, position: Position, moves: Sequence[AgentMove]) -> Iterator[_Guess]:
    """At best, the agent is in no danger on its target, and every point of its next die leads up."""
    seat, dice = position.player or 0, position.dice
    others = tuple([None if other == seat else agent for other, agent in enumerate(position.agents)])
    rivals, felt = outlooks(position._replace(agents=others)).values(), 0
    for view in rivals:
        felt |= felt_agents(facts, view)
    may_trap = len(dice) > 1 and any(sum([view.prospects.usable >> d & 1 for d in dice]) < 2 for view in rivals)
    pace = _pace([_cost(facts, view) for view in rivals])
    least = -_GAIN * _MEAN_DIE + (_chip_cost(position.chips[seat]) if facts.rules.armed else 0)
    for move in moves:
        if may_trap or move.target.bit & felt or move.target.floor == TOP_FLOOR:
            yield _UNKNOWN
        else:
            points = guard_points(position.coloured_sum, move.die)
            yield pace - facts.distance[move.target] - least + _GUARD_POINT * points, False


def _guard_guesses(
    facts: TowerFacts, position: Position, guard: Field, moves: Sequence[Decision]
) -> Iterator[_Guess]:
    """The guesses for one guard. They are exact unless it shoots, may trap, or hinders the mover's agent."""
    others = tuple([other for other in position.guards if other is not guard])
    views, targets = outlooks(position._replace(guards=others)), [move.target for move in moves]
    own = views.pop(position.player or 0)
    mine, felt = _cost(facts, own), felt_guards(facts, own, targets)
    least = mine - _most_relief(facts, own) if felt else mine
    rivals = [_rival_costs(facts, view, targets, position.dice) for view in views.values()]
    for move, menace, *costs in zip(moves, _menaces(facts, own, targets), *rivals, strict=True):
        if move.hits or inf in costs:
            yield _UNKNOWN
        elif move.target in felt:
            yield _pace(costs) - least, False
        else:
            yield _pace(costs) - mine - menace, True


def _rival_costs(facts: TowerFacts, view: Outlook, targets: list[Field], dice: tuple[int, ...]) -> list[float]:
    """A rival's cost with one more guard on each target. It is infinite if these dice may then trap it."""
    on_offer = sum({1 << die for die in dice})

    def cost(view: Outlook) -> float:
        return inf if on_offer and not on_offer & view.prospects.usable else _cost(facts, view)

    usual, felt = cost(view), felt_guards(facts, view, targets)
    return [
        cost(with_guard(facts, view, target)) if target in felt else usual + menace
        for target, menace in zip(targets, _menaces(facts, view, targets), strict=True)
    ]


def _most_relief(facts: TowerFacts, view: Outlook) -> float:
    """One more guard nearly always raises an agent's cost. This is how far it could lower it.

    It might spoil a die that only leads down, cut a way of more than NO_WAY steps, or close a watched way.
    """
    losses = -sum([gain for gain in view.prospects.gains if gain and gain < 0])
    relief = _GAIN * losses / len(DIE_FACES) + _DETOUR * max(view.distance + view.detour - NO_WAY, 0)
    return relief + (sum(_menaces(facts, view, view.guards)) if facts.rules.armed else 0)
