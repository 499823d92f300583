"""Where on a card there is room for its name. Measures start at the card's top left corner."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from upstairs.art.geometry import HEIGHT, WIDTH
from upstairs.art.shapes import Point, Rect, crosses
from upstairs.engine.cards import Card, Spot
from upstairs.engine.fields import CARD_HEIGHT, CARD_WIDTH

TYPE_SIZE = 9.5
_ABOVE, _HIGH = 12, 13
"""How far above the middle of its fields a plate begins, and how high it is."""
_EDGE = 4
_SHIFT = WIDTH // 6
_STAIRS_WIDE, _ESCALATOR_WIDE, _SHAFT_WIDE = 14, 21, 32
_FLOORS = (5, 4, 3, 2, 1, 6)
"""The best floor comes first. Agents start on the bottom one, and guards on the top one."""


class Plate(NamedTuple):
    label: str
    box: Rect
    spots: tuple[Spot, ...]
    """The fields that it lies on."""


@lru_cache(maxsize=64)
def plates(card: Card, name: str) -> tuple[Plate, ...]:
    """The places for a name, with the best first. A name that fits nowhere is shortened.

    None lies on stairs or an escalator. A shaft can still be made out behind one, so that is the last resort.
    """
    stairs = [(list(map(_middle, way)), _STAIRS_WIDE) for way in card.stairs]
    stairs += [(list(map(_middle, way)), _ESCALATOR_WIDE) for way in card.escalators]
    shafts = [(list(map(_middle, way)), _SHAFT_WIDE) for way in card.lifts]
    for length in range(len(name), 0, -1):
        free = _everywhere(name if length == len(name) else name[:length].rstrip() + "…")
        free = [plate for plate in free if not any(crosses(plate.box, *way) for way in stairs)]
        if free:
            clear = [plate for plate in free if not any(crosses(plate.box, *way) for way in shafts)]
            return tuple(clear or free)
    return ()


def _everywhere(label: str) -> list[Plate]:
    """Every place on a blank card. Those in the middle of as few fields as possible come first."""
    width, found = _width(label), []
    for floor in _FLOORS:
        y = _middle(Spot(floor, 0))[1] - _ABOVE
        for middle in range(0, CARD_WIDTH * WIDTH, _SHIFT):
            left, right = middle - width / 2, middle + width / 2
            if left >= _EDGE and right <= CARD_WIDTH * WIDTH - _EDGE:
                first, last = int((left - 2) // WIDTH), int((right + 2) // WIDTH)
                spots = tuple(Spot(floor, column) for column in range(first, last + 1))
                rank = floor in _FLOORS[-2:], len(spots), abs(middle - (first + last + 1) * WIDTH / 2)
                found.append((rank, Plate(label, Rect(left, y, width, _HIGH), spots)))
    return [plate for _rank, plate in sorted(found, key=lambda ranked: ranked[0])]


def _middle(spot: Spot) -> Point:
    return (spot.column + 0.5) * WIDTH, (CARD_HEIGHT - spot.floor + 0.5) * HEIGHT


def _width(label: str) -> float:
    """The width of a label. It is an estimate, since canvas, SVG and PDF use different typefaces."""

    def ems(letter: str) -> float:
        if letter in "MWmw…" or unicodedata.east_asian_width(letter) in "WF":
            return 1.05
        return 0.38 if letter in "fijlrtI .,'" else 0.78 if letter.isupper() else 0.66

    return TYPE_SIZE * sum(map(ems, label))
