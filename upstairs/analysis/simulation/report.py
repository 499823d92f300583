"""The figures of a simulation, and their JSON. docs/formats.md describes that."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from statistics import fmean
from typing import Any

from upstairs.analysis.simulation.aims import Aim
from upstairs.analysis.simulation.bundled import BundledFigures, bundled_figures
from upstairs.analysis.simulation.card_figures import CardFigures, card_figures
from upstairs.analysis.simulation.findings import Finding, find
from upstairs.analysis.simulation.games_csv import as_csv
from upstairs.analysis.simulation.labels import labels
from upstairs.analysis.simulation.statistics import CONFIDENCE, mean_interval, paired_interval
from upstairs.analysis.simulation.statistics import Estimate as Estimate
from upstairs.analysis.simulation.statistics import Share as Share
from upstairs.analysis.simulation.trial import ENDINGS, UNFINISHED, Result, Tally, Trial
from upstairs.engine.fields import FIELDS, Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import flags_on
from upstairs.i18n import _

FORMAT = 1
_DIGITS = 4


class Summary(ABC):
    """One report or several, which print, draw and save themselves."""

    names: tuple[str, ...] = ()
    """What the labels have in place of the towers' names."""
    versions: tuple[int | None, ...] = ()
    """For each report: 0 for the editor's tower, 1 and up for its earlier versions, None for another."""

    @property
    @abstractmethod
    def reports(self) -> tuple[Report, ...]: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """All figures as plain data, as the JSON has them."""

    @property
    def labels(self) -> list[str]:
        """For each report, words that tell it from the others."""
        return labels([report.trial for report in self.reports], self.names, self.versions)

    def to_csv(self) -> str:
        """One row for each game."""
        return as_csv(self)

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2) + "\n"

    def __repr__(self) -> str:
        towers = " and ".join(repr(report.trial.layout.name) for report in self.reports)
        return f"<{type(self).__name__}: {self.reports[0].games} games on {towers}>"

    def __str__(self) -> str:
        from upstairs.analysis.simulation.report_text import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from upstairs.ui.pages.editor.report import on_its_own

        return on_its_own(self)


