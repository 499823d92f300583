"""The latest steps of a history as text, so that Undo and Redo survive a reload."""

import json
from operator import index
from typing import Any

from upstairs.engine.cards import Card
from upstairs.engine.fields import SLOTS
from upstairs.engine.layout import Layout
from upstairs.ui.pages.editor.history import MOST_STEPS, History, Snapshot, Step

FORMAT = 1
MOST_CHARACTERS = 200_000


def dumps(history: History) -> str:
    """A tower with very many cards keeps fewer steps."""
    steps = MOST_STEPS
    while steps:
        if len(text := _text(history.done[-steps:], history.undone[-steps:], history.now)) <= MOST_CHARACTERS:
            return text
        steps //= 2
    return ""


def loads(text: str) -> History | None:
    """None for a text that is damaged, too long or of another format. The draft itself is stored apart."""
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
        layout = layouts[number]
        return Snapshot(
            layout, SLOTS[slot], spare if spare in layout.cards else "", index(draft), stock is True
        )

    done, undone = (
        [(snapshot(*before), snapshot(*after)) for before, after in table[key]] for key in ("done", "undone")
    )
    return History(snapshot(*table["now"]), done, undone)
