"""Playing series of games in worker processes, with progress and a way to cancel.

The processes never outlive their work.
"""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from math import ceil
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any, TypeVar, cast

import psutil

from upstairs.analysis.simulation.trial import GAMES, JOBS, check_count
from upstairs.bots.calling import ONE_THREAD, generator_reducers
from upstairs.i18n import _, number

T = TypeVar("T")
Progress = Callable[[int, int], object]
F = TypeVar("F", bound=Callable[..., object])
_BATCHES, _LARGEST_BATCH = 100, 20
_CANCEL_CHECK_SECONDS = 0.1
"""How often `cancel` is checked. On Windows, Ctrl-C is also noticed only between two waits."""
_PARENT_CHECK_SECONDS = 0.25
_ENVIRONMENT = ONE_THREAD | {"PYTHONHASHSEED": "0"}
"""With a fixed hash seed, a player that loops over a set gets the same order in every worker."""
_BAR_WIDTH = 20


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


def run_batches(
    series: Sequence[Callable[[range], T]],
    games: int,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
    cancel: Event | None,
    size: int | None = None,
) -> list[list[T]]:
    """Call each function with the games' indices, `size` at a time, and return its results in order.

    The series are played one after another, not mixed, because a worker's first game on a tower takes as
    long as seven later ones.
    """
    size = size or min(ceil(games / _BATCHES), _LARGEST_BATCH)
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    sizes: dict[Future[T], int] = {}
    with ExitStack() as stack:
        if executor is None:
            for task in series:
                check_portable(task)
            count = min(jobs or cores(), JOBS[-1], len(series) * len(batches))
            executor = stack.enter_context(local_processes(count))
        else:
            stack.callback(_withdraw, sizes)
        tasks = list(map(portable, series))
        sizes.update((executor.submit(task, batch), len(batch)) for task in tasks for batch in batches)
        _wait(sizes, progress, cancel)
    results = [future.result() for future in sizes]
    return [results[i : i + len(batches)] for i in range(0, len(results), len(batches))]


def _wait(sizes: dict[Future[T], int], progress: Progress | None, cancel: Event | None) -> None:
    ended: SimpleQueue[Future[T]] = SimpleQueue()
    for future in sizes:
        future.add_done_callback(ended.put)
    done, total = 0, sum(sizes.values())
    while done < total:
        if cancel and cancel.is_set():
            raise CancelledError
        batch = None
        with suppress(Empty):
            batch = ended.get(timeout=_CANCEL_CHECK_SECONDS)
        if batch:
            batch.result()  # If the batch has failed, raise its error now.
            done += sizes[batch]
            if progress:
                progress(done, total)


def _withdraw(sizes: dict[Future[T], int]) -> None:
    """Cancel the batches that have not started, because the caller's own executor goes on running."""
    for future in sizes:
        future.cancel()


def cores() -> int:
    """How many cores this process may use. In a container, that is fewer than the machine has."""
    import loky

    return int(loky.cpu_count())


def portable(task: F) -> F:
    """A task that any executor can send to another process, even with a class from a notebook's cell."""
    return cast(F, _PortableTask(task))


class _PortableTask:
    def __init__(self, task: Callable[..., object]) -> None:
        self._task = task

    def __call__(self, *arguments: object) -> object:
        return self._task(*arguments)

    def __reduce__(self) -> tuple[object, ...]:
        from loky.backend.reduction import dumps

        return pickle.loads, (bytes(dumps(self._task, reducers=generator_reducers())),)


def check_portable(task: Callable[..., object]) -> None:
    """Raise ValueError if the task cannot be sent to a worker. The pool's own error would not say why."""
    try:
        pickle.dumps(portable(task))
    except Exception as error:
        message = _("A player uses something that cannot be sent to a worker process: {cause}")
        raise ValueError(message.format(cause=error)) from error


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
                count, initializer=_serve, initargs=(os.getpid(),), env=_ENVIRONMENT
            )
            stack.callback(_join_feeder, pool._call_queue)
            stack.callback(pool.shutdown, kill_workers=True)
            with _ctrl_c_blocked_in_children():
                pool.submit(int)  # The first task starts the workers.
        yield pool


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
    """Block Ctrl-C. New processes inherit that, so they cannot be interrupted before `_serve` runs."""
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


def _serve(parent: int) -> None:
    # Ctrl-C and a notebook's stop button reach the whole process group. The parent deals with them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # What a user's player prints must not get into a command's JSON.
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """Exit when the parent process is gone. A parent that is killed cannot end its workers itself."""
    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_PARENT_CHECK_SECONDS)
    os._exit(1)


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
