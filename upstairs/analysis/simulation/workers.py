"""Playing series of games in worker processes, with progress and a way to cancel.

The processes never outlive their work.
"""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from math import ceil
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any, Self, TypeVar

from upstairs.analysis.simulation.trial import GAMES, JOBS, check_count
from upstairs.analysis.simulation.watched import follow_parent
from upstairs.analysis.simulation.watching import ENVIRONMENT, Watch
from upstairs.bots.faults import PlayerError
from upstairs.i18n import _, number

T = TypeVar("T")
Progress = Callable[[int, int], object]
TIME_LIMIT = 30
"""How many seconds a user's player has for one decision, unless a tournament says otherwise."""
_BATCHES, _LARGEST_BATCH = 100, 20
_CANCEL_CHECK_SECONDS = 0.1
"""How often `cancel` is checked. On Windows, Ctrl-C is also noticed only between two waits."""
_BAR_WIDTH = 20
OBJECTS_PER_COLLECTION = 100_000


def check_series(games: int, seed: int, jobs: int | None, executor: Executor | None) -> None:
    check_count("games", games, GAMES)
    if type(seed) is not int:
        raise ValueError(_('"seed" must be a whole number.'))
    if jobs is not None:
        check_count("jobs", jobs, JOBS)
    if jobs is not None and executor is not None:
        raise ValueError(_("Give jobs or an executor, not both. An executor has its own number of workers."))
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(_("That is no concurrent.futures executor. For Dask, give client.get_executor()."))


class Workers:
    """Whoever plays the games: the caller's executor, or else processes that end with the `with` block.

    If users' own players take part, each worker only watches a process in which its games are played. The
    exception is a caller's pool of threads, which plays them itself unless given forfeits or a time limit.
    """

    def __init__(
        self,
        jobs: int | None,
        executor: Executor | None,
        own_players: bool,
        forfeit: bool = False,
        time_limit: float | None = None,
    ) -> None:
        self._jobs, self._executor, self._is_callers = jobs, executor, executor is not None
        in_threads = isinstance(executor, ThreadPoolExecutor) and not forfeit and time_limit is None
        self._watch = Watch(forfeit, time_limit or TIME_LIMIT) if own_players and not in_threads else None
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        with self._stack:
            if self._watch:
                self._watch.end()

    def run(
        self,
        series: Sequence[Callable[..., T]],
        games: int,
        progress: Progress | None,
        cancel: Event | None,
        size: int | None = None,
    ) -> list[list[T]]:
        """Call each function with ranges of the games' indices, and return its results in order.

        A worker gets `size` games at a time. To be watched, a function must take an `Umpire` as its second
        argument, and its results must join by `extend`.

        The series are played one after another, not mixed, because a worker's first game on a tower takes as
        long as seven later ones.
        """
        size = size or min(ceil(games / _BATCHES), _LARGEST_BATCH)
        batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
        tasks = [self._watch.task(one) if self._watch else one for one in series]
        executor = self._executor = self._executor or self._start(len(series) * len(batches))
        sizes: dict[Future[T | PlayerError], int] = {}
        if self._is_callers:  # Our own pool of processes fails if it is shut down with cancelled tasks in it.
            self._stack.callback(_withdraw, sizes)
        sizes.update((executor.submit(_attempt, task, one), len(one)) for task in tasks for one in batches)
        results = _collect(sizes, progress, cancel)
        if isinstance(results, PlayerError):
            raise results.with_traceback(None) from None  # It shows the lines that matter by itself.
        return [results[i : i + len(batches)] for i in range(0, len(results), len(batches))]

    def _start(self, tasks: int) -> Executor:
        count = min(self._jobs or cores(), JOBS[-1], tasks)
        if not self._watch:
            return self._stack.enter_context(local_processes(count))
        threads = ThreadPoolExecutor(count)
        self._stack.callback(threads.shutdown, cancel_futures=True)
        return threads


def _attempt(task: Callable[[range], T], indices: range) -> T | PlayerError:
    """A player's error is returned, because Dask would log one that is raised."""
    try:
        return task(indices)
    except PlayerError as error:
        return error


