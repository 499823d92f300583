"""Finding a better order for a tower's nine cards. Many orders play a few games, and the best play on."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from math import ceil
from statistics import fmean
from threading import Event

from upstairs.analysis.simulation import workers
from upstairs.analysis.simulation.aims import AIMS, Aim
from upstairs.analysis.simulation.batches import Progress, check_series, run_batches
from upstairs.analysis.simulation.deals import OFFERS, deals
from upstairs.analysis.simulation.findings import EARLY_ROUNDS
from upstairs.analysis.simulation.report import Arrangements, Report
from upstairs.analysis.simulation.statistics import FEWEST_FOR_A_MEAN
from upstairs.analysis.simulation.trial import DEFAULT_SEED, JOBS, UNFINISHED, Tally, Trial, play_batch
from upstairs.engine import files
from upstairs.engine.arguments import plain_int
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.layout import Layout
from upstairs.engine.position import Outcome
from upstairs.i18n import _

EFFORTS = (0.01, 20)
_HEATS = ((20, 5000, 1), (8, 3400, 1), (4, 2600, 2))
"""For each heat, how many orders play, how many agents' moves they may make in all, and in how many parts."""
_FRESH_MOVES = 8000
_USUAL_ROUNDS = 16


def find_order(
    trial: Trial | Layout,
    aim: Aim,
    pinned: Collection[str] = (),
    seed: int = DEFAULT_SEED,
    *,
    effort: float = 1,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Arrangements:
    """Three playable orders of the cards for "shorter" or "longer" games, "fewer_traps" or "more_traps".

    The `pinned` cards keep their places. `effort` multiplies the number of games, and `progress` counts
    hundredths of the work. The rest is as in `simulate`.
    """
    own = trial if isinstance(trial, Trial) else Trial(trial)
    pinned = (pinned,) if isinstance(pinned, str) else tuple(pinned)
    seed, jobs = plain_int(seed), plain_int(jobs)
    check_series(1, seed, jobs, executor)
    _check(own.layout, aim, pinned, effort)
    chance = Chance(seed, "orders")
    sizes = [max(round(size * effort**0.5), OFFERS + 1) for size, _moves, _parts in _HEATS]
    entered = [
        replace(own, layout=one) for one in deals(own.layout, own.rules, aim, pinned, sizes[0], chance)
    ]
    scores: dict[Layout, list[float]] = {one.layout: [] for one in entered}
    with ExitStack() as stack:
        pool = executor or stack.enter_context(
            workers.local_processes(min(jobs or workers.cores(), JOBS[-1]))
        )
        games = _Games(own, effort, pool, progress, cancel)
        for size, (_size, moves, parts) in zip(sizes, _HEATS, strict=True):
            for report in games.play(entered[:size], moves, 2, chance.below(SEEDS), parts):
                scores[report.trial.layout] += _scores(report, aim)
            entered = sorted(entered[:size], key=lambda one: -fmean(scores[one.layout]))
        # The winners have had luck too, so their figures come from games that had no say.
        fresh = games.play([own, *entered[:OFFERS]], _FRESH_MOVES, FEWEST_FOR_A_MEAN, seed, parts=4)
    return Arrangements(tuple(fresh), aim=aim, pinned=tuple(dict.fromkeys(pinned)))


class _Games:
    """Plays as many games as a number of moves allows, so that long games make a search no longer."""

    def __init__(
        self, trial: Trial, effort: float, executor: Executor, progress: Progress | None, cancel: Event | None
    ) -> None:
        self._executor, self._progress, self._cancel = executor, progress, cancel
        # A bot's move takes longer with more rivals, and twice as long with backtracking.
        self._scale = effort * (2 / trial.players) ** 0.5 / (2 if trial.rules.backtracking else 1)
        self._moves_per_game: dict[Layout, float] = {}
        self._guess: float = min(_USUAL_ROUNDS, trial.max_rounds) * trial.players
        self._spent = 0

    def play(self, trials: Sequence[Trial], moves: int, fewest: int, seed: int, parts: int) -> list[Report]:
        """Each trial's games are shared out in so many parts."""
        cost = sum(self._moves_per_game.get(trial.layout, self._guess) for trial in trials)
        games = max(round(self._scale * moves / max(cost, _USUAL_ROUNDS * len(trials))), fewest)
        series = [partial(play_batch, trial, seed) for trial in trials]
        count = partial(self._count, moves)
        tallies = run_batches(series, games, None, self._executor, count, self._cancel, ceil(games / parts))
        self._spent += moves
        reports = [Report(trial, seed, Tally.joined(one)) for trial, one in zip(trials, tallies, strict=True)]
        for report in reports:
            self._moves_per_game[report.trial.layout] = fmean(
                sum(trace.moves) for trace in report.tally.traces
            )
        self._guess = fmean(self._moves_per_game.values())
        return reports

    def _count(self, moves: int, done: int, total: int) -> None:
        if self._progress:
            whole = sum(allowed for _size, allowed, _parts in _HEATS) + _FRESH_MOVES
            self._progress(100 * (self._spent + moves * done // total) // whole, 100)


def _check(layout: Layout, aim: str, pinned: Sequence[str], effort: float) -> None:
    if aim not in tuple(AIMS):
        message = _("There is no aim {aim}. The aims are: {aims}.")
        raise ValueError(message.format(aim=files.quoted(aim), aims=", ".join(AIMS)))
    for name in pinned:
        if name not in layout.tower.names:
            message = _("The tower has no card {card} to pin.").format(card=files.quoted(name))
            raise ValueError(files.suggest(message, str(name), layout.tower.names))
    if not (isinstance(effort, int | float) and EFFORTS[0] <= effort <= EFFORTS[1]):
        raise ValueError(
            _("The effort must be a number from {least} to {most}.").format(least=EFFORTS[0], most=EFFORTS[1])
        )


def _scores(report: Report, aim: Aim) -> Iterator[float]:
    """Each game's worth. One that an early trap spoils, or that never ends, is poor whatever the aim."""
    figure, sign, _words = AIMS[aim]
    worst = 0 if sign > 0 else 1 if figure == "trapped" else 2 * _USUAL_ROUNDS
    for game, trace in zip(report.results, report.tally.traces, strict=True):
        value = game.rounds if figure == "rounds" else game.ending == Outcome.TRAPPED
        is_poor = game.ending == UNFINISHED or any(when <= EARLY_ROUNDS for when, _field in trace.traps)
        yield min(sign * worst, sign * value) if is_poor else sign * value
