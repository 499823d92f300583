"""Why a move is refused, as data, and how the cause is found. `wording` turns a refusal into sentences.

For a field that is out of reach, we look for the cause that a teacher would name. We take away one obstacle
at a time, which is a figure or a rule, and ask the movement rules again. So whatever gets the blame is proved
to be in the way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import pairwise, permutations
from typing import NamedTuple

from upstairs.engine.fields import ROOF, Field
from upstairs.engine.movement import Mover
from upstairs.engine.tower import Fields, Step, Via, passed_over


class Reason(StrEnum):
    """The rule that forbids a move."""

    # Movement
    TOO_FAR = auto()
    POINTS_LEFT = auto()
    ENTERED_TWICE = auto()
    OCCUPIED = auto()
    GUARD_IN_THE_WAY = auto()
    AGENT_IN_THE_WAY = auto()
    SHAFT_BLOCKED = auto()
    STAIRS_END = auto()
    ESCALATOR_DIRECTION = auto()
    ESCALATOR_MIDWAY = auto()
    ESCALATOR_FORCED = auto()
    ROOF_ENDS_MOVE = auto()
    EXACT_FINISH = auto()
    ROOF_IS_FREE = auto()
    GUARD_ON_ROOF = auto()
    NO_CONNECTION = auto()
    # Turns
    GAME_OVER = auto()
    PLACE_FIRST = auto()
    ROLL_FIRST = auto()
    AGENT_FIRST = auto()
    GUARD_NEXT = auto()
    ALREADY_ROLLED = auto()
    ALREADY_PLACED = auto()
    NOT_FLOOR_ONE = auto()
    START_ON_LIFT = auto()
    DIE_NOT_THERE = auto()
    DIE_UNUSABLE = auto()
    NO_GUARD_THERE = auto()
    GUARD_STUCK = auto()
    COLOURED_DICE = auto()
    NEUTRAL_DICE = auto()
    NOTHING_TO_UNDO = auto()
    NO_SUCH_FIELD = auto()
    NOTATION = auto()


@dataclass(frozen=True)
class Refusal:
    """A rule, and the fields or figures to blame. Without all its `causes`, the move would be legal."""

    reason: Reason
    target: Field | None = None
    fields: Fields = ()
    """The part of the building to blame: a shaft, an escalator, the field entered twice."""
    agents: Fields = ()
    guards: Fields = ()
    points: int = 0
    """The points to spend. For a wrong roll, how many dice are due."""
    distance: int | None = None
    """The steps of the shortest open way, if there is one."""
    route: Fields = ()
    """The way that the move would take if the causes were lifted."""
    dice: tuple[int, ...] = ()
    """The dice that are left. For a wrong roll, the sides of the coloured dice."""
    text: str = ""
    """What was typed, when it is no move."""
    also: tuple[Refusal, ...] = ()
    """Further causes, when no single one is to blame."""

    @property
    def figures(self) -> Fields:
        """Where the figures to blame stand."""
        return self.agents + self.guards

    @property
    def causes(self) -> tuple[Refusal, ...]:
        return (self, *self.also)


class _Obstacle(NamedTuple):
    """A rule or a figure. A figure has no `reason` yet, since how it is in the way depends on the route."""

    reason: Reason | None
    fields: Fields
    lift: Callable[[Mover], Mover]


def why_not(mover: Mover, points: int, target: Field) -> Refusal | None:
    """Why a move of so many points cannot end on the target, or None if it can."""
    if target in ROOF:
        return Refusal(Reason.ROOF_IS_FREE if mover.is_agent else Reason.GUARD_ON_ROOF, target, (target,))
    if mover.route_to(target, points):
        return None
    return _Diagnosis(mover, points, target).solve()


def in_the_way(mover: Mover, dice: Sequence[int]) -> Fields:
    """The figures that keep a mover from using any die.

    These are all whose removal alone would free it or, failing that, a set that must be removed together.
    """

    def frees(obstacles: list[_Obstacle]) -> bool:
        return any(map(_lifted(mover, obstacles).can_move, dice))

    figures = [_figure(field) for field in mover.guards + mover.agents]
    blamed = [one for one in figures if frees([one])] or (_fewest(figures, frees) if frees(figures) else [])
    return tuple(sorted(one.fields[0] for one in blamed))


class _Diagnosis:
    """The search for the reason why one move is impossible."""

    def __init__(self, mover: Mover, points: int, target: Field) -> None:
        self.mover, self.points, self.target = mover, points, target
        self.open_way = mover.shortest(target)
        self.figures = [_figure(field) for field in mover.guards + mover.agents]

    def solve(self) -> Refusal:
        too_near = self.open_way is not None and len(self.open_way) - 1 < self.points
        rules = self.rules_for_near() if too_near else self.rules_for_far()
        # Nobody who clicks their own field had a round trip past other figures in mind.
        figures = [] if self.target is self.mover.origin else self.figures
        if self.exact(figures):
            alone = [figure for figure in figures if self.exact([figure])]
            return self.accuse(alone[:1] or _fewest(figures, self.exact))
        for obstacle in rules:
            if self.exact([obstacle]):
                return self.accuse([obstacle])
        if self.open_way:
            shaft = self.mover.tower.shaft_at.get(self.mover.origin, ())
            stopped = not too_near and self.target in shaft and shaft in self.mover.blocked_shafts
            return replace(self.wrong_length(self.open_way), fields=shaft if stopped else ())
        return self.cut_off(rules)

    def cut_off(self, rules: list[_Obstacle]) -> Refusal:
        """The refusal for a target to which no way of any length is open."""
        for obstacles in (self.figures, self.figures + rules):
            if self.any_way(obstacles):
                ways = [(len(way), i) for i, one in enumerate(obstacles) if (way := self.any_way([one]))]
                return self.accuse([obstacles[min(ways)[1]]] if ways else _fewest(obstacles, self.any_way))
        return Refusal(Reason.NO_CONNECTION, self.target, (self.target,), points=self.points)

    def rules_for_near(self) -> list[_Obstacle]:
        """The rules that may be to blame if the target is nearer than the points."""
        obstacles = self.house_rules()
        if self.mover.rules.exact_finish:
            obstacles.insert(0, _house_rule(Reason.EXACT_FINISH, exact_finish=False))
        return [*obstacles, _house_rule(Reason.ENTERED_TWICE, backtracking=True)]

    def rules_for_far(self) -> list[_Obstacle]:
        """The rules that may be to blame if the target is too far, or has no open way."""
        obstacles = self.house_rules()
        for ride in self.mover.tower.escalators:
            obstacles.append(_extra_step(Reason.ESCALATOR_DIRECTION, ride, ride[1], ride[0]))
        for ride in self.mover.tower.escalators:
            if self.target in passed_over(ride):
                obstacles.append(_extra_step(Reason.ESCALATOR_MIDWAY, ride, ride[0], self.target))
            if self.mover.origin in passed_over(ride):
                obstacles.append(_extra_step(Reason.ESCALATOR_MIDWAY, ride, self.mover.origin, ride[1]))
        for lower, upper in permutations(self.mover.tower.stairs, 2):
            top, foot = lower[-1], upper[0]
            if top.slot != foot.slot and foot.floor == top.floor + 1 and abs(foot.column - top.column) <= 1:
                obstacles += [_extra_step(Reason.STAIRS_END, gap, *gap) for gap in ((top, foot), (foot, top))]
        return obstacles

    def house_rules(self) -> list[_Obstacle]:
        """The rules, among those that a house rule can change, that may close a way of any length."""
        obstacles = [
            _Obstacle(Reason.ROOF_ENDS_MOVE, (), lambda mover: replace(mover, stopped_by_roof=False))
        ]
        if self.mover.rules.forced_escalators:
            obstacles.append(_house_rule(Reason.ESCALATOR_FORCED, forced_escalators=False))
        return obstacles

    def exact(self, obstacles: Sequence[_Obstacle]) -> Fields | None:
        """A route of exactly the right length once these obstacles are removed, if there is one."""
        route = _lifted(self.mover, obstacles).route_to(self.target, self.points)
        return route.fields if route else None

    def any_way(self, obstacles: Sequence[_Obstacle]) -> Fields | None:
        """The shortest route once these obstacles are removed, if there is one."""
        return _lifted(self.mover, obstacles).shortest(self.target)

    def accuse(self, obstacles: Sequence[_Obstacle]) -> Refusal:
        """The refusal that blames these obstacles, and also the distance if that is wrong too."""
        exact = self.exact(obstacles)
        route = exact or self.any_way(obstacles) or ()
        freed = _lifted(self.mover, obstacles)
        causes = _merged(self.charge(obstacle, route, freed) for obstacle in obstacles)
        if not exact:
            length = self.wrong_length(route)
            causes.insert(0 if length.reason is Reason.TOO_FAR else len(causes), length)
        # No other way and no other die would help with an occupied field, so that is said first.
        causes.sort(key=lambda cause: cause.reason is not Reason.OCCUPIED)
        return replace(causes[0], also=tuple(causes[1:]))

    def wrong_length(self, way: Fields) -> Refusal:
        reason = Reason.TOO_FAR if len(way) - 1 > self.points else Reason.POINTS_LEFT
        return Refusal(reason, self.target, points=self.points, distance=len(way) - 1, route=way)

    def charge(self, obstacle: _Obstacle, route: Fields, freed: Mover) -> Refusal:
        """The refusal for one obstacle. `freed` is the mover without the obstacles, and `route` its way."""
        mover, reason, fields = self.mover, obstacle.reason, obstacle.fields
        figures = () if reason else fields
        if reason is None:
            reason, fields = self.offence(fields[0], route)
        elif reason is Reason.ENTERED_TWICE:
            fields = next((field,) for i, field in enumerate(route) if field in route[:i])
        elif reason is Reason.ROOF_ENDS_MOVE:
            fields = next((field,) for field in route if freed.wins_early(field))
        elif reason is Reason.ESCALATOR_FORCED:
            exits = {ride[0]: ride[1] for ride in mover.tower.escalators}
            fields = next(
                (here, exits[here]) for here, to in pairwise(route) if exits.get(here, to) is not to
            )
        return Refusal(
            reason,
            self.target,
            fields,
            agents=tuple(field for field in figures if field in mover.agents),
            guards=tuple(field for field in figures if field in mover.guards),
            points=self.points,
            distance=len(self.open_way) - 1 if self.open_way else None,
            route=route,
        )

    def offence(self, figure: Field, route: Fields) -> tuple[Reason, Fields]:
        """How a figure is in the way of a route, and the shaft that it blocks, if any."""
        shaft = self.mover.tower.shaft_at.get(figure, ())
        if figure is self.target:
            return Reason.OCCUPIED, ()
        if any(here in shaft and to in shaft for here, to in pairwise(route)):
            return Reason.SHAFT_BLOCKED, shaft
        return (Reason.GUARD_IN_THE_WAY if figure in self.mover.guards else Reason.AGENT_IN_THE_WAY), ()


def _lifted(mover: Mover, obstacles: Iterable[_Obstacle]) -> Mover:
    for obstacle in obstacles:
        mover = obstacle.lift(mover)
    return mover


def _figure(field: Field) -> _Obstacle:
    def remove(mover: Mover) -> Mover:
        agents = tuple(other for other in mover.agents if other is not field)
        guards = tuple(other for other in mover.guards if other is not field)
        return replace(mover, agents=agents, guards=guards)

    return _Obstacle(None, (field,), remove)


def _house_rule(reason: Reason, **flag: bool) -> _Obstacle:
    return _Obstacle(reason, (), lambda mover: replace(mover, rules=replace(mover.rules, **flag)))


def _extra_step(reason: Reason, blamed: Fields, start: Field, to: Field) -> _Obstacle:
    step = (start, Step(to, Via.ESCALATOR))
    return _Obstacle(reason, blamed, lambda mover: replace(mover, extra_steps=(*mover.extra_steps, step)))


def _fewest(obstacles: list[_Obstacle], opens: Callable[[list[_Obstacle]], object]) -> list[_Obstacle]:
    """Keep only the obstacles that really must be removed for the way to open, trying the last first."""
    for obstacle in obstacles[::-1]:
        if opens(rest := [other for other in obstacles if other is not obstacle]):
            # Start again: a figure taken off floor 21 can close a way, by making the move end there.
            return _fewest(rest, opens)
    return obstacles


def _merged(causes: Iterable[Refusal]) -> list[Refusal]:
    """One cause for all the figures that offend in the same way."""
    merged: dict[tuple[Reason, Fields], Refusal] = {}
    for cause in causes:
        first = merged.setdefault((cause.reason, cause.fields), cause)
        if first is not cause:
            merged[cause.reason, cause.fields] = replace(
                first, agents=first.agents + cause.agents, guards=first.guards + cause.guards
            )
    return list(merged.values())