@dataclass(frozen=True, repr=False)
class Report(Summary):
    """What happened in the games of one trial."""

    trial: Trial
    seed: int
    tally: Tally

    @property
    def reports(self) -> tuple[Report, ...]:
        return (self,)

    @property
    def results(self) -> list[Result]:
        """For each game its rounds, ending, winner and starts."""
        return self.tally.results

    @property
    def games(self) -> int:
        return len(self.results)

    def game(self, index: int) -> Game:
        """One of the games, move for move as it was counted."""
        index = range(self.games)[index]
        if self.tally.moves:
            return self.trial.replay(self.seed, index, self.tally.moves[index])
        # A stored report has only bundled players, and those always choose the same again.
        return self.trial.play(self.seed, index)

    @cached_property
    def rounds(self) -> Estimate:
        """The mean length. A game that was stopped counts with the round limit."""
        return _mean([result.rounds for result in self.results])

    def percentile(self, percent: float) -> int:
        """The fewest rounds that at least this percentage of the games did not exceed."""
        return sorted(result.rounds for result in self.results)[max(ceil(percent * self.games / 100), 1) - 1]

    @cached_property
    def lengths(self) -> dict[int, int]:
        """For each number of rounds, how many games ended in it. Stopped games are left out."""
        return dict(sorted(Counter(r.rounds for r in self.results if r.ending != UNFINISHED).items()))

    @cached_property
    def endings(self) -> dict[str, Share]:
        """The shares of "roof", "trapped", "shot", "draw" and "unfinished" in all games."""
        counts = Counter(result.ending for result in self.results)
        return {ending: Share(counts[ending], self.games) for ending in ENDINGS}

    @cached_property
    def wins_by_seat(self) -> tuple[Share, ...]:
        """Each seat's share of the games that had a winner."""
        counts = Counter(result.winner for result in self.results if result.winner is not None)
        return tuple(Share(counts[seat], counts.total()) for seat in range(self.trial.players))

    @cached_property
    def wins_by_start(self) -> dict[Field, Share]:
        """For each start field with a way to the roof, its wins in the games with a winner that used it."""
        won = Counter(result.starts[result.winner] for result in self.results if result.winner is not None)
        used = Counter(
            start for result in self.results if result.winner is not None for start in result.starts
        )
        good = self.trial.layout.tower.good_starts(self.trial.rules)
        return {start: Share(won[start], used[start]) for start in sorted({*good, *used})}

    @cached_property
    def traffic(self) -> dict[Field, float]:
        """For each field that any agent came to, the share of all agents that did."""
        agents = self.games * self.trial.players
        return {field: count / agents for field, count in _by_field(self.tally.passed).items()}

    @cached_property
    def cards(self) -> tuple[CardFigures, ...]:
        """For each card from the top left: its `name`, `slot`, `time`, `traps` and `unused` ways."""
        return card_figures(self.trial.layout.tower, self.tally.traces)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """At most three clear flaws. Each prints as sentences, and has the `fields` that it is about."""
        return find(self.trial, self.tally)

    @cached_property
    def bundled(self) -> BundledFigures | None:
        """The bundled towers' figures, if those were played under the same conditions."""
        return bundled_figures(self.trial)

    def to_dict(self) -> dict[str, Any]:
        trial, tally, bundled = self.trial, self.tally, self.bundled
        return {
            "format": FORMAT,
            "kind": "simulation",
            "tower": trial.layout.name,
            "games": self.games,
            "seed": self.seed,
            "players": trial.players,
            "rules": flags_on(trial.rules),
            "guards": trial.guard_count,
            "bots": list(trial.bots),
            "max_rounds": trial.max_rounds,
            "starts_by_lot": trial.starts_by_lot,
            "confidence": CONFIDENCE,
            "rounds": {
                **_estimate_data("mean", self.rounds),
                **{name: self.percentile(percent) for name, percent in _PERCENTILES.items()},
                "counts": {str(rounds): count for rounds, count in self.lengths.items()},
            },
            "endings": {ending: share_data(share) for ending, share in self.endings.items()},
            "wins_by_seat": [share_data(share) for share in self.wins_by_seat],
            "wins_by_start": {str(start): share_data(share) for start, share in self.wins_by_start.items()},
            "unfinished_games": [i for i, result in enumerate(self.results) if result.ending == UNFINISHED],
            "traffic": {
                name: {str(field): count for field, count in _by_field(counts).items()}
                for name, counts in (
                    ("passed", tally.passed),
                    ("guarded", tally.guarded),
                    ("lost", tally.lost),
                )
            },
            "cards": [self._card_data(card) for card in self.cards],
            "bundled": {
                "games": bundled and bundled.games,
                "same_conditions": bundled is not None,
                **{
                    name: bundled and list(bundled.whole(name)) for name in ("rounds", "first_seat", *ENDINGS)
                },
            },
            "findings": [_finding_data(finding) for finding in self.findings],
            "layout": trial.layout.dumps(),
        }

    def _card_data(self, card: CardFigures) -> dict[str, Any]:
        bundled = self.bundled
        return {
            "card": card.name,
            "time": _estimate_data("share", card.time),
            "traps": share_data(card.traps),
            "unused": [{"kind": str(way.via), "fields": list(map(str, way.fields))} for way in card.unused],
            "bundled": {
                **{name: bundled and list(bundled.card(name, card.slot)) for name in ("time", "traps")},
                "unused": bundled and list(bundled.unused(card.slot, self.games)),
            },
        }


_PERCENTILES = {"min": 0, "p10": 10, "median": 50, "p90": 90, "max": 100}


