"""What a computer player knows about a tower: ways to the roof, what each die gains, and where it is trapped.

All of it comes from the engine's route tables. It is worked out when it is first needed, and then kept.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any, NamedTuple, TypeVar

from upstairs.engine import masks
from upstairs.engine.fields import FIELDS, TOP_FIELDS, Field
from upstairs.engine.movement import Mover
from upstairs.engine.position import MAX_POINTS
from upstairs.engine.route_tables import RouteTables, tables_of
from upstairs.engine.rules import DIE_FACES, Rules
from upstairs.engine.tower import Fields, Tower
from upstairs.engine.tower_cache import TowerCache

T = TypeVar("T")

NO_WAY = 99
"""The distance of a field that has no way to the roof."""
MAX_DETOUR = 16
"""If other figures make a way this many steps longer, it counts as cut off."""
NEAR = 24
"""A guard that is more steps away from an agent is not counted as near it."""
ALL_POINTS = (1 << MAX_POINTS + 1) - 1
"""Every number of points that a guard can have, as a bit set."""
_MAX_WAYS = _MAX_PROSPECTS = 200
"""How many of each are kept for one field."""
_MAX_ROUTES = 200
_new = tuple.__new__
"""Makes a named tuple in half the time of its constructor."""


class Way(NamedTuple):
    """A way to the roof: its length, and the mask of what it needs (see `engine.masks`)."""

    steps: int
    needs: int
    """0 if there is no way."""


class WayMap(NamedTuple):
    """The best way from every field. It has no object for each way, which spares the garbage collector."""

    steps: dict[Field, int]
    needs: dict[Field, int]
    """Only for the fields that have a way."""

    def way(self, field: Field) -> Way:
        return _new(Way, (self.steps[field], self.needs.get(field, 0)))


_CUT = Way(NO_WAY, 0)
_ONLY_THE_TOP = dict.fromkeys(FIELDS, NO_WAY) | dict.fromkeys(TOP_FIELDS, 0)


class Ways:
    """The shortest ways to the roof that the other figures leave open.

    For each single obstacle we keep a map of the best way from every field. That answers most questions, and
    a search is needed only when several obstacles matter together.
    """

    def __init__(self, tables: RouteTables) -> None:
        self._steps = {field: tables.steps(field) for field in FIELDS}
        self._sources: dict[Field, list[tuple[Field, int]]] = {field: [] for field in FIELDS}
        """For each field, where the steps to it come from, and what they need."""
        for field, steps in self._steps.items():
            for to, needs in steps:
                self._sources[to].append((field, needs))
        self._before = {field: [source for source, _needs in steps] for field, steps in self._sources.items()}
        self._maps: dict[int, WayMap] = {}
        self._open = self.all_ways(0)
        self._open_ways = {field: self._open.way(field) for field in FIELDS}
        self._found: dict[Field, dict[int, tuple[Way, WayMap]]] = {field: {} for field in FIELDS}

    def best(self, agent: Field, obstacles: int) -> Way:
        """The agent's shortest open way. An obstacle is considered only once the best way so far meets it."""
        way, estimate, heeded, found = self._open_ways[agent], self._open, 0, self._found[agent]
        while met := way.needs & obstacles:
            met = obstacles & masks.whole(met)
            heeded |= met
            way, estimate = found.get(heeded) or self._round(agent, heeded, met, estimate)
        return way

    def all_ways(self, obstacles: int) -> WayMap:
        """The best way from every field, however long the detour."""
        queue, sources = list(TOP_FIELDS), self._sources
        steps, needs = _ONLY_THE_TOP.copy(), dict.fromkeys(queue, 0)
        for field in queue:
            for source, more in sources[field]:
                if source not in needs and not more & obstacles:
                    steps[source], needs[source] = steps[field] + 1, needs[field] | more
                    queue.append(source)
        return WayMap(steps, needs)

    def steps_to(self, goal: Field, limit: int, avoiding: Field | None = None) -> dict[Field, int]:
        """The fewest steps to the goal in the empty building, from each field within the limit."""
        steps, queue, before = {goal: 0}, [goal], self._before
        for field in queue:
            if (further := steps[field] + 1) > limit:
                break
            for source in before[field]:
                if source not in steps and source is not avoiding:
                    steps[source] = further
                    queue.append(source)
        return steps

    def _round(self, agent: Field, heeded: int, met: int, estimate: WayMap) -> tuple[Way, WayMap]:
        """The best way round the heeded obstacles, and the map of the one that is most in the way.

        `met` are the newly heeded ones, and `estimate` is that map for the others.
        """
        for field in masks.fields_in(met):
            alone = met & masks.WHOLE[field]
            ways = self._maps.get(alone) or self._maps.setdefault(alone, self.all_ways(alone))
            if ways.steps[agent] >= estimate.steps[agent]:
                estimate = ways
        way, limit = estimate.way(agent), self._open.steps[agent] + MAX_DETOUR
        if way.steps >= limit:
            way = _CUT
        elif way.needs & heeded:
            way = self._search(agent, heeded, estimate, limit)
        if len(found := self._found[agent]) > _MAX_WAYS:
            found.clear()
        found[heeded] = way, estimate
        return way, estimate

    def _search(self, agent: Field, obstacles: int, estimate: WayMap, limit: int) -> Way:
        """An A* search, which stops at the first field from which the way in `estimate` is open."""
        (left, onward), steps, done = estimate, self._steps, set()
        heap = [(left[agent], 0, agent, 0)]
        while heap:
            length, behind, field, needs = heappop(heap)
            if field in done:
                continue
            done.add(field)
            if not onward[field] & obstacles:
                return Way(length, needs | onward[field])
            for to, more in steps[field]:
                if to not in done and not more & obstacles:
                    longer = 1 - behind + left[to]
                    if longer < limit and to in onward:
                        heappush(heap, (longer, behind - 1, to, needs | more))
        return _CUT


