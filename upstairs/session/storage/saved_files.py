"""Games or drafts in the browser's store. Each has an entry of its own, so that none replaces another."""

import json
import secrets
import time
from collections.abc import Mapping
from typing import NamedTuple

from upstairs.i18n import _
from upstairs.session.commands import Command
from upstairs.session.storage.store import Store


class OpenSaved(Command):
    key: str


class DeleteSaved(Command):
    key: str


class SavedFile(NamedTuple):
    """One stored piece of work: the text of its file, and the page's settings for it."""

    key: str
    title: str
    text: str
    options: Mapping[str, object]
    saved: float


def read_saved(key: str, stored: str) -> SavedFile | None:
    """None for a corrupt one."""
    try:
        table = json.loads(stored)
        file = SavedFile(key, table["title"], table["text"], table["options"], float(table["saved"]))
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
        return None
    sound = isinstance(file.title, str) and isinstance(file.text, str) and isinstance(file.options, dict)
    return file if sound else None


def fresh_key(kind: str) -> str:
    return f"{kind}:{secrets.token_hex(6)}"


class SavedFiles:
    """Each tab works on one file. When two tabs change the same one, the later goes on with a copy."""

    def __init__(self, store: Store, kind: str) -> None:
        self._store = store
        self._kind = kind
        self._key = fresh_key(kind)
        self._last: tuple[str, str, Mapping[str, object]] | None = None

    def all(self) -> list[SavedFile]:
        """The latest first."""
        found = (read_saved(key, stored) for key, stored in self._stored().items())
        return sorted(filter(None, found), key=lambda file: -file.saved)

    def others(self) -> list[SavedFile]:
        """All but the one that is being worked on."""
        return [file for file in self.all() if file.key != self._key]

    def resume(self) -> SavedFile | None:
        """What this tab was working on, or else the latest. Corrupt entries get a notice."""
        sound = self.all()
        if corrupt := self._stored().keys() - {file.key for file in sound}:
            self._store.warn(_("Something that this browser had stored is damaged, and has been set aside."))
            for key in corrupt:
                self._store.set_aside(key)
        own = self._store.get(f"tab:{self._kind}")
        return next((file for file in sound if file.key == own), sound[0] if sound else None)

    def find(self, key: str) -> SavedFile | None:
        return read_saved(key, self._stored().get(key, ""))

    def work_on(self, file: SavedFile | None) -> None:
        """Go on with a file, or with None begin a new one."""
        self._key = file.key if file else fresh_key(self._kind)
        self._last = (file.title, file.text, file.options) if file else None
        if file:
            self._store.keep(f"tab:{self._kind}", self._key)

    def save(self, title: str, text: str, options: Mapping[str, object]) -> None:
        """Store the current work, if it has changed."""
        if (title, text, options) != self._last:
            self._last = title, text, options
            table = {"title": title, "text": text, "options": options, "saved": time.time()}
            self._store.keep(self._key, json.dumps(table), on_conflict=self._go_on_with_a_copy)
            self._store.keep(f"tab:{self._kind}", self._key)

    def delete(self, key: str) -> None:
        self._store.keep(key, None)

    def _stored(self) -> dict[str, str]:
        return {key: text for key, text in self._store.entries.items() if key.startswith(f"{self._kind}:")}

    def _go_on_with_a_copy(self, key: str) -> None:
        if key == self._key and (work := self._last):
            self.work_on(None)
            self.save(*work)
