"""Stairs, escalators and lifts."""

import math
from collections.abc import Iterator
from itertools import pairwise

from upstairs.art import palette
from upstairs.art.geometry import HEIGHT, WIDTH, centre, left, top
from upstairs.art.shapes import Circle, Line, Point, Polygon, Rect, Shape, around, beside, between
from upstairs.engine.tower import Fields, Tower

_TREADS = 5
_HATCH = 14
"""The spacing of the hatching. It is half a shaft's width, so that the zigzag meets the shaft's corners."""


def ways(tower: Tower) -> Iterator[Shape]:
    """All its lifts, stairs and escalators."""
    for runs, drawing in ((tower.shafts, shaft), (tower.stairs, staircase), (tower.escalators, escalator)):
        for fields in runs:
            yield from drawing(fields)


def staircase(fields: Fields) -> Iterator[Shape]:
    """Flights of steps, with a solid dot on each field that they join."""
    for lower, upper in pairwise(map(centre, fields)):
        yield from _ladder(lower, upper) if lower[0] == upper[0] else _flight(lower, upper)
    for field in fields:
        yield Circle(centre(field), 5.4, palette.WOOD_DARK)


def _flight(lower: Point, upper: Point) -> Iterator[Shape]:
    outline = []
    for tread in range(_TREADS):
        here, there = between(lower, upper, tread / _TREADS), between(lower, upper, (tread + 1) / _TREADS)
        outline += [here, (here[0], there[1])]
    outline += [upper, beside(upper, 0, 5), beside(lower, 0, 5)]
    yield Polygon(outline, palette.WOOD, palette.WOOD_DARK, 1)


def _ladder(lower: Point, upper: Point) -> Iterator[Shape]:
    yield Rect(upper[0] - 6, upper[1], 12, HEIGHT, palette.WOOD, palette.WOOD_DARK, 1)
    for tread in range(1, _TREADS + 1):
        middle = between(lower, upper, tread / (_TREADS + 1))
        yield Line(around(middle, (-6, 0), (6, 0)), palette.WOOD_DARK, 1)


def escalator(fields: Fields) -> Iterator[Shape]:
    """A belt with chevrons, from a square plate on its entry to an arrowhead on its exit."""
    entry, exit_ = map(centre, fields)
    colour = palette.UP if exit_[1] < entry[1] else palette.DOWN
    length = math.dist(entry, exit_)
    x, y = (exit_[0] - entry[0]) / length, (exit_[1] - entry[1]) / length

    def at(along: float, across: float = 0) -> Point:
        return beside(entry, x * along - y * across, y * along + x * across)

    yield Line([entry, at(length - 10)], colour, 10)
    yield Polygon([at(length + 7), at(length - 9, 10), at(length - 9, -10)], colour, colour, 1.5)
    for along in range(18, int(length) - 3, 9):
        yield Line([at(along - 3, 3), at(along), at(along - 3, -3)], palette.WHITE, 1.6)
    yield Rect(entry[0] - 7.5, entry[1] - 7.5, 15, 15, colour, palette.WHITE, 1.2)


def shaft(fields: Fields) -> Iterator[Shape]:
    """A shaft, with arrows for the ways that it runs."""
    edge = palette.LIFT_DARK
    yield _shaft_box(fields)._replace(fill=palette.LIFT, stroke=edge, line=1.5)
    yield from _shaft_floors(fields, edge + "66")
    for field in fields:
        middle = centre(field)
        if field is not fields[-1]:
            yield Polygon(around(middle, (0, -8), (5, -2), (-5, -2)), edge)
        if field is not fields[0]:
            yield Polygon(around(middle, (0, 8), (5, 2), (-5, 2)), edge)
        if len(fields) == 1:
            yield Rect(middle[0] - 5, middle[1] - 7, 10, 14, stroke=edge)


def blocked_shaft(fields: Fields) -> Iterator[Shape]:
    """A shaft that is greyed and hatched."""
    box = _shaft_box(fields)
    yield box._replace(fill=palette.BLOCKED)
    # The hatching is one zigzag line, which is quicker to send than many. The outline hides its turns.
    hatching = []
    for number, reach in enumerate(range(_HATCH, int(box.width + box.height), _HATCH)):
        low = box.x + max(reach - box.height, 0), box.y + min(reach, box.height)
        high = box.x + min(reach, box.width), box.y + max(reach - box.width, 0)
        hatching += [low, high] if number % 2 else [high, low]
    yield Line(hatching, palette.HATCHING, 1)
    yield from _shaft_floors(fields, palette.BLOCKED_DARK)
    yield box._replace(stroke=palette.BLOCKED_DARK, line=1.7)


def _shaft_box(fields: Fields) -> Rect:
    return Rect(left(fields[0].column) + 4, top(fields[-1].floor) + 2, WIDTH - 8, HEIGHT * len(fields) - 4)


def _shaft_floors(fields: Fields, colour: str) -> Iterator[Shape]:
    for field in fields[:-1]:
        yield Rect(left(field.column) + 4, top(field.floor) - 0.5, WIDTH - 8, 1, colour)


def cabin(at: Point) -> Iterator[Shape]:
    """A lift's cabin, to go behind a figure at this point. It stays within the field."""
    x, y = at[0] - WIDTH / 2 + 2, at[1] - HEIGHT / 2
    yield Rect(x, y + 1, WIDTH - 4, HEIGHT - 2, palette.CABIN, palette.LIFT_DARK, 2)
    for edge in (y, y + HEIGHT - 3):
        yield Rect(x - 1, edge, WIDTH - 2, 3, palette.LIFT_DARK)


def cross(at: Point, reach: float, colour: str, line: float) -> Line:
    return Line(
        around(at, (-reach, -reach), (reach, reach), (0, 0), (reach, -reach), (-reach, reach)), colour, line
    )
