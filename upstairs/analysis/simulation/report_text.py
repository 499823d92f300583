"""A report as plain text, 80 letters wide."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from upstairs.analysis.simulation import report_wording as wording
from upstairs.analysis.simulation.card_wording import (
    about_cards,
    about_findings,
    card_headings,
    card_rows,
    unused_ways,
)
from upstairs.analysis.simulation.labels import letter
from upstairs.analysis.simulation.overview_wording import (
    about_overview,
    about_search,
    overview,
    search_verdict,
)
from upstairs.analysis.simulation.report import Arrangements, Comparison, Overview, Report, Summary
from upstairs.engine.fields import COLUMNS, TOP_FLOOR, field_at
from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name

_WIDTH = 78
_MARKS = {1: " +", -1: " -", 0: ""}
_NAME_WIDTH = 20


def as_text(summary: Summary) -> str:
    reports = summary.reports
    parts = [_overview(summary)]
    if isinstance(summary, Arrangements):
        parts += map(_grid, summary.labels[1:], summary.layouts)
        parts.append(_wrapped([about_search(summary), search_verdict(summary)]))
    elif not isinstance(summary, Overview):
        parts += _details(summary)
    return "\n\n".join([*parts, _section(_("Findings"), [], _findings(reports))])


def _overview(summary: Summary) -> str:
    """Each label has a line of its own, above its figures."""
    headings, rows = overview(summary)
    cells = [[text + _MARKS[sign] for text, sign in row.cells] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    wrapped = [
        textwrap.wrap(text, width, break_long_words=False)
        for text, width in zip(headings, widths, strict=True)
    ]
    heading = list(zip_longest(*wrapped, fillvalue=""))
    lines = ["   " + line for line in _aligned([*heading, *cells])]
    for index, row in enumerate(rows, len(heading)):
        lines[index] = _wrapped([f"{row.letter}: {row.label}".removeprefix(": ")]) + "\n" + lines[index]
    remarks = [
        wording.conditions(*summary.reports),
        wording.about_intervals(),
        *about_overview(summary, "+", "-"),
    ]
    return "\n".join(lines) + "\n\n" + _wrapped(remarks)


def _grid(label: str, layout: Layout) -> str:
    return _section(label, [list(map(_short, map(shown_name, row))) for row in layout.grid], [])


def _cards(report: Report, title: str) -> str:
    rows = card_rows(report)
    table = [["", *card_headings()]]
    for row in rows:
        table.append([_short(row.name), *row.cells])
        if row.bundled:
            table.append([f"  {_('bundled')}", *row.bundled])
    return _section(title, table, [*unused_ways(report), about_cards(report)])


def _findings(reports: Sequence[Report]) -> list[str]:
    found = [
        (f"{letter(index)}: " if reports[1:] else "- ") + str(finding)
        for index, report in enumerate(reports)
        for finding in report.findings
    ]
    return [*found, *about_findings(reports)]


def _details(summary: Summary) -> list[str]:
    reports, parts = summary.reports, []
    letters = [["", *map(letter, range(len(reports)))]] if len(reports) > 1 else []
    if isinstance(summary, Comparison):
        changes = [[label, *cells] for label, cells in wording.changes(summary).items()]
        parts.append(_section(_("From A to B"), changes, [wording.about_changes()]))
    lengths = [*wording.lettered([wording.length(r) for r in reports]), wording.bundled_length(reports)]
    parts.append(_section(_("Game length"), [], lengths))
    for table in wording.tables(reports):
        rows = [[label, *map(wording.share_text, shares)] for label, shares in table.rows.items()]
        parts.append(_section(table.title, letters + rows, [*table.verdicts, table.bundled]))
    maps = [list(line) for line in zip(*map(_heat_map, reports), strict=True)]
    legend = _("Each digit counts the tenths of all agents that pass a field. None passed a dot.")
    remarks = [legend, *wording.lettered([wording.traffic(report) for report in reports])]
    parts.append(_section(_("Traffic"), [row[1:] for row in letters] + maps, remarks))
    return [*parts, *map(_cards, reports, wording.lettered([_("Cards")] * len(reports)))]


def _section(title: str, rows: Sequence[Sequence[str]], remarks: Iterable[str]) -> str:
    return title + "\n" + textwrap.indent("\n".join(filter(None, [*_aligned(rows), _wrapped(remarks)])), "  ")


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = " " * (3 if sum(widths) + 3 * len(widths) <= _WIDTH else 1)
    return [gap.join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _short(name: str) -> str:
    return name if len(name) <= _NAME_WIDTH else name[: _NAME_WIDTH - 1] + "…"


def _wrapped(paragraphs: Iterable[str]) -> str:
    return "\n".join(textwrap.fill(paragraph, _WIDTH) for paragraph in paragraphs if paragraph)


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
