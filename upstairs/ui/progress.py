"""The stars that a learner has earned, kept in the browser's store."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from upstairs.lessons.tasks import Challenge
from upstairs.ui.page import Page


class Named(Protocol):
    """A task, or a puzzle whose task has not been built."""

    @property
    def id(self) -> str: ...


class Progress:
    """Without a page, and for a task without an id, stars last as long as the kernel."""

    def __init__(self, page: Page | None) -> None:
        self._page = page
        self._unsaved: dict[Named, int] = {}

    def stars(self, task: Named) -> int:
        stored = self._page.stored.get(f"task:{task.id}") if self._page else None
        return int(stored) if stored in ("1", "2", "3") else self._unsaved.get(task, 0)

    def record(self, task: Challenge, stars: int) -> None:
        """Keep the best result."""
        if stars > self.stars(task):
            self._unsaved[task] = stars
            if self._page and task.id:
                self._page.keep(f"task:{task.id}", str(stars))

    def bookmark(self, tasks: Sequence[Challenge]) -> tuple[str | None, list[str]]:
        """In the exercise of these tasks: the task in hand, and the notes of the attempt at it."""
        stored = self._page.stored.get(_key(tasks)) if self._page and tasks[0].id else None
        name, *notes = (stored or "").split("|")
        return name or None, notes

    def set_bookmark(self, tasks: Sequence[Challenge], task: Challenge, notes: list[str]) -> None:
        if self._page and tasks[0].id:
            self._page.keep(_key(tasks), "|".join([task.id, *notes]))

    def solved(self, tasks: Iterable[Named]) -> int:
        return sum(self.stars(task) > 0 for task in tasks)


def _key(tasks: Sequence[Challenge]) -> str:
    return f"at:{tasks[0].id}:{tasks[-1].id}"
