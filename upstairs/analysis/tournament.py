"""Which player is best: ``tournament({"mine": Climber, "club": "club"}, [layout], games=200, seed=1)``."""

from __future__ import annotations

import json
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from numbers import Real
from threading import Event
from typing import Any

from upstairs.analysis.schedule import Meeting, PlayedGame, Schedule
from upstairs.analysis.simulation.statistics import CONFIDENCE, Share, about_intervals, share_data, share_text
from upstairs.analysis.simulation.trial import DEFAULT_GAMES, DEFAULT_ROUNDS, DEFAULT_SEED, GAMES, check_count
from upstairs.analysis.simulation.workers import TIME_LIMIT, Progress, Workers, check_series, shown_progress
from upstairs.bots.calling import Entrant
from upstairs.bots.faults import PlayerError
from upstairs.engine.arguments import check_flag, check_type, plain_int
from upstairs.engine.game import Game
from upstairs.engine.layout import LayoutLike, as_layout
from upstairs.engine.rules import Rules, flags_on
from upstairs.engine.spreadsheet import Row, rows_as_csv
from upstairs.engine.wording import rules_in_words
from upstairs.i18n import _, isolated, ngettext, number, shown_name

FORMAT = 1
DEFAULT_LAYOUT = "headquarters"
TIME_LIMITS = (0.01, 86_400)
_WIDTH = 78


def tournament(
    entrants: Mapping[str, Entrant],
    layouts: Iterable[LayoutLike] | LayoutLike = DEFAULT_LAYOUT,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    *,
    players: int = 2,
    rules: Rules | None = None,
    guards: int | None = None,
    max_rounds: int = DEFAULT_ROUNDS,
    forfeit: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> ScoreTable:
    """Let each pair of entrants, or each group of `players`, play `games` games.

    The same dice are played once with each entrant in each seat, and the towers take turns. The last four
    arguments are those of `simulate`. Without `progress`, a notebook or a terminal shows a progress bar.

    A player that fails, or takes more than `time_limit` seconds for a decision (30 by default), raises
    PlayerError. With `forfeit` it loses that game instead. Players are code that runs with your rights.
    """
    check_type(entrants, Mapping, '{"mine": Climber, "club": "club"}')
    games, seed, jobs = plain_int(games), plain_int(seed), plain_int(jobs)
    check_series(games, seed, jobs, executor)
    forfeit, time_limit = check_flag("forfeit", forfeit), None if time_limit is None else _seconds(time_limit)
    given = layouts if isinstance(layouts, Iterable) and not isinstance(layouts, str) else [layouts]
    towers = list(map(as_layout, given))
    players, guards, max_rounds = plain_int(players), plain_int(guards), plain_int(max_rounds)
    schedule = Schedule(dict(entrants), towers, seed, players, rules or Rules(), guards, max_rounds)
    total = games * len(schedule.groups)
    check_count(_("The number of all games"), total, GAMES)
    own_players = not all(isinstance(entrant, str) for entrant in entrants.values())
    with (
        nullcontext(progress) if progress else shown_progress(total) as advance,
        Workers(jobs, executor, own_players, forfeit, time_limit) as workers,
    ):
        (batches,) = workers.run([schedule.play_batch], total, advance, cancel)
    return ScoreTable(schedule, [game for batch in batches for game in batch], forfeit, time_limit)


def _seconds(time_limit: float) -> float:
    least, most = TIME_LIMITS
    if isinstance(time_limit, bool) or not isinstance(time_limit, Real) or not least <= time_limit <= most:
        message = _("The time limit must be a number of seconds from {least} to {most}.")
        raise ValueError(message.format(least=number(least, 2), most=number(most)))
    return float(time_limit)


@dataclass(frozen=True, repr=False)
class ScoreTable:
    """A tournament's scores, which print and draw themselves. Nobody wins a draw or a stopped game."""

    schedule: Schedule
    played: Sequence[PlayedGame]
    forfeit: bool
    time_limit: float | None

    @cached_property
    def results(self) -> list[Meeting]:
        return [game.meeting for game in self.played]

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
        index = range(len(self.results))[plain_int(index)]
        return self.schedule.replay(index, self.played[index].moves)

    @cached_property
    def forfeits(self) -> Counter[str]:
        """How many games each player has forfeited."""
        return Counter(game.meeting.seats[seat] for game in self.played for seat in game.forfeits)

    @cached_property
    def faults(self) -> dict[str, PlayerError]:
        """The first fault of each player that has one, in the order of the games."""
        found = {}
        for index, played in enumerate(self.played):
            for seat, (fault, plies) in played.forfeits.items():
                if (name := played.meeting.seats[seat]) not in found:
                    game = self.game(index)
                    for _later in game.plies[plies:]:
                        game.undo()
                    found[name] = PlayerError(game, seat, fault, index)
        return found

    def to_rows(self) -> list[Row]:
        """A flat dictionary for each game, as `pandas.DataFrame` takes them."""
        return [{"game": index, **_row(game)} for index, game in enumerate(self.played)]

    def to_csv(self) -> str:
        return rows_as_csv(self.to_rows())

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
            "forfeit": self.forfeit,
            "time_limit": self.time_limit or TIME_LIMIT,
            "confidence": CONFIDENCE,
            "undecided": self.undecided,
            "scores": {name: share_data(share) for name, share in self.scores.items()},
            "against": {
                name: {rival: share_data(self.against(name, rival)) for rival in self.scores if rival != name}
                for name in self.scores
            },
            "faults": {name: _fault_data(error, self.forfeits[name]) for name, error in self.faults.items()},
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
        if self.faults:
            lines.append(_("First faults"))
        for what, code, remark in _faults(self):
            lines += [*_indented(what), *(f"  {line}" for line in code), *_indented(remark), ""]
        return "\n".join([*lines, textwrap.fill(" ".join(_remarks(self)), _WIDTH)])

    def _repr_html_(self) -> str:
        # Imported late, so that worker processes and the command line don't load the drawing code.
        from upstairs.analysis.simulation.report_html import scores_html, with_style

        about, even = " ".join(_remarks(self)), 1 / self.schedule.players
        return with_style(scores_html(about, _tables(self), even, _faults(self)))


def _row(game: PlayedGame) -> Row:
    seats, winner = game.meeting
    return {
        "tower": game.tower,
        **{f"seat_{seat}": name for seat, name in enumerate(seats)},
        "rounds": game.rounds,
        "ending": game.ending,
        "winner": winner,
        "forfeited": ", ".join(seats[seat] for seat in sorted(game.forfeits)) or None,
    }


def _fault_data(error: PlayerError, forfeits: int) -> dict[str, Any]:
    return {
        "kind": "load" if error.fault.while_loading else error.fault.kind,
        "game": error.index,
        "round": max(error.game.round, 1),
        "message": "\n".join([error.headline, *error.code]),
        "forfeits": forfeits,
    }


def _indented(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)


def _faults(table: ScoreTable) -> list[tuple[str, list[str], str]]:
    """For each first fault: what happened, the player's lines of code, and in which game."""
    entries = []
    for name, error in table.faults.items():
        count = table.forfeits[name]
        lost = ngettext("It forfeited {count} game.", "It forfeited {count} games.", count)
        remark = f"{error.which_game} {lost.format(count=number(count))}"
        entries.append((error.headline, error.code, remark.strip()))
    return entries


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
