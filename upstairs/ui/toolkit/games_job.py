"""Playing games in the background while the page stays usable, with progress and a way to cancel."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from threading import Event
from typing import Generic, TypeVar

from upstairs.analysis.simulation import workers
from upstairs.i18n import _
from upstairs.ui.toolkit.background import Background
from upstairs.ui.toolkit.commands import Note

T = TypeVar("T")
_MOST_JOBS = 4
"""One page starts no more worker processes than this, because a whole class may share the server."""


def _tower_failure(error: Exception) -> Note:
    if isinstance(error, ValueError):
        return Note("bad", str(error))
    logging.getLogger("upstairs").error("Games on a tower failed.", exc_info=error)
    cause = f"{type(error).__name__}: {error}"
    return Note("bad", cause, _("The games failed, but your tower is as it was."))


class GamesJob(Generic[T]):
    def __init__(
        self,
        changed: Callable[[], None],
        finish: Callable[[T], None],
        explain: Callable[[Exception], Note] = _tower_failure,
    ) -> None:
        """`changed` is called while the games run, and when they have ended.

        `finish` gets their result. If they fail instead, `explain` turns the error into the `message`.
        """
        self._explain = explain
        self.running, self._changed, self._finish = Background(changed), changed, finish
        self.progress = (0, 1)
        """(done, total)"""
        self.message: Note | None = None
        self._cancelled = Event()

    def start(self, play: Callable[..., T], total: int = 1) -> None:
        """`play` is called in a thread, with the `jobs`, `progress` and `cancel` that `simulate` takes."""
        self.progress, self.message = (0, total), None
        self._cancelled.clear()
        self.running.start(partial(self._play, play), self._end, self._fail, has_progress=True)

    def cancel(self) -> None:
        self._cancelled.set()

    def report_no_room(self) -> None:
        text = _("There is no room to store these figures, so they last only until you leave this page.")
        self.message = Note("info", text)
        self._changed()

    def _play(self, play: Callable[..., T]) -> list[T]:
        def count(done: int, total: int) -> None:
            self.progress = done, total

        try:
            return [play(jobs=min(workers.cores(), _MOST_JOBS), progress=count, cancel=self._cancelled)]
        except CancelledError:
            return []

    def _end(self, results: list[T]) -> None:
        if results:
            self._finish(*results)
        else:
            self.message = Note("info", _("The games were cancelled."))

    def _fail(self, error: Exception) -> None:
        self.message = self._explain(error)
