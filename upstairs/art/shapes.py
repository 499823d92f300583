"""The five shapes that every picture is made of. Colours are ``#rrggbb`` or ``#rrggbbaa``; "" is none."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from upstairs.art import palette

Point = tuple[float, float]
FONT = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"


_PEN = 0.8
_BAND = 5
"""A line that is at least this wide is a band, such as an escalator's belt. In outline it is left hollow."""


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    line: float = 1

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        x, y, width, height = self[:4]
        return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


class Circle(NamedTuple):
    centre: Point
    radius: float
    fill: str = ""
    stroke: str = ""
    line: float = 1


class Polygon(NamedTuple):
    points: list[Point]
    fill: str = ""
    stroke: str = ""
    line: float = 1


class Line(NamedTuple):
    """Joined straight lines with round ends. With a `gap`, it is dotted."""

    points: list[Point]
    stroke: str
    line: float = 1
    gap: float = 0


class Text(NamedTuple):
    """Bold text whose digits are centred on a point."""

    centre: Point
    text: str
    size: float
    fill: str

    @property
    def baseline(self) -> float:
        return self.centre[1] + 0.36 * self.size


Shape = Rect | Circle | Polygon | Line | Text


def around(centre: Point, *offsets: Point) -> list[Point]:
    """Points given relative to a centre."""
    return [(centre[0] + x, centre[1] + y) for x, y in offsets]


def beside(centre: Point, x: float, y: float) -> Point:
    return centre[0] + x, centre[1] + y


def between(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def reaches_into(box: Rect, shape: Shape) -> bool:
    """Whether any of a shape may show in a box."""
    left, top, right, bottom = edges(shape)
    return left < box.x + box.width and right > box.x and top < box.y + box.height and bottom > box.y


def inks(box: Rect, shape: Shape) -> bool:
    """Whether a shape puts ink into a box. A see-through tint does not count, and nor does a hollow frame."""
    if isinstance(shape, Text):
        (x, y), across, down = shape.centre, 0.35 * shape.size * len(shape.text), 0.4 * shape.size
        return reaches_into(box, Rect(x - across, y - down, 2 * across, 2 * down, line=0))
    if not reaches_into(box, shape):
        return False
    if isinstance(shape, Circle):
        return True
    if isinstance(shape, Line):
        return crosses(box, shape.points, shape.line)
    if isinstance(shape, Polygon):
        return crosses(box, [*shape.points, shape.points[0]], shape.line)
    is_solid = len(shape.fill) == len("#rrggbb")
    return is_solid or (bool(shape.stroke) and crosses(box, [*shape.corners, shape[:2]], shape.line))


def crosses(box: Rect, points: Sequence[Point], width: float) -> bool:
    """Whether a line of this width, drawn through the points, runs into a box."""
    x, y = box.x + box.width / 2, box.y + box.height / 2
    across, down = (box.width + width) / 2, (box.height + width) / 2
    for (x1, y1), (x2, y2) in pairwise(points):
        run, rise = (x2 - x1) / 2, (y2 - y1) / 2
        right, below = x1 + run - x, y1 + rise - y
        # A piece misses the box if it lies beside it, above or below it, or passes one of its corners.
        is_near = abs(right) < across + abs(run) and abs(below) < down + abs(rise)
        if is_near and abs(right * rise - below * run) <= across * abs(rise) + down * abs(run):
            return True
    return False


def edges(shape: Shape) -> tuple[float, float, float, float]:
    """A left, top, right and bottom that a shape stays within."""
    if isinstance(shape, Rect):
        x, y, width, height, _fill, _stroke, reach = shape
        return x - reach, y - reach, x + width + reach, y + height + reach
    if isinstance(shape, (Text, Circle)):
        x, y = shape.centre
        reach = shape.size * len(shape.text) if isinstance(shape, Text) else shape.radius + shape.line
        return x - reach, y - reach, x + reach, y + reach
    (xs, ys), reach = zip(*shape.points, strict=True), shape.line
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def changed_box(old: Sequence[Shape], new: Sequence[Shape]) -> Rect | None:
    """A box round everything that differs between two pictures. None if they are equal."""
    before, after = ([_hashable(shape) for shape in shapes] for shapes in (old, new))
    common = set(before).intersection(after)
    if [key for key in before if key in common] != [key for key in after if key in common]:
        common.clear()  # Their order or number has changed, so treat every shape as new.
    changed = [shape for shape, key in zip([*old, *new], before + after, strict=True) if key not in common]
    if not changed:
        return None
    lefts, tops, rights, bottoms = zip(*map(edges, changed), strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def _hashable(shape: Shape) -> Hashable:
    return (*shape.points, shape[1:]) if isinstance(shape, (Line, Polygon)) else shape


def outlined(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """Any picture as a line drawing on white paper, which saves ink.

    Dark shapes without an edge, such as dots, arrows and hats, stay solid.
    """
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape._replace(fill=_dark_one(shape.fill))
        elif isinstance(shape, Line) and shape.line >= _BAND:
            yield shape._replace(stroke=_dark_one(shape.stroke))
            yield shape._replace(stroke=palette.WHITE, line=shape.line - 2 * _PEN)
        elif isinstance(shape, Line):
            yield shape._replace(stroke=_dark_one(shape.stroke), line=max(0.6 * shape.line, _PEN))
        elif _is_dark(shape.fill) and not shape.stroke:
            yield shape
        else:
            edge = _dark_one(shape.stroke, shape.fill)
            yield shape._replace(fill=shape.fill and palette.WHITE, stroke=edge, line=_PEN)


def _dark_one(*colours: str) -> str:
    return next(filter(_is_dark, colours), palette.INK)


def _is_dark(colour: str) -> bool:
    return bool(colour) and sum(bytes.fromhex(colour[1:7])) < 3 * 140
