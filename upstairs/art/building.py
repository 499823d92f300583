"""The part of the picture that stays: a cutaway tower at night, its helicopter, and the rulers beside it."""

import math
from collections.abc import Iterator, Sequence

from upstairs.art import palette, stairs_and_lifts
from upstairs.art.decor import decor, sign
from upstairs.art.geometry import HEIGHT, WIDTH, Window, cell, centre, left, top
from upstairs.art.shapes import (
    Circle,
    Line,
    Point,
    Polygon,
    Rect,
    Shape,
    Text,
    around,
    beside,
    edges,
    reaches_into,
)
from upstairs.engine.chance import Chance
from upstairs.engine.fields import CARD_HEIGHT, CARD_WIDTH, COLUMNS, ROOF, ROOF_FLOOR, SLOTS, Slot, corner
from upstairs.engine.tower import Tower

_SKY_BANDS = 20
_TAILED_L = ((-0.06, -0.36), (-0.06, 0.15), (-0.04, 0.24), (0.02, 0.295), (0.09, 0.3), (0.14, 0.28))


HELICOPTER_AT = (left(6) + 8, top(ROOF_FLOOR) - 18)
"""The middle of the helicopter's hull, while it waits above the roof."""
HELICOPTER_BOX = Rect(HELICOPTER_AT[0] - 69, HELICOPTER_AT[1] - 20, 114, 38)


def backdrop(tower: Tower, window: Window, *, with_helicopter: bool = True) -> Iterator[Shape]:
    """Everything but the figures, the marks and the cards' names."""
    shapes = [*_sky(), *roof_fields(), *(helicopter() if with_helicopter else ())]
    whole, inside = window == Window(), window.inside
    for slot, card, name in zip(SLOTS, tower.cards, tower.names, strict=True):
        if reaches_into(inside, box := card_box(slot)):
            shapes += decor(card, name, box)
    shapes += (card_box(slot)._replace(stroke=palette.CARD_EDGE, line=2.2) for slot in SLOTS)
    shapes += stairs_and_lifts.ways(tower)
    yield from (shape for shape in shapes if whole or reaches_into(inside, shape))
    yield from _rulers(window)


def card_names(tower: Tower, window: Window, marks: Sequence[Shape]) -> Iterator[Shape]:
    """The cards' names, clear of the `marks` that are drawn on the tower."""
    inside, extents = window.inside, list(map(edges, marks))
    for slot, card, name in zip(SLOTS, tower.cards, tower.names, strict=True):
        x, y, width, height = (box := card_box(slot))[:4]
        near = [
            mark
            for mark, (x1, y1, x2, y2) in zip(marks, extents, strict=True)
            if x1 < x + width and x2 > x and y1 < y + height and y2 > y
        ]
        yield from sign(card, name, box, near, inside)


def card_box(slot: Slot) -> Rect:
    """The outline of the card in a slot."""
    column, floor = corner(slot)
    return Rect(left(column), top(floor + CARD_HEIGHT - 1), CARD_WIDTH * WIDTH, CARD_HEIGHT * HEIGHT)


def _sky() -> Iterator[Shape]:
    x, y, width, height = Window().frame[:4]
    for band in range(_SKY_BANDS):
        part = band / (_SKY_BANDS - 1)
        mixed = (round(a + (b - a) * part) for a, b in zip(palette.SKY_TOP, palette.SKY_BOTTOM, strict=True))
        colour = "#" + bytes(mixed).hex()
        yield Rect(x, y + band * height / _SKY_BANDS, width, height / _SKY_BANDS + 1, colour)
    chance = Chance(0, "stars")
    for _star in range(46):
        size = 1 + chance.below(3) * 0.4
        yield Rect(chance.below(440), y + chance.below(165), size, size, palette.STARLIGHT)
    yield Circle((left(10) + 10, top(22) - 2), 22, "#fdf3d018")
    yield Circle((left(10) + 10, top(22) - 2), 15, "#fdf3d0")
    for start, size, floors in ((0, 30, 1.5), (30, 36, 2.3), (66, 26, 1.1), (92, 30, 1.9), (122, 22, 1.3)):
        house = Rect(left(4) + start, top(0) - floors * HEIGHT, size, floors * HEIGHT, palette.SKYLINE)
        yield house
        for light in range(int(floors * 2)):
            yield Rect(house.x + 5 + chance.below(size - 12), house.y + 6 + light * 14, 3, 4, "#f7c46c88")


def roof_fields() -> Iterator[Shape]:
    for field in ROOF:
        yield cell(field, 2)._replace(fill=palette.GOLD + "30", stroke=palette.GOLD, line=1)
        yield Line(around(centre(field), (-6, 2), (0, -4), (6, 2)), palette.GOLD, 2)
    yield Rect(left(ROOF[0].column) - 5, top(ROOF_FLOOR - 1) - 5, len(ROOF) * WIDTH + 10, 5, palette.GOLD)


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


def _rulers(window: Window) -> Iterator[Shape]:
    frame, inside = window.frame, window.inside
    bottom = inside.y + inside.height
    yield Rect(frame.x, frame.y, inside.x - frame.x, frame.height, palette.NIGHT)
    yield Rect(frame.x, bottom, frame.width, frame.y + frame.height - bottom, palette.NIGHT)
    for floor in range(window.first_floor, min(window.last_floor + 1, ROOF_FLOOR)):
        yield Text(((frame.x + inside.x) / 2, top(floor) + HEIGHT / 2), str(floor), 11, palette.RULER)
    for column in range(window.first_column, window.last_column + 1):
        at = (left(column) + WIDTH / 2, bottom + 7)
        yield column_letter(at, column, 12, palette.RULER)


def column_letter(at: Point, column: int, size: float, colour: str) -> Shape:
    """A column's letter. We draw the l ourselves, with a tail, since in most typefaces it looks like a 1."""
    if COLUMNS[column] != "l":
        return Text(at, COLUMNS[column], size, colour)
    return Line([beside(at, x * size, y * size) for x, y in _TAILED_L], colour, 0.16 * size)
