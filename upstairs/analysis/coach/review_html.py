"""A review in a notebook. Its pictures are PNG, because notebook viewers strip SVG from HTML."""

from collections.abc import Mapping, Sequence

import htpy as h
from markupsafe import Markup

from upstairs.analysis.coach.sentences import chance
from upstairs.analysis.simulation.report_html import with_style
from upstairs.art import charts
from upstairs.bots.evaluation import Chances
from upstairs.i18n import _


def review_html(
    summary: str,
    curve: Mapping[int, Chances],
    headings: Sequence[str],
    grades: Sequence[Sequence[str]],
    turning_points: Sequence[tuple[str, str]],
) -> str:
    """The table of `grades` is also the plot's legend. A turning point is a title and a reason."""
    plot = charts.chances_plot_address(curve, _("Chance to win after each round"))
    marked: list[list[h.Node]] = [
        [[h.img(src=charts.emblem_address(seat), alt="", width=14), " ", name], *cells]
        for seat, (name, *cells) in enumerate(grades)
    ]
    figures = [[str(rounds), *map(chance, shares)] for rounds, shares in curve.items()]
    points = [h.p[h.strong[title], h.br, reason] for title, reason in turning_points]
    report = h.div(".up-report", style="max-width: 860px")[
        h.header[h.p[summary]],
        h.figure[
            h.img(src=plot, alt=_("Each player’s chance to win"), width=400, style="max-width: 100%"),
            _table(headings, marked),
            h.details[
                h.summary[_("The chances as a table")],
                _table([_("Rounds played"), *(row[0] for row in grades)], figures),
            ],
        ],
        h.figure[h.figcaption[_("Turning points")], points] if points else None,
    ]
    return with_style(Markup(report))


def _table(headings: Sequence[str], rows: Sequence[Sequence[h.Node]]) -> h.Node:
    return h.table(".up-report-grid")[
        h.thead[h.tr[[h.th(scope="col")[heading] for heading in headings]]],
        h.tbody[[h.tr[h.th(scope="row")[first], [h.td[cell] for cell in cells]] for first, *cells in rows]],
    ]
