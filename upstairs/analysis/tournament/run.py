"""Playing a tournament's games, on worker processes."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import nullcontext
from threading import Event

from upstairs.analysis.simulation.batches import Progress, check_series, run_batches
from upstairs.analysis.simulation.progress import shown_progress
from upstairs.analysis.simulation.trial import DEFAULT_GAMES, DEFAULT_ROUNDS, DEFAULT_SEED, GAMES, check_count
from upstairs.analysis.tournament.schedule import Schedule
from upstairs.analysis.tournament.table import ScoreTable
from upstairs.bots.calling import Entrant
from upstairs.engine.arguments import check_type, plain_int
from upstairs.engine.files import PathLike
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules
from upstairs.i18n import _

DEFAULT_LAYOUT = "headquarters"


def tournament(
    entrants: Mapping[str, Entrant],
    layouts: Iterable[Layout | PathLike] | Layout | PathLike = DEFAULT_LAYOUT,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    *,
    players: int = 2,
    rules: Rules | None = None,
    guards: int | None = None,
    max_rounds: int = DEFAULT_ROUNDS,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> ScoreTable:
    """Let each pair of entrants, or each group of `players`, play so many games. Raises PlayerError.

    The seats turn on the same dice, and the towers take turns. The last four arguments are those of
    `simulate`. Without `progress`, a notebook or a terminal shows it.
    """
    check_type(entrants, Mapping, '{"mine": Climber, "club": "club"}')
    games, seed, jobs = plain_int(games), plain_int(seed), plain_int(jobs)
    check_series(games, seed, jobs, executor)
    given = layouts if isinstance(layouts, Iterable) and not isinstance(layouts, str) else [layouts]
    towers = [one if isinstance(one, Layout) else Layout.load(one) for one in given]
    players, guards, max_rounds = plain_int(players), plain_int(guards), plain_int(max_rounds)
    schedule = Schedule(dict(entrants), towers, seed, players, rules or Rules(), guards, max_rounds)
    total = games * len(schedule.groups)
    check_count(_("The number of all games"), total, GAMES)
    with nullcontext(progress) if progress else shown_progress(total) as advance:
        (batches,) = run_batches([schedule.play_batch], total, jobs, executor, advance, cancel)
    played = [game for batch in batches for game in batch]
    return ScoreTable(
        schedule, [meeting for meeting, _moves in played], [moves for _meeting, moves in played]
    )
