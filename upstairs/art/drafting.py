"""What the editor draws over an empty tower: features, findings, and the marks of its tools."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from upstairs.art import palette, stairs_and_lifts, svg
from upstairs.art.building import card_box
from upstairs.art.decor import decor
from upstairs.art.geometry import HEIGHT, WIDTH, Window, cell, centre, left, top
from upstairs.art.shapes import Circle, Line, Point, Polygon, Rect, Shape, Text, around, beside
from upstairs.engine.cards import Card
from upstairs.engine.fields import CARD_HEIGHT, CARD_WIDTH, SLOTS, Field, Slot, corner
from upstairs.engine.tower import Fields, Tower
from upstairs.i18n import language

_BLUE = palette.PLAYERS[0]
_ROUTE = palette.PLAYERS[3]


def card_window(slot: Slot) -> Window:
    column, floor = corner(slot)
    return Window(column, column + CARD_WIDTH - 1, floor, floor + CARD_HEIGHT - 1)


def clamps(tower: Tower) -> Iterator[Shape]:
    """A clamp shows where a shaft joins across two cards."""
    for lower, upper in (pair for shaft in tower.shafts for pair in pairwise(shaft)):
        if lower.slot != upper.slot:
            yield Rect(left(lower.column) + 1, top(lower.floor) - 3, WIDTH - 2, 6, palette.GOLD, palette.INK)


def paper(card: Card, name: str, slot: Slot) -> tuple[Shape, ...]:
    """A card without its ways and its name."""
    return _paper(card, name, slot, language())


@lru_cache(maxsize=4)
def _paper(card: Card, name: str, slot: Slot, _language: str) -> tuple[Shape, ...]:
    box = card_box(slot)
    return (*decor(card, name, box), box._replace(stroke=palette.CARD_EDGE, line=2.2))


def grid(slot: Slot) -> Iterator[Shape]:
    """The lines between a card's fields. They are dark with light edges, so that they show on any photo."""
    x, y, width, height = card_box(slot)[:4]
    lines = [[(x + i * WIDTH, y), (x + i * WIDTH, y + height)] for i in range(1, CARD_WIDTH)]
    lines += [[(x, y + i * HEIGHT), (x + width, y + i * HEIGHT)] for i in range(1, CARD_HEIGHT)]
    for colour, thickness in ((palette.WHITE, 1.2), (_BLUE, 0.6)):
        yield from (Line(points, colour, thickness) for points in lines)


def repainted(tower: Tower, slot: Slot) -> Iterator[Shape]:
    """One card, to paint over an older picture of the tower. Its shafts are drawn in their whole length."""
    index = SLOTS.index(slot)
    yield from paper(tower.cards[index], tower.names[index], slot)
    column, floor = corner(slot)
    touched = {slot}
    for shaft in tower.shafts:
        in_line = column <= shaft[0].column < column + CARD_WIDTH
        if in_line and shaft[0].floor <= floor + CARD_HEIGHT and shaft[-1].floor >= floor - 1:
            touched.update(field.slot for field in shaft if field.slot)
            yield from stairs_and_lifts.shaft(shaft)
    for stairs in tower.stairs:
        yield from stairs_and_lifts.staircase(stairs) if stairs[0].slot == slot else ()
    for escalator in tower.escalators:
        yield from stairs_and_lifts.escalator(escalator) if escalator[0].slot in touched else ()


def card_surround(slot: Slot) -> Shape:
    """Hides all that lies round a card in its `card_window`."""
    x, y, width, height = card_box(slot)[:4]
    return Rect(x - 5, y - 5, width + 10, height + 10, stroke=palette.NIGHT, line=12)


def thumbnail(tower: Tower, name: str, slot: Slot) -> str:
    """One card of a tower, as SVG without its name."""
    box = card_box(slot)
    shapes = (*paper(tower.cards[SLOTS.index(slot)], name, slot), *stairs_and_lifts.ways(tower))
    return svg.document(box, "", (box, shapes))


