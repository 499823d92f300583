"""What a designer wants to know about a tower, under the base rules. Quick enough for every edit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from upstairs.engine.cards import Card
from upstairs.engine.fields import FIELDS, SLOTS, TOP_FLOOR, Field
from upstairs.engine.files import quoted
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.problems import Cause, Problem, find_cause, reach
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.engine.tower import Fields, Tower
from upstairs.engine.wording import listed
from upstairs.i18n import ngettext, shown_name

_BASE = Rules()
_Neighbours = dict[Field, list[Field]]


def problems(layout: LayoutLike) -> list[Problem]:
    """The layout's own problems, and then the `findings`.

    A card's floors with no way up or down become one problem, which numbers them as the tower does.
    """
    layout = as_layout(layout)
    own = layout.problems()
    floors = [problem for problem in own if problem.kind == "no_way"]
    others = [problem for problem in own if problem.kind != "no_way"]
    return [*_by_card(layout, floors), *others, *findings(layout.tower)]


def cause(layout: LayoutLike) -> Cause | None:
    """Why start fields are too few, or have no way to the roof. Of several causes, the first to mend."""
    return find_cause(as_layout(layout).tower)


def mend(layout: LayoutLike) -> Layout:
    """The layout after the stroke of its `cause`, or as it is if there is none."""
    layout = as_layout(layout)
    found = cause(layout)
    if not (found and found.stroke):
        return layout
    return replace(layout, cards={**layout.cards, found.card: found.stroke.card})


def findings(tower: Tower) -> list[Problem]:
    """Problems that break no rule but spoil a game. They have the kinds "dead_start" and "dead_end"."""
    ahead, good = tower.distances(_BASE), tower.good_starts(_BASE)
    found = []
    dead = tuple(start for start in tower.starts if start not in ahead)
    # If there are enough start fields but too few good ones, `layout.problems()` names the dead ones.
    if dead and not len(good) < max(PLAYER_COUNTS) <= len(tower.starts):
        sentence = ngettext(
            "The start field {fields} has no way to the roof.",
            "The start fields {fields} have no way to the roof.",
            len(dead),
        )
        problem = Problem.of("dead_start", dead, sentence.format(fields=listed(dead)))
        found.append(problem.with_cause(tower) if len(good) >= max(PLAYER_COUNTS) else problem)
    # Leave out fields that only a dead start leads to. In an unfinished tower, that would be most of them.
    entered = set(reach(tower, good)) if len(ahead) < len(FIELDS) else set()
    if stuck := tuple(field for field in FIELDS if field in entered and field not in ahead):
        floors = sorted({field.floor for field in stuck})
        sentence = ngettext(
            "An agent can get to fields on floor {floors} that have no way to the roof.",
            "An agent can get to fields on floors {floors} that have no way to the roof.",
            len(floors),
        )
        found.append(Problem.of("dead_end", stuck, sentence.format(floors=listed(floors))))
    return found


def shortest_routes(tower: Tower) -> dict[Field, Fields]:
    """For each start field with a way to the roof, a shortest route from it to the top floor."""
    ahead = tower.distances(_BASE)
    routes: dict[Field, Fields] = {}

    def route(field: Field) -> Fields:
        if field not in routes:
            nearer = (step.to for step in tower.steps(field, _BASE) if ahead.get(step.to) == ahead[field] - 1)
            routes[field] = (field, *route(next(nearer))) if ahead[field] else (field,)
        return routes[field]

    return {start: route(start) for start in tower.good_starts(_BASE)}


def choke_points(tower: Tower) -> Fields:
    """The fields on which one guard cuts every route to the roof. A tower with no route has none."""
    routes = shortest_routes(tower).values()
    if not routes:
        return ()
    # A choke point cuts every route, so each route that is found rules out the fields that don't cut it.
    suspects = set.intersection(*(_cutters(tower, route) for route in routes))
    neighbours = _neighbours(tower)
    for field in FIELDS:
        if field in suspects and (detour := _route_past(tower, neighbours, field)):
            suspects &= _cutters(tower, detour)
    return tuple(field for field in FIELDS if field in suspects)


def _by_card(layout: Layout, floors: list[Problem]) -> Iterator[Problem]:
    name_at = dict(zip(SLOTS, (name for row in layout.grid for name in row), strict=True))
    of_card: dict[str, list[Problem]] = {}
    for problem in floors:
        of_card.setdefault(name_at[problem.fields[0].slot or SLOTS[0]], []).append(problem)
    if blank := [name for name in of_card if layout.cards[name] == Card()]:
        sentence = ngettext(
            "Card {cards} is blank. Each of its floors needs a way up or down.",
            "Cards {cards} are blank. Each of their floors needs a way up or down.",
            len(blank),
        )
        merged = [problem for name in blank for problem in of_card.pop(name)]
        yield _merged(merged, sentence.format(cards=listed(quoted(shown_name(name)) for name in blank)))
    for name, merged in of_card.items():
        numbers = sorted({field.floor for problem in merged for field in problem.fields})
        sentence = ngettext(
            "On floor {floors}, card {card} has no way up or down.",
            "On floors {floors}, card {card} has no way up or down.",
            len(numbers),
        )
        yield _merged(merged, sentence.format(floors=listed(numbers), card=quoted(shown_name(name))))


def _merged(parts: list[Problem], sentence: str) -> Problem:
    return Problem.of(parts[0].kind, tuple(field for part in parts for field in part.fields), sentence)


def _cutters(tower: Tower, route: Fields) -> set[Field]:
    """Where a guard cuts this route: on it, or anywhere in a shaft that it rides."""
    cutters = set(route)
    for here, there in pairwise(route):
        if here.floor != there.floor:
            cutters.update(tower.shaft_at.get(here, ()))
    return cutters


def _neighbours(tower: Tower) -> _Neighbours:
    """Each field's neighbours that have a way to the roof. The nearest is last, so a stack pops it first."""
    ahead = tower.distances(_BASE)
    return {
        field: sorted(
            [to for to, _via in tower.steps(field, _BASE) if to in ahead], key=ahead.__getitem__, reverse=True
        )
        for field in ahead
    }


def _route_past(tower: Tower, neighbours: _Neighbours, guard: Field) -> Fields:
    """Any route to the top floor that a guard on this field does not cut, listed from its end backwards."""
    stack = [start for start in tower.starts if start in neighbours and start is not guard]
    came_from: dict[Field, Field | None] = dict.fromkeys([*stack, guard])
    blocked = tower.shaft_at.get(guard, ())
    while stack:
        field = stack.pop()
        if field.floor == TOP_FLOOR:
            route = [field]
            while before := came_from[route[-1]]:
                route.append(before)
            return tuple(route)
        for to in neighbours[field]:
            if to not in came_from and not (to in blocked and field in blocked):
                came_from[to] = field
                stack.append(to)
    return ()
