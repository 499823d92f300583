"""The stars that a learner has earned and the attempts at tasks, kept in the browser's store."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from upstairs.storage.learners import OwnEntries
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
        self._own = OwnEntries(store)
        self._unnamed = OwnEntries(Store())

    def stars(self, task: Named) -> int:
        return read_count(self._entries_for(task).get(f"task:{_name(task)}"))

    def solved(self, tasks: Iterable[Named]) -> int:
        return sum(self.stars(task) > 0 for task in tasks)

    def attempt(self, task: Named) -> StoredAttempt:
        """The record of the last attempt at a task."""
        return _stored_attempt(self._entries_for(task), _name(task))

    def keep(self, task: Named, stars: int, record: StoredAttempt) -> None:
        """Keep the best stars, and the attempt, so that leaving a task loses no move and hides no hint."""
        own, name = self._entries_for(task), _name(task)
        own.store.task_in_hand = name
        with own.store.batch():
            keep_best(own, f"task:{name}", str(stars))
            earlier = _read(own.get(attempt_key(name)))[1]
            if earlier and earlier.hints > record.hints:  # A solved task is played again.
                keep_best(own, f"hints:{name}", str(earlier.hints))
            own.keep_next(attempt_key(name), _text(name, record), _join)

    def bookmark(self, tasks: Sequence[Named]) -> str | None:
        """The id of the task in hand in the exercise of these tasks: in this tab, or else in any."""
        own, key = self._entries_for(tasks[0]), _bookmark_key(tasks)
        text = own.get(f"tab:{key}") or own.get(key)
        return _read(text)[0] or None

    def set_bookmark(self, tasks: Sequence[Named], task: Named) -> None:
        own, key = self._entries_for(tasks[0]), _bookmark_key(tasks)
        if key == attempt_key(_name(task)):
            return  # An exercise of one task needs none, and its key is that of the attempt.
        name, record = _read(own.get(key))
        if record and not own.has(attempt_key(name)):
            own.keep_merged(attempt_key(name), _text(name, record), _join)
        own.keep(key, task.id)
        own.keep(f"tab:{key}", task.id)

    def _entries_for(self, task: Named) -> OwnEntries:
        return self._own if task.id else self._unnamed


def keep_best(own: OwnEntries, key: str, count: str) -> None:
    """Of two counts of a task's stars or hints the higher stays, even if another tab has stored it."""
    if read_count(count):
        own.keep_merged(key, count, lambda stored, new: max(stored, new, key=read_count))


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


def add_attempt(own: OwnEntries, name: str, record: StoredAttempt) -> None:
    """Join an attempt that was made elsewhere with the one that is stored."""
    stored = _stored_attempt(own, name)
    if (joined := stored.joined(record)) != stored:
        own.keep_next(attempt_key(name), _text(name, joined), _join)


def _stored_attempt(own: OwnEntries, name: str) -> StoredAttempt:
    return _read(own.get(attempt_key(name)))[1] or attempts_in(own.entries).get(name, StoredAttempt())


def read_count(text: str) -> int:
    return int(text) if text in ("1", "2", "3") else 0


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
