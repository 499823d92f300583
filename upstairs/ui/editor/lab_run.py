"""A simulation in the background. Processes play the games, and a thread waits for them."""

import threading
from concurrent.futures import CancelledError

from upstairs.analysis import workers
from upstairs.analysis.report import Findings
from upstairs.analysis.simulation import compare, simulate
from upstairs.ui.editor.lab_form import Order

_MOST_JOBS = 4
"""A server may have a whole class to look after."""


class Run:
    """It begins at once. When it has ended it has findings or a failure, unless it was cancelled."""

    def __init__(self, order: Order) -> None:
        self.done, self.total = 0, order.games * len(order.trials)
        self.findings: Findings | None = None
        self.failure: Exception | None = None
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._play, args=(order,), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def has_ended(self, patience: float | None = 0) -> bool:
        self._thread.join(patience)
        return not self._thread.is_alive()

    def _play(self, order: Order) -> None:
        (first, *second), games, seed = order
        jobs, cancel = min(workers.cores(), _MOST_JOBS), self._cancelled
        try:
            if second:
                self.findings = compare(
                    first, second[0], games, seed, jobs=jobs, progress=self._note, cancel=cancel
                )
            else:
                self.findings = simulate(first, games, seed, jobs=jobs, progress=self._note, cancel=cancel)
        except CancelledError:
            pass
        except Exception as error:
            self.failure = error

    def _note(self, done: int, _total: int) -> None:
        self.done = done
