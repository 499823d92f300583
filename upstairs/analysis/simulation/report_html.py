"""A report's sections, and a tournament's scores, as HTML.

Each plot of shares is a table too, so that a screen reader can read it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import assert_never

import htpy as h
from markupsafe import Markup

from upstairs.analysis.simulation.findings import Finding, finding_text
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
)
from upstairs.analysis.simulation.statistics import Share, share_text
from upstairs.art import charts
from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name

_ARROWS = {1: "▲", -1: "▼"}

FindingButton = Callable[[Layout, Finding], h.Node]
OrderButton = Callable[[int], h.Node]


def with_style(html: Markup) -> str:
    """Add the style sheet, for a notebook that shows none of our widgets and so has not loaded it."""
    style = Markup(Path(__file__).with_name("report.css").read_text(encoding="utf-8"))
    return str(Markup(h.style[style]) + html)


def as_html(
    sections: Iterable[ReportSection],
    by_finding: FindingButton = lambda _layout, _finding: None,
    by_order: OrderButton = lambda _row: None,
) -> Markup:
    """The editor passes two functions, which give the button beside a finding and beside an order."""
    parts = [_html(section, by_finding, by_order) for section in sections]
    return Markup(h.div(".up-report", data_key="report")[parts])


def scores_html(
    about: str,
    tables: Mapping[str, Iterable[tuple[str, Share]]],
    even: float,
    faults: Sequence[tuple[str, Sequence[str], str]],
) -> Markup:
    """A tournament's tables, by title. `even` is the share that each of equally good players would win.

    Each of the `faults` is a sentence, lines of code, and a remark.
    """

    def row(label: str, share: Share) -> h.Node:
        bar = h.img(src=charts.share_bar_address(share.value or 0, share.interval, even), alt="", width=200)
        return h.tr[
            h.th(scope="row")[label], h.td(".up-report-bar", aria_hidden="true")[bar], h.td[share_text(share)]
        ]

    figures = [
        _figure(title, h.table[h.tbody[[row(*one) for one in rows]]]) for title, rows in tables.items()
    ]
    if faults:
        entries = [
            h.div(".up-report-fault")[h.p[what], h.pre["\n".join(code)] if code else None, h.small[remark]]
            for what, code, remark in faults
        ]
        figures.insert(1, _figure(_("First faults"), entries))
    return Markup(h.div(".up-report", style="max-width: 560px")[h.header[h.p[about]], figures])


def _html(section: ReportSection, by_finding: FindingButton, by_order: OrderButton) -> h.Node:
    match section:
        case OverviewTable():
            return _overview(section)
        case OrderList():
            return _orders(section, by_order)
        case ValueTable():
            return _values(section)
        case Histogram():
            return _histogram(section)
        case ShareTable():
            return _shares(section)
        case TowerPlaces(maps, cards):
            pairs = zip(map(_traffic, maps), map(_cards, cards), strict=True)
            return [h.div(".up-report-wide.up-report-places")[pair] for pair in pairs]
        case FindingList():
            return _findings(section, by_finding)
        case _:
            assert_never(section)


def _overview(table: OverviewTable) -> h.Node:
    def cell(text: str, sign: int) -> h.Node:
        words = _("clearly more than A") if sign > 0 else _("clearly less than A")
        arrow = h.b(role="img", aria_label=words)[_ARROWS[sign], " "] if sign else None
        return h.td[arrow, _unbroken(text)]

    body = [
        h.tr[
            h.th(scope="row")[row.letter and (h.b[row.letter], " "), row.label],
            [cell(*one) for one in row.cells],
        ]
        for row in table.rows
    ]
    about = " ".join(table.remarks(_ARROWS[1], _ARROWS[-1]))
    return h.header[_grid(_("Tower"), table.headings, h.tbody[body]), _small_print(about)]


def _orders(found: OrderList, button: OrderButton) -> h.Node:
    items = []
    for index, (label, layout) in enumerate(found.orders):
        names = [h.span[" · ".join(map(shown_name, row))] for row in layout.grid]
        picture = Markup(charts.place_map(layout.tower, (), ""))
        items.append(
            h.li[picture, h.div[h.strong[f"{letter(index)}: {label}"], h.small[names], button(index)]]
        )
    about = h.p[f"{found.verdict} {found.about}"]
    return h.figure(".up-report-wide")[h.figcaption[_("The orders")], about, h.ul[items]]


def _values(table: ValueTable) -> h.Node:
    rows = [
        h.tr(".up-report-change")[h.th(scope="row")[label], h.td[value, h.small[comment]]]
        for label, value, comment in table.rows
    ]
    return _figure(table.title, h.table[h.tbody[rows]], h.p[table.remark])


def _histogram(plot: Histogram) -> h.Node:
    picture = any(plot.series) and Markup(charts.histogram(plot.series, plot.description, plot.axis))
    return _figure(plot.title, picture, _remarks(plot.remarks), _small_print(plot.bundled))


def _shares(table: ShareTable) -> h.Node:
    groups = []
    for label, shares in table.rows.items():
        rows = [
            h.tr[
                None if series else h.th(scope="rowgroup", rowspan=len(shares))[label],
                h.th(".up-report-letter", scope="row")[letter(series)] if len(shares) > 1 else None,
                h.td(".up-report-bar", aria_hidden="true")[_bar(share, table.fair[series], series)],
                h.td[share_text(share)],
            ]
            for series, share in enumerate(shares)
        ]
        groups.append(h.tbody[rows])
    return _figure(table.title, h.table[groups], _remarks(table.verdicts), _small_print(table.bundled))


def _bar(share: Share | None, fair: float | None, series: int) -> h.Node:
    if share is None or share.value is None:
        return None
    return Markup(charts.share_bar(share.value, share.interval, fair, series))


def _traffic(traffic: TrafficMap) -> h.Node:
    legend = _("The numbers say what percentage of all agents pass a field.")
    picture = Markup(charts.heat_map(traffic.tower, traffic.shares, legend))
    return _figure(traffic.title, picture, h.p[f"{legend} {traffic.in_words}"])


def _cards(table: CardTable) -> h.Node:
    def usual(cells: Sequence[str]) -> h.Node:
        return h.tr[h.th(scope="row")[h.small[_("bundled")]], [h.td[h.small[_unbroken(c)]] for c in cells]]

    bodies = [
        h.tbody(".up-report-card")[
            h.tr[h.th(scope="row")[name, " ", h.small[place]], [h.td[_unbroken(own)] for own in cells]],
            usual(bundled) if bundled else None,
        ]
        for name, place, cells, bundled in table.rows
    ]
    grid = _grid(_("Card"), table.headings, bodies)
    return _figure(table.title, grid, _remarks(table.unused_ways), _small_print(table.about))


def _findings(found: FindingList, button: FindingButton) -> h.Node:
    items = []
    for mark, layout, finding in found.items:
        claim, proof = finding_text(finding)
        picture = Markup(charts.place_map(layout.tower, finding.fields, ""))
        heading = h.strong[mark and f"{mark}: ", claim]
        items.append(h.li[picture, h.div[heading, h.p[proof], button(layout, finding)]])
    remarks = _remarks(found.remarks)
    return h.figure(".up-report-wide")[h.figcaption[_("Findings")], h.ul[items] if items else None, remarks]


def _figure(title: str, *children: h.Node) -> h.Node:
    return h.figure[h.figcaption[title], children]


def _grid(corner: str, headings: Sequence[str], bodies: h.Node) -> h.Node:
    head = h.thead[h.tr[[h.th(scope="col")[heading] for heading in (corner, *headings)]]]
    return h.table(".up-report-grid")[head, bodies]


def _unbroken(text: str) -> h.Node:
    """Wrap each word in a span, so that a narrow cell does not break an interval at its dash."""
    return [(h.span[word], " ") for word in text.split(" ")]


def _remarks(sentences: Sequence[str]) -> h.Node:
    return [h.p[sentence] for sentence in sentences]


def _small_print(sentence: str) -> h.Node:
    return h.p[h.small[sentence]] if sentence else None
