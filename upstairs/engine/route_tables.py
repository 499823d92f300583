"""Tables of every route through the empty building, each with a mask of the fields that it needs free.

To find the legal moves, we only have to drop the routes that a figure blocks. A table is made when it is
first asked for. Where it would be too large, `movement` searches instead.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import inf
from operator import attrgetter

from upstairs.engine import masks
from upstairs.engine.fields import TOP_FIELDS, Field
from upstairs.engine.movement import Mover
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.engine.rules import ROUTE_FLAGS, Rules
from upstairs.engine.tower import Fields, Tower, Via
from upstairs.engine.tower_cache import TowerCache

MAX_TABLE = 1000
"""How many routes one table may have."""
MAX_ROUTES = 150_000
"""How many routes the tables of one tower may hold together. Beyond that, all of them are dropped."""

Walk = AgentMove | GuardMove
Way = tuple[int, Walk]
"""A route's mask of needs (see `masks`), and the move along that route."""
_Route = tuple[Fields, int]
"""A route's fields and its mask of needs."""


@dataclass(frozen=True, slots=True)
class RouteTable:
    """The moves of one figure with one number of points. Its tuples have one entry for each last field."""

    needs: int
    """The needs of all its routes together."""
    reach: int
    """The bits of all fields that its routes might enter."""
    free: tuple[Walk, ...]
    """The moves if nothing is in the way."""
    first_needs: tuple[int, ...]
    """The needs of each move in `free`."""
    others: tuple[tuple[Way, ...], ...]
    """The other ways to the same field."""

    @property
    def rows(self) -> Iterator[tuple[int, Walk, tuple[Way, ...]]]:
        """For each last field, the first way and then the others."""
        return zip(self.first_needs, self.free, self.others)  # noqa: B905 (`strict` is slow)

    def sift(self, obstacles: int) -> tuple[Walk, ...] | list[Walk]:
        """The first open way to each field, without regard to gunfire."""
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
        self._grown: dict[tuple[Field, Fields], list[dict[Fields, int]]] = {}
        """By length, the routes found so far. The key is the start and the fields that end a move.

        Their needs still have both bits of the start, and lack the low bit of the end.
        """

    def steps(self, field: Field) -> tuple[tuple[Field, int], ...]:
        """Where each step from a field leads, and what it needs."""
        if field not in self._steps:
            steps = self.tower.steps(field, self.rules)
            self._steps[field] = tuple((step.to, masks.needs(self.tower, step)) for step in steps)
        return self._steps[field]

    def __missing__(self, key: tuple[Field, int, bool]) -> RouteTable | None:
        origin, points, is_agent = key
        mover = Mover(self.tower, self.rules, origin, is_agent)
        routes = self.find(mover, points)
        table = self[key] = None if routes is None else _table(mover, points, routes)
        return table

    def find(self, mover: Mover, points: int) -> list[_Route] | None:
        """A lone figure's routes with their needs, the shorter ones first. None if they are too many."""
        if self.routes > MAX_ROUTES:
            self.clear()
            self._grown.clear()
            self.routes = 0
        backtracking, origin, wall = self.rules.backtracking, mover.origin, masks.WALL
        # Out of reach of the top floor, agents and guards have the same routes.
        in_reach = mover.is_agent and self.tower.distances(self.rules).get(origin, inf) <= points
        finish = tuple(filter(mover.wins_early, TOP_FIELDS)) if in_reach else ()
        own = masks.WHOLE[origin]
        by_steps = self._grown.setdefault((origin, finish), [{(origin,): own}])
        while len(by_steps) <= points:
            longer = {
                route + (field,): needs | more  # noqa: RUF005 (unpacking is slower)
                for route, needs in by_steps[-1].items()
                if route[-1] not in finish
                for field, more in self._steps_after(route)
                if backtracking or not needs & wall[field]
            }
            if len(longer) > MAX_TABLE:
                return None
            by_steps.append(dict(self._fewer(longer.items())) if backtracking else longer)
            self.routes += len(by_steps[-1])
        shorter = chain.from_iterable(map(dict.items, by_steps[:points]) if finish else ())
        routes = [route for route in shorter if route[0][-1] in finish] + list(by_steps[points].items())
        # A figure is never in its own way.
        return [(route, (needs | route[-1].bit) ^ own) for route, needs in routes]

    def _steps_after(self, route: Fields) -> Iterable[tuple[Field, int]]:
        return self._steps.get(route[-1]) or self.steps(route[-1])

    def _fewer(self, routes: Iterable[_Route]) -> list[_Route]:
        return _least_needy(sorted(routes, key=lambda route: route[1].bit_count()))


class ExposureTables(RouteTables):
    """Tables for agents under fire, whose masks also name the fields on which a route is exposed.

    Routes stay in the order in which `movement` finds them, so both choose the same one.
    """

    def _steps_after(self, route: Fields) -> Iterable[tuple[Field, int]]:
        # Any step but a lift's exposes both of its fields, except for the start of the move.
        here = route[-1].bit if len(route) > 1 else 0
        steps = self.tower.steps(route[-1], self.rules)
        for step, (to, needs) in zip(steps, self.steps(route[-1]), strict=True):
            yield to, needs if step.via is Via.LIFT else needs | masks.exposed(here | to.bit)

    def _fewer(self, routes: Iterable[_Route]) -> list[_Route]:
        return _least_needy(routes)


def _least_needy(routes: Iterable[_Route]) -> list[_Route]:
    """Drop a route if it needs everything that an earlier route to the same field needs."""
    kept: list[_Route] = []
    known: dict[Field, list[int]] = {}
    for route in routes:
        fields, needs = route
        others = known.setdefault(fields[-1], [])
        for other in others:
            if other & needs == other:
                break
        else:
            others.append(needs)
            kept.append(route)
    return kept


def _table(mover: Mover, points: int, routes: list[_Route]) -> RouteTable:
    origin, is_agent = mover.origin, mover.is_agent
    ways: dict[Field, list[Way]] = {}
    whole = 0
    for route, needs in sorted(routes, key=lambda found: found[0][-1].bit):
        end = route[-1]
        move = AgentMove(points, end, route=route) if is_agent else GuardMove(origin, end, route=route)
        ways.setdefault(end, []).append((needs, move))
        whole |= needs
    rows = ways.values()
    return RouteTable(
        whole,
        reach=masks.flat(whole) | (origin.bit if mover.rules.backtracking else 0),
        free=tuple([row[0][1] for row in rows]),
        first_needs=tuple([row[0][0] for row in rows]),
        others=tuple([tuple(row[1:]) for row in rows]),
    )


_route_flags_of = attrgetter(*ROUTE_FLAGS)


def tables_of(tower: Tower, rules: Rules, kind: type[RouteTables] = RouteTables) -> RouteTables:
    """The tables of a tower. Sets of rules share them if they differ only in rules that change no route."""
    return _KEPT[tower, _route_flags_of(rules)][kind]


def _empty_tables(tower: Tower, route_flags: tuple[bool, ...]) -> dict[type[RouteTables], RouteTables]:
    rules = Rules(**dict(zip(ROUTE_FLAGS, route_flags, strict=True)))
    return {kind: kind(tower, rules) for kind in (RouteTables, ExposureTables)}


_KEPT = TowerCache(_empty_tables)


def forget() -> None:
    """Drop all tables, to measure what making them costs."""
    _KEPT.clear()
