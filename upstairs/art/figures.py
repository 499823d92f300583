"""Agents, guards and the flag."""

from collections.abc import Iterator

from upstairs.art import palette
from upstairs.art.shapes import Circle, Line, Point, Polygon, Rect, Shape, Text, around, beside

_COAT = ((-12, 15), (-11.5, 6), (-9, 1.5), (-4, -1), (4, -1), (9, 1.5), (11.5, 6), (12, 15))
# Each seat has a shape of its own, for its hat, its trail and its emblem: round, square, pointed, a diamond.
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
_BADGE = ((-0.9, -1), (0.9, -1), (0.9, 0.3), (0, 1.3), (-0.9, 0.3))
_CLOTH = ((-6, -13), (0, -14), (6, -11), (13, -12), (13, 1), (6, 2), (0, -1), (-6, 0))
_CAP = ((-6, -9), (-8.5, -14), (0, -16.5), (8.5, -14), (6, -9))


def figure(at: Point, seat: int | None) -> Iterator[Shape]:
    """A player's agent with a hat and a number. If `seat` is None, a guard with a cap and a badge."""
    colour = palette.of_seat(seat)
    yield Polygon(around(at, *_COAT), colour, palette.WHITE, 1.4)
    yield Circle(beside(at, 0, -5.5), 5.6, palette.SKIN, palette.INK, 0.6)
    if seat is None:
        yield Polygon(around(at, *_CAP), colour)
        yield Circle(beside(at, 0, -12.5), 1.5, palette.GOLD)
        yield badge(beside(at, 4.5, 6.5), 3.2, palette.GOLD)
    else:
        yield Polygon(around(at, *_HATS[seat]), colour)
        yield Line(around(at, (-10, -9.6), (10, -9.6)), colour, 2.2)
        yield Line(around(at, (-3.2, -5.6), (3.2, -5.6)), palette.INK, 2.2)
        yield Text(beside(at, 0, 8), str(seat + 1), 13, palette.WHITE)


def emblem(at: Point, seat: int | None, size: float) -> Shape:
    """A player's shape. If `seat` is None, the guards' badge."""
    colour = palette.of_seat(seat)
    if seat is None:
        return badge(at, size, colour)._replace(stroke=palette.WHITE, line=0.8)
    if seat not in _EMBLEMS:
        return Circle(at, size, colour, palette.WHITE, 0.8)
    return Polygon([beside(at, x * size, y * size) for x, y in _EMBLEMS[seat]], colour, palette.WHITE, 0.8)


def badge(at: Point, size: float, colour: str) -> Polygon:
    """The guards' shield."""
    return Polygon([beside(at, x * size, y * size) for x, y in _BADGE], colour)


def fallen_figure(at: Point, seat: int | None) -> Iterator[Shape]:
    """A figure that is out has tipped over, and is pale."""

    def tipped(point: Point) -> Point:
        x, y = point[0] - at[0], point[1] - at[1]
        return beside(at, 0.7 * x + 0.5 * y - 1, 0.7 * y - 0.5 * x)

    for shape in figure(at, seat):
        if isinstance(shape, Circle | Text):
            yield shape._replace(centre=tipped(shape.centre))
        elif isinstance(shape, Polygon | Line):
            yield shape._replace(points=list(map(tipped, shape.points)))
    yield Rect(at[0] - 17, at[1] - 15, 34, 30, palette.WHITE + "66")


def flag(at: Point) -> Iterator[Shape]:
    """The goal of a task."""
    yield Polygon(around(at, *_CLOTH), palette.FLAG, palette.FLAG_DARK, 1.4)
    yield Line(around(at, (-6.5, -14), (-6.5, 13.5), (-10.5, 13.5), (-2.5, 13.5)), palette.FLAG_DARK, 2.4)
