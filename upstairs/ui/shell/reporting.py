"""A page's part in telling a pupil's class what the pupil has done."""

import time
from collections.abc import Callable

from upstairs.storage.classes import live
from upstairs.storage.classes.live import NotInClass, open_classes
from upstairs.storage.classes.membership import CLASS, class_of, pupil_id
from upstairs.storage.classes.results import Results, results_of
from upstairs.storage.database.trouble import NotDone
from upstairs.storage.learners import OwnEntries
from upstairs.storage.store import Store
from upstairs.ui.toolkit.background import Background


class Reporting:
    """It works in a thread, once the browser has stored a step, so no click waits for it.

    Each report holds all of the pupil's results. So the next one, from any page, makes up for one that fails.
    """

    def __init__(self, store: Store, report_error: Callable[[Exception], None]) -> None:
        self._store, self._report_error = store, report_error
        self._sender = Background(self._look_again)
        self._looked_at: object = None
        self._sent: tuple[str, str, Results, str] | None = None
        self._last_sent = time.monotonic()
        self._has_failed = False

    def look(self) -> None:
        """Report if there is news, or if it is time to say that the pupil is still at a task."""
        own, in_hand = OwnEntries(self._store), self._store.task_in_hand
        if self._sender.task or not class_of(own):
            return
        is_due = bool(in_hand) and time.monotonic() - self._last_sent > live.STAY_SECONDS
        if (state := (own.entries, in_hand)) != self._looked_at or is_due:
            self._looked_at, self._has_failed = state, False
            (snapshot := Store()).open(self._store.entries)
            then = OwnEntries(snapshot)
            self._sender.start(
                lambda: self._send(then, in_hand, is_due), None, lambda error: self._failed(error, then)
            )

    def _look_again(self) -> None:
        if not self._has_failed:  # Otherwise the page's next ping tries again.
            self.look()

    def _send(self, own: OwnEntries, in_hand: str, is_due: bool) -> None:
        results = results_of(own)
        report = class_of(own), pupil_id(own), results, in_hand if in_hand in results.tasks else ""
        if report != self._sent or is_due:
            open_classes().report(*report)
            self._sent, self._last_sent = report, time.monotonic()

    def _failed(self, error: Exception, then: OwnEntries) -> None:
        self._has_failed = True
        if isinstance(error, NotInClass):
            if class_of(own := OwnEntries(self._store, then.learner)) == class_of(then):
                own.keep(CLASS, None)
                self._store.warn(str(error))
        elif isinstance(error, NotDone):
            self._looked_at = None
        else:
            self._report_error(error)
