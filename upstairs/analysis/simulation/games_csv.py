"""One row for each game, for a spreadsheet. docs/formats.md describes the columns."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from upstairs.analysis.simulation.labels import letter
from upstairs.engine.rules import flags_on

if TYPE_CHECKING:
    from upstairs.analysis.simulation.report import Report, Summary

_COLUMNS = (
    *("version", "label", "tower", "rules", "players", "guards", "bots", "seed", "game"),
    *("rounds", "ending", "winner", "winner_start", "starts", "trap_fields", "trap_cards"),
)
_MONTHS = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_NO_TEXT = re.compile(
    rf"^(?=[\W\d]|(true|false|wahr|falsch)$|({_MONTHS})[a-z]*\W*\d)|(?<=;)(?=\W*[=+@-])", re.I
)
"""Where a formula, a number, a truth value or a date may begin. In German, a semicolon begins a new cell."""


def as_csv(summary: Summary) -> str:
    # Without the byte order mark, Excel garbles every letter beyond ASCII.
    text = io.StringIO()
    text.write("\N{ZERO WIDTH NO-BREAK SPACE}")
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for index, (report, label) in enumerate(zip(summary.reports, summary.labels, strict=True)):
        writer.writerows([letter(index), _as_text(label), *row] for row in _rows(report))
    return text.getvalue()


def _rows(report: Report) -> Iterator[list[object]]:
    trial, names = report.trial, {card.slot: card.name for card in report.cards}
    conditions = [_as_text(trial.layout.name), " ".join(flags_on(trial.rules)), trial.players]
    conditions += [trial.guard_count, _as_text(" ".join(trial.bots)), report.seed]
    for index, (game, trace) in enumerate(zip(report.results, report.tally.traces, strict=True)):
        traps = [field for _round, field in trace.traps]
        yield [
            *(*conditions, index, game.rounds, game.ending, game.winner),
            None if game.winner is None else game.starts[game.winner],
            *(" ".join(game.starts), " ".join(traps)),
            _as_text(", ".join(names[field.slot] for field in traps if field.slot)),
        ]


def _as_text(name: str) -> str:
    return _NO_TEXT.sub("'", name)
