"""The helicopter above the roof."""

import math
from collections.abc import Iterator

from upstairs.art import palette
from upstairs.art.geometry import left, top
from upstairs.art.shapes import Circle, Line, Point, Polygon, Rect, Shape, around, beside
from upstairs.engine.fields import ROOF_FLOOR

HELICOPTER_AT = (left(6) + 8, top(ROOF_FLOOR) - 18)
"""The middle of its hull, while it waits."""
HELICOPTER_BOX = Rect(HELICOPTER_AT[0] - 69, HELICOPTER_AT[1] - 20, 114, 38)


def helicopter(at: Point = HELICOPTER_AT) -> Iterator[Shape]:
    """The helicopter, facing right."""
    hull, glass = "#eef2f8", "#5fa8c9"
    yield Polygon(around(at, (-14, -6), (-52, -5), (-58, -15), (-62, -15), (-59, 0), (-14, 5)), hull)
    yield Circle(beside(at, -60, -9), 7, "#ffffff40")
    yield Line(around(at, (0, -10), (0, -16)), hull, 3)
    yield Line(around(at, (-42, -17), (42, -17)), hull, 2)
    yield Line(
        around(at, (-8, 8), (-10, 15), (-18, 15), (18, 15), (22, 12), (18, 15), (10, 15), (8, 8)), hull, 1.8
    )
    oval = [beside(at, 22 * math.cos(i * math.pi / 14), 11 * math.sin(i * math.pi / 14)) for i in range(28)]
    yield Polygon(oval, hull)
    yield Polygon(around(at, (5, -8), (12, -7), (17, -4), (19, 0), (5, 0)), glass)
    yield Rect(at[0] - 9, at[1] - 6, 9, 6, glass)
    yield Line(around(at, (-19, 4), (19, 4)), palette.DANGER, 1.6)
