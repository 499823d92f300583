"""What a computer player knows about a tower: ways to the roof, what each die gains, and where it is trapped.

All of it comes from the engine's route tables. It is worked out when it is first needed, and then kept.
"""

from __future__ import annotations

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from upstairs.engine import masks
from upstairs.engine.fields import FIELDS, TOP_FIELDS, Field
from upstairs.engine.position import MAX_POINTS
from upstairs.engine.route_tables import RouteTables, tables_of
from upstairs.engine.rules import DIE_FACES, Rules
from upstairs.engine.tower import Tower

NO_WAY = 99
"""The distance of a field that has no way to the roof."""
MAX_DETOUR = 16
"""If other figures make a way this many steps longer, it counts as cut off."""
NEAR = 24
"""A guard that is more steps away from an agent is not counted as near it."""
_MAX_SEARCHES = 30_000


_MAX_PROSPECTS = 200
_MAX_ROUTES = 200


class Way(NamedTuple):
    """A way to the roof: its length, and the mask of what it needs (see `engine.masks`)."""

    steps: int
    needs: int
    """0 if there is no way."""


_CUT = Way(NO_WAY, 0)


class Ways:
    """The shortest ways to the roof that the other figures leave open.

    For each single obstacle we keep a map of the best way from every field. That answers most questions, and
    a search is needed only when several obstacles matter together.
    """

    def __init__(self, tables: RouteTables) -> None:
        self._steps = {field: tables.steps(field) for field in FIELDS}
        self.sources: dict[Field, list[tuple[Field, int]]] = {field: [] for field in FIELDS}
        """For each field, where the steps to it come from, and what they need."""
        for field, steps in self._steps.items():
            for to, needs in steps:
                self.sources[to].append((field, needs))
        self._maps: dict[int, dict[Field, Way]] = {}
        self._open = self.all_ways(0)
        self._found: dict[tuple[Field, int], Way] = {}

    def best(self, agent: Field, obstacles: int) -> Way:
        """The agent's shortest open way. An obstacle is considered only once the best way so far meets it."""
        way = self._open[agent]
        if not (met := way.needs & obstacles):
            return way
        limit, estimate, heeded = way.steps + MAX_DETOUR, self._open, 0
        while met:
            for field in masks.fields_in(masks.flat(met)):
                alone = obstacles & masks.WHOLE[field]
                heeded |= alone
                ways = self._maps.get(alone) or self._maps.setdefault(alone, self.all_ways(alone))
                if ways[agent].steps >= estimate[agent].steps:
                    estimate = ways
            way = estimate[agent]
            if way.steps >= limit:
                return _CUT
            if way.needs & heeded:
                way = self._found.get((agent, heeded)) or self._search(agent, heeded, estimate, limit)
            met = way.needs & obstacles
        return way

    def all_ways(self, obstacles: int) -> dict[Field, Way]:
        """The best way from every field, however long the detour."""
        queue = list(TOP_FIELDS)
        ways = dict.fromkeys(FIELDS, _CUT) | dict.fromkeys(queue, Way(0, 0))
        for field in queue:
            steps, onward = ways[field]
            for source, needs in self.sources[field]:
                if ways[source] is _CUT and not needs & obstacles:
                    ways[source] = Way(steps + 1, needs | onward)
                    queue.append(source)
        return ways

    def _search(self, agent: Field, obstacles: int, estimate: dict[Field, Way], limit: int) -> Way:
        """An A* search, which stops at the first field from which the way in `estimate` is open."""
        found, done = _CUT, set()
        heap = [(estimate[agent].steps, 0, agent, 0)]
        while heap:
            length, behind, field, needs = heappop(heap)
            if field in done:
                continue
            done.add(field)
            if not estimate[field].needs & obstacles:
                found = Way(length, needs | estimate[field].needs)
                break
            for to, more in self._steps[field]:
                if to not in done and not more & obstacles:
                    longer = 1 - behind + estimate[to].steps
                    if longer < limit and estimate[to] is not _CUT:
                        heappush(heap, (longer, behind - 1, to, needs | more))
        if len(self._found) > _MAX_SEARCHES:
            self._found.clear()
        self._found[agent, obstacles] = found
        return found


class Prospects(NamedTuple):
    """What an agent can do with each die in its next move."""

    gains: tuple[int | None, ...]
    """For each die, the most steps that it gains towards the roof. None if it cannot be used.
    """
    stuck: int
    """The dice that cannot be used, as a bit set: bit 3 stands for the 3."""
    weak_spots: tuple[tuple[dict[Field, int], int], ...]
    """One pair for each field on which a guard would make more dice unusable.

    The first part maps each other field to the points with which a guard gets from there to the weak spot.
    The second part has the dice that it would spoil. Points and dice are bit sets.
    """