def _collect(
    sizes: dict[Future[T | PlayerError], int], progress: Progress | None, cancel: Event | None
) -> list[T] | PlayerError:
    """The results of all batches or, whichever worker is quickest, the error of the first that has one."""
    ended: SimpleQueue[Future[T | PlayerError]] = SimpleQueue()
    for future in sizes:
        future.add_done_callback(ended.put)
    results: list[T] = []
    done, total, counted = 0, sum(sizes.values()), set()
    for future in sizes:
        while future not in counted:
            if cancel and cancel.is_set():
                raise CancelledError
            batch = None
            with suppress(Empty):
                batch = ended.get(timeout=_CANCEL_CHECK_SECONDS)
            if batch:
                batch.result()  # If its worker has failed, raise that error now.
                counted.add(batch)
                done += sizes[batch]
                if progress:
                    progress(done, total)
        if isinstance(result := future.result(), PlayerError):
            return result
        results.append(result)
    return results


def _withdraw(sizes: dict[Future[T], int]) -> None:
    """Cancel the batches that have not started, because the caller's own executor goes on running."""
    for future in sizes:
        future.cancel()


def cores() -> int:
    """How many cores this process may use. In a container, that is fewer than the machine has."""
    import loky

    return int(loky.cpu_count())


@contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    """A pool of newly started interpreters. Leaving the block ends them at once, even in mid-task.

    It uses loky, because the standard library's pool cannot stop a running task, and runs the user's script
    again in each worker.
    """
    with ExitStack() as stack:
        with _ctrl_c_put_off():
            import loky

            pool = loky.ProcessPoolExecutor(
                count, initializer=_start_worker, initargs=(os.getpid(),), env=ENVIRONMENT
            )
            stack.callback(_join_feeder, pool._call_queue)
            stack.callback(pool.shutdown, kill_workers=True)
            with _ctrl_c_blocked_in_children():
                pool.submit(int)  # The first task starts the workers.
        yield pool


def _start_worker(parent: int) -> None:
    follow_parent(parent)
    # Games fill tables and leave almost no cycles, so searching for them at the usual pace is a waste.
    gc.set_threshold(OBJECTS_PER_COLLECTION)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Delay Ctrl-C until the block ends, because a pool that is half started cannot be shut down."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _ctrl_c_blocked_in_children() -> Iterator[None]:
    """Block Ctrl-C. New processes inherit that, so they cannot be interrupted before they ignore it."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _join_feeder(tasks: Any) -> None:
    """Wait for the daemon thread that writes the tasks to the workers, which loky leaves running.

    That thread is the last to hold the queue, so it frees the queue's semaphores. If the interpreter exits
    before then, loky warns of a "leaked semlock". The reading end is closed first, or else the thread could
    wait forever to write to a full pipe.
    """
    tasks._reader.close()
    if tasks._thread:
        tasks._thread.join()


def shown_progress(total: int, label: str = "") -> AbstractContextManager[Progress]:
    """Show a progress bar in a notebook's cell or on a terminal, but not in a file or a pipe."""
    shown = _in_a_cell if type(sys.stdout).__module__.startswith("ipykernel") else _on_a_terminal
    return shown(total, label or _("Games played"))


@contextmanager
def _on_a_terminal(total: int, label: str) -> Iterator[Progress]:
    import click

    with click.progressbar(
        length=total, label=label, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda done, _total: bar.update(done - bar.pos)


@contextmanager
def _in_a_cell(total: int, label: str) -> Iterator[Progress]:
    """The line begins and ends empty, so a saved notebook keeps nothing of it."""
    from IPython.display import display

    line = display({"text/plain": ""}, raw=True, display_id=True)  # type: ignore[no-untyped-call]

    def show(done: int, _total: int) -> None:
        bar = ("█" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "░")
        line.update({"text/plain": f"{label}  {bar}  {number(done)}/{number(total)}"}, raw=True)

    try:
        show(0, total)
        yield show
    finally:
        line.update({"text/plain": ""}, raw=True)
