"""A simulation's report as HTML. Each plot of shares is a table too, so it can be read without being seen."""

from collections.abc import Callable, Sequence
from pathlib import Path

import htpy as h
from markupsafe import Markup

from upstairs.analysis.simulation import card_wording, overview_wording
from upstairs.analysis.simulation import report_wording as wording
from upstairs.analysis.simulation.findings import Finding
from upstairs.analysis.simulation.labels import letter
from upstairs.analysis.simulation.report import Arrangements, Comparison, Overview, Report, Share, Summary
from upstairs.art import charts
from upstairs.i18n import _, shown_name

_ARROWS = {1: "▲", -1: "▼"}


def on_its_own(summary: Summary) -> str:
    """The report with its style, for a notebook that shows none of our widgets."""
    style = Markup(Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))
    return str(Markup(h.style[style]) + report_html(summary))


def report_html(
    summary: Summary,
    by_finding: Callable[[Report, Finding], h.Node] = lambda _report, _finding: None,
    by_order: Callable[[int], h.Node] = lambda _row: None,
) -> Markup:
    """The two functions give the buttons for a finding, and for a row of a search."""
    report = h.div(".up-report", data_key="report")[
        _overview(summary),
        _orders(summary, by_order) if isinstance(summary, Arrangements) else None,
        None if isinstance(summary, Overview) else _details(summary),
        _findings(summary.reports, by_finding),
    ]
    return Markup(report)


def _details(summary: Summary) -> h.Node:
    reports = summary.reports
    maps = map(_traffic, reports, wording.lettered([_("Traffic")] * len(reports)))
    cards = map(_cards, reports, wording.lettered([_("Cards")] * len(reports)))
    return [
        _changes(summary) if isinstance(summary, Comparison) else None,
        _length(reports),
        map(_table, wording.tables(reports)),
        [h.div(".up-report-wide.up-report-places")[pair] for pair in zip(maps, cards, strict=True)],
    ]


def _overview(summary: Summary) -> h.Node:
    def cell(text: str, sign: int) -> h.Node:
        words = _("clearly more than A") if sign > 0 else _("clearly less than A")
        arrow = h.b(role="img", aria_label=words)[_ARROWS[sign], " "] if sign else None
        return h.td[arrow, _unbroken(text)]

    headings, rows = overview_wording.overview(summary)
    body = [
        h.tr[
            h.th(scope="row")[row.letter and (h.b[row.letter], " "), row.label],
            [cell(*one) for one in row.cells],
        ]
        for row in rows
    ]
    about = [wording.conditions(*summary.reports), wording.about_intervals()]
    about += overview_wording.about_overview(summary, _ARROWS[1], _ARROWS[-1])
    return h.header[_grid(_("Tower"), headings, h.tbody[body]), h.p[h.small[" ".join(about)]]]


def _unbroken(text: str) -> h.Node:
    """A narrow cell must not part an interval at its dash."""
    return [(h.span[word], " ") for word in text.split(" ")]


def _grid(corner: str, headings: Sequence[str], bodies: h.Node) -> h.Node:
    head = h.thead[h.tr[[h.th(scope="col")[heading] for heading in (corner, *headings)]]]
    return h.table(".up-report-grid")[head, bodies]


def _cards(report: Report, title: str) -> h.Node:
    def usual(cells: Sequence[str]) -> h.Node:
        return h.tr[h.th(scope="row")[h.small[_("bundled")]], [h.td[h.small[_unbroken(c)]] for c in cells]]

    bodies = [
        h.tbody(".up-report-card")[
            h.tr[h.th(scope="row")[name, " ", h.small[place]], [h.td[_unbroken(own)] for own in cells]],
            usual(bundled) if bundled else None,
        ]
        for name, place, cells, bundled in card_wording.card_rows(report)
    ]
    table = _grid(_("Card"), card_wording.card_headings(), bodies)
    remarks = _remarks(card_wording.unused_ways(report))
    return _figure(title, table, remarks, h.p[h.small[card_wording.about_cards(report)]])


