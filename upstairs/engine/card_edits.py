"""Changes to one card. Each gives a new card, or raises LayoutError with the reason why not."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from upstairs.engine.cards import FEATURES, Card, Feature, LayoutError, Spot, lift_spots, notation
from upstairs.engine.fields import CARD_FIELDS, CARD_HEIGHT, CARD_WIDTH, Field, Slot, corner
from upstairs.engine.tower import Fields, lay, passed_over
from upstairs.i18n import _

OWN_NAMES: Slot = (2, 0)
"""The bottom left slot, where the tower's fields are named a1 to d6, just like a card's own."""


class Piece(NamedTuple):
    """A feature, and the key that a layout file lists it under."""

    kind: str
    feature: Feature

    @property
    def spots(self) -> Feature:
        return lift_spots(self.feature) if self.kind == "lifts" else self.feature


def spot_of(field: Field) -> Spot:
    """Where a field of the tower lies on its own card."""
    column, floor = corner(field.slot or OWN_NAMES)
    return Spot(field.floor - floor + 1, field.column - column)


def fields_of(spots: Iterable[Spot], slot: Slot = OWN_NAMES) -> Fields:
    return lay(slot, spots)


def rename_fields(text: str, old: Slot, new: Slot) -> str:
    """Rename the fields in a text as if their card had moved from the old slot to the new one."""
    names: dict[str, str] = dict(zip(CARD_FIELDS[old], CARD_FIELDS[new], strict=True))
    return re.sub(r"(?i)\b[a-l]\d+\b", lambda found: names.get(found[0].lower(), found[0]), text)


def pieces(card: Card) -> list[Piece]:
    return [Piece(kind, feature) for kind in FEATURES for feature in getattr(card, kind)]


def stroke(kind: str, path: Feature) -> Piece:
    """The feature that a drag draws. A staircase follows the path if it can, or else goes straight."""
    start, end = path[0], path[-1]
    if kind != "stairs":
        return Piece(kind, (min(start, end), max(start, end)) if kind == "lifts" else (start, end))
    rise, run = abs(end.floor - start.floor), end.column - start.column
    followed = all(abs(a.floor - b.floor) == 1 and abs(a.column - b.column) <= 1 for a, b in pairwise(path))
    if run and not rise:
        raise LayoutError(_("A staircase leads to another floor. Floors themselves need no drawing."))
    if rise and not followed:
        if abs(run) > rise:
            flat = _(
                "A staircase goes at most one column aside on each floor, so {start} to {end} is too flat."
            )
            raise LayoutError(flat.format(start=start, end=end))
        way = 1 if end.floor > start.floor else -1
        path = tuple(
            Spot(start.floor + i * way, start.column + round(run * i / rise)) for i in range(rise + 1)
        )
    return Piece(kind, tuple(sorted(path)))


def draw(card: Card, new: Piece) -> Card:
    """Add a feature. A staircase or a lift that continues another becomes one with it."""
    _checked([new])
    if any(_covers(old, new) for old in pieces(card)):
        raise LayoutError(_("The card has that already."))
    kept = []
    for old in pieces(card):
        if joined := _joined(old, new):
            new = joined
        else:
            kept.append(old)
    return _checked([*kept, new])


def piece_at(card: Card, path: Feature, kinds: Iterable[str] = FEATURES) -> Piece | None:
    """The feature that covers most of a path's fields. In a tie, the one that is drawn on top wins."""

    def share(piece: Piece) -> tuple[int, int]:
        crossed = passed_over(fields_of(piece.feature)) if piece.kind == "escalators" else ()
        return len(set(piece.spots) & set(path)), len(set(crossed) & set(fields_of(path)))

    touched = [piece for piece in reversed(pieces(card)) if piece.kind in kinds and any(share(piece))]
    return max(touched, key=share, default=None)


def erase(card: Card, path: Feature) -> Card:
    gone = piece_at(card, path)
    if gone is None:
        raise LayoutError(_("There is nothing to erase on {field}.").format(field=path[-1]))
    return _checked(piece for piece in pieces(card) if piece != gone)


def reverse(card: Card, path: Feature) -> Card:
    """Make an escalator run the other way."""
    ride = piece_at(card, path, ["escalators"])
    if ride is None:
        raise LayoutError(_("There is no escalator on {field}.").format(field=path[-1]))
    return _checked(p._replace(feature=p.feature[::-1]) if p == ride else p for p in pieces(card))


def turn(card: Card) -> Card:
    """The card upside down. An escalator keeps its entry, so one that went up goes down."""
    return _moved(card, lambda spot: Spot(CARD_HEIGHT + 1 - spot.floor, CARD_WIDTH - 1 - spot.column))


def mirror(card: Card) -> Card:
    return _moved(card, lambda spot: Spot(spot.floor, CARD_WIDTH - 1 - spot.column))


def retype(card: Card, kind: str, text: str) -> Card:
    """Replace the features of one kind by typed entries, with commas between them."""
    entries = [entry for entry in text.replace(";", ",").split(",") if entry.strip()]
    return Card.parse(**replace(card, **{kind: ()}).entries(), **{kind: entries})


def _moved(card: Card, move: Callable[[Spot], Spot]) -> Card:
    return _checked(Piece(kind, tuple(map(move, feature))) for kind, feature in pieces(card))


def _covers(old: Piece, new: Piece) -> bool:
    if old.kind == new.kind == "escalators":
        return old == new
    return old.kind == new.kind and set(new.spots) <= set(old.spots)


def _joined(old: Piece, new: Piece) -> Piece | None:
    if _covers(new, old):
        return new
    lower, upper = sorted((old.feature, new.feature))
    if old.kind == new.kind == "stairs" and lower[-1] == upper[0]:
        return Piece(new.kind, lower + upper[1:])
    touching = lower[0].column == upper[0].column and upper[0].floor <= lower[-1].floor + 1
    if old.kind == new.kind == "lifts" and touching:
        return Piece(new.kind, (lower[0], max(lower[-1], upper[-1])))
    return None


def _checked(wanted: Iterable[Piece]) -> Card:
    entries: dict[str, list[str]] = {kind: [] for kind in FEATURES}
    for kind, feature in wanted:
        entries[kind].append(notation(feature))
    try:
        return Card.parse(**entries)
    except LayoutError as error:
        # The error names an entry of a file, which means nothing here. Its cause states just the rule.
        raise LayoutError(str(error.__context__ or error)) from None