class Prospects(NamedTuple):
    """What an agent can do with each die in its next move."""

    gains: tuple[int | None, ...]
    """For each die, the most steps that it gains towards the roof. None if it cannot be used."""
    stuck: int
    """The dice that cannot be used, as a bit set: bit 3 stands for the 3."""
    weak_spots: dict[Field, int]
    """Each field on which a guard would make more dice unusable, with those dice as a bit set."""
    mean_gain: float
    """A die that cannot be used gains nothing."""
    usable: int
    """The dice that can surely be used. One with too many routes to list is neither here nor in `stuck`."""
    closed: int
    """The routes that are blocked. See `AgentRoutes`."""


class TowerFacts:
    """The facts of one tower under one set of rules. Get a shared one from `tower_facts`.

    Nothing in it points back at it, so it is freed as soon as it is dropped, without a garbage collection.
    """

    def __init__(self, tower: Tower, rules: Rules) -> None:
        self.tower, self.rules = tower, rules
        self.distance = dict.fromkeys(FIELDS, NO_WAY) | tower.distances(rules)
        """The steps to the roof in the empty building."""
        self.farthest = max(tower.distances(rules).values())
        """The greatest distance of a field that has a way."""
        self.guard_obstacle = {field: masks.obstacles(rules, True, (), (field,)) for field in FIELDS}
        """What a guard on each field puts in an agent's way."""
        self.tie_breakers = masks.bits(tower.shaft_at) if rules.armed else 0
        """A figure on these may change which of several shortest ways is found, which matters under fire."""
        self.ways = Ways(tables_of(tower, rules))
        self._agent_routes: dict[Field, AgentRoutes] = {}
        self._known: defaultdict[object, dict[Field, Any]] = defaultdict(dict)

    def routes(self, agent: Field) -> AgentRoutes:
        if agent not in self._agent_routes:
            self._agent_routes[agent] = AgentRoutes(self, agent)
        return self._agent_routes[agent]

    def nearby(self, agent: Field) -> dict[Field, int]:
        """The steps to an agent from each field that is near it, the nearest first."""
        return self.once(_nearby, agent)

    def once(self, work: Callable[[TowerFacts, Field], T], field: Field) -> T:
        """``work(self, field)``, which is worked out only once. It is kept for as long as these facts are."""
        known: dict[Field, T] = self._known[work]
        if field not in known:
            known[field] = work(self, field)
        return known[field]


def _nearby(facts: TowerFacts, agent: Field) -> dict[Field, int]:
    return facts.ways.steps_to(agent, NEAR)


