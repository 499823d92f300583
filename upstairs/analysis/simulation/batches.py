"""Spreading series of games over workers, with progress and a way to stop."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Executor, Future
from contextlib import ExitStack, suppress
from math import ceil
from queue import Empty, SimpleQueue
from threading import Event
from typing import TypeVar

from upstairs.analysis.simulation import workers
from upstairs.analysis.simulation.trial import GAMES, JOBS, check_count
from upstairs.i18n import _

T = TypeVar("T")
Progress = Callable[[int, int], object]
_BATCHES, _LARGEST_BATCH = 100, 20
_PATIENCE = 0.1
"""Seconds between looks at `cancel`. On Windows, Ctrl-C too gets through only between two waits."""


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
    """Call each function with the games' indices, `size` at a time. Gives what each has returned, in order.

    One series follows another, since a worker's first game on a tower costs as much as seven more.
    """
    size = size or min(ceil(games / _BATCHES), _LARGEST_BATCH)
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    sizes: dict[Future[T], int] = {}
    with ExitStack() as stack:
        if executor is None:
            for task in series:
                workers.check_portable(task)
            count = min(jobs or workers.cores(), JOBS[-1], len(series) * len(batches))
            executor = stack.enter_context(workers.local_processes(count))
        else:
            stack.callback(_withdraw, sizes)
        tasks = list(map(workers.portable, series))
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
            batch = ended.get(timeout=_PATIENCE)
        if batch:
            batch.result()  # A failure ends the waiting.
            done += sizes[batch]
            if progress:
                progress(done, total)


def _withdraw(sizes: dict[Future[T], int]) -> None:
    """Leave no work waiting on an executor that belongs to the caller."""
    for future in sizes:
        future.cancel()