def _orders(found: Arrangements, button: Callable[[int], h.Node]) -> h.Node:
    items = []
    for index, (report, label) in enumerate(zip(found.rows, found.labels, strict=True)):
        layout = report.trial.layout
        names = [h.span[" · ".join(map(shown_name, row))] for row in layout.grid]
        picture = Markup(charts.place_map(layout.tower, (), ""))
        items.append(
            h.li[picture, h.div[h.strong[f"{letter(index)}: {label}"], h.small[names], button(index)]]
        )
    about = overview_wording.search_verdict(found), overview_wording.about_search(found)
    return h.figure(".up-report-wide")[h.figcaption[_("The orders")], h.p[" ".join(about)], h.ul[items]]


def _findings(reports: Sequence[Report], button: Callable[[Report, Finding], h.Node]) -> h.Node:
    items = []
    for index, report in enumerate(reports):
        for finding in report.findings:
            claim, proof = card_wording.finding_text(finding)
            picture = Markup(charts.place_map(report.trial.layout.tower, finding.fields, ""))
            heading = h.strong[f"{letter(index)}: " if reports[1:] else None, claim]
            items.append(h.li[picture, h.div[heading, h.p[proof], button(report, finding)]])
    remarks = _remarks(card_wording.about_findings(reports))
    return h.figure(".up-report-wide")[h.figcaption[_("Findings")], h.ul[items] if items else None, remarks]


def _figure(title: str, *children: h.Node) -> h.Node:
    return h.figure[h.figcaption[title], children]


def _remarks(sentences: Sequence[str]) -> h.Node:
    return [h.p[sentence] for sentence in sentences]


def _small_print(sentence: str) -> h.Node:
    return h.p[h.small[sentence]] if sentence else None


def _changes(comparison: Comparison) -> h.Node:
    rows = [
        h.tr(".up-report-change")[h.th(scope="row")[label], h.td[change, h.small[verdict]]]
        for label, (change, verdict) in wording.changes(comparison).items()
    ]
    return _figure(_("From A to B"), h.table[h.tbody[rows]], h.p[wording.about_changes()])


def _length(reports: Sequence[Report]) -> h.Node:
    series = [{rounds: count / r.games for rounds, count in r.lengths.items()} for r in reports]
    axis = _("Rounds") if len(reports) == 1 else _("Rounds (A filled, B hollow)")
    plot = any(series) and Markup(charts.histogram(series, _("The share of the games of each length"), axis))
    remarks = _remarks(wording.lettered([wording.length(r) for r in reports]))
    return _figure(_("Game length"), plot, remarks, _small_print(wording.bundled_length(reports)))


def _table(table: wording.ShareTable) -> h.Node:
    groups = []
    for label, shares in table.rows.items():
        rows = [
            h.tr[
                None if series else h.th(scope="rowgroup", rowspan=len(shares))[label],
                h.th(".up-report-letter", scope="row")[letter(series)] if len(shares) > 1 else None,
                h.td(".up-report-bar", aria_hidden="true")[_bar(share, table.fair[series], series)],
                h.td[wording.share_text(share)],
            ]
            for series, share in enumerate(shares)
        ]
        groups.append(h.tbody[rows])
    return _figure(table.title, h.table[groups], _remarks(table.verdicts), _small_print(table.bundled))


def _bar(share: Share | None, fair: float | None, series: int) -> h.Node:
    if share is None or share.value is None:
        return None
    return Markup(charts.share_bar(share.value, share.interval, fair, series))


def _traffic(report: Report, title: str) -> h.Node:
    legend = _("The numbers say what percentage of all agents pass a field.")
    picture = Markup(charts.heat_map(report.trial.layout.tower, report.traffic, legend))
    return _figure(title, picture, h.p[f"{legend} {wording.traffic(report)}"])
