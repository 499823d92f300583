"""Every route of the empty building, with what it needs. Finding the legal moves is then only sifting.

Tables are made when first asked for. Where one would be too large, `movement` searches instead.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from upstairs.engine import masks
from upstairs.engine.fields import FIELDS, Field
from upstairs.engine.movement import Mover
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Fields, Tower

MAX_TABLE = 1000
"""How many routes one table may have."""
MAX_ROUTES = 150_000
"""How many routes the tables of one tower keep. Past that they start afresh."""

Walk = AgentMove | GuardMove
Way = tuple[int, Walk]
"""What a route needs, and the move along it."""
_Route = tuple[Fields, int]


class RouteTable(NamedTuple):
    """The moves of one figure with one number of points."""

    needs: int
    """All that any of its routes needs."""
    free: tuple[Walk, ...]
    """The moves if nothing is in the way."""
    rows: tuple[tuple[int, Walk, tuple[Way, ...]], ...]
    """For each last field, the first way and then the others."""

    def sift(self, obstacles: int) -> tuple[Walk, ...] | list[Walk]:
        """The first open way to each field. No guard fires on these."""
        obstacles &= self.needs
        if not obstacles:
            return self.free
        found = []
        for needs, move, others in self.rows:
            if not needs & obstacles:
                found.append(move)
            elif others:
                for needs, move in others:
                    if not needs & obstacles:
                        found.append(move)
                        break
        return found


class RouteTables(dict[tuple[Field, int, bool], RouteTable | None]):
    """``tables[origin, points, is_agent]`` is a table, or None where the routes are too many."""

    def __init__(self, tower: Tower, rules: Rules) -> None:
        self.tower, self.rules = tower, rules
        self.routes = 0
        self._steps: dict[Field, tuple[tuple[Field, int], ...]] = {}

    def steps(self, field: Field) -> tuple[tuple[Field, int], ...]:
        """Where each step from a field leads, and what it needs."""
        if field not in self._steps:
            steps = self.tower.steps(field, self.rules)
            self._steps[field] = tuple((step.to, masks.needs(self.tower, step)) for step in steps)
        return self._steps[field]

    def __missing__(self, key: tuple[Field, int, bool]) -> RouteTable | None:
        if self.routes > MAX_ROUTES:
            self.clear()
            self.routes = 0
        origin, points, is_agent = key
        routes = self._routes(Mover(self.tower, self.rules, origin, is_agent), points)
        self.routes += len(routes or ())
        table = self[key] = None if routes is None else _table(routes, points, is_agent)
        return table

    def _routes(self, mover: Mover, points: int) -> list[_Route] | None:
        """The routes, the shorter ones first."""
        backtracking, not_itself = self.rules.backtracking, ~masks.WHOLE[mover.origin]
        finish = set(filter(mover.wins_early, FIELDS[-4:]))
        found: list[_Route] = []
        growing: list[_Route] = [((mover.origin,), 0)]
        for _step in range(points):
            longer = (
                ((*route, field), (needs | more) & not_itself)
                for route, needs in growing
                for field, more in self.steps(route[-1])
                if backtracking or field not in route
            )
            growing = list(islice(longer, MAX_TABLE + 1))
            if len(growing) > MAX_TABLE:
                return None
            if backtracking:
                growing = _least_needy(growing)
            if finish:
                found += (route for route in growing if route[0][-1] in finish)
                growing = [route for route in growing if route[0][-1] not in finish]
        return [(route, (needs | route[-1].bit) & not_itself) for route, needs in found + growing]


def _least_needy(routes: list[_Route]) -> list[_Route]:
    """Leave out each route that is open only when another to the same field is."""
    kept: list[_Route] = []
    known: dict[Field, list[int]] = {}
    for route, needs in sorted(routes, key=lambda route: route[1].bit_count()):
        others = known.setdefault(route[-1], [])
        for other in others:
            if other & needs == other:
                break
        else:
            others.append(needs)
            kept.append((route, needs))
    return kept


def _table(routes: list[_Route], points: int, is_agent: bool) -> RouteTable:
    ways: dict[Field, list[Way]] = {}
    whole = 0
    for route, needs in sorted(routes, key=lambda found: found[0][-1].bit):
        end = route[-1]
        move = AgentMove(points, end, route=route) if is_agent else GuardMove(route[0], end, route=route)
        ways.setdefault(end, []).append((needs, move))
        whole |= needs
    rows = tuple((*first, tuple(others)) for first, *others in ways.values())
    return RouteTable(whole, tuple(row[1] for row in rows), rows)


def tables_of(tower: Tower, rules: Rules) -> RouteTables:
    """The tables of a tower, shared by all sets of rules under which figures step alike."""
    return _tables_of(tower, rules.backtracking, rules.exact_finish, rules.forced_escalators)


@lru_cache(maxsize=3)
def _tables_of(tower: Tower, backtracking: bool, exact_finish: bool, forced_escalators: bool) -> RouteTables:
    rules = Rules(backtracking=backtracking, exact_finish=exact_finish, forced_escalators=forced_escalators)
    return RouteTables(tower, rules)


def forget() -> None:
    """Drop all tables, to measure what making them costs."""
    _tables_of.cache_clear()
