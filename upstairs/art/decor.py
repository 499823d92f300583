"""A card apart from its ways: its colours, its furniture and its name. `decor.toml` has the drawings."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from upstairs.art import palette
from upstairs.art.geometry import HEIGHT, WIDTH
from upstairs.art.name_plates import TYPE_SIZE, Plate, plates
from upstairs.art.shapes import Circle, Line, Point, Polygon, Rect, Shape, Text, between, inks
from upstairs.engine.cards import Card, Spot
from upstairs.engine.chance import Chance
from upstairs.engine.fields import CARD_HEIGHT, CARD_WIDTH
from upstairs.i18n import shown_name

_DATA = tomllib.loads(Path(__file__).with_name("decor.toml").read_text(encoding="utf-8"))
_FOR_ANY_CARD = "armchair books boxes clock desk lamp pendant picture plant sofa table vase"
_SPOTS = [Spot(floor, column) for floor in range(1, CARD_HEIGHT + 1) for column in range(CARD_WIDTH)]
_PIECES = 4
_GRAZE = 0.2


class Look(NamedTuple):
    wall: str
    tone: str
    ink: str
    furniture: tuple[str, ...]


@lru_cache(maxsize=256)
def look(name: str) -> Look:
    """The same name always has the same look, in any language. "Lobby 2" has that of "Lobby"."""
    if known := _DATA["cards"].get(name.casefold().rstrip("0123456789 ")):
        colours, *furniture = known.split()
    elif name:
        chance = Chance(0, f"look of {name}")
        colours = chance.choice(list(_DATA["colours"]))
        furniture = chance.shuffled(_FOR_ANY_CARD.split())[:_PIECES]
    else:
        colours, furniture = "cream", []
    wall, tone, ink = _DATA["colours"][colours]
    return Look(wall, tone, ink, tuple(furniture))


def decor(card: Card, name: str, box: Rect, style: Look | None = None) -> Iterator[Shape]:
    """A card without its ways, outline and name. The furniture keeps to the fields that those leave free."""
    style = style or look(name)
    yield box._replace(fill=style.wall)
    for column in range(1, CARD_WIDTH):
        yield Rect(box.x + column * WIDTH - 0.5, box.y, 1, box.height, style.tone)
    for piece, spot in zip(style.furniture, _furnished(card, name, shown_name(name)), strict=False):
        yield from furniture(piece, _foot(box, spot), style)
    for floor in range(1, CARD_HEIGHT):
        yield Rect(box.x, box.y + floor * HEIGHT - 1, box.width, 2, palette.FLOOR)


def sign(
    card: Card,
    name: str,
    box: Rect,
    marks: Sequence[Shape] = (),
    in_view: Rect | None = None,
    style: Look | None = None,
) -> Iterator[Shape]:
    """A card's name, to be drawn last."""
    if plate := free_plate(card, name, box, marks, in_view):
        style, (x, y, width) = style or look(name), plate.box[:3]
        yield plate.box._replace(fill=style.wall)
        yield Text((x + width / 2, y + 6), plate.label, TYPE_SIZE, style.ink)


def free_plate(
    card: Card, name: str, box: Rect, marks: Sequence[Shape], in_view: Rect | None = None
) -> Plate | None:
    """Where a card's name goes. It steps aside for the `marks`, and is left out if they leave it no room.

    It is also left out if its usual place is not in view.
    """
    shown = shown_name(name)
    furnished = set(_furnished(card, name, shown))
    for number, plate in enumerate(plates(card, shown)):
        place = plate.box._replace(x=box.x + plate.box.x, y=box.y + plate.box.y)
        if in_view and not all(_holds(in_view, corner) for corner in place.corners):
            if number == 0:
                break
        elif furnished.isdisjoint(plate.spots) and not any(inks(place, mark) for mark in marks):
            return plate._replace(box=place)
    return None


def furniture(piece: str, foot: Point, style: Look) -> Iterator[Shape]:
    """A piece that stands on this point of a floor."""
    for pale, kind, numbers in _parts(piece):
        colour = style.wall if pale else style.tone
        points = [(foot[0] + x, foot[1] - y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        if kind == "box":
            yield Rect(points[0][0], points[0][1] - numbers[3], numbers[2], numbers[3], colour)
        elif kind == "disc":
            yield Circle(points[0], numbers[2], colour)
        else:
            yield Line(points, colour, 1.4) if kind == "line" else Polygon(points, colour)


@cache
def _parts(piece: str) -> list[tuple[bool, str, list[float]]]:
    parts = []
    for part in _DATA["furniture"][piece].split(", "):
        kind, *numbers = part.removeprefix("pale ").split()
        parts.append((part.startswith("pale "), kind, list(map(float, numbers))))
    return parts


def _foot(box: Rect, spot: Spot) -> Point:
    return box.x + (spot.column + 0.5) * WIDTH, box.y + box.height - (spot.floor - 1) * HEIGHT - 1


def _holds(view: Rect, point: Point) -> bool:
    return view.x <= point[0] <= view.x + view.width and view.y <= point[1] <= view.y + view.height


def _near_ways(card: Card) -> set[Spot]:
    """The fields that stairs, an escalator or a lift come near to."""
    near = set()
    for way in (*card.stairs, *card.escalators, *card.lifts):
        for start, end in pairwise(way):
            steps = 2 * max(abs(end.floor - start.floor), abs(end.column - start.column), 1)
            for step in range(steps + 1):
                floor, column = between(start, end, step / steps)
                corners = product({floor - _GRAZE, floor + _GRAZE}, {column - _GRAZE, column + _GRAZE})
                near |= {Spot(round(up), round(across)) for up, across in corners}
    return near


@lru_cache(maxsize=64)
def _furnished(card: Card, name: str, shown: str) -> list[Spot]:
    """A free field for each piece, on a floor of its own if possible. Most stay put when a card is edited."""
    taken = _near_ways(card).union(*(plate.spots for plate in plates(card, shown)[:1]))
    order = _liked_spots(name)
    chosen: list[Spot] = []
    for first in range(0, len(order), len(order) // _PIECES):
        free = [spot for spot in order[first:] + order[:first] if spot not in taken and spot not in chosen]
        floors = {spot.floor for spot in chosen}
        chosen += ([spot for spot in free if spot.floor not in floors] or free)[:1]
    return chosen


@lru_cache(maxsize=32)
def _liked_spots(name: str) -> list[Spot]:
    return Chance(0, f"furniture of {name}").shuffled(_SPOTS)
