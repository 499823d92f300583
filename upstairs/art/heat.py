"""Heat maps, to lay over a tower of plain cards. Tints are thin, and numbers keep clear of the ways."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product

from upstairs.art import decor, palette
from upstairs.art.building import card_box
from upstairs.art.geometry import cell, centre
from upstairs.art.shapes import Point, Rect, Shape, Text, beside, between
from upstairs.engine.cards import Card
from upstairs.engine.fields import CARD_FIELDS, CARD_HEIGHT, CARD_WIDTH, FIELDS, SLOTS, Field
from upstairs.engine.tower import Tower
from upstairs.i18n import number

_NEAR_TO_FAR = ((255, 214, 0), (255, 90, 60), (70, 90, 255))
_QUIET_TO_BUSY = ((255, 220, 40), (255, 40, 20))
_OPACITY = 0.28
_FAINTEST, _NUMBERED = 0.02, 0.1
_CELLS = {field: cell(field)[:4] for field in FIELDS}
_MIDDLE = (0, 0)
_CORNERS = ((1, -1), (1, 1), (-1, -1), (-1, 1))
"""A field is divided into 3 × 3 parts. These are its corners, as (up, across) from the middle part."""


def steps_to_roof(tower: Tower, steps: Mapping[Field, int], guards: Collection[Field] = ()) -> list[Shape]:
    """From yellow at the roof to blue at the most steps."""
    most = max([1, *steps.values()])
    tints = [_tint(_NEAR_TO_FAR, count / most, _OPACITY) for count in range(most + 1)]
    marks = {field: (tints[count], str(count)) for field, count in steps.items()}
    return _heat_map(tower, marks, guards)


def traffic(tower: Tower, shares: Mapping[Field, float], guards: Collection[Field] = ()) -> list[Shape]:
    """The larger a field's share, the hotter its colour. Busy fields also show the percentage."""
    marks = {
        field: (
            _tint(_QUIET_TO_BUSY, share, min(0.1 + 2 * share, _OPACITY)),
            number(100 * share) if share >= _NUMBERED else "",
        )
        for field, share in shares.items()
        if share >= _FAINTEST
    }
    return _heat_map(tower, marks, guards)


def _heat_map(tower: Tower, marks: Mapping[Field, tuple[str, str]], guards: Collection[Field]) -> list[Shape]:
    """Each mark is a tint and a number. Texts are sorted by size, as a canvas is slow to change its font."""
    tints = [Rect(*_CELLS[field], tint) for field, (tint, _text) in marks.items()]
    texts: list[Text] = []
    for slot, card, name in zip(SLOTS, tower.cards, tower.names, strict=True):
        texts += (sign._replace(fill=palette.INK) for sign in decor.sign(card, name, card_box(slot)))
        for field, place in zip(CARD_FIELDS[slot], _places(card, decor.sign_spots(card, name)), strict=True):
            if field in marks and (text := marks[field][1]):
                texts.append(_number(field, _CORNERS[0] if field in guards else place, text))
    return [*tints, *sorted(texts, key=lambda text: text.size)]


@lru_cache(maxsize=1024)
def _number(field: Field, place: tuple[int, int], text: str) -> Text:
    up, across = place
    return Text(beside(centre(field), 10 * across, -9 * up), text, 11 if across else 13, palette.INK)


@lru_cache(maxsize=512)
def _tint(scale: tuple[tuple[int, int, int], ...], share: float, opacity: float) -> str:
    place = share * (len(scale) - 1)
    band = min(int(place), len(scale) - 2)
    mixed = (round(a + (b - a) * (place - band)) for a, b in zip(scale[band], scale[band + 1], strict=True))
    return "#" + bytes([*mixed, round(255 * opacity)]).hex()


@lru_cache(maxsize=64)
def _places(card: Card, sign: tuple[Point, ...]) -> list[tuple[int, int]]:
    """Where in each field its number goes: in the middle if that is free, or else in a corner."""
    taken = set(_crossed(card))
    taken |= {(3 * floor + up, 3 * x + across) for floor, x in sign for up in (0, 1) for across in (-1, 0, 1)}

    def place(row: int, column: int) -> tuple[int, int]:
        if taken.isdisjoint((row, column + across) for across in (-1, 0, 1)):
            return _MIDDLE
        return min(_CORNERS, key=lambda corner: (row + corner[0], column + corner[1]) in taken)

    return [place(3 * floor, 3 * x) for floor, x in product(range(1, CARD_HEIGHT + 1), range(CARD_WIDTH))]


def _crossed(card: Card) -> Iterator[Point]:
    """Where a card's ways run, on a grid that divides each field into 3 × 3 parts."""
    for way in (*card.stairs, *card.escalators, *card.lifts):
        for start, end in pairwise(way):
            samples = 6 * max(abs(end.floor - start.floor), abs(end.column - start.column), 1)
            for sample in range(samples + 1):
                floor, column = between(start, end, sample / samples)
                yield round(3 * floor), round(3 * column)
