"""The five shapes that every picture is made of. Colours are ``#rrggbb`` or ``#rrggbbaa``; "" is none."""

from typing import NamedTuple

Point = tuple[float, float]
FONT = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    line: float = 1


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
    match shape:
        case Rect(x, y, width, height):
            points, reach = [(x, y), (x + width, y + height)], shape.line
        case Circle():
            points, reach = [shape.centre], shape.radius + shape.line
        case Text():
            points, reach = [shape.centre], shape.size * len(shape.text)
        case _:
            points, reach = shape.points, shape.line
    xs, ys = zip(*points, strict=True)
    across = min(xs) - reach < box.x + box.width and max(xs) + reach > box.x
    return bool(across and min(ys) - reach < box.y + box.height and max(ys) + reach > box.y)
