"""A tournament's scores as HTML, in the style of a simulation's report."""

from collections.abc import Iterable
from pathlib import Path

import htpy as h
from markupsafe import Markup

from upstairs.analysis.simulation.report_wording import share_text
from upstairs.analysis.simulation.statistics import Share
from upstairs.analysis.tournament.table import ScoreTable, remarks, sections
from upstairs.art import charts

_STYLE = Path(__file__).parent / "pages" / "editor" / "report.css"


def score_table_html(table: ScoreTable) -> str:
    even = 1 / table.schedule.players
    report = h.div(".up-report", style="max-width: 560px")[
        h.header[h.p[" ".join(remarks(table))]],
        [_figure(title, rows, even) for title, rows in sections(table).items()],
    ]
    return str(Markup(h.style[Markup(_STYLE.read_text(encoding="utf-8"))]) + Markup(report))


def _figure(title: str, shares: Iterable[tuple[str, Share]], even: float) -> h.Node:
    rows = [
        h.tr[
            h.th(scope="row")[label],
            h.td(".up-report-bar", aria_hidden="true")[
                Markup(charts.share_bar(share.value or 0, share.interval, even, 0))
            ],
            h.td[share_text(share)],
        ]
        for label, share in shares
    ]
    return h.figure[h.figcaption[title], h.table[h.tbody[rows]]]
