"""Which player is best: ``tournament({"mine": Climber, "club": "club"}, [layout], games=200, seed=1)``."""

from __future__ import annotations

import json
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, permutations
from threading import Event
from typing import Any, NamedTuple

from upstairs.analysis.simulation.statistics import CONFIDENCE, Share, about_intervals, share_data, share_text
from upstairs.analysis.simulation.trial import (
    DEFAULT_GAMES,
    DEFAULT_ROUNDS,
    DEFAULT_SEED,
    GAMES,
    Trial,
    check_count,
    packed_moves,
)
from upstairs.analysis.simulation.workers import Progress, check_series, run_batches, shown_progress
from upstairs.bots.calling import Entrant, PlayerError, check_entrant
from upstairs.engine.arguments import check_type, plain_int
from upstairs.engine.files import PathLike, check_name, quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import PLAYER_COUNTS, Rules, flags_on
from upstairs.engine.wording import rules_in_words
from upstairs.i18n import _, isolated, ngettext, number, shown_name

FORMAT = 1
DEFAULT_LAYOUT = "headquarters"
MOST_ENTRANTS = 32
_WIDTH = 78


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
    """Let each pair of entrants, or each group of `players`, play `games` games. Raises PlayerError.

    The same dice are played once with each entrant in each seat, and the towers take turns. The last four
    arguments are those of `simulate`. Without `progress`, a notebook or a terminal shows a progress bar.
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


class Meeting(NamedTuple):
    """One game's result: the entrants' names by seat, and the winner's name."""

    seats: tuple[str, ...]
    winner: str | None


