"""The true distance to the roof: the shortest way among the other figures, found mostly from memory."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import NamedTuple

from upstairs.engine import masks
from upstairs.engine.fields import FIELDS, TOP_FIELDS, Field
from upstairs.engine.route_tables import RouteTables

NO_WAY = 99
"""The distance of a field that has no way to the roof."""
MAX_DETOUR = 16
"""A way that other figures lengthen by this much counts as cut."""
_MAX_KEPT = 30_000


class Way(NamedTuple):
    steps: int
    needs: int
    """Nothing, if there is no way."""


_CUT = Way(NO_WAY, 0)


class Ways:
    """There is a map of all ways for each single obstacle. Only several obstacles together need a search."""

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
        """Obstacles are heeded only once the best way so far runs into them."""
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
        """A*, which ends at the first field whose way on the estimate is open."""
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
        if len(self._found) > _MAX_KEPT:
            self._found.clear()
        self._found[agent, obstacles] = found
        return found
