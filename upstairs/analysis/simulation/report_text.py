"""A report's sections as plain text, 80 letters wide."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import assert_never

from upstairs.analysis.simulation.labels import letter
from upstairs.analysis.simulation.sections import (
    CardTable,
    FindingList,
    Histogram,
    OrderList,
    OverviewTable,
    ReportSection,
    ShareTable,
    TowerPlaces,
    TrafficMap,
    ValueTable,
    lettered,
)
from upstairs.analysis.simulation.statistics import share_text
from upstairs.engine.fields import COLUMNS, TOP_FLOOR, Field, field_at
from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name

_WIDTH = 78
_MARKS = {1: " +", -1: " -", 0: ""}
_NAME_WIDTH = 20


def as_text(sections: Iterable[ReportSection]) -> str:
    return "\n\n".join(map(_text, sections))


def _text(section: ReportSection) -> str:
    match section:
        case OverviewTable():
            return _overview(section)
        case OrderList(orders, about, verdict):
            return "\n\n".join([*(_grid(*order) for order in orders[1:]), _wrapped([about, verdict])])
        case ValueTable(title, rows, remark):
            return _block(title, rows, [remark])
        case Histogram():
            return _block(section.title, [], [*section.remarks, section.bundled])
        case ShareTable():
            return _shares(section)
        case TowerPlaces(maps, cards):
            return "\n\n".join([_traffic(maps), *map(_cards, cards)])
        case FindingList(items, remarks):
            found = [f"{mark}: {finding}" if mark else f"- {finding}" for mark, _layout, finding in items]
            return _block(_("Findings"), [], [*found, *remarks])
        case _:
            assert_never(section)


def _overview(table: OverviewTable) -> str:
    """Each label has a line of its own, above its figures."""
    headings, rows = table.headings, table.rows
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
    return "\n".join(lines) + "\n\n" + _wrapped(table.remarks("+", "-"))


def _grid(label: str, layout: Layout) -> str:
    return _block(label, [list(map(_short, map(shown_name, row))) for row in layout.grid], [])


def _shares(table: ShareTable) -> str:
    letters = [["", *row] for row in _letters(len(table.fair))]
    rows = [[label, *map(share_text, shares)] for label, shares in table.rows.items()]
    return _block(table.title, letters + rows, [*table.verdicts, table.bundled])


def _traffic(maps: Sequence[TrafficMap]) -> str:
    """The maps stand side by side, under one title."""
    lines = zip(*(_heat_map(one.shares) for one in maps), strict=True)
    legend = _("Each digit counts the tenths of all agents that pass a field. None passed a dot.")
    remarks = [legend, *lettered([one.in_words for one in maps])]
    return _block(_("Traffic"), [*_letters(len(maps)), *lines], remarks)


def _heat_map(shares: Mapping[Field, float]) -> list[str]:
    def mark(column: int, floor: int) -> str:
        field = field_at(column, floor)
        if field is None:
            return " "
        return str(min(int(shares[field] * 10), 9)) if field in shares else "."

    floors = [
        f"{floor:2}  " + " ".join(mark(column, floor) for column in range(len(COLUMNS)))
        for floor in range(TOP_FLOOR, 0, -1)
    ]
    return [*floors, "    " + " ".join(COLUMNS)]


def _cards(table: CardTable) -> str:
    rows = [["", *table.headings]]
    for row in table.rows:
        rows.append([_short(row.name), *row.cells])
        if row.bundled:
            rows.append([f"  {_('bundled')}", *row.bundled])
    return _block(table.title, rows, [*table.unused_ways, table.about])


def _letters(count: int) -> list[list[str]]:
    """A row with a letter above each report's column, or no row for a single report."""
    return [list(map(letter, range(count)))] if count > 1 else []


def _block(title: str, rows: Sequence[Sequence[str]], remarks: Iterable[str]) -> str:
    return title + "\n" + textwrap.indent("\n".join(filter(None, [*_aligned(rows), _wrapped(remarks)])), "  ")


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = " " * (3 if sum(widths) + 3 * len(widths) <= _WIDTH else 1)
    return [gap.join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _short(name: str) -> str:
    return name if len(name) <= _NAME_WIDTH else name[: _NAME_WIDTH - 1] + "…"


def _wrapped(paragraphs: Iterable[str]) -> str:
    return "\n".join(textwrap.fill(paragraph, _WIDTH) for paragraph in paragraphs if paragraph)
