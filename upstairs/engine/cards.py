"""A card: four fields wide, six floors high, with its stairs, escalators and lifts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from upstairs.engine.fields import CARD_HEIGHT, COLUMNS
from upstairs.engine.files import quoted, visible
from upstairs.i18n import _

FEATURES = ("stairs", "escalators", "lifts")
MAX_FEATURES = 100
_MAX_JOINTS = 50
_JOINT = re.compile("[-\u2010-\u2015\u2212]{1,2}>?|\u2192")


class LayoutError(ValueError):
    """A layout is not well formed. The message names the card, the entry and the cause."""


class Spot(NamedTuple):
    """A field in a card's own terms: a1 is ``Spot(floor=1, column=0)``."""

    floor: int
    column: int

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.floor}"


Feature = tuple[Spot, ...]
"""A staircase's fields or a lift's two ends from the bottom up, or an escalator's entry and exit."""


@dataclass(frozen=True)
class Card:
    """The features of one card. `Card.parse` builds one and checks it."""

    stairs: tuple[Feature, ...] = ()
    escalators: tuple[Feature, ...] = ()
    lifts: tuple[Feature, ...] = ()

    @classmethod
    def parse(
        cls, stairs: Iterable[str] = (), escalators: Iterable[str] = (), lifts: Iterable[str] = ()
    ) -> Card:
        """A card from entries as a layout file has them, such as ``stairs=["b1-c2-d3"]``."""
        card = cls(
            tuple(sorted(set(_read("stairs", stairs)))),
            _read("escalators", escalators),
            _read("lifts", lifts),
        )
        _check_overlaps(card)
        return card

    def entries(self) -> dict[str, list[str]]:
        """The entries that `parse` takes. A kind of feature that the card lacks is left out."""
        return {key: [notation(f) for f in getattr(self, key)] for key in FEATURES if getattr(self, key)}

    def floors_without_a_way(self) -> list[int]:
        """The floors that have no field of a staircase or lift, and no escalator's entry."""
        spots = [spot for feature in (*self.stairs, *map(lift_spots, self.lifts)) for spot in feature]
        served = {spot.floor for spot in (*spots, *(entry for entry, _exit in self.escalators))}
        return [floor for floor in range(1, CARD_HEIGHT + 1) if floor not in served]


def notation(feature: Feature) -> str:
    """A feature as a layout file writes it."""
    return "-".join(str(spot) for spot in dict.fromkeys(feature))


def lift_spots(lift: Feature) -> Feature:
    """Every field of a lift."""
    bottom, top = lift
    return tuple(Spot(floor, bottom.column) for floor in range(bottom.floor, top.floor + 1))


def _read(key: str, entries: Iterable[str]) -> tuple[Feature, ...]:
    shape = {"stairs": _staircase, "escalators": _escalator, "lifts": _lift}[key]
    features: list[Feature] = []
    for entry in entries:
        if len(features) == MAX_FEATURES:
            message = _("{key} has more than {limit} entries.")
            raise LayoutError(message.format(key=quoted(key), limit=MAX_FEATURES))
        try:
            features.append(shape(tuple(map(_spot, _JOINT.split(entry, _MAX_JOINTS)))))
        except LayoutError as error:
            message = _("In {key}, the entry {entry} is wrong. {cause}")
            raise LayoutError(message.format(key=key, entry=quoted(entry), cause=error)) from None
    return tuple(sorted(features))


def _spot(text: str) -> Spot:
    name = visible(text).lower()
    if not re.fullmatch("[a-d][1-6]", name):
        message = _("{name} is not a field of a card: those run from a1 to d6, joined by dashes.")
        raise LayoutError(message.format(name=quoted(text.strip())))
    return Spot(int(name[1]), COLUMNS.index(name[0]))


def _staircase(spots: Feature) -> Feature:
    if len(spots) < 2:
        raise LayoutError(_("A staircase needs at least two fields."))
    if spots[0].floor > spots[-1].floor:
        spots = spots[::-1]
    for lower, upper in pairwise(spots):
        if upper.floor != lower.floor + 1:
            message = _(
                "A staircase lists one field on every floor, but {upper} is not a floor above {lower}."
            )
            raise LayoutError(message.format(upper=upper, lower=lower))
        if abs(upper.column - lower.column) > 1:
            message = _("A staircase goes at most one column aside, but {lower} to {upper} is further.")
            raise LayoutError(message.format(upper=upper, lower=lower))
    return spots


def _escalator(spots: Feature) -> Feature:
    if len(spots) != 2:
        raise LayoutError(_("An escalator has exactly two fields: its entry and its exit."))
    if spots[0].floor == spots[1].floor:
        raise LayoutError(_("An escalator's entry and exit must be on different floors."))
    return spots


def _lift(spots: Feature) -> Feature:
    if spots[0].column != spots[-1].column:
        raise LayoutError(_("A lift's two ends must be in one column."))
    ends = min(spots[0], spots[-1]), max(spots[0], spots[-1])
    if len(spots) > 2 and lift_spots(ends) not in (spots, spots[::-1]):
        raise LayoutError(_("A lift is written with its two ends, or with every one of its fields in order."))
    return ends


def _check_overlaps(card: Card) -> None:
    owners = {spot: feature for feature in (*card.stairs, *card.escalators) for spot in feature}
    for lift in card.lifts:
        for spot in lift_spots(lift):
            if spot in owners:
                message = _(
                    "The lift {lift} overlaps {other} on {field}: a lift field belongs to nothing else."
                )
                other = quoted(notation(owners[spot]))
                raise LayoutError(message.format(lift=quoted(notation(lift)), other=other, field=spot))
            owners[spot] = lift
    for first, second in pairwise(card.escalators):
        if first[0] == second[0]:
            message = _(
                "The escalators {first} and {second} share the entry {field}, which only one may have."
            )
            raise LayoutError(
                message.format(first=quoted(notation(first)), second=quoted(notation(second)), field=first[0])
            )
