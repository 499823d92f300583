"""What lies behind a card's ways: its colours, its furniture and its name. `decor.toml` has the drawings."""

import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from upstairs.art import palette
from upstairs.art.geometry import HEIGHT, WIDTH
from upstairs.art.shapes import Circle, Line, Point, Polygon, Rect, Shape, Text, between
from upstairs.engine.cards import Card, Spot
from upstairs.engine.chance import Chance
from upstairs.engine.fields import CARD_HEIGHT, CARD_WIDTH
from upstairs.i18n import shown_name

_DATA = tomllib.loads(Path(__file__).with_name("decor.toml").read_text(encoding="utf-8"))
_FOR_ANY_CARD = "armchair books boxes clock desk lamp pendant picture plant sofa table vase"
_SPOTS = [Spot(floor, column) for floor in range(1, CARD_HEIGHT + 1) for column in range(CARD_WIDTH)]
_PIECES = 4
_GRAZE = 0.2
_NAME_SIZE = 9.5
_NAME_FLOORS = {5: 0, 4: 0, 3: 0, 2: 0, 6: 1.5, 1: 0.5}
"""The penalty for putting a name on each floor. Guards start on the top one, and agents on the bottom one."""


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


def decor(card: Card, name: str, box: Rect, in_view: Rect, style: Look | None = None) -> Iterator[Shape]:
    """A card without its ways and outline. Furniture and name keep to the fields that the ways leave free.

    A name that would be cut off is left out.
    """
    style, taken = style or look(name), _near_ways(card, _GRAZE)
    yield box._replace(fill=style.wall)
    for column in range(1, CARD_WIDTH):
        yield Rect(box.x + column * WIDTH - 0.5, box.y, 1, box.height, style.tone)
    spots = sign_spots(card, name)
    for piece, spot in zip(style.furniture, _furniture_spots(name, taken.union(spots)), strict=False):
        yield from furniture(piece, _foot(box, spot), style)
    if all(_holds(in_view, _foot(box, spot)) for spot in spots):
        for text in sign(card, name, box):
            (x, y), width = text.centre, _width(text.text)
            yield from (Rect(x - width / 2, y - 6, width, 13, style.wall), text)
    for floor in range(1, CARD_HEIGHT):
        yield Rect(box.x, box.y + floor * HEIGHT - 1, box.width, 2, palette.FLOOR)


def sign(card: Card, name: str, box: Rect) -> Iterator[Text]:
    """A card's name, if it has one."""
    if spots := sign_spots(card, name):
        x, y = between(_foot(box, spots[0]), _foot(box, spots[-1]), 0.5)
        yield Text((x, y - 21), _fitted(shown_name(name)), _NAME_SIZE, look(name).ink)


def sign_spots(card: Card, name: str) -> tuple[Spot, ...]:
    label = _fitted(shown_name(name))
    return _sign_spots(label, card) if label else ()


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


def _holds(view: Rect, foot: Point) -> bool:
    return view.x < foot[0] < view.x + view.width and view.y < foot[1] - HEIGHT / 2 < view.y + view.height


@lru_cache(maxsize=64)
def _near_ways(card: Card, reach: float) -> frozenset[Spot]:
    """The fields that stairs, an escalator or a lift come near to. `reach` is measured in fields."""
    near = set()
    for way in (*card.stairs, *card.escalators, *card.lifts):
        for start, end in pairwise(way):
            steps = max(abs(end.floor - start.floor), abs(end.column - start.column), 1) * (2 if reach else 1)
            for step in range(steps + 1):
                floor, column = between(start, end, step / steps)
                corners = product({floor - reach, floor + reach}, {column - reach, column + reach})
                near |= {Spot(round(up), round(across)) for up, across in corners}
    return frozenset(near)


@lru_cache(maxsize=64)
def _sign_spots(label: str, card: Card) -> tuple[Spot, ...]:
    """The best fields for a name. A way that only grazes a field matters less than a guard standing on it."""
    crossed, near = _near_ways(card, 0), _near_ways(card, _GRAZE)

    def drawbacks(run: list[Spot]) -> float:
        return 3 * len(crossed.intersection(run)) + len(near.intersection(run)) + _NAME_FLOORS[run[0].floor]

    length = int((_width(label) + 6) // WIDTH) + 1
    runs = (
        [Spot(floor, first + step) for step in range(length)]
        for floor in _NAME_FLOORS
        for first in range(CARD_WIDTH - length + 1)
    )
    return tuple(min(runs, key=drawbacks))


@lru_cache(maxsize=32)
def _furniture_spots(name: str, taken: frozenset[Spot]) -> list[Spot]:
    """A free field for each piece, on a floor of its own if possible. Most stay put when a card is edited."""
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


@lru_cache(maxsize=256)
def _fitted(label: str) -> str:
    shown = label
    while _width(shown) > CARD_WIDTH * WIDTH - 8:
        label = label[:-1]
        shown = label.rstrip() + "…"
    return shown


def _width(label: str) -> float:
    """The width of a label. It is an estimate, since canvas, SVG and PDF use different typefaces."""

    def ems(letter: str) -> float:
        if letter in "MWmw…" or unicodedata.east_asian_width(letter) in "WF":
            return 1.05
        return 0.38 if letter in "fijlrtI .,'" else 0.78 if letter.isupper() else 0.66

    return _NAME_SIZE * sum(map(ems, label))