@dataclass(frozen=True, repr=False)
class Comparison(Summary):
    """Two reports on the same dice. Each change is the second's figure less the first's, game by game."""

    first: Report
    second: Report
    versions: tuple[int | None, ...] = ()

    @property
    def reports(self) -> tuple[Report, ...]:
        return self.first, self.second

    @cached_property
    def rounds(self) -> Estimate:
        """The change in the mean length."""
        return _mean([new.rounds - old.rounds for old, new in self._pairs])

    @cached_property
    def endings(self) -> dict[str, Estimate]:
        """The change in each ending's share."""
        return {
            ending: _change([(old.ending == ending, new.ending == ending) for old, new in self._pairs])
            for ending in ENDINGS
        }

    @cached_property
    def first_seat(self) -> Estimate:
        """The change in the share of all games that seat 0 wins."""
        return _change([(old.winner == 0, new.winner == 0) for old, new in self._pairs])

    @property
    def _pairs(self) -> list[tuple[Result, Result]]:
        return list(zip(self.first.results, self.second.results, strict=True))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "kind": "comparison",
            "changes": {
                "rounds": _estimate_data("change", self.rounds),
                "endings": {name: _estimate_data("change", change) for name, change in self.endings.items()},
                "first_seat": _estimate_data("change", self.first_seat),
            },
            "first": self.first.to_dict(),
            "second": self.second.to_dict(),
        }


@dataclass(frozen=True, repr=False)
class Overview(Summary):
    """Reports on the same dice, in one table. The first is the one that the others are measured by."""

    rows: tuple[Report, ...]
    names: tuple[str, ...] = ()
    versions: tuple[int | None, ...] = ()

    @property
    def reports(self) -> tuple[Report, ...]:
        return self.rows

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """The first report with each of the others."""
        return [Comparison(self.rows[0], other) for other in self.rows[1:]]

    def to_dict(self) -> dict[str, Any]:
        each = [comparison.to_dict() for comparison in self.comparisons]
        return {"format": FORMAT, "kind": "comparisons", "comparisons": each}


@dataclass(frozen=True, repr=False, kw_only=True)
class Arrangements(Overview):
    """A tower as it is, and then the orders of its cards that a search offers."""

    aim: Aim
    pinned: tuple[str, ...]

    @property
    def layouts(self) -> list[Layout]:
        """The offers, in the order of their rank in the search."""
        return [report.trial.layout for report in self.rows[1:]]

    @property
    def labels(self) -> list[str]:
        return [_("As it was"), *(_("Order {number}").format(number=n) for n in range(1, len(self.rows)))]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"kind": "arrangements", "aim": self.aim, "pinned": list(self.pinned)}


def _finding_data(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "card": finding.card,
        "fields": list(map(str, finding.fields)),
        **_estimate_data("value", finding.figure),
        "limit": round(finding.limit, _DIGITS),
    }


def _mean(values: list[int]) -> Estimate:
    return Estimate(fmean(values), mean_interval(values))


def summary_of(reports: Sequence[Report], versions: tuple[int | None, ...]) -> Summary:
    """One report stands alone, two are compared in full, and more share a table."""
    first, *others = reports
    if others[1:]:
        return Overview(tuple(reports), versions=versions)
    return Comparison(first, others[0], versions) if others else first


def _change(pairs: list[tuple[bool, bool]]) -> Estimate:
    gained, lost = pairs.count((False, True)), pairs.count((True, False))
    return Estimate((gained - lost) / len(pairs), paired_interval(gained, lost, len(pairs)))


def _by_field(counts: Counter[Field]) -> dict[Field, int]:
    return {field: counts[field] for field in FIELDS if counts[field]}


def _estimate_data(name: str, figure: Estimate | Share) -> dict[str, Any]:
    value, interval = figure.value, figure.interval
    return {
        name: None if value is None else round(value, _DIGITS),
        "interval": interval and [round(end, _DIGITS) for end in interval],
    }


def share_data(share: Share) -> dict[str, Any]:
    return {"count": share.part, "of": share.whole, **_estimate_data("share", share)}
