"""Keeping the results of tests and searches in the browser, each with the tower that it is about."""

import time
from collections import Counter
from collections.abc import Callable, Collection
from functools import lru_cache, partial

from upstairs.analysis.simulation.report import Arrangements, Summary
from upstairs.engine.cards import Card
from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.storage.saved_files import fresh_key
from upstairs.storage.store import Store
from upstairs.ui.pages.editor import result_text
from upstairs.ui.pages.editor.result_text import ResultEntry

TEST, SEARCH = "test", "search"
MOST_RESULTS = 30
MOST_CHARACTERS = 600_000
"""Of all results together. Browsers have a few million, and games and drafts must find room too."""
_KIND = "result"

_read = lru_cache(maxsize=2 * MOST_RESULTS)(result_text.loads)
_unpack = lru_cache(maxsize=4)(result_text.unpack)


def is_about(entry: ResultEntry, tower: Layout) -> bool:
    """A search stays with its nine cards in any order."""
    if entry.kind == SEARCH:
        return (Counter(_cards(entry.tower)), entry.tower.guards) == (Counter(_cards(tower)), tower.guards)
    return play_alike(entry.tower, tower)


def play_alike(one: Layout, other: Layout) -> bool:
    """Names and spare cards change no game."""
    return (_cards(one), one.guards) == (_cards(other), other.guards)


class ResultStore:
    """A tower has one result of each kind. Where room is short, the oldest give way."""

    def __init__(self, store: Store, origin: int | None) -> None:
        self._store, self.origin = store, origin
        self._without_room: dict[str, str] = {}
        """The entries that last only as long as this page."""

    def all(self, kind: str) -> list[ResultEntry]:
        """The latest first."""
        return [entry for entry in self._entries().values() if entry.kind == kind]

    def has_any(self, kind: str, towers: Collection[Layout]) -> bool:
        return any(is_about(entry, tower) for entry in self.all(kind) for tower in towers)

    def find(self, kind: str, tower: Layout) -> tuple[ResultEntry, Summary] | None:
        """The latest result about a tower."""
        for key, entry in self._entries().items():
            if entry.kind == kind and is_about(entry, tower):
                try:
                    summary = _unpack(entry.figures)
                except ValueError:
                    summary = None
                if summary and _belong_together(entry, summary):
                    return entry, summary
                self._set_aside(key)
        return None

    def add(
        self, kind: str, tower: Layout, draft: str, summary: Summary, no_room: Callable[[], None]
    ) -> None:
        """`no_room` is called if the result cannot be stored. This page still has it then."""
        entry = ResultEntry(kind, tower, self.origin, draft, time.time(), result_text.pack(summary))
        key, text = fresh_key(_KIND), result_text.dumps(entry)

        def hold() -> None:
            self._without_room[key] = text
            no_room()

        if len(text) > MOST_CHARACTERS:
            hold()
            return
        with self._store.batch():
            self._remove(lambda old: old.kind == kind and is_about(old, tower))
            self._make_room(len(text))
            self._store.keep(key, text)
        self._store.when_answered(partial(self._check_stored, key, hold))

    def forget(self, draft: str, tower: Layout | None, remaining: Collection[Layout]) -> None:
        """Remove the results of a deleted draft and its earlier versions, except those that others share."""

        def is_unwanted(entry: ResultEntry) -> bool:
            is_its = entry.draft == draft or (tower is not None and is_about(entry, tower))
            return is_its and not any(is_about(entry, other) for other in remaining)

        self._remove(is_unwanted)

    def _check_stored(self, key: str, refused: Callable[[], None]) -> None:
        """A result must not wait for the room that a game or a draft needs."""
        if self._store.give_up(key):
            refused()

    def _entries(self) -> dict[str, ResultEntry]:
        """By key, the latest first."""
        found = []
        for key, text in (self._store.entries | self._without_room).items():
            try:
                if key.startswith(f"{_KIND}:") and (entry := _read(text)):
                    found.append((key, entry))
            except ValueError:
                self._set_aside(key)
        return dict(sorted(found, key=lambda item: item[1].saved)[::-1])

    def _set_aside(self, key: str) -> None:
        self._store.warn(_("The stored figures of a test or a search are damaged, and have been set aside."))
        self._store.set_aside(key)

    def _remove(self, is_unwanted: Callable[[ResultEntry], bool]) -> None:
        with self._store.batch():
            for key, entry in self._entries().items():
                if is_unwanted(entry):
                    self._without_room.pop(key, None)
                    self._store.keep(key, None)

    def _make_room(self, size: int) -> None:
        stored = [key for key in self._entries() if key in self._store.entries]
        for count, key in enumerate(stored, 2):
            size += len(self._store.get(key))
            if count > MOST_RESULTS or size > MOST_CHARACTERS:
                self._store.keep(key, None)


def _belong_together(entry: ResultEntry, summary: Summary) -> bool:
    fits = [is_about(entry, report.trial.layout) for report in summary.reports]
    if entry.kind == SEARCH:
        return isinstance(summary, Arrangements) and all(fits)
    return any(fits) and len(summary.versions or (0,)) == len(fits)


def _cards(layout: Layout) -> list[Card]:
    """This spares building the tower of each stored result."""
    return [layout.cards[name] for row in layout.grid for name in row]
