"""A simulation's report as HTML. Each plot of shares is a table too, so it can be read without being seen."""

from collections.abc import Sequence
from pathlib import Path

import htpy as h
from markupsafe import Markup

from upstairs.analysis.simulation import report_wording as wording
from upstairs.analysis.simulation.report import Comparison, Report, Share, Summary
from upstairs.art import charts
from upstairs.i18n import _


def on_its_own(summary: Summary) -> str:
    """The report with its style, for a notebook that shows none of our widgets."""
    style = Markup(Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))
    return str(Markup(h.style[style]) + report_html(summary))


def report_html(summary: Summary) -> Markup:
    reports = summary.reports
    conditions = wording.lettered([wording.conditions(report) for report in reports])
    report = h.div(".up-report", data_key="report")[
        h.header[_remarks([*conditions, wording.about_intervals()])],
        _changes(summary) if isinstance(summary, Comparison) else None,
        _length(reports),
        map(_table, wording.tables(reports)),
        map(_traffic, reports, wording.lettered([_("Traffic")] * len(reports))),
    ]
    return Markup(report)


def _figure(title: str, *children: h.Node) -> h.Node:
    return h.figure[h.figcaption[title], children]


def _remarks(sentences: Sequence[str]) -> h.Node:
    return [h.p[sentence] for sentence in sentences]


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
    return _figure(_("Game length"), plot, _remarks(wording.lettered([wording.length(r) for r in reports])))


def _table(table: wording.ShareTable) -> h.Node:
    groups = []
    for label, shares in table.rows.items():
        rows = [
            h.tr[
                None if series else h.th(scope="rowgroup", rowspan=len(shares))[label],
                h.th(".up-report-letter", scope="row")[wording.LETTERS[series]] if len(shares) > 1 else None,
                h.td(".up-report-bar", aria_hidden="true")[_bar(share, table.fair[series], series)],
                h.td[wording.share_text(share)],
            ]
            for series, share in enumerate(shares)
        ]
        groups.append(h.tbody[rows])
    return _figure(table.title, h.table[groups], _remarks(table.verdicts))


def _bar(share: Share | None, fair: float | None, series: int) -> h.Node:
    if share is None or share.value is None:
        return None
    return Markup(charts.share_bar(share.value, share.interval, fair, series))


def _traffic(report: Report, title: str) -> h.Node:
    legend = _("The numbers say what percentage of all agents pass a field.")
    picture = Markup(charts.heat_map(report.trial.layout.tower, report.traffic, legend))
    return _figure(title, picture, h.p[f"{legend} {wording.traffic(report)}"])
