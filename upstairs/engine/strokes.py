"""Single changes to one card that may mend a tower. `causes` tries them out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, pairwise, product
from typing import Literal

from upstairs.engine import card_edits
from upstairs.engine.card_edits import spot_of
from upstairs.engine.cards import Card, LayoutError, Spot
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, SLOTS, Field, Slot, field_at
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Fields, Tower
from upstairs.i18n import N_, _

_BASE = Rules()
_Drawn = Literal["stairs", "escalators", "lifts"]
_WORDS = {
    "stairs": N_("Draw stairs from {first} to {last}"),
    "escalators": N_("Draw an escalator from {first} to {last}"),
    "lifts": N_("Draw a lift from {first} to {last}"),
    "reverse": N_("Reverse the escalator from {first} to {last}"),
    "erase": N_("Take the lift off {first}"),
}


@dataclass(frozen=True)
class Stroke:
    """One change to a card. As text, it tells the designer what to do."""

    action: _Drawn | Literal["reverse", "erase"]
    fields: Fields
    slot: Slot
    card: Card
    """The card in that slot, after the stroke."""

    def __str__(self) -> str:
        is_small_lift = self.action == "lifts" and len(self.fields) == 1
        words = _("Draw a lift on {first}") if is_small_lift else _(_WORDS[self.action])
        return words.format(first=self.fields[0], last=self.fields[-1])


def cards_leading_up(reached: Fields) -> Iterator[Slot]:
    """The cards that have both the highest of these fields and the floor above. There is always one."""
    for slot in SLOTS:
        if any(
            field.floor == reached[-1].floor for field in CARD_FIELDS[slot][:-CARD_WIDTH] if field in reached
        ):
            yield slot


def upwards(tower: Tower, reached: Fields) -> Iterator[Stroke]:
    """Strokes that lead from these fields to a higher floor, with the most natural one first."""
    floor = reached[-1].floor
    for ride in tower.escalators:
        if ride[0].floor > floor and ride[1] in reached and (slot := ride[0].slot):
            with suppress(LayoutError):
                card = card_edits.reverse(_card(tower, slot), tuple(map(spot_of, ride)))
                yield Stroke("reverse", ride, slot, card)
    for slot in cards_leading_up(reached):
        goal = _goal(tower, slot, floor)
        stairs = _staircase(tower, slot, floor, goal)
        yield from _drawn(tower, "stairs", stairs)
        if not stairs or stairs[-1].floor < goal:
            entries = [field for field in reversed(CARD_FIELDS[slot]) if field in reached]
            exits = [field for field in reversed(CARD_FIELDS[slot]) if floor < field.floor <= goal]
            rides = (_drawn(tower, "escalators", (entry, exit_)) for exit_, entry in product(exits, entries))
            yield from next(filter(None, rides), ())
    for field in reached:
        if field.floor == floor and (above := field_at(field.column, floor + 1)) and above.slot:
            if field in tower.shaft_at:
                yield from _lifts_from(tower, above, _goal(tower, above.slot, floor))
            elif above in tower.shaft_at:
                yield from _drawn(tower, "lifts", (field,))


def freeing_starts(tower: Tower) -> Iterator[Stroke]:
    """For each lift on floor 1, the stroke that erases its lowest field."""
    for shaft in tower.shafts:
        if shaft[0].floor == 1 and (slot := shaft[0].slot):
            card, foot = _card(tower, slot), spot_of(shaft[0])
            lifts = ((Spot(2, foot.column) if low == foot else low, high) for low, high in card.lifts)
            kept = tuple(sorted((low, high) for low, high in lifts if low <= high))
            yield Stroke("erase", shaft[:1], slot, replace(card, lifts=kept))


def _goal(tower: Tower, slot: Slot, floor: int) -> int:
    """The floor that a stroke should lead to.

    It is the card's next floor with a way to the roof, or else the next with any way up, or else the top one.
    """
    above = [field for field in CARD_FIELDS[slot] if field.floor > floor]
    with_a_way = (field for field in above if field in tower.distances(_BASE))
    leading_up = (f for f in above if any(step.to.floor > f.floor for step in tower.steps(f, _BASE)))
    return next(chain(with_a_way, leading_up), above[-1]).floor


def _staircase(tower: Tower, slot: Slot, floor: int, goal: int) -> Fields:
    """Stairs from a floor towards the goal, as far as lifts allow. Slanting, uncrossed ones are best."""
    taken = {field for way in (*tower.stairs, *tower.escalators) for field in way}
    feet, heads = ({stairs[end] for stairs in tower.stairs} for end in (0, -1))

    def untidiness(path: Fields) -> int:
        slants = [upper.column - lower.column for lower, upper in pairwise(path)]
        turns = sum(one != other for one, other in pairwise(slants))
        continued = (path[0] in heads) + (path[-1] in feet)
        return 2 * len(taken.intersection(path)) - 4 * continued + slants.count(0) + turns

    free = [field for field in CARD_FIELDS[slot] if field not in tower.shaft_at]
    paths: list[Fields] = [(field,) for field in free if field.floor == floor]
    for end in range(floor + 1, goal + 1):
        longer = [
            min(options, key=untidiness)
            for field in free
            if field.floor == end
            and (options := [(*path, field) for path in paths if abs(path[-1].column - field.column) <= 1])
        ]
        if not longer:
            break
        paths = longer
    return min((path for path in paths if path[1:]), key=untidiness, default=())


def _lifts_from(tower: Tower, foot: Field, goal: int) -> list[Stroke]:
    """The longest lift from a field towards the goal that its card has room for."""
    column = tuple(
        field
        for field in CARD_FIELDS[foot.slot or SLOTS[0]]
        if field.column == foot.column and foot.floor <= field.floor <= goal
    )
    lifts = (_drawn(tower, "lifts", column[:length]) for length in range(len(column), 0, -1))
    return next(filter(None, lifts), [])


def _drawn(tower: Tower, kind: _Drawn, fields: Fields) -> list[Stroke]:
    """The stroke, or nothing if its card refuses it."""
    if fields and (slot := fields[0].slot):
        with suppress(LayoutError):
            piece = card_edits.stroke(kind, tuple(map(spot_of, fields)))
            return [Stroke(kind, fields, slot, card_edits.draw(_card(tower, slot), piece))]
    return []


def _card(tower: Tower, slot: Slot) -> Card:
    return tower.cards[SLOTS.index(slot)]
