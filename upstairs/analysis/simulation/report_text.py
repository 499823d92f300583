"""A report as plain text, 80 letters wide."""

import textwrap
from collections.abc import Iterable, Sequence

from upstairs.analysis.simulation import report_wording as wording
from upstairs.analysis.simulation.report import Comparison, Report, Summary
from upstairs.engine.fields import COLUMNS, TOP_FLOOR, field_at
from upstairs.i18n import _

_WIDTH = 78


def as_text(summary: Summary) -> str:
    reports = summary.reports
    letters = [["", *wording.LETTERS]] if len(reports) > 1 else []
    parts = [
        _wrapped([*wording.lettered([wording.conditions(r) for r in reports]), wording.about_intervals()])
    ]
    if isinstance(summary, Comparison):
        changes = [[label, *cells] for label, cells in wording.changes(summary).items()]
        parts.append(_section(_("From A to B"), changes, [wording.about_changes()]))
    parts.append(_section(_("Game length"), [], wording.lettered([wording.length(r) for r in reports])))
    for table in wording.tables(reports):
        rows = [[label, *map(wording.share_text, shares)] for label, shares in table.rows.items()]
        parts.append(_section(table.title, letters + rows, table.verdicts))
    maps = [list(line) for line in zip(*map(_heat_map, reports), strict=True)]
    legend = _("Each digit counts the tenths of all agents that pass a field. None passed a dot.")
    remarks = [legend, *wording.lettered([wording.traffic(report) for report in reports])]
    parts.append(_section(_("Traffic"), [row[1:] for row in letters] + maps, remarks))
    return "\n\n".join(parts)


def _section(title: str, rows: Sequence[Sequence[str]], remarks: Iterable[str]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return title + "\n" + textwrap.indent("\n".join(filter(None, [*lines, _wrapped(remarks)])), "  ")


def _wrapped(paragraphs: Iterable[str]) -> str:
    return "\n".join(textwrap.fill(paragraph, _WIDTH) for paragraph in paragraphs)


def _heat_map(report: Report) -> list[str]:
    def mark(column: int, floor: int) -> str:
        field = field_at(column, floor)
        if field is None:
            return " "
        return str(min(int(report.traffic[field] * 10), 9)) if field in report.traffic else "."

    floors = [
        f"{floor:2}  " + " ".join(mark(column, floor) for column in range(len(COLUMNS)))
        for floor in range(TOP_FLOOR, 0, -1)
    ]
    return [*floors, "    " + " ".join(COLUMNS)]
