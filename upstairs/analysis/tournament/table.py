"""A tournament's scores, their JSON, and their words."""

import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from typing import Any

from upstairs.analysis.simulation.report import share_data
from upstairs.analysis.simulation.report_wording import about_intervals, share_text
from upstairs.analysis.simulation.statistics import CONFIDENCE, Share
from upstairs.analysis.tournament.schedule import Meeting, Schedule
from upstairs.engine.game import Game
from upstairs.engine.rules import flags_on
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _, isolated, ngettext, number, shown_name

FORMAT = 1
_WIDTH = 78


@dataclass(frozen=True, repr=False)
class ScoreTable:
    """It prints and draws itself. A draw, or a game that was stopped, counts as won by nobody."""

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
        for title, rows in sections(self).items():
            width = max(len(label) for label, _share in rows)
            lines += [title, *(f"  {label:{width}}   {share_text(share)}" for label, share in rows), ""]
        return "\n".join([*lines, textwrap.fill(" ".join(remarks(self)), _WIDTH)])

    def _repr_html_(self) -> str:
        from upstairs.ui.score_table import score_table_html

        return score_table_html(self)


def sections(table: ScoreTable) -> dict[str, list[tuple[str, Share]]]:
    """The scores and, unless all sat at one table, how each player did against each one below it."""
    found = {_("Games won"): [(isolated(name), share) for name, share in table.scores.items()]}
    if len(table.schedule.groups) > 1:
        found[_("Pair by pair")] = [
            (_("{name} against {rival}").format(name=isolated(a), rival=isolated(b)), table.against(a, b))
            for a, b in combinations(table.scores, 2)
        ]
    return found


def remarks(table: ScoreTable) -> list[str]:
    schedule = table.schedule
    conditions = _("Games each: {games}. Seats: {seats}. Towers: {towers}. Rules: {rules}. Seed: {seed}.")
    undecided = ngettext("Nobody won {count} game.", "Nobody won {count} games.", table.undecided)
    sentences = [
        conditions.format(
            games=number(next(iter(table.scores.values())).whole),
            seats=schedule.players,
            towers=", ".join(isolated(shown_name(layout.name)) or "?" for layout in schedule.layouts),
            rules=", ".join(_(RULE_NAMES[flag]) for flag in flags_on(schedule.rules)) or _("Base rules"),
            seed=schedule.seed,
        ),
        about_intervals(),
    ]
    return [*sentences, undecided.format(count=number(table.undecided))] if table.undecided else sentences
