"""Games or drafts in the browser's store. Each has an entry of its own, so that none replaces another."""

import json
import secrets
import time
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from upstairs.i18n import _
from upstairs.ui.markup import button, folded, tag
from upstairs.ui.page import Page


class Entry(NamedTuple):
    """One stored piece of work: the text of its file, and the page's settings for it."""

    key: str
    title: str
    text: str
    options: Mapping[str, object]
    saved: float


def read_entry(key: str, stored: str) -> Entry | None:
    """None for a corrupt one."""
    try:
        table = json.loads(stored)
        entry = Entry(key, table["title"], table["text"], table["options"], float(table["saved"]))
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
        return None
    sound = isinstance(entry.title, str) and isinstance(entry.text, str) and isinstance(entry.options, dict)
    return entry if sound else None


def fresh_key(kind: str) -> str:
    return f"{kind}:{secrets.token_hex(6)}"


class Shelf:
    """Each tab works on one entry. When two tabs change the same one, the later goes on with a copy.

    Without a page nothing is stored.
    """

    def __init__(self, page: Page | None, kind: str) -> None:
        self._page = page
        self._kind = kind
        self._key = fresh_key(kind)
        self._last: tuple[str, str, Mapping[str, object]] | None = None
        if page:
            page.on_conflict(self._fork)

    def entries(self) -> list[Entry]:
        """The latest first."""
        found = (read_entry(key, stored) for key, stored in self._stored().items())
        return sorted(filter(None, found), key=lambda entry: -entry.saved)

    def resume(self) -> Entry | None:
        """What this tab was working on, or else the latest. Corrupt entries get a notice."""
        if self._page is None:
            return None
        entries = self.entries()
        if len(entries) < len(self._stored()):
            self._page.banner(_("Something that this browser had stored is damaged, and has been set aside."))
            for key in self._stored().keys() - {entry.key for entry in entries}:
                self.set_aside(key)
        own = self._page.stored.get(f"tab:{self._kind}")
        return next((entry for entry in entries if entry.key == own), entries[0] if entries else None)

    def find(self, key: str) -> Entry | None:
        return read_entry(key, self._stored().get(key, ""))

    def work_on(self, entry: Entry | None) -> None:
        """Go on with an entry, or with None begin a new one."""
        self._key = entry.key if entry else fresh_key(self._kind)
        self._last = (entry.title, entry.text, entry.options) if entry else None
        if self._page and entry:
            self._page.keep(f"tab:{self._kind}", self._key)

    def save(self, title: str, text: str, options: Mapping[str, object] | None = None) -> None:
        """Store the current work, if it has changed."""
        work = title, text, options or {}
        if self._page and self._page.is_open and work != self._last:
            self._last = work
            table = {"title": title, "text": text, "options": work[2], "saved": time.time()}
            self._page.keep(self._key, json.dumps(table), carefully=True)
            self._page.keep(f"tab:{self._kind}", self._key)

    def remove(self, key: str) -> None:
        if self._page and key in self._stored():
            self._page.keep(key, None)

    def set_aside(self, key: str) -> None:
        """Take an unreadable entry off the shelf. It stays in the store, and so in every export."""
        if self._page:
            self._page.keep(f"damaged:{key}", self._page.stored[key])
            self.remove(key)

    def listing(self, heading: str) -> Markup:
        """The other entries, with buttons for the actions "shelf-open" and "shelf-remove"."""
        rows = [
            tag(
                "li",
                button(entry.title, "shelf-open", entry.key),
                folded(
                    _("Delete"),
                    button(_("Delete for good"), "shelf-remove", entry.key, "up-danger"),
                    key="delete",
                ),
                data_key=entry.key,
            )
            for entry in self.entries()
            if entry.key != self._key
        ]
        return folded(f"{heading} ({len(rows)})", tag("ul.up-shelf", rows), key="shelf") if rows else Markup()

    def _stored(self) -> dict[str, str]:
        stored = self._page.stored if self._page else {}
        return {key: text for key, text in stored.items() if key.startswith(f"{self._kind}:")}

    def _fork(self, key: str) -> None:
        if key == self._key and self._last and self._page:
            work = self._last
            del self._page.stored[key]  # It is the other tab's now.
            self.work_on(None)
            self.save(*work)
