"""Playing the games of one trial or several, on worker processes."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from threading import Event

from upstairs.analysis.simulation.report import Comparison, Overview, Report, Summary, summary_of
from upstairs.analysis.simulation.tally import Tally, play_batch
from upstairs.analysis.simulation.trial import DEFAULT_GAMES, DEFAULT_SEED, Trial, TrialLike, as_trial
from upstairs.analysis.simulation.workers import Progress, check_series, run_batches
from upstairs.engine.arguments import plain_int
from upstairs.i18n import _


def simulate(
    trial: TrialLike,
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
    first: TrialLike,
    second: TrialLike,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Comparison:
    """As `simulate`, but both trials play `games` games, on the same dice."""
    one, other = _run([first, second], games, seed, jobs, executor, progress, cancel)
    return Comparison(one, other)


def compare_all(
    trials: Iterable[TrialLike] | Mapping[str, TrialLike],
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Overview:
    """As `compare`, for two trials or more in one table. A mapping's keys replace the towers' names."""
    names = tuple(map(str, trials)) if isinstance(trials, Mapping) else ()
    given = list(trials.values() if isinstance(trials, Mapping) else trials)
    if len(given) < 2 or isinstance(trials, str):
        raise ValueError(_("A comparison needs at least two trials."))
    return Overview(tuple(_run(given, games, seed, jobs, executor, progress, cancel)), names)


def summarise(
    trials: Sequence[Trial],
    games: int,
    seed: int,
    versions: tuple[int | None, ...] = (),
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Summary:
    """What `simulate`, `compare` or `compare_all` gives, by the number of trials."""
    return summary_of(_run(trials, games, seed, jobs, None, progress, cancel), versions)


def _run(
    given: Sequence[TrialLike],
    games: int,
    seed: int,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
    cancel: Event | None,
) -> list[Report]:
    trials = list(map(as_trial, given))
    games, seed, jobs = plain_int(games), plain_int(seed), plain_int(jobs)
    check_series(games, seed, jobs, executor)
    series = [partial(play_batch, trial, seed) for trial in trials]
    tallies = run_batches(series, games, jobs, executor, progress, cancel)
    return [Report(trial, seed, Tally.joined(parts)) for trial, parts in zip(trials, tallies, strict=True)]
