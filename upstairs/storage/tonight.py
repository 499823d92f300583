"""Tonight's tower: cards as they were laid out for a game at the table. The store keeps only the latest."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from typing import NamedTuple

from upstairs.engine.layout import Layout
from upstairs.storage.saved_files import stored_layout
from upstairs.storage.store import Store

KEY = "tonight"
FORMAT = 1


class Tonight(NamedTuple):
    layout: Layout
    deck: str
    """The key of the draft, or the name of the bundled tower, that the cards came from."""
    laid: float
    """When, in seconds since 1970."""


def read_tonight(text: str) -> Tonight | None:
    """None if the text is damaged."""
    try:
        table = json.loads(text)
        layout, deck, laid = stored_layout(table["layout"]), table["deck"], float(table["laid"])
        datetime.fromtimestamp(laid, UTC)
        is_sound = table["format"] == FORMAT and isinstance(deck, str)
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError, AttributeError, OSError):
        return None
    return Tonight(layout, deck, laid) if layout and is_sound else None


def keep_tonight(store: Store, tonight: Tonight) -> None:
    table = {"format": FORMAT, "layout": tonight.layout.dumps(), "deck": tonight.deck, "laid": tonight.laid}
    store.keep_next(KEY, json.dumps(table), _later)


def add_tonight(store: Store, text: str) -> None:
    """Take in a tower that was laid out elsewhere, if that happened later."""
    store.keep_merged(KEY, text, _later)


def _later(stored: str, other: str) -> str:
    first, second = read_tonight(stored), read_tonight(other)
    return stored if first and (second is None or second.laid <= first.laid) else other
