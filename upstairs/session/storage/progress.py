"""The stars that a learner has earned, kept in the browser's store."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from upstairs.session.storage.store import Careful, Store


class Named(Protocol):
    """A task, or a puzzle whose task has not been built."""

    @property
    def id(self) -> str: ...


def keep_stars(store: Store, key: str, stars: str) -> None:
    """Of two results for a task the better stays, even if another tab has stored it."""
    if _count(stars) > _count(store.get(key)):
        store.keep(key, stars, Careful(store.entries.get(key), lambda: keep_stars(store, key, stars)))


def _count(stars: str) -> int:
    return int(stars) if stars in ("1", "2", "3") else 0


class Progress:
    """For a task without an id, stars last as long as the kernel."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unnamed = Store()

    def stars(self, task: Named) -> int:
        return _count(self._store_of(task).get(f"task:{_name(task)}"))

    def attempt(self, task: Named) -> list[str]:
        """The record of the last attempt at a task."""
        return self.bookmark([task])[1]

    def keep(self, task: Named, stars: int, record: list[str]) -> None:
        """Keep the best stars, and the attempt, so that leaving a task loses no move and hides no hint."""
        keep_stars(self._store_of(task), f"task:{_name(task)}", str(stars))
        self.set_bookmark([task], task, record)

    def bookmark(self, tasks: Sequence[Named]) -> tuple[str | None, list[str]]:
        """In the exercise of these tasks: the task in hand, and the record of the attempt at it."""
        name, *record = self._store_of(tasks[0]).get(_key(tasks)).split("|")
        return name or None, record

    def set_bookmark(self, tasks: Sequence[Named], task: Named, record: list[str]) -> None:
        self._store_of(tasks[0]).keep(_key(tasks), "|".join([task.id, *record]))

    def solved(self, tasks: Iterable[Named]) -> int:
        return sum(self.stars(task) > 0 for task in tasks)

    def _store_of(self, task: Named) -> Store:
        return self._store if task.id else self._unnamed


def _name(task: Named) -> str:
    return task.id or str(id(task))


def _key(tasks: Sequence[Named]) -> str:
    return f"at:{_name(tasks[0])}:{tasks[-1].id}"
