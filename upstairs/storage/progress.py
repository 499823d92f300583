"""The stars that a learner has earned and the attempts at tasks, kept in the browser's store."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from upstairs.storage.store import Store

_RECORD = re.compile(r"(?P<task>.*?)\|(?P<slips>[0-9]{1,9})\|(?P<hints>[0-3])(?P<entered>\|.*)?", re.DOTALL)


class Named(Protocol):
    """A task, or a puzzle whose task has not been built."""

    @property
    def id(self) -> str: ...


class StoredAttempt(NamedTuple):
    """All that is needed to go on with an attempt at a task."""

    slips: int = 0
    hints: int = 0
    """The highest hint that was taken."""
    entered: tuple[str, ...] = ()
    """The moves, marked fields or answers so far."""

    def joined(self, other: "StoredAttempt") -> "StoredAttempt":
        """The slips and hints of both count. These moves stay, unless the other's continue them."""
        continues = other.entered[: len(self.entered)] == self.entered
        entered = other.entered if continues else self.entered
        return StoredAttempt(max(self.slips, other.slips), max(self.hints, other.hints), entered)


class Progress:
    """A task has one attempt, whichever exercise shows it. Without an id, it lasts as long as the kernel."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unnamed = Store()

    def stars(self, task: Named) -> int:
        return _count(self._store_of(task).get(f"task:{_name(task)}"))

    def solved(self, tasks: Iterable[Named]) -> int:
        return sum(self.stars(task) > 0 for task in tasks)

    def attempt(self, task: Named) -> StoredAttempt:
        """The record of the last attempt at a task."""
        return _stored_attempt(self._store_of(task), _name(task))

    def keep(self, task: Named, stars: int, record: StoredAttempt) -> None:
        """Keep the best stars, and the attempt, so that leaving a task loses no move and hides no hint."""
        store, name = self._store_of(task), _name(task)
        with store.batch():
            keep_stars(store, f"task:{name}", str(stars))
            store.keep_next(attempt_key(name), _text(name, record), _join)

    def bookmark(self, tasks: Sequence[Named]) -> str | None:
        """The id of the task in hand in the exercise of these tasks: in this tab, or else in any."""
        store, key = self._store_of(tasks[0]), _bookmark_key(tasks)
        text = store.get(f"tab:{key}") or store.get(key)
        return _read(text)[0] or None

    def set_bookmark(self, tasks: Sequence[Named], task: Named) -> None:
        store, key = self._store_of(tasks[0]), _bookmark_key(tasks)
        if key == attempt_key(_name(task)):
            return  # An exercise of one task needs none, and its key is that of the attempt.
        name, record = _read(store.get(key))
        if record and attempt_key(name) not in store.entries:
            store.keep_merged(attempt_key(name), _text(name, record), _join)
        store.keep(key, task.id)
        store.keep(f"tab:{key}", task.id)

    def _store_of(self, task: Named) -> Store:
        return self._store if task.id else self._unnamed


def keep_stars(store: Store, key: str, stars: str) -> None:
    """Of two results for a task the better stays, even if another tab has stored it."""
    if _count(stars):
        store.keep_merged(key, stars, lambda stored, new: max(stored, new, key=_count))


def attempt_key(name: str) -> str:
    return f"at:{name}:{name}"


def attempts_in(entries: Mapping[str, str]) -> dict[str, StoredAttempt]:
    """The attempts by their tasks' ids.

    Earlier versions wrote the attempt into an exercise's bookmark. That counts if the task has no entry.
    """
    found: dict[str, StoredAttempt] = {}
    for key, text in entries.items():
        name, record = _read(text) if key.startswith("at:") else ("", None)
        if record and (key == attempt_key(name) or name not in found):
            found[name] = record
    return found


def add_attempt(store: Store, name: str, record: StoredAttempt) -> None:
    """Join an attempt that was made elsewhere with the one that is stored."""
    own = _stored_attempt(store, name)
    if (joined := own.joined(record)) != own:
        store.keep_next(attempt_key(name), _text(name, joined), _join)


def _stored_attempt(store: Store, name: str) -> StoredAttempt:
    return _read(store.get(attempt_key(name)))[1] or attempts_in(store.entries).get(name, StoredAttempt())


def _count(stars: str) -> int:
    return int(stars) if stars in ("1", "2", "3") else 0


def _name(task: Named) -> str:
    return task.id or str(id(task))


def _bookmark_key(tasks: Sequence[Named]) -> str:
    return f"at:{_name(tasks[0])}:{tasks[-1].id}"


def _text(name: str, record: StoredAttempt) -> str:
    return "|".join([name, str(record.slips), str(record.hints), *record.entered])


def _read(text: str) -> tuple[str, StoredAttempt | None]:
    """The task's id, and the record if one follows it."""
    if not (found := _RECORD.fullmatch(text)):
        return text, None
    entered = tuple((found["entered"] or "").split("|")[1:])
    return found["task"], StoredAttempt(int(found["slips"]), int(found["hints"]), entered)


def _join(stored: str, other: str) -> str:
    (name, first), (_name, second) = _read(stored), _read(other)
    return _text(name, first.joined(second)) if first and second else other