def routes(found: Iterable[Fields]) -> Iterator[Shape]:
    """Each route as a line, which ends where it joins an earlier route, since the rest is the same."""
    lines: list[list[Point]] = []
    drawn: set[Field] = set()
    for route in found:
        meets = next((index for index, field in enumerate(route) if field in drawn), len(route))
        lines += [[beside(centre(field), 0, 10) for field in route[: meets + 1]]] if meets else []
        drawn.update(route)
    for colour, width in ((palette.WHITE, 6), (_ROUTE, 3)):
        yield from (Line(points, colour, width) for points in lines)


def route_lengths(found: Iterable[Fields]) -> Iterator[Shape]:
    """Each route's number of steps, in a disc on its start field."""
    for route in found:
        at = beside(centre(route[0]), 0, 2)
        yield Circle(at, 11, _ROUTE, palette.WHITE, 1.5)
        yield Text(at, str(len(route) - 1), 13, palette.WHITE)


def choke_points(fields: Fields) -> Iterator[Shape]:
    for field in fields:
        diamond = around(centre(field), (0, -16), (17, 0), (0, 16), (-17, 0))
        yield Polygon(diamond, "", palette.WHITE, 5)
        yield Polygon(diamond, "", palette.INK, 2.5)


def faults(fields: Iterable[Field]) -> Iterator[Shape]:
    """A tint and an exclamation mark for each row of fields on one card."""
    for row in _rows(fields):
        yield row._replace(fill=palette.DANGER + "1c")
        yield Text((row.x + 6, row.y + 9), "!", 13, palette.DANGER)


def reach(fields: Fields, slots: Collection[Slot]) -> Iterator[Shape]:
    """How far agents get: a tint on these fields, and a red and white barrier above the highest."""
    rows = list(_rows(field for field in fields if field.slot in slots))
    yield from (row._replace(fill=palette.FLAG + "34") for row in rows)
    for row in rows:
        if row.y == top(fields[-1].floor):
            ceiling = [(row.x + 2, row.y), (row.x + row.width - 2, row.y)]
            yield from (Line(ceiling, palette.DANGER, 5), Line(ceiling, palette.WHITE, 3, 8))


def suggestion(fields: Fields) -> Iterator[Shape]:
    """A suggested stroke, dotted and with a ring at each end."""
    points = [beside(centre(field), 0, 4) for field in fields]
    yield from (Line(points, palette.WHITE, 8), Line(points, _BLUE, 4, 6))
    yield from (Circle(end, 4.5, palette.WHITE, _BLUE, 2.5) for end in dict.fromkeys((points[0], points[-1])))


def _rows(fields: Iterable[Field]) -> Iterator[Rect]:
    """A box for each run of neighbouring fields on one floor of one card, from the bottom up."""
    ordered = sorted(set(fields), key=lambda field: field.bit)
    for _key, run in groupby(enumerate(ordered), lambda at: (at[1].floor, at[1].slot, at[1].column - at[0])):
        row = [field for _index, field in run]
        yield cell(row[0])._replace(width=WIDTH * len(row))


def outline(slot: Slot, held: bool = False) -> Iterator[Shape]:
    """The frame round the enlarged card, or with `held` the tint of a card that is being swapped."""
    box = card_box(slot)
    if held:
        yield box._replace(fill=_BLUE + "44", stroke=_BLUE, line=3)
    else:
        yield box._replace(stroke=palette.WHITE, line=7)
        yield box._replace(stroke=_BLUE, line=4)


def pointed(fields: Fields) -> Iterator[Shape]:
    for field in fields:
        yield cell(field, 1)._replace(fill=_BLUE + "2a", stroke=_BLUE, line=1.5)


def fading(fields: Fields) -> Shape:
    """A feature that is about to be erased."""
    return Line([centre(field) for field in fields], palette.WHITE + "b8", 30)


def struck_out(fields: Fields) -> Iterator[Shape]:
    """A stroke that is refused."""
    yield Line([centre(field) for field in fields], palette.DANGER, 2.5, 5)
    for field in dict.fromkeys((fields[0], fields[-1])):
        yield Circle(centre(field), HEIGHT / 4, palette.DANGER, palette.WHITE, 1.2)
        yield stairs_and_lifts.cross(centre(field), 3, palette.WHITE, 1.8)