class AgentRoutes:
    """All routes of an agent from one field, for every die.

    Each route has one bit, so a set of routes is a number. Among a die's routes, the best has the lowest bit.
    """

    def __init__(self, facts: TowerFacts, agent: Field) -> None:
        self._ways, self._rules, self._agent = facts.ways, facts.rules, agent
        self.closed_by_guard: dict[Field, int] = {}
        self.closed_by_agent: dict[Field | None, int] = {}
        self.needs = 0
        """The needs of all the routes together."""
        self._known: dict[int, Prospects] = {}
        self._gains: list[int] = []
        self._posts: list[int] = []
        """For each route, the bits of the fields on which a guard would close it."""
        self._by_die: list[int] = []
        self._listed_dice = 0
        self._approaches: dict[Field, dict[Field, int]] = {}
        tables, mover = tables_of(facts.tower, facts.rules), Mover(facts.tower, facts.rules, agent, True)
        distance, here = facts.distance, facts.distance[agent]
        for die in DIE_FACES:
            routes = tables.find(mover, die)
            if routes is None or len(routes) - len({fields[-1] for fields, _needs in routes}) > _MAX_ROUTES:
                # With so many routes, assume that one leads straight up.
                self._add_die([(min(die, here), 0)])
            else:
                self._add_die([(here - distance[fields[-1]], needs) for fields, needs in routes])
                self._listed_dice |= 1 << die

    def closed_by(self, agents: tuple[Field | None, ...], guards: Fields) -> int:
        """The set of routes that these figures block."""
        closed = 0
        for guard in guards:
            closed |= self.closed_by_guard.get(guard, 0)
        for other in agents:
            closed |= self.closed_by_agent.get(other, 0)
        return closed

    def prospects(self, closed: int) -> Prospects:
        """The agent's prospects if the routes in the set `closed` are blocked."""
        if closed in self._known:
            return self._known[closed]
        gains: list[int | None] = []
        spots: dict[Field, int] = {}
        stuck, free = 0, ~closed
        for die, routes in enumerate(self._by_die, 1):
            if routes := routes & free:
                best, worst = (routes & -routes).bit_length() - 1, routes.bit_length() - 1
                gains.append(self._gains[best])
                # Most often those two go opposite ways, so that no guard could close both.
                if shared := self._posts[best] & self._posts[worst]:
                    for field in masks.fields_in(shared):
                        if self.closed_by_guard[field] & routes == routes:
                            spots[field] = spots.get(field, 0) | 1 << die
            else:
                gains.append(None)
                stuck |= 1 << die
        if len(self._known) > _MAX_PROSPECTS:
            self._known.clear()
        mean, usable = sum(filter(None, gains)) / len(gains), self._listed_dice & ~stuck
        found = self._known[closed] = _new(Prospects, (tuple(gains), stuck, spots, mean, usable, closed))
        return found

    def approach(self, spot: Field) -> dict[Field, int]:
        """The steps that a guard needs to a spot, from each field within its reach.

        This is an estimate: it considers no figure but the agent.
        """
        if spot not in self._approaches:
            self._approaches[spot] = self._ways.steps_to(spot, MAX_POINTS, avoiding=self._agent)
        return self._approaches[spot]

    def _add_die(self, routes: list[tuple[int, int]]) -> None:
        """Add the next die's routes, given the steps that each gains and the mask of what it needs."""
        first, by_guard, by_agent = len(self._gains), self.closed_by_guard, self.closed_by_agent
        for gain, needs in sorted(routes, reverse=True):
            bit, posts = 1 << len(self._gains), masks.guard_posts(self._rules, needs)
            self._gains.append(gain)
            self._posts.append(posts)
            self.needs |= needs
            for field in masks.fields_in(posts):
                by_guard[field] = by_guard.get(field, 0) | bit
                if field.bit & needs:
                    by_agent[field] = by_agent.get(field, 0) | bit
        self._by_die.append((1 << len(self._gains)) - (1 << first))


_KEPT = TowerCache(TowerFacts)


def tower_facts(tower: Tower, rules: Rules) -> TowerFacts:
    """The facts of a tower under a set of rules. They are cached, so that all players share them."""
    return _KEPT[tower, rules]
