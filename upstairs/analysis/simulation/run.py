"""Playing the games of one trial or two, on worker processes."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from threading import Event

from upstairs.analysis.simulation.batches import Progress, check_series, run_batches
from upstairs.analysis.simulation.report import Comparison, Report
from upstairs.analysis.simulation.trial import DEFAULT_GAMES, DEFAULT_SEED, Tally, Trial, play_batch
from upstairs.engine.integers import plain_int
from upstairs.engine.layout import Layout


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
    check_series(games, seed, jobs, executor)
    series = [partial(play_batch, trial, seed) for trial in trials]
    tallies = run_batches(series, games, jobs, executor, progress, cancel)
    return [Report(trial, seed, _joined(parts)) for trial, parts in zip(trials, tallies, strict=True)]


def _joined(parts: list[Tally]) -> Tally:
    whole = Tally()
    for part in parts:
        whole.extend(part)
    return whole
