"""Where one figure can go with a number of points. Turns and dice play no part here."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from upstairs.engine import masks
from upstairs.engine.fields import FIELDS, TOP_FIELDS, TOP_FLOOR, Field
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Fields, Step, Tower, Via

_EVERYWHERE = masks.bits(FIELDS)


class Route(NamedTuple):
    """A way from the start, ``fields[0]``, to the last field paid for, and the guards that fire on it."""

    fields: Fields
    shooters: Fields = ()


@dataclass(frozen=True)
class Mover:
    """One figure among the others. `agents` and `guards` do not include it.

    `extra_steps` and `stopped_by_roof` bend the rules, to find out which of them forbids a move.
    """

    tower: Tower
    rules: Rules
    origin: Field
    is_agent: bool
    agents: Fields = ()
    guards: Fields = ()
    extra_steps: tuple[tuple[Field, Step], ...] = ()
    stopped_by_roof: bool = True

    @cached_property
    def occupied(self) -> frozenset[Field]:
        return frozenset(self.agents + self.guards)

    @cached_property
    def obstacles(self) -> int:
        return masks.obstacles(self.rules, self.is_agent, self.agents, self.guards)

    @cached_property
    def blocked_shafts(self) -> tuple[Fields, ...]:
        """The shafts that this figure cannot ride."""
        return self.tower.blocked_shafts(self.agents + self.guards)

    def steps(self, field: Field) -> tuple[Step, ...]:
        """The steps that this figure can take on from a field."""
        if field not in self._steps:
            steps = self.tower.steps(field, self.rules)
            steps += tuple(step for start, step in self.extra_steps if start is field)
            if self.stopped_by_roof and self.wins_early(field):
                steps = ()
            self._steps[field] = tuple(s for s in steps if not masks.needs(self.tower, s) & self.obstacles)
        return self._steps[field]

    def wins_early(self, field: Field) -> bool:
        """Whether entering this field wins even with points left."""
        return (
            field.floor == TOP_FLOOR
            and self.is_agent
            and not self.rules.exact_finish
            and field not in self.occupied
            and field is not self.origin
        )

    def routes(self, points: int) -> dict[Field, Route]:
        """Each field that a move can end on, with a route that draws the fewest shots."""
        found = _Search(self, points).run() if points > 0 else {}
        return {
            field: Route(found[field].fields, self._guards_in(found[field].shots))
            for field in sorted(found, key=lambda field: field.bit)
        }

    def route_to(self, target: Field, points: int) -> Route | None:
        """``routes(points)[target]``, or None, without looking for any other route."""
        found = _AimedSearch(self, points, target.bit).run().get(target) if points > 0 else None
        return Route(found.fields, self._guards_in(found.shots)) if found else None

    def can_move(self, points: int) -> bool:
        """Whether ``routes(points)`` has any, without looking for a second."""
        return points > 0 and bool(_AimedSearch(self, points, _EVERYWHERE, one_will_do=True).run())

    def shortest(self, target: Field) -> Fields | None:
        """A route with the fewest steps, however many those are, or None if there is none."""
        if target in self.occupied:
            return None
        routes: dict[Field, Fields] = {self.origin: (self.origin,)}
        queue = [self.origin]
        for field in queue:
            if field is target:
                return routes[field]
            for step in self.steps(field):
                if step.to not in routes:
                    routes[step.to] = (*routes[field], step.to)
                    queue.append(step.to)
        return None

    @cached_property
    def watchers(self) -> dict[Field, int]:
        """For each field in the line of fire, the guards that see it, one bit each."""
        seen: dict[Field, int] = {}
        if self.is_agent and self.rules.armed:
            for number, guard in enumerate(self.guards):
                for field in self.tower.sight(guard, self.rules):
                    seen[field] = seen.get(field, 0) | 1 << number
        return seen

    @cached_property
    def _steps(self) -> dict[Field, tuple[Step, ...]]:
        return {}

    def _guards_in(self, bits: int) -> Fields:
        return tuple(guard for number, guard in enumerate(self.guards) if bits >> number & 1) if bits else ()


class _Found(NamedTuple):
    cost: tuple[int, int]
    fields: Fields
    shots: int


class _Search:
    """A depth-first search that leaves out every branch which can only end on settled fields.

    Sets of fields are bit masks. A field is settled once no other route to it could be better.
    """

    one_will_do = False

    def __init__(self, mover: Mover, points: int) -> None:
        self.mover = mover
        self.points = points
        self.found: dict[Field, _Found] = {}
        self.settled = sum(field.bit for field in mover.occupied)
        self.known_ends: list[dict[Field, int]] = [{} for _left in range(points)]
        self.tried: set[tuple[Field, int, int]] = set()

    def run(self) -> dict[Field, _Found]:
        origin = self.mover.origin
        self.extend((origin,), 0 if self.mover.rules.backtracking else origin.bit, 0)
        return self.found

    def extend(self, route: Fields, closed: int, shots: int) -> None:
        mover, here, left = self.mover, route[-1], self.points - len(route)
        watchers, backtracking = mover.watchers, mover.rules.backtracking
        for field, via in mover.steps(here):
            if field.bit & closed or not self.ends(field, left) & ~(self.settled | closed):
                continue
            fired = shots
            if watchers and via is not Via.LIFT:
                # Any step but a lift's exposes both of its fields, except for the start of the move.
                fired |= watchers.get(field, 0) | (watchers.get(here, 0) if len(route) > 1 else 0)
            if left == 0 or mover.wins_early(field):
                self.arrive((*route, field), fired)
            if left == 0:
                continue
            if not backtracking:
                self.extend((*route, field), closed | field.bit, fired)
            elif (field, left, fired) not in self.tried:
                self.tried.add((field, left, fired))
                self.extend((*route, field), closed, fired)

    def arrive(self, route: Fields, shots: int) -> None:
        field = route[-1]
        unavoidable = self.mover.watchers.get(field, 0)
        shots |= unavoidable
        cost = (shots.bit_count(), len(route))
        if field not in self.found or cost < self.found[field].cost:
            self.found[field] = _Found(cost, route, shots)
        if self.one_will_do:
            self.settled = ~0
        elif shots == unavoidable and not self.mover.wins_early(field):
            self.settled |= field.bit

    def ends(self, field: Field, left: int) -> int:
        """The fields on which the remaining steps might end.

        This ignores that no field may be entered twice, so it may name too many, but never too few.
        """
        if left == 0:
            return field.bit
        known = self.known_ends[left]
        if field not in known:
            mover = self.mover
            ends = field.bit if mover.wins_early(field) else 0
            for step in mover.steps(field):
                if step.to is not mover.origin or mover.rules.backtracking:
                    ends |= self.ends(step.to, left - 1)
            known[field] = ends
        return known[field]


class _AimedSearch(_Search):
    """A search for given targets.

    It first works backwards from the targets, to learn which branches cannot lead to one. Bit shifts do that
    for all fields at once, so it takes the same time on any tower.
    """

    def __init__(self, mover: Mover, points: int, targets: int, one_will_do: bool = False) -> None:
        super().__init__(mover, points)
        self.one_will_do = one_will_do
        self.settled |= ~targets
        self.targets = targets & ~self.settled
        early = self.targets & masks.bits(filter(mover.wins_early, TOP_FIELDS))
        closed = masks.walls(mover.obstacles) | (0 if mover.rules.backtracking else mover.origin.bit)
        stopped = sum(map(masks.bits, mover.blocked_shafts))
        self.leading = [self.targets]
        """For each number of steps left, the fields from which they might lead to a target."""
        for _left in range(1, points):
            ends, starts = self.leading[-1] & ~closed, early
            for (shift, by_lift), origins in _shifts(mover.tower, mover.rules).items():
                before = origins & (ends >> shift if shift > 0 else ends << -shift)
                starts |= before & ~stopped if by_lift else before
            starts |= masks.bits({start for start, step in mover.extra_steps if step.to.bit & ends})
            self.leading.append(starts)

    def ends(self, field: Field, left: int) -> int:
        if not field.bit & self.leading[left]:
            return 0
        return self.targets if left else field.bit


@lru_cache(maxsize=8)
def _shifts(tower: Tower, rules: Rules) -> dict[tuple[int, bool], int]:
    """All steps, grouped by how far they shift a field's bit and by whether they ride a lift.

    Each group is given as the mask of the fields on which its steps begin.
    """
    found: dict[tuple[int, bool], int] = {}
    for field in FIELDS:
        for to, via in tower.steps(field, rules):
            key = to.bit.bit_length() - field.bit.bit_length(), via is Via.LIFT
            found[key] = found.get(key, 0) | field.bit
    return found