@dataclass(frozen=True)
class Schedule:
    """Who meets whom in which game, in which seat, and on which tower.

    The groups of entrants take turns. Each group plays sets of games with the same dice, in which every
    entrant has every seat once. All groups get the same sets.

    Raises ValueError if the games cannot be played.
    """

    entrants: Mapping[str, Entrant]
    layouts: Sequence[Layout]
    seed: int
    players: int = 2
    rules: Rules = field(default_factory=Rules)
    guards: int | None = None
    max_rounds: int = DEFAULT_ROUNDS

    def __post_init__(self) -> None:
        check_count("players", self.players, PLAYER_COUNTS)
        if not self.players <= len(self.entrants) <= MOST_ENTRANTS:
            message = _("This tournament needs {least} to {most} players, not {count}.")
            raise ValueError(message.format(least=self.players, most=MOST_ENTRANTS, count=len(self.entrants)))
        if not self.layouts:
            raise ValueError(_("A tournament needs at least one tower."))
        for name, entrant in self.entrants.items():
            if not check_name(name):
                raise ValueError(_("A player cannot be called {name}.").format(name=quoted(name)))
            check_entrant(entrant)
        for set_number in range(len(self.layouts)):
            self._trial(set_number, self.groups[0])

    @cached_property
    def groups(self) -> list[tuple[str, ...]]:
        """Every choice of entrants that fills the seats."""
        return list(combinations(self.entrants, self.players))

    def play(self, index: int) -> Game:
        """One game, to its end or to the round limit. Raises PlayerError."""
        set_number, seats = self._set_and_seats(index)
        try:
            return self._trial(set_number, seats).play(self.seed, set_number, names=seats)
        except PlayerError as error:
            error.index = index
            raise

    def replay(self, index: int, moves: bytes) -> Game:
        """Rebuild a game from its packed moves."""
        set_number, seats = self._set_and_seats(index)
        return self._trial(set_number, seats).replay(self.seed, set_number, moves, names=seats)

    def play_batch(self, indices: range) -> list[tuple[Meeting, bytes]]:
        """Play some games, and return each one's result and packed moves. This runs in a worker process."""
        results = []
        for index in indices:
            (_number, seats), game = self._set_and_seats(index), self.play(index)
            winner = None if game.winner is None else seats[game.winner]
            results.append((Meeting(seats, winner), packed_moves(game)))
        return results

    def _set_and_seats(self, index: int) -> tuple[int, tuple[str, ...]]:
        count, group = divmod(index, len(self.groups))
        set_number, turn = divmod(count, self.players)
        # Vary the seating order too. If it were only rotated, everybody would keep the same neighbours.
        first, *others = self.groups[group]
        orders = list(permutations(others))
        seats = (first, *orders[set_number // len(self.layouts) % len(orders)])
        return set_number, seats[turn:] + seats[:turn]

    def _trial(self, set_number: int, seats: Sequence[str]) -> Trial:
        return Trial(
            self.layouts[set_number % len(self.layouts)],
            players=self.players,
            rules=self.rules,
            guards=self.guards,
            bot=[self.entrants[name] for name in seats],
            max_rounds=self.max_rounds,
        )


@dataclass(frozen=True, repr=False)
class ScoreTable:
    """A tournament's scores, which print and draw themselves. Nobody wins a draw or a stopped game."""

    schedule: Schedule
    results: Sequence[Meeting]
    moves: Sequence[bytes]
    """The packed moves of each game."""

    @cached_property
    def scores(self) -> dict[str, Share]:
        """The share of its games that each player won, the best first."""
        played = Counter(name for result in self.results for name in result.seats)
        won = Counter(result.winner for result in self.results)
        shares = {name: Share(won[name], played[name]) for name in self.schedule.entrants}
        return dict(sorted(shares.items(), key=lambda item: -item[1].part))

    def against(self, name: str, rival: str) -> Share:
        """The share that a player won of its games with that rival."""
        return self._pairs[name, rival]

    @cached_property
    def _pairs(self) -> dict[tuple[str, str], Share]:
        met = Counter(pair for result in self.results for pair in permutations(result.seats, 2))
        won = Counter((winner, rival) for seats, winner in self.results for rival in seats)
        return {pair: Share(won[pair], games) for pair, games in met.items()}

    @property
    def undecided(self) -> int:
        return sum(result.winner is None for result in self.results)

    def game(self, index: int) -> Game:
        """The game behind one of the results, move for move as it was counted."""
        index = range(len(self.results))[index]
        return self.schedule.replay(index, self.moves[index])

    def to_dict(self) -> dict[str, Any]:
        schedule = self.schedule
        return {
            "format": FORMAT,
            "kind": "tournament",
            "towers": [layout.name for layout in schedule.layouts],
            "games": len(self.results) // len(schedule.groups),
            "seed": schedule.seed,
            "players": schedule.players,
            "rules": flags_on(schedule.rules),
            "guards": schedule.guards,
            "max_rounds": schedule.max_rounds,
            "confidence": CONFIDENCE,
            "undecided": self.undecided,
            "scores": {name: share_data(share) for name, share in self.scores.items()},
            "against": {
                name: {rival: share_data(self.against(name, rival)) for rival in self.scores if rival != name}
                for name in self.scores
            },
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2) + "\n"

    def __repr__(self) -> str:
        return f"<ScoreTable: {', '.join(f'{name} {s.part}/{s.whole}' for name, s in self.scores.items())}>"

    def __str__(self) -> str:
        lines = []
        for title, rows in _tables(self).items():
            width = max(len(label) for label, _share in rows)
            lines += [title, *(f"  {label:{width}}   {share_text(share)}" for label, share in rows), ""]
        return "\n".join([*lines, textwrap.fill(" ".join(_remarks(self)), _WIDTH)])

    def _repr_html_(self) -> str:
        # Imported late, so that worker processes and the command line don't load the drawing code.
        from upstairs.analysis.simulation.report_html import scores_html, with_style

        return with_style(scores_html(" ".join(_remarks(self)), _tables(self), 1 / self.schedule.players))


def _tables(table: ScoreTable) -> dict[str, list[tuple[str, Share]]]:
    """The scores and, unless everybody played in every game, how each did against each lower-ranked one."""
    found = {_("Games won"): [(isolated(name), share) for name, share in table.scores.items()]}
    if len(table.schedule.groups) > 1:
        found[_("Pair by pair")] = [
            (_("{name} against {rival}").format(name=isolated(a), rival=isolated(b)), table.against(a, b))
            for a, b in combinations(table.scores, 2)
        ]
    return found


def _remarks(table: ScoreTable) -> list[str]:
    schedule = table.schedule
    conditions = _("Games each: {games}. Seats: {seats}. Towers: {towers}. Rules: {rules}. Seed: {seed}.")
    undecided = ngettext("Nobody won {count} game.", "Nobody won {count} games.", table.undecided)
    sentences = [
        conditions.format(
            games=number(next(iter(table.scores.values())).whole),
            seats=schedule.players,
            towers=", ".join(isolated(shown_name(layout.name)) or "?" for layout in schedule.layouts),
            rules=rules_in_words(schedule.rules),
            seed=schedule.seed,
        ),
        about_intervals(),
    ]
    return [*sentences, undecided.format(count=number(table.undecided))] if table.undecided else sentences
