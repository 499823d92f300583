"""The stars that a learner has earned, kept in the browser's store."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from upstairs.lessons.tasks import Challenge
from upstairs.session.storage.store import Store


class Named(Protocol):
    """A task, or a puzzle whose task has not been built."""

    @property
    def id(self) -> str: ...


def keep_stars(store: Store, key: str, stars: str) -> None:
    """Of two results for a task the better stays, even if another tab has stored it."""
    if _count(stars) > _count(store.get(key)):
        store.keep(key, stars, on_conflict=lambda _key: keep_stars(store, key, stars))


def _count(stars: str) -> int:
    return int(stars) if stars in ("1", "2", "3") else 0


class Progress:
    """For a task without an id, stars last as long as the kernel."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unnamed = Store()

    def stars(self, task: Named) -> int:
        store, key = self._place(task)
        return _count(store.get(key))

    def record(self, task: Named, stars: int) -> None:
        keep_stars(*self._place(task), str(stars))

    def _place(self, task: Named) -> tuple[Store, str]:
        return (self._store, f"task:{task.id}") if task.id else (self._unnamed, str(id(task)))

    def bookmark(self, tasks: Sequence[Challenge]) -> tuple[str | None, list[str]]:
        """In the exercise of these tasks: the task in hand, and the record of the attempt at it."""
        name, *record = self._store.get(_key(tasks)).split("|")
        return name or None, record

    def set_bookmark(self, tasks: Sequence[Challenge], task: Challenge, record: list[str]) -> None:
        if tasks[0].id:
            self._store.keep(_key(tasks), "|".join([task.id, *record]))

    def solved(self, tasks: Iterable[Named]) -> int:
        return sum(self.stars(task) > 0 for task in tasks)


def _key(tasks: Sequence[Challenge]) -> str:
    return f"at:{tasks[0].id}:{tasks[-1].id}"
