"""Finding the cause that a teacher would name for a field out of reach.

Each suspect, a figure or a rule, is lifted in turn, and the movement rules are asked again.
So whatever gets the blame is proved to be in the way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from typing import NamedTuple

from upstairs.engine.fields import ROOF, Field
from upstairs.engine.movement import Mover
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.tower import Fields, Step, Via, passed_over


class _Suspect(NamedTuple):
    """A rule, or with no reason yet a figure: how that is in the way depends on the route."""

    reason: Reason | None
    fields: Fields
    lift: Callable[[Mover], Mover]


def why_not(mover: Mover, points: int, target: Field) -> Refusal | None:
    """Why a move of so many points cannot end on the target, or None if it can."""
    if target in ROOF:
        return Refusal(Reason.ROOF_IS_FREE if mover.is_agent else Reason.GUARD_ON_ROOF, target, (target,))
    if mover.route_to(target, points):
        return None
    return _Case(mover, points, target).solve()


class _Case:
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
        for suspect in rules:
            if self.exact([suspect]):
                return self.accuse([suspect])
        if self.open_way:
            shaft = self.mover.tower.shaft_at.get(self.mover.origin, ())
            stopped = not too_near and self.target in shaft and shaft in self.mover.blocked_shafts
            return replace(self.wrong_length(self.open_way), fields=shaft if stopped else ())
        return self.cut_off(rules)

    def cut_off(self, rules: list[_Suspect]) -> Refusal:
        """No way of any length is open."""
        for suspects in (self.figures, self.figures + rules):
            if self.any_way(suspects):
                ways = [(len(way), i) for i, one in enumerate(suspects) if (way := self.any_way([one]))]
                return self.accuse([suspects[min(ways)[1]]] if ways else _fewest(suspects, self.any_way))
        return Refusal(Reason.NO_CONNECTION, self.target, (self.target,), points=self.points)

    def rules_for_near(self) -> list[_Suspect]:
        suspects = self.house_rules()
        if self.mover.rules.exact_finish:
            suspects.insert(0, _house_rule(Reason.EXACT_FINISH, exact_finish=False))
        return [*suspects, _house_rule(Reason.ENTERED_TWICE, backtracking=True)]

    def rules_for_far(self) -> list[_Suspect]:
        suspects = self.house_rules()
        for ride in self.mover.tower.escalators:
            suspects.append(_lend(Reason.ESCALATOR_DIRECTION, ride, ride[1], ride[0]))
        for ride in self.mover.tower.escalators:
            if self.target in passed_over(ride):
                suspects.append(_lend(Reason.ESCALATOR_MIDWAY, ride, ride[0], self.target))
            if self.mover.origin in passed_over(ride):
                suspects.append(_lend(Reason.ESCALATOR_MIDWAY, ride, self.mover.origin, ride[1]))
        for lower, upper in permutations(self.mover.tower.stairs, 2):
            top, foot = lower[-1], upper[0]
            if top.slot != foot.slot and foot.floor == top.floor + 1 and abs(foot.column - top.column) <= 1:
                suspects += [_lend(Reason.STAIRS_END, gap, *gap) for gap in ((top, foot), (foot, top))]
        return suspects

    def house_rules(self) -> list[_Suspect]:
        """The readings that can close a way of any length."""
        suspects = [_Suspect(Reason.ROOF_ENDS_MOVE, (), lambda mover: replace(mover, stopped_by_roof=False))]
        if self.mover.rules.forced_escalators:
            suspects.append(_house_rule(Reason.ESCALATOR_FORCED, forced_escalators=False))
        return suspects

    def lifted(self, suspects: Iterable[_Suspect]) -> Mover:
        mover = self.mover
        for suspect in suspects:
            mover = suspect.lift(mover)
        return mover

    def exact(self, suspects: Sequence[_Suspect]) -> Fields | None:
        route = self.lifted(suspects).route_to(self.target, self.points)
        return route.fields if route else None

    def any_way(self, suspects: Sequence[_Suspect]) -> Fields | None:
        return self.lifted(suspects).shortest(self.target)

    def accuse(self, suspects: Sequence[_Suspect]) -> Refusal:
        exact = self.exact(suspects)
        route = exact or self.any_way(suspects) or ()
        freed = self.lifted(suspects)
        causes = _merged(self.charge(suspect, route, freed) for suspect in suspects)
        if not exact:
            length = self.wrong_length(route)
            causes.insert(0 if length.reason is Reason.TOO_FAR else len(causes), length)
        # No other way and no other die would help with an occupied field, so that is said first.
        causes.sort(key=lambda cause: cause.reason is not Reason.OCCUPIED)
        return replace(causes[0], also=tuple(causes[1:]))

    def wrong_length(self, way: Fields) -> Refusal:
        reason = Reason.TOO_FAR if len(way) - 1 > self.points else Reason.POINTS_LEFT
        return Refusal(reason, self.target, points=self.points, distance=len(way) - 1, route=way)

    def charge(self, suspect: _Suspect, route: Fields, freed: Mover) -> Refusal:
        """The refusal for one suspect, given the route that opens for the mover freed of all suspects."""
        mover, reason, fields = self.mover, suspect.reason, suspect.fields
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
        shaft = self.mover.tower.shaft_at.get(figure, ())
        if figure is self.target:
            return Reason.OCCUPIED, ()
        if any(here in shaft and to in shaft for here, to in pairwise(route)):
            return Reason.SHAFT_BLOCKED, shaft
        return (Reason.GUARD_IN_THE_WAY if figure in self.mover.guards else Reason.AGENT_IN_THE_WAY), ()


def _figure(field: Field) -> _Suspect:
    def remove(mover: Mover) -> Mover:
        agents = tuple(other for other in mover.agents if other is not field)
        guards = tuple(other for other in mover.guards if other is not field)
        return replace(mover, agents=agents, guards=guards)

    return _Suspect(None, (field,), remove)


def _house_rule(reason: Reason, **flag: bool) -> _Suspect:
    return _Suspect(reason, (), lambda mover: replace(mover, rules=replace(mover.rules, **flag)))


def _lend(reason: Reason, blamed: Fields, start: Field, to: Field) -> _Suspect:
    step = (start, Step(to, Via.ESCALATOR))
    return _Suspect(reason, blamed, lambda mover: replace(mover, lent_steps=(*mover.lent_steps, step)))


def _fewest(suspects: list[_Suspect], opens: Callable[[list[_Suspect]], object]) -> list[_Suspect]:
    """Clear, from the last to the first, each suspect that the way opens without."""
    for suspect in suspects[::-1]:
        if opens(rest := [other for other in suspects if other is not suspect]):
            # Start again: a figure taken off floor 21 can close a way, by making the move end there.
            return _fewest(rest, opens)
    return suspects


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