class TowerFacts:
    """The facts of one tower under one set of rules. Get a shared one from `tower_facts`."""

    def __init__(self, tower: Tower, rules: Rules) -> None:
        self.tower, self.rules = tower, rules
        self.distance = dict.fromkeys(FIELDS, NO_WAY) | tower.distances(rules)
        """The steps to the roof in the empty building."""
        self.ways = Ways(tables_of(tower, rules))
        self._agent_routes: dict[Field, _AgentRoutes] = {}
        self._nearby: dict[Field, dict[Field, int]] = {}

    def prospects(
        self, agent: Field, agents: tuple[Field | None, ...], guards: tuple[Field, ...]
    ) -> Prospects:
        routes = self._agent_routes.get(agent) or self._agent_routes.setdefault(
            agent, _AgentRoutes(self, agent)
        )
        closed = 0
        for guard in guards:
            closed |= routes.closed_by_guard.get(guard, 0)
        for other in agents:
            closed |= routes.closed_by_agent.get(other, 0)
        return routes.known.get(closed) or routes.prospects(closed)

    def nearby(self, agent: Field) -> dict[Field, int]:
        """The steps to an agent from each field that is near it."""
        if agent not in self._nearby:
            self._nearby[agent] = self.steps_to(agent, NEAR)
        return self._nearby[agent]

    def steps_to(self, goal: Field, limit: int, avoiding: Field | None = None) -> dict[Field, int]:
        """The fewest steps to the goal in the empty building, from each field within the limit."""
        steps, queue = {goal: 0}, [goal]
        for field in queue:
            for source, _needs in self.ways.sources[field] if steps[field] < limit else ():
                if source not in steps and source is not avoiding:
                    steps[source] = steps[field] + 1
                    queue.append(source)
        return steps


class _AgentRoutes:
    """All routes of an agent from one field, for every die.

    Each route has one bit, so a set of routes is a number. Among a die's routes, the best has the lowest bit.
    """

    def __init__(self, facts: TowerFacts, agent: Field) -> None:
        self.facts, self.agent = facts, agent
        self.closed_by_guard: dict[Field, int] = {}
        self.closed_by_agent: dict[Field | None, int] = {}
        self.known: dict[int, Prospects] = {}
        self._routes: list[tuple[int, list[Field]]] = []
        self._by_die: list[int] = []
        self._approaches: dict[Field, dict[Field, int]] = {}
        for die in DIE_FACES:
            first = len(self._routes)
            for gain, needs in sorted(self._ways(die), reverse=True):
                bit, posts = 1 << len(self._routes), masks.fields_in(masks.guard_posts(facts.rules, needs))
                self._routes.append((gain, posts))
                for field in posts:
                    self.closed_by_guard[field] = self.closed_by_guard.get(field, 0) | bit
                for field in masks.fields_in(needs):
                    self.closed_by_agent[field] = self.closed_by_agent.get(field, 0) | bit
            self._by_die.append((1 << len(self._routes)) - (1 << first))

    def prospects(self, closed: int) -> Prospects:
        """The agent's prospects if the routes in the set `closed` are blocked."""
        gains: list[int | None] = []
        spots: dict[Field, int] = {}
        stuck = 0
        for die, routes in enumerate(self._by_die, 1):
            if routes := routes & ~closed:
                gain, posts = self._routes[(routes & -routes).bit_length() - 1]
                gains.append(gain)
                for field in posts:
                    if self.closed_by_guard[field] & routes == routes:
                        spots[field] = spots.get(field, 0) | 1 << die
            else:
                gains.append(None)
                stuck |= 1 << die
        if len(self.known) > _MAX_PROSPECTS:
            self.known.clear()
        weak = tuple(
            [(self._approaches.get(spot) or self._approach(spot), dice) for spot, dice in spots.items()]
        )
        found = self.known[closed] = Prospects(tuple(gains), stuck, weak)
        return found

    def _ways(self, die: int) -> list[tuple[int, int]]:
        """For each route with this die, the steps that it gains and the mask of what it needs."""
        distance, table = (
            self.facts.distance,
            tables_of(self.facts.tower, self.facts.rules)[self.agent, die, True],
        )
        here = distance[self.agent]
        if table is None or sum(len(row[2]) for row in table.rows) > _MAX_ROUTES:
            return [(min(die, here), 0)]  # With so many routes, assume that one leads straight up.
        return [
            (here - distance[move.target], needed)
            for needs, move, others in table.rows
            for needed, _move in ((needs, move), *others)
        ]

    def _approach(self, spot: Field) -> dict[Field, int]:
        """The points with which a guard gets to a spot from each other field, as a bit set.

        This is an estimate: it considers only the shortest routes, and no figure but the agent.
        """
        padded = 0b10101010101 if self.facts.rules.backtracking else 1
        steps = self.facts.steps_to(spot, MAX_POINTS, avoiding=self.agent)
        self._approaches[spot] = {field: padded << count for field, count in steps.items() if count}
        return self._approaches[spot]


tower_facts = lru_cache(maxsize=2)(TowerFacts)
"""The facts of a tower under a set of rules. They are cached, so that all players share them."""
