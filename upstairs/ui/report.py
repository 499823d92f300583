"""A simulation's report as HTML. Each plot of shares is a table too, so it can be read without being seen."""

from collections.abc import Sequence

from markupsafe import Markup

from upstairs.analysis import report_wording as words
from upstairs.analysis.report import Comparison, Findings, Report, Share
from upstairs.art import charts
from upstairs.i18n import _
from upstairs.ui.bridge import STATIC
from upstairs.ui.markup import Child, tag


def on_its_own(findings: Findings) -> str:
    """The report with its style, for a notebook that shows none of our widgets."""
    style = Markup((STATIC / "report.css").read_text(encoding="utf-8"))
    return str(tag("style", style) + report_html(findings))


def report_html(findings: Findings) -> Markup:
    reports = findings.reports
    conditions = words.lettered([words.conditions(report) for report in reports])
    return tag(
        "div.up-report",
        tag("header", _remarks([*conditions, words.about_intervals()])),
        _changes(findings) if isinstance(findings, Comparison) else None,
        _length(reports),
        map(_table, words.tables(reports)),
        map(_traffic, reports, words.lettered([_("Traffic")] * len(reports))),
        data_key="report",
    )


def _figure(title: str, *children: Child) -> Markup:
    return tag("figure", tag("figcaption", title), *children)


def _remarks(sentences: Sequence[str]) -> list[Markup]:
    return [tag("p", sentence) for sentence in sentences]


def _changes(comparison: Comparison) -> Markup:
    rows = (
        tag("tr.up-report-change", tag("th", label, scope="row"), tag("td", change, tag("small", verdict)))
        for label, (change, verdict) in words.changes(comparison).items()
    )
    return _figure(_("From A to B"), tag("table", tag("tbody", rows)), tag("p", words.about_changes()))


def _length(reports: Sequence[Report]) -> Markup:
    series = [{rounds: count / r.games for rounds, count in r.lengths.items()} for r in reports]
    axis = _("Rounds") if len(reports) == 1 else _("Rounds (A filled, B hollow)")
    plot = any(series) and Markup(charts.histogram(series, _("The share of the games of each length"), axis))
    return _figure(
        _("Game length"), plot or None, _remarks(words.lettered([words.length(r) for r in reports]))
    )


def _table(table: words.Table) -> Markup:
    groups = []
    for label, shares in table.rows.items():
        heading = tag("th", label, scope="rowgroup", rowspan=len(shares))
        rows = (
            tag(
                "tr",
                None if series else heading,
                tag("th.up-report-letter", words.LETTERS[series], scope="row") if len(shares) > 1 else None,
                tag("td.up-report-bar", _bar(share, table.fair[series], series), aria_hidden="true"),
                tag("td", words.share_text(share)),
            )
            for series, share in enumerate(shares)
        )
        groups.append(tag("tbody", rows))
    return _figure(table.title, tag("table", groups), _remarks(table.verdicts))


def _bar(share: Share | None, fair: float | None, series: int) -> Markup | None:
    if share is None or share.value is None:
        return None
    return Markup(charts.share_bar(share.value, share.interval, fair, series))


def _traffic(report: Report, title: str) -> Markup:
    legend = _("The numbers say what percentage of all agents pass a field.")
    picture = Markup(charts.heat_map(report.trial.layout.tower, report.traffic, legend))
    return _figure(title, picture, tag("p", f"{legend} {words.traffic(report)}"))
