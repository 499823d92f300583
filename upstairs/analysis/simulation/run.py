"""Playing the games of one trial or two, on worker processes."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Executor, Future
from contextlib import ExitStack, suppress
from math import ceil
from queue import Empty, SimpleQueue
from threading import Event

from upstairs.analysis.simulation import workers
from upstairs.analysis.simulation.report import Comparison, Report
from upstairs.analysis.simulation.trial import (
    DEFAULT_GAMES,
    DEFAULT_SEED,
    GAMES,
    JOBS,
    Tally,
    Trial,
    check_count,
    play_batch,
)
from upstairs.engine.integers import plain_int
from upstairs.engine.layout import Layout
from upstairs.i18n import _

Progress = Callable[[int, int], object]
_BATCHES, _LARGEST_BATCH = 100, 20
_PATIENCE = 0.1
"""Seconds between looks at `cancel`. On Windows, Ctrl-C too gets through only between two waits."""


def simulate(
    trial: Trial | Layout,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Report:
    """Let bots play, and report on the games. The report depends on the trial, `games` and `seed` alone.

    The games run on `executor`, or else in `jobs` processes, by default one for each core.
    `progress(done, total)` is called as games end. Setting `cancel` raises CancelledError.
    """
    (report,) = _run([trial], games, seed, jobs, executor, progress, cancel)
    return report


def compare(
    first: Trial | Layout,
    second: Trial | Layout,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Comparison:
    """As `simulate`, with so many games of each trial, on the same dice."""
    return Comparison(*_run([first, second], games, seed, jobs, executor, progress, cancel))


def compare_each(
    first: Trial | Layout,
    others: Sequence[Trial | Layout],
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Comparison]:
    """As `compare`, for each of the others. The games of the first are played only once."""
    base, *reports = _run([first, *others], games, seed, jobs, None, progress, None)
    return [Comparison(base, report) for report in reports]


def _run(
    given: Sequence[Trial | Layout],
    games: int,
    seed: int,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
    cancel: Event | None,
) -> list[Report]:
    trials = [one if isinstance(one, Trial) else Trial(one) for one in given]
    games, seed, jobs = plain_int(games), plain_int(seed), plain_int(jobs)
    _check(games, seed, jobs, executor)
    size = min(ceil(games / _BATCHES), _LARGEST_BATCH)
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    futures: list[Future[Tally]] = []
    with ExitStack() as stack:
        if executor is None:
            count = min(jobs or workers.cores(), JOBS[-1], len(trials) * len(batches))
            executor = stack.enter_context(workers.local_processes(count))
        else:
            stack.callback(_withdraw, futures)
        futures += (executor.submit(play_batch, trial, seed, batch) for batch in batches for trial in trials)
        _wait(futures, len(trials) * games, progress, cancel)
    return [Report(trial, seed, _joined(futures[i :: len(trials)])) for i, trial in enumerate(trials)]


def _check(games: int, seed: int, jobs: int | None, executor: Executor | None) -> None:
    check_count("games", games, GAMES)
    if type(seed) is not int:
        raise ValueError(_('"seed" must be a whole number.'))
    if jobs is not None:
        check_count("jobs", jobs, JOBS)
    if jobs is not None and executor is not None:
        raise ValueError(_("Give jobs or an executor, not both. An executor has its own number of workers."))
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(_("That is no concurrent.futures executor. For Dask, give client.get_executor()."))


def _wait(futures: list[Future[Tally]], total: int, progress: Progress | None, cancel: Event | None) -> None:
    ended: SimpleQueue[Future[Tally]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(ended.put)
    done = 0
    while done < total:
        if cancel and cancel.is_set():
            raise CancelledError
        batch = None
        with suppress(Empty):
            batch = ended.get(timeout=_PATIENCE)
        if batch:
            done += len(batch.result().results)
            if progress:
                progress(done, total)


def _withdraw(futures: list[Future[Tally]]) -> None:
    """Leave no work waiting on an executor that belongs to the caller."""
    for future in futures:
        future.cancel()


def _joined(futures: list[Future[Tally]]) -> Tally:
    whole = Tally()
    for future in futures:
        whole.extend(future.result())
    return whole
