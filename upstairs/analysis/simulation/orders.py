"""Finding a better order for a tower's nine cards. Many orders play a few games, and the best play on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import combinations, islice, permutations
from math import ceil, factorial
from statistics import fmean
from threading import Event

from upstairs.analysis import survey
from upstairs.analysis.simulation.findings import EARLY_ROUNDS
from upstairs.analysis.simulation.report import AIMS, Aim, Arrangements, Report
from upstairs.analysis.simulation.statistics import FEWEST_FOR_A_MEAN
from upstairs.analysis.simulation.tally import Tally, play_batch
from upstairs.analysis.simulation.trial import DEFAULT_SEED, UNFINISHED, Trial
from upstairs.analysis.simulation.workers import Progress, Workers, check_series
from upstairs.engine import files
from upstairs.engine.arguments import plain_int
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.layout import Layout
from upstairs.engine.position import Outcome
from upstairs.engine.problems import start_problem
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.engine.tower import Tower
from upstairs.i18n import _

EFFORTS = (0.01, 20)
OFFERS = 3
"""How many orders a search reports."""
_HEATS = ((20, 5000, 1), (8, 3400, 1), (4, 2600, 2))
"""For each stage of a search: the number of orders, of agents' moves in all, and of batches per order."""
_FRESH_MOVES = 8000
_USUAL_ROUNDS = 16
_MOST_SHUFFLES, _ENOUGH_PLAYABLE = 1000, 100
Names = tuple[str, ...]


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
        replace(own, layout=one) for one in _candidates(own.layout, own.rules, aim, pinned, sizes[0], chance)
    ]
    scores: dict[Layout, list[float]] = {one.layout: [] for one in entered}
    with Workers(jobs, executor, own.has_own_players) as workers:
        games = _Games(own, effort, workers, progress, cancel)
        for size, (_size, moves, parts) in zip(sizes, _HEATS, strict=True):
            for report in games.play(entered[:size], moves, 2, chance.below(SEEDS), parts):
                scores[report.trial.layout] += _scores(report, aim)
            entered = sorted(entered[:size], key=lambda one: -fmean(scores[one.layout]))
        # The winners were partly lucky, so report on new games that had no part in choosing them.
        fresh = games.play([own, *entered[:OFFERS]], _FRESH_MOVES, FEWEST_FOR_A_MEAN, seed, parts=4)
    return Arrangements(tuple(fresh), aim=aim, pinned=tuple(dict.fromkeys(pinned)))


class _Games:
    """Plays as many games as fit into a budget of moves, so that long games don't make a search slower."""

    def __init__(
        self, trial: Trial, effort: float, workers: Workers, progress: Progress | None, cancel: Event | None
    ) -> None:
        self._workers, self._progress, self._cancel = workers, progress, cancel
        # A bot's move takes longer with more rivals, and twice as long with backtracking.
        self._scale = effort * (2 / trial.players) ** 0.5 / (2 if trial.rules.backtracking else 1)
        self._moves_per_game: dict[Layout, float] = {}
        self._guess: float = min(_USUAL_ROUNDS, trial.max_rounds) * trial.players
        self._spent = 0

    def play(self, trials: Sequence[Trial], moves: int, fewest: int, seed: int, parts: int) -> list[Report]:
        """Play at least `fewest` games of each trial, divided into `parts` batches for the workers."""
        cost = sum(self._moves_per_game.get(trial.layout, self._guess) for trial in trials)
        games = max(round(self._scale * moves / max(cost, _USUAL_ROUNDS * len(trials))), fewest)
        series = [partial(play_batch, trial, seed) for trial in trials]
        count = partial(self._count, moves)
        tallies = self._workers.run(series, games, count, self._cancel, ceil(games / parts))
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
    """How well each game meets the aim. A game with an early trap or with no end always scores badly."""
    figure, sign, _words = AIMS[aim]
    worst = 0 if sign > 0 else 1 if figure == "trapped" else 2 * _USUAL_ROUNDS
    for game, trace in zip(report.results, report.tally.traces, strict=True):
        value = game.rounds if figure == "rounds" else game.ending == Outcome.TRAPPED
        is_poor = game.ending == UNFINISHED or any(when <= EARLY_ROUNDS for when, _field in trace.traps)
        yield min(sign * worst, sign * value) if is_poor else sign * value


def _candidates(
    layout: Layout, rules: Rules, aim: Aim, pinned: Collection[str], count: int, chance: Chance
) -> list[Layout]:
    """Up to `count` other orders that four can play. Spare cards stay out, and guards keep their fields.

    A quarter of them differ from the tower by one swap, in case it is nearly right already. Raises
    ValueError if no order can be played.
    """
    names, seen = layout.tower.names, {layout.tower}
    free = [index for index, name in enumerate(names) if name not in pinned]

    def playable(orders: Iterable[Names]) -> Iterator[Tower]:
        for order in orders:
            tower = Tower(tuple(layout.cards[name] for name in order), order)
            if tower not in seen:
                seen.add(tower)
                if not any(start_problem(tower, one, max(PLAYER_COUNTS)) for one in (Rules(), rules)):
                    yield tower

    def promise(tower: Tower) -> float:
        """A guess at how well it meets the aim. The steps to the roof predict length, but not traps."""
        steps = fmean(tower.distances(rules)[start] for start in tower.good_starts(rules))
        return AIMS[aim].sign * steps if AIMS[aim].figure == "rounds" else 0

    swaps = (_moved(names, pair, pair[::-1]) for pair in chance.shuffled(list(combinations(free, 2))))
    near = sorted(playable(swaps), key=promise, reverse=True)
    shuffles = (_moved(names, free, order) for order in _shuffles(free, chance))
    far = sorted(islice(playable(shuffles), _ENOUGH_PLAYABLE), key=promise, reverse=True)
    towers = [*near[: count // 4], *far, *near[count // 4 :]]
    if not towers:
        raise ValueError(
            _("No other order can be played with these pins. Pin fewer cards.")
            if pinned
            else _("No other order of these cards was found that can be played.")
        )
    # Use orders with a dead start or a dead end only if there are too few others.
    sound = list(islice((tower for tower in towers if not survey.findings(tower)), count))
    chosen = sound if len(sound) >= OFFERS else list(dict.fromkeys([*sound, *towers]))[:count]
    return [replace(layout, grid=tuple(one.names[i : i + 3] for i in (0, 3, 6))) for one in chosen]


def _shuffles(places: list[int], chance: Chance) -> Iterable[Iterable[int]]:
    if factorial(len(places)) <= _MOST_SHUFFLES:
        return chance.shuffled(list(permutations(places)))
    return (chance.shuffled(places) for _try in range(_MOST_SHUFFLES))


def _moved(names: Names, places: Iterable[int], sources: Iterable[int]) -> Names:
    source_of = dict(zip(places, sources, strict=True))
    return tuple(names[source_of.get(index, index)] for index in range(len(names)))
