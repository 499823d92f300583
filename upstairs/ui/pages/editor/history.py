"""Undo and redo, and the text in which the latest steps are stored so that they survive a reload.

Layouts are immutable, so the history is simply all of them.
"""

import itertools
import json
from collections.abc import Iterable
from dataclasses import replace
from operator import index
from typing import Any, NamedTuple

from upstairs.engine.cards import Card
from upstairs.engine.fields import SLOTS, Slot
from upstairs.engine.layout import Layout
from upstairs.engine.problems import find_cause
from upstairs.i18n import _, shown_name
from upstairs.ui.toolkit.opening import bundled

MOST_STEPS = 50
"""How many steps of Undo survive a reload, and as many of Redo."""
FORMAT = 1
MOST_CHARACTERS = 200_000


class Snapshot(NamedTuple):
    """A layout, and the card that is being worked on."""

    layout: Layout
    slot: Slot = (0, 0)
    spare: str = ""
    """The card from the tray that is enlarged in place of the one in the slot."""
    draft: int = 0
    """Changes when another layout is opened."""
    stock: bool = False
    """Whether the layout is unchanged and can be opened again at any time, as a bundled one can."""

    def without_missing_spare(self) -> "Snapshot":
        """If the layout has no such spare card, the card in the slot is enlarged instead."""
        return self if self.spare in self.layout.cards else self._replace(spare="")


Step = tuple[Snapshot, Snapshot]
"""Before and after."""


def opened(layout: Layout, stock: bool = False) -> Snapshot:
    """The snapshot of a layout that was just opened.

    If a card keeps agents from the roof, that card is enlarged. A stock layout begins at the top left.
    """
    cause = None if stock else find_cause(layout.tower)
    return Snapshot(layout, cause.slot if cause else (0, 0), stock=stock)


class History:
    """Undoing and redoing also go back to the card that was changed."""

    def __init__(self, now: Snapshot, done: Iterable[Step] = (), undone: Iterable[Step] = ()) -> None:
        self.now, self.done, self.undone = now, list(done), list(undone)
        drafts = (one.draft for one in itertools.chain([now], *self.done, *self.undone))
        self._drafts = itertools.count(max(drafts) + 1)

    @property
    def can_undo(self) -> bool:
        return bool(self.done)

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    @property
    def earlier(self) -> list[Layout]:
        """The last few layouts that Undo leads to."""
        return [before.layout for before, _after in self.done[-MOST_STEPS:]]

    def edit(self, layout: Layout) -> None:
        """Go on with a changed layout. If nothing has changed, no step is added."""
        if layout != self.now.layout:
            if layout.name == self.now.layout.name and layout.name in (
                one.name for one in bundled().values()
            ):
                # Rename a changed bundled tower, so that nobody mistakes its files for the original.
                layout = replace(layout, name=_("{tower} (changed)").format(tower=shown_name(layout.name)))
            self._push(self.now._replace(layout=layout, stock=False).without_missing_spare())

    def open(self, layout: Layout, stock: bool = False) -> None:
        """Go on with another layout, as a draft of its own."""
        self._push(opened(layout, stock)._replace(draft=next(self._drafts)))

    def select(self, slot: Slot, spare: str = "") -> None:
        """A click may come late, and ask for a spare card that is gone."""
        self.now = self.now._replace(slot=slot, spare=spare).without_missing_spare()

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            self.now = self.undone[-1][0]

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self.now = self.done[-1][1]

    def _push(self, after: Snapshot) -> None:
        self.done.append((self.now, after))
        self.undone.clear()
        self.now = after


def dump_history(history: History) -> str:
    """The latest steps as text. For a tower with very many cards, fewer steps fit."""
    steps = MOST_STEPS
    while steps:
        if len(text := _text(history.done[-steps:], history.undone[-steps:], history.now)) <= MOST_CHARACTERS:
            return text
        steps //= 2
    return ""


def load_history(text: str) -> History | None:
    """None for a text that is damaged, too long or of another format. The draft is stored separately."""
    try:
        table = json.loads(text) if len(text) <= MOST_CHARACTERS else {}
        return _history(table) if table["format"] == FORMAT else None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None


def _text(done: list[Step], undone: list[Step], now: Snapshot) -> str:
    """Each card and each layout is written once, and is then referred to by its number."""
    cards: dict[Card, int] = {}
    layouts: dict[Layout, int] = {}

    def snapshot(one: Snapshot) -> list[object]:
        number = layouts.setdefault(one.layout, len(layouts))
        return [number, SLOTS.index(one.slot), one.spare, one.draft, one.stock]

    def layout(one: Layout) -> list[object]:
        numbers = {name: cards.setdefault(card, len(cards)) for name, card in one.cards.items()}
        return [one.name, one.grid, numbers, one.guards]

    table = {
        "format": FORMAT,
        "now": snapshot(now),
        "done": [list(map(snapshot, step)) for step in done],
        "undone": [list(map(snapshot, step)) for step in undone],
        "layouts": list(map(layout, layouts)),
        "cards": [card.entries() for card in cards],
    }
    return json.dumps(table, separators=(",", ":"))


def _history(table: Any) -> History:
    cards = [Card.parse(**entries) for entries in table["cards"]]
    layouts = [
        Layout(name, grid, {key: cards[number] for key, number in numbers.items()}, guards)
        for name, grid, numbers, guards in table["layouts"]
    ]

    def snapshot(number: int, slot: int, spare: str, draft: int, stock: object) -> Snapshot:
        stored = Snapshot(layouts[number], SLOTS[slot], spare, index(draft), stock is True)
        return stored.without_missing_spare()

    done, undone = (
        [(snapshot(*before), snapshot(*after)) for before, after in table[key]] for key in ("done", "undone")
    )
    return History(snapshot(*table["now"]), done, undone)
