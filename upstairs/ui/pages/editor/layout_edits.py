"""Changes to a layout. Each gives a new layout, or raises ValueError with the reason why not."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import replace

from upstairs.engine import files
from upstairs.engine.cards import Card, LayoutError
from upstairs.engine.fields import GUARD_SLOTS, SLOTS, Field, Slot
from upstairs.engine.game_start import post_guards
from upstairs.engine.layout import Layout
from upstairs.engine.rules import GUARD_COUNTS
from upstairs.i18n import _, shown_name

CardPlace = Slot | str
"""Where a card is: its slot in the grid or, in the tray, its name."""


def blank() -> Layout:
    grid = tuple(map(tuple, ("ABC", "DEF", "GHI")))
    return Layout(_("My tower"), grid, {name: Card() for row in grid for name in row})


def name_at(layout: Layout, place: CardPlace) -> str:
    return place if isinstance(place, str) else layout.grid[place[0]][place[1]]


def spares(layout: Layout) -> list[str]:
    """The cards that are not in the grid."""
    return [name for name in layout.cards if not any(name in row for row in layout.grid)]


def with_card(layout: Layout, name: str, card: Card) -> Layout:
    return replace(layout, cards={**layout.cards, name: card})


def swap(layout: Layout, place: CardPlace, slot: Slot) -> Layout:
    """Put a card into a slot. The card that lay there goes to where the first came from."""
    moved: dict[CardPlace, str] = {place: name_at(layout, slot), slot: name_at(layout, place)}
    return _with_names(layout, moved, layout.cards)


def rename(layout: Layout, old: str, typed: str) -> Layout:
    new = files.check_name(typed)
    if new != old and new in layout.cards:
        raise LayoutError(_("Another card is named {card} already.").format(card=files.quoted(new)))
    cards = {new if name == old else name: card for name, card in layout.cards.items()}
    return _with_names(layout, {slot: new for slot in SLOTS if name_at(layout, slot) == old}, cards)


def free_name(layout: Layout, wanted: str) -> str:
    """The name itself or, if a card has it, the name with the first free number."""
    stem = re.sub(r" \d+$", "", shown_name(wanted))[: files.MAX_NAME - 4].strip()
    names = itertools.chain([wanted], (f"{stem} {number}" for number in itertools.count(2)))
    return next(name for name in names if name not in layout.cards)


def delete(layout: Layout, spare: str) -> Layout:
    return replace(layout, cards={name: card for name, card in layout.cards.items() if name != spare})


def shuffle(layout: Layout, *, with_spares: bool) -> Layout:
    """Deal a playable tower from its nine cards, or from those and the spares. The guards stay put."""
    deck = layout.cards if with_spares else {name: layout.cards[name] for name in layout.tower.names}
    return replace(layout, grid=replace(layout, cards=deck).shuffled().grid)


def add_guard(layout: Layout, field: Field) -> Layout:
    """A layout cannot have fewer than four guards, so the first brings one for each of the other cards."""
    _check_post(layout, field)
    if not layout.guards:
        usual = post_guards(layout, None, seed=0)
        return replace(layout, guards=tuple(field if guard.slot == field.slot else guard for guard in usual))
    if len(layout.guards) == max(GUARD_COUNTS):
        raise LayoutError(_("Six guards are the most. Pick a guard to move or remove it."))
    return replace(layout, guards=(*layout.guards, field))


def move_guard(layout: Layout, start: Field, end: Field) -> Layout:
    _check_post(layout, end)
    return replace(layout, guards=tuple(end if guard == start else guard for guard in layout.guards))


def remove_guard(layout: Layout, field: Field) -> Layout:
    if len(layout.guards) == min(GUARD_COUNTS):
        raise LayoutError(_("Four guards are the fewest. You can move this one instead."))
    return replace(layout, guards=tuple(guard for guard in layout.guards if guard != field))


def _check_post(layout: Layout, field: Field) -> None:
    if field.slot not in GUARD_SLOTS:
        raise LayoutError(_("Guards start on the four highest cards: the top row and the centre."))
    if field in layout.guards:
        raise LayoutError(_("A guard stands on {field} already.").format(field=field))


def _with_names(layout: Layout, changed: Mapping[CardPlace, str], cards: Mapping[str, Card]) -> Layout:
    names = [changed.get(slot, name_at(layout, slot)) for slot in SLOTS]
    return replace(layout, grid=tuple(tuple(names[i : i + 3]) for i in (0, 3, 6)), cards=cards)
