"""Stairs, escalators and lifts."""

import math
from collections.abc import Iterator
from itertools import pairwise

from upstairs.art import palette
from upstairs.art.geometry import HEIGHT, WIDTH, centre, left, top
from upstairs.art.shapes import Circle, Line, Point, Polygon, Rect, Shape, around, beside, between
from upstairs.engine.tower import Fields

_TREADS = 5


def staircase(fields: Fields) -> Iterator[Shape]:
    """Flights of steps, with a round landing on each field that they join."""
    for lower, upper in pairwise(map(centre, fields)):
        yield from _ladder(lower, upper) if lower[0] == upper[0] else _flight(lower, upper)
    for field in fields:
        yield Circle(centre(field), 5, palette.WOOD_LIGHT, palette.WOOD_DARK, 2)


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
    """A belt with chevrons, from a ring on its entry to an arrowhead on its exit."""
    entry, exit_ = map(centre, fields)
    colour = palette.UP if exit_[1] < entry[1] else palette.DOWN
    length = math.dist(entry, exit_)
    x, y = (exit_[0] - entry[0]) / length, (exit_[1] - entry[1]) / length

    def at(along: float, across: float = 0) -> Point:
        return beside(entry, x * along - y * across, y * along + x * across)

    yield Line([entry, at(length - 10)], colour, 10)
    yield Polygon([at(length + 7), at(length - 9, 10), at(length - 9, -10)], colour, colour, 1.5)
    for along in range(15, int(length) - 3, 9):
        yield Line([at(along - 3, 3), at(along), at(along - 3, -3)], palette.WHITE, 1.6)
    yield Circle(entry, 6, palette.WHITE, colour, 3.5)


def shaft(fields: Fields, blocked: bool = False) -> Iterator[Shape]:
    """A shaft, with arrows for the ways that it runs, or crosses when it is blocked."""
    fill, edge = (palette.BLOCKED, palette.DANGER) if blocked else (palette.LIFT, palette.LIFT_DARK)
    x, y = left(fields[0].column) + 4, top(fields[-1].floor) + 2
    yield Rect(x, y, WIDTH - 8, HEIGHT * len(fields) - 4, fill, edge, 1.5)
    for field in fields:
        middle = centre(field)
        if field is not fields[0]:
            yield Rect(x, top(field.floor - 1) - 0.5, WIDTH - 8, 1, edge + "66")
        if blocked:
            yield cross(middle, 4, edge, 1.8)
            continue
        if field is not fields[-1]:
            yield Polygon(around(middle, (0, -8), (5, -2), (-5, -2)), edge)
        if field is not fields[0]:
            yield Polygon(around(middle, (0, 8), (5, 2), (-5, 2)), edge)
        if len(fields) == 1:
            yield Rect(middle[0] - 5, middle[1] - 7, 10, 14, stroke=edge)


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
