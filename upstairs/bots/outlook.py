"""How one agent stands in a position: its way to the roof, and its risk of being trapped.

The club player, the evaluation and the habits all build on this.
"""

from __future__ import annotations

from collections import Counter
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from upstairs.bots.tower_facts import ALL_POINTS, MAX_DETOUR, AgentRoutes, Prospects, TowerFacts, tower_facts
from upstairs.engine import masks
from upstairs.engine.fields import Field
from upstairs.engine.position import MAX_POINTS, Position
from upstairs.engine.rules import DIE_FACES, Rules, coloured_sides
from upstairs.engine.tower import Fields

_SPAN = MAX_POINTS + 1
_ALL_SUMS = (1 << 13) - 1
_SPREAD = [sum(1 << die * _SPAN for die in DIE_FACES if dice >> die & 1) for dice in range(1 << 7)]
_POINTS = {
    backtracking: [0, *(padded << steps & ALL_POINTS for steps in range(1, _SPAN))]
    for backtracking, padded in ((False, 1), (True, 0b10101010101))
}
"""The points with which a guard gets so many steps far, as a bit set. Turning back wastes them in pairs."""
_new = tuple.__new__
"""Makes a named tuple in half the time of its constructor."""


class Outlook(NamedTuple):
    field: Field
    distance: int
    """The steps to the roof in the empty building."""
    detour: int
    """The steps that the other figures add to that distance. MAX_DETOUR stands for a way that is cut off."""
    way: int
    """The mask of what the shortest open way needs."""
    prospects: Prospects
    threats: int
    """A bit for each pair of a die and the points with which a guard could spoil it. See `threatened`."""
    chips: int
    guards: Fields
    obstacles: int
    """The mask of what the guards and the other agents put in its way."""


def outlooks(position: Position) -> dict[int, Outlook]:
    """The outlook of each agent on the board, by seat."""
    tower, rules, agents, guards, chips = position[:5]
    facts = tower_facts(tower, rules)
    return {
        seat: outlook(facts, agent, chips[seat], agents, guards) for seat, agent in enumerate(agents) if agent
    }


def outlook(
    facts: TowerFacts, agent: Field, chips: int, agents: tuple[Field | None, ...], guards: Fields
) -> Outlook:
    """An agent's outlook among these figures."""
    obstacles, routes = masks.obstacles(facts.rules, True, agents, guards) & ~agent.bit, facts.routes(agent)
    distance, (steps, way) = facts.distance[agent], facts.ways.best(agent, obstacles)
    prospects = routes.prospects(routes.closed_by(agents, guards))
    detour, threats = min(steps - distance, MAX_DETOUR), _threats(facts, routes, prospects, guards)
    return _new(Outlook, (agent, distance, detour, way, prospects, threats, chips, guards, obstacles))


def rivals_of(
    facts: TowerFacts, agent: Field, chips: tuple[int, ...], agents: tuple[Field | None, ...], guards: Fields
) -> list[Outlook]:
    """The outlooks of all agents but one."""
    return [
        outlook(facts, other, chips[seat], agents, guards)
        for seat, other in enumerate(agents)
        if other and other is not agent
    ]


def with_guard(facts: TowerFacts, view: Outlook, guard: Field) -> Outlook:
    """An agent's outlook with one more guard. This is quicker than working it out afresh."""
    agent, distance, detour, way, prospects, threats, chips, guards, obstacles = view
    more, routes = facts.guard_obstacle[guard], facts.routes(agent)
    guards, obstacles = (*guards, guard), obstacles | more
    if more & (way | facts.tie_breakers):
        steps, way = facts.ways.best(agent, obstacles)
        detour = min(steps - distance, MAX_DETOUR)
    if closing := routes.closed_by_guard.get(guard, 0) & ~prospects.closed:
        prospects = routes.prospects(prospects.closed | closing)
        threats = _threats(facts, routes, prospects, guards)
    else:
        threats |= _threats(facts, routes, prospects, (guard,))
    return _new(Outlook, (agent, distance, detour, way, prospects, threats, chips, guards, obstacles))


def felt_agents(facts: TowerFacts, view: Outlook) -> int:
    """A mask whose low half has the fields on which one more agent might change this outlook."""
    return view.way | facts.tie_breakers | facts.routes(view.field).needs


def felt_guards(facts: TowerFacts, view: Outlook, fields: list[Field]) -> set[Field]:
    """Those of the fields on which one more guard might change the agent's way, prospects or threats."""
    posts, routes = masks.guard_posts(facts.rules, felt_agents(facts, view)), facts.routes(view.field)
    felt = {field for field in fields if field.bit & posts}
    for spot in view.prospects.weak_spots:
        felt |= routes.approach(spot).keys() & fields
    return felt


def _threats(facts: TowerFacts, routes: AgentRoutes, prospects: Prospects, guards: Fields) -> int:
    threats, points = 0, _POINTS[facts.rules.backtracking]
    for spot, dice in prospects.weak_spots.items():
        approach = routes.approach(spot)
        for guard in guards:
            if guard in approach:
                threats |= points[approach[guard]] * _SPREAD[dice]
    return threats


def threatened(threats: int, die: int, points: int) -> bool:
    """Whether a guard's move of so many points could make the die unusable."""
    return bool(threats >> die * _SPAN + points & 1)


@lru_cache(maxsize=20_000)
def trap_chances(stuck: int, threats: int, easy: bool) -> tuple[float, float, float]:
    """The chance that a roll of two neutral dice traps an agent which cannot use the dice in `stuck`.

    There are three answers. The first holds if the agent chooses its die first. The second holds if a rival
    chooses first, and then moves a guard. The third holds if the agent's die and the guard's move are both
    left to chance.
    """
    sums = _coloured_sums(easy)
    fatal = [  # for each die that is left and each that is taken, the coloured sums that are fatal
        _fatal_sums(-1 if stuck >> left & 1 else threats >> left * _SPAN & ALL_POINTS) for left in DIE_FACES
    ]
    second = blind = 0.0
    for row, column in zip(fatal, zip(*fatal, strict=True), strict=True):
        for one_way, other_way in zip(row, column, strict=True):
            blind += sums[one_way]
            second += sums[one_way | other_way]
    return (stuck.bit_count() / 6) ** 2, second / 36, blind / 36


@cache
def _fatal_sums(points: int) -> tuple[int, ...]:
    """For each die that a rival takes, the coloured sums that leave a guard one of these points.

    With -1, all of them do.
    """
    return tuple(points << taken & _ALL_SUMS if points >= 0 else _ALL_SUMS for taken in DIE_FACES)


@cache
def _coloured_sums(easy: bool) -> list[float]:
    """For each bit set of coloured sums, the chance that the rolled sum is one of them."""
    faces = (range(1, sides + 1) for sides in coloured_sides(Rules(easy=easy)))
    counts = Counter(map(sum, product(*faces)))
    chances = [0.0]
    for total in range(_ALL_SUMS.bit_length()):
        share = counts[total] / counts.total()
        chances += [chance + share for chance in chances]
    return chances
