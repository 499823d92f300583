"""The results of simulations: which sections each has, and its JSON and CSV (see docs/formats.md)."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from upstairs.analysis.simulation.figures import CardFigures, FigureChanges, Figures, by_field, clear_sign
from upstairs.analysis.simulation.findings import Finding
from upstairs.analysis.simulation.labels import card_name, labels, letter
from upstairs.analysis.simulation.report_text import as_text
from upstairs.analysis.simulation.sections import (
    OrderList,
    ReportSection,
    change_table,
    details,
    finding_list,
    overview,
)
from upstairs.analysis.simulation.statistics import CONFIDENCE, estimate_data, rounded_for_json, share_data
from upstairs.analysis.simulation.trial import ENDINGS, UNFINISHED
from upstairs.engine.layout import Layout
from upstairs.engine.rules import flags_on
from upstairs.engine.spreadsheet import Row, rows_as_csv
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _

FORMAT = 1
_PERCENTILES = {"min": 0, "p10": 10, "median": 50, "p90": 90, "max": 100}

Aim = Literal["shorter", "longer", "fewer_traps", "more_traps"]


class AimedFigure(NamedTuple):
    """What a search for a better order tries to change."""

    figure: Literal["rounds", "trapped"]
    sign: int
    """1 to raise the figure, and -1 to lower it."""
    words: str


AIMS: dict[Aim, AimedFigure] = {
    "fewer_traps": AimedFigure("trapped", -1, N_("Fewer traps")),
    "more_traps": AimedFigure("trapped", 1, N_("More traps")),
    "shorter": AimedFigure("rounds", -1, N_("Shorter games")),
    "longer": AimedFigure("rounds", 1, N_("Longer games")),
}


class Summary(ABC):
    """One report or several, which print, draw and save themselves."""

    names: tuple[str, ...] = ()
    """Names that the labels show instead of the towers' own."""
    versions: tuple[int | None, ...] = ()
    """For each report: 0 for the editor's tower, 1 and up for its earlier versions, None for another."""

    @property
    @abstractmethod
    def reports(self) -> tuple[Report, ...]: ...

    @abstractmethod
    def sections(self) -> list[ReportSection]:
        """What the text and the HTML show, from top to bottom."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """All figures as plain data, as the JSON has them."""

    @property
    def labels(self) -> list[str]:
        """For each report, words that tell it from the others."""
        return labels([report.trial for report in self.reports], self.names, self.versions)

    def to_rows(self) -> list[Row]:
        """A flat dictionary for each game, as `pandas.DataFrame` takes them."""
        return [
            {"version": letter(index), "label": label, **row}
            for index, (report, label) in enumerate(zip(self.reports, self.labels, strict=True))
            for row in _game_rows(report)
        ]

    def to_csv(self) -> str:
        return rows_as_csv(self.to_rows())

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2) + "\n"

    def __repr__(self) -> str:
        towers = " and ".join(repr(report.trial.layout.name) for report in self.reports)
        return f"<{type(self).__name__}: {self.reports[0].games} games on {towers}>"

    def __str__(self) -> str:
        return as_text(self.sections())

    def _repr_html_(self) -> str:
        # Imported late, so that worker processes and the command line don't load the drawing code.
        from upstairs.analysis.simulation.report_html import as_html, with_style

        return with_style(as_html(self.sections()))


@dataclass(frozen=True, repr=False)
class Report(Figures, Summary):
    """What happened in the games of one trial."""

    @property
    def reports(self) -> tuple[Report, ...]:
        return (self,)

    def sections(self) -> list[ReportSection]:
        return [overview([self], self.labels), *details([self]), finding_list([self])]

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
                **estimate_data("mean", self.rounds),
                **{name: self.percentile(percent) for name, percent in _PERCENTILES.items()},
                "counts": {str(rounds): count for rounds, count in self.lengths.items()},
            },
            "endings": {ending: share_data(share) for ending, share in self.endings.items()},
            "wins_by_seat": [share_data(share) for share in self.wins_by_seat],
            "wins_by_start": {str(start): share_data(share) for start, share in self.wins_by_start.items()},
            "unfinished_games": [i for i, result in enumerate(self.results) if result.ending == UNFINISHED],
            "traffic": {
                name: {str(field): count for field, count in by_field(counts).items()}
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
            "time": estimate_data("share", card.time),
            "traps": share_data(card.traps),
            "unused": [{"kind": str(way.via), "fields": list(map(str, way.fields))} for way in card.unused],
            "bundled": {
                **{name: bundled and list(bundled.card(name, card.slot)) for name in ("time", "traps")},
                "unused": bundled and list(bundled.unused(card.slot, self.games)),
            },
        }


@dataclass(frozen=True, repr=False)
class Comparison(FigureChanges, Summary):
    """Two reports on the same dice, and the changes from the first to the second."""

    first: Report
    second: Report
    versions: tuple[int | None, ...] = ()

    @property
    def reports(self) -> tuple[Report, ...]:
        return self.first, self.second

    def sections(self) -> list[ReportSection]:
        both = self.reports
        return [overview(both, self.labels), change_table(self), *details(both), finding_list(both)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "kind": "comparison",
            "changes": {
                "rounds": estimate_data("change", self.rounds),
                "endings": {name: estimate_data("change", change) for name, change in self.endings.items()},
                "first_seat": estimate_data("change", self.first_seat),
            },
            "first": self.first.to_dict(),
            "second": self.second.to_dict(),
        }


@dataclass(frozen=True, repr=False)
class Overview(Summary):
    """Reports on the same dice, in one table. Each of the others is compared with the first."""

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

    def sections(self) -> list[ReportSection]:
        return [overview(self.rows, self.labels), finding_list(self.rows)]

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
        """The orders that were found, the best first."""
        return [report.trial.layout for report in self.rows[1:]]

    @property
    def labels(self) -> list[str]:
        return [_("As it was"), *(_("Order {number}").format(number=n) for n in range(1, len(self.rows)))]

    @property
    def verdict(self) -> str:
        """A sentence that names the orders which are clearly better than the tower was."""
        figure, sign, _words = AIMS[self.aim]
        changes = [both.rounds if figure == "rounds" else both.endings[figure] for both in self.comparisons]
        better = [
            label for label, one in zip(self.labels[1:], changes, strict=True) if clear_sign(one) == sign
        ]
        if not better:
            return _("No order is clearly nearer to the aim than the tower was.")
        return _("Clearly nearer to the aim: {orders}.").format(orders=listed(better))

    def sections(self) -> list[ReportSection]:
        about = [_("Aim: {aim}.").format(aim=_(AIMS[self.aim].words))]
        if self.pinned:
            about.append(_("Pinned: {cards}.").format(cards=listed(map(card_name, self.pinned))))
        about.append(_("These figures come from fresh games, which had no part in choosing the orders."))
        orders = [(label, row.trial.layout) for label, row in zip(self.labels, self.rows, strict=True)]
        table, findings = super().sections()
        return [table, OrderList(orders, " ".join(about), self.verdict), findings]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"kind": "arrangements", "aim": self.aim, "pinned": list(self.pinned)}


def summary_of(reports: Sequence[Report], versions: tuple[int | None, ...]) -> Summary:
    """The report itself if there is one, a `Comparison` of two, or an `Overview` of more."""
    first, *others = reports
    if others[1:]:
        return Overview(tuple(reports), versions=versions)
    return Comparison(first, others[0], versions) if others else first


def _finding_data(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "card": finding.card,
        "fields": list(map(str, finding.fields)),
        **estimate_data("value", finding.figure),
        "limit": rounded_for_json(finding.limit),
    }


def _game_rows(report: Report) -> Iterator[Row]:
    trial, names = report.trial, {card.slot: card.name for card in report.cards}
    conditions: Row = {
        "tower": trial.layout.name,
        "rules": " ".join(flags_on(trial.rules)),
        "players": trial.players,
        "guards": trial.guard_count,
        "bots": " ".join(trial.bots),
        "seed": report.seed,
    }
    for index, (game, trace) in enumerate(zip(report.results, report.tally.traces, strict=True)):
        traps = [field for _round, field in trace.traps]
        yield conditions | {
            "game": index,
            "rounds": game.rounds,
            "ending": game.ending,
            "winner": game.winner,
            "winner_start": None if game.winner is None else str(game.starts[game.winner]),
            "starts": " ".join(game.starts),
            "trap_fields": " ".join(traps),
            "trap_cards": ", ".join(names[field.slot] for field in traps if field.slot),
        }
