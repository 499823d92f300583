"""Agents, guards and the star."""

import math
from collections.abc import Iterator

from upstairs.art import palette
from upstairs.art.shapes import Circle, Line, Point, Polygon, Shape, Text, around, beside

_COAT = ((-12, 15), (-11.5, 6), (-9, 1.5), (-4, -1), (4, -1), (9, 1.5), (11.5, 6), (12, 15))
# Each seat has a shape of its own, for its hat, its trail and its badge: round, square, pointed, a diamond.
_HATS = (
    ((-6, -10), (-5.5, -13), (-3, -15.4), (0, -16), (3, -15.4), (5.5, -13), (6, -10)),
    ((-5.5, -10), (-5.5, -17.5), (5.5, -17.5), (5.5, -10)),
    ((-7, -10), (0, -19), (7, -10)),
    ((-2.5, -10), (-7, -13.8), (0, -19), (7, -13.8), (2.5, -10)),
)
_EMBLEMS = {
    1: ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    2: ((-1.2, 0.9), (0, -1.3), (1.2, 0.9)),
    3: ((-1.2, 0), (0, -1.3), (1.2, 0), (0, 1.3)),
}
_CAP = ((-6, -9), (-8.5, -14), (0, -16.5), (8.5, -14), (6, -9))


def figure(at: Point, seat: int | None) -> Iterator[Shape]:
    """A player's agent, with a hat and its number, or with no seat a guard, with a cap and a badge."""
    colour = palette.of_seat(seat)
    yield Polygon(around(at, *_COAT), colour, palette.WHITE, 1.4)
    yield Circle(beside(at, 0, -5.5), 5.6, palette.SKIN, palette.INK, 0.6)
    if seat is None:
        yield Polygon(around(at, *_CAP), colour)
        yield Circle(beside(at, 0, -12.5), 1.5, palette.GOLD)
        yield Polygon(star_points(beside(at, 0, 8), 5.5), palette.GOLD)
    else:
        yield Polygon(around(at, *_HATS[seat]), colour)
        yield Line(around(at, (-10, -9.6), (10, -9.6)), colour, 2.2)
        yield Line(around(at, (-3.2, -5.6), (3.2, -5.6)), palette.INK, 2.2)
        yield Text(beside(at, 0, 8), str(seat + 1), 13, palette.WHITE)


def emblem(at: Point, seat: int | None, size: float) -> Shape:
    """A player's shape, or with no seat the guards' ring."""
    colour = palette.of_seat(seat)
    if seat is None:
        return Circle(at, 0.6 * size, palette.WHITE, colour, 0.3 * size)
    if seat not in _EMBLEMS:
        return Circle(at, size, colour, palette.WHITE, 0.8)
    return Polygon([beside(at, x * size, y * size) for x, y in _EMBLEMS[seat]], colour, palette.WHITE, 0.8)


def star_points(at: Point, radius: float) -> list[Point]:
    """The outline of a five-pointed star."""
    reach = (radius, radius * 0.45)
    return [
        beside(at, reach[i % 2] * math.sin(i * math.pi / 5), -reach[i % 2] * math.cos(i * math.pi / 5))
        for i in range(10)
    ]
