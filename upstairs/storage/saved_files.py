"""Games or drafts in the browser's store. Each has an entry of its own, so that none replaces another."""

import json
import secrets
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from upstairs.engine.layout import Layout
from upstairs.storage.store import Careful, Store


class SavedFile(NamedTuple):
    """One stored piece of work: the text of its file, and the page's settings for it."""

    key: str
    title: str
    text: str
    options: Mapping[str, object]
    saved: float
    stored: str
    """The entry as the browser has it."""


def read_saved(key: str, stored: str) -> SavedFile | None:
    """The file in an entry of the store, or None if the entry is damaged."""
    try:
        table = json.loads(stored)
        file = SavedFile(key, table["title"], table["text"], table["options"], float(table["saved"]), stored)
        (file.title + file.text).encode()  # A lone surrogate could not be sent to the browser.
        datetime.fromtimestamp(file.saved, UTC)
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError, AttributeError, OSError):
        return None
    sound = isinstance(file.title, str) and isinstance(file.text, str) and isinstance(file.options, dict)
    return file if sound else None


@lru_cache(maxsize=256)
def stored_layout(text: str) -> Layout | None:
    """The tower of a draft that is only looked at. A damaged one is reported when it is opened."""
    try:
        return Layout.loads(text)
    except ValueError:
        return None


def fresh_key(kind: str) -> str:
    return f"{kind}:{secrets.token_hex(6)}"


class SavedFiles:
    """Each tab works on one file. When two tabs change the same one, the later goes on with a copy."""

    def __init__(self, store: Store, kind: str) -> None:
        self._store = store
        self._kind = kind
        self._key = fresh_key(kind)
        self._builds_on: str | None = None
        """The entry as this tab last read or wrote it. The store may by now have another tab's."""

    @property
    def is_in_browser(self) -> bool:
        return self._store.is_open

    @property
    def is_copied(self) -> bool:
        return self._store.is_copied

    def all(self) -> list[SavedFile]:
        """The latest first."""
        found = (read_saved(key, stored) for key, stored in self._stored().items())
        return sorted(filter(None, found), key=lambda file: -file.saved)

    def others(self) -> list[SavedFile]:
        """All but the one that is being worked on."""
        return [file for file in self.all() if file.key != self._key]

    def resume(self, fits: Callable[[SavedFile], bool] = lambda _file: True) -> SavedFile | None:
        """What this tab was working on, or else the latest that fits. Corrupt entries get a notice."""
        sound = self.all()
        if corrupt := self._stored().keys() - {file.key for file in sound}:
            self._store.set_aside_damaged(*corrupt)
        own = self._store.get(f"tab:{self._kind}")
        fitting = list(filter(fits, sound))
        return next((file for file in fitting if file.key == own), fitting[0] if fitting else None)

    def find(self, key: str) -> SavedFile | None:
        return read_saved(key, self._stored().get(key, ""))

    def work_on(self, file: SavedFile | None) -> None:
        """Go on with a file, or with None begin a new one."""
        self._key = file.key if file else fresh_key(self._kind)
        self._builds_on = file.stored if file else None
        if file:
            self._store.keep(f"tab:{self._kind}", self._key)

    def save(self, title: str, text: str, options: Mapping[str, object]) -> None:
        """Store the current work, if it has changed."""
        last = read_saved(self._key, self._builds_on or "")
        if last is None or (last.title, last.text, last.options) != (title, text, options):
            table = {"title": title, "text": text, "options": options, "saved": time.time()}
            self._write(self._key, json.dumps(table), self._builds_on)

    def delete(self, key: str) -> None:
        self._store.keep(key, None)

    def _stored(self) -> dict[str, str]:
        return {key: text for key, text in self._store.entries.items() if key.startswith(f"{self._kind}:")}

    def _write(self, key: str, stored: str, builds_on: str | None) -> None:
        def as_a_copy() -> None:
            """Another tab has changed the file, so store ours as a copy, even if we have moved on since."""
            copy = fresh_key(self._kind)
            self._key = copy if self._key == key else self._key
            self._write(copy, stored, None)

        with self._store.batch():
            self._store.keep(key, stored, Careful(builds_on, as_a_copy))
            if key == self._key:
                self._builds_on = stored
                self._store.keep(f"tab:{self._kind}", key)
