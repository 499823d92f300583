"""The one table that has a row for each report, and under the same conditions one for the bundled towers."""

from typing import NamedTuple

from upstairs.analysis.simulation.aims import AIMS
from upstairs.analysis.simulation.labels import card_name, letter
from upstairs.analysis.simulation.report import Arrangements, Comparison, Summary
from upstairs.analysis.simulation.report_wording import (
    ENDING_NAMES,
    bundled_for_all,
    mean_text,
    range_text,
    share_text,
    span_text,
)
from upstairs.analysis.simulation.statistics import Estimate
from upstairs.analysis.simulation.trial import UNFINISHED
from upstairs.engine.wording import listed
from upstairs.i18n import _


class OverviewRow(NamedTuple):
    letter: str
    label: str
    cells: list[tuple[str, int]]
    """Each figure, with 1 if it is clearly above the first row's, -1 if clearly below, and else 0."""


def overview(summary: Summary) -> tuple[list[str], list[OverviewRow]]:
    """The columns' headings, and the rows."""
    reports, rows = summary.reports, []
    endings = ["trapped", *(e for e in ("shot", UNFINISHED) if any(r.endings[e].part for r in reports))]
    for index, (report, label) in enumerate(zip(reports, summary.labels, strict=True)):
        shares = [*(report.endings[ending] for ending in endings), report.wins_by_seat[0]]
        both = Comparison(reports[0], report)
        changes = [both.rounds, *(both.endings[ending] for ending in endings), both.first_seat]
        signs = [_clear_sign(change) for change in changes]
        # That change is a share of all games, and the figure shown a share of those with a winner.
        signs[-1] *= report.wins_by_seat[0].whole == reports[0].wins_by_seat[0].whole
        cells = list(zip([mean_text(report.rounds), *map(share_text, shares)], signs, strict=True))
        rows.append(OverviewRow(letter(index) if reports[1:] else "", label, cells))
    if bundled := bundled_for_all(reports):
        spans = [range_text(bundled.whole("rounds"), 1)]
        spans += [span_text(bundled.whole(figure)) for figure in (*endings, "first_seat")]
        rows.append(OverviewRow("", _("The bundled towers"), [(span, 0) for span in spans]))
    return [_("Rounds"), *(_(ENDING_NAMES[ending]) for ending in endings), _("Start player wins")], rows


def about_overview(summary: Summary, above: str, below: str) -> list[str]:
    """What the marks of clear changes mean, and what the bundled towers' figures are."""
    marks = _("{above} is clearly more than A on the same dice, and {below} clearly less.")
    spans = _("The bundled towers’ figures run from the lowest to the highest, under the same conditions.")
    sentences = [marks.format(above=above, below=below)] if summary.reports[1:] else []
    return [*sentences, spans] if bundled_for_all(summary.reports) else sentences


def about_search(found: Arrangements) -> str:
    aim = _("Aim: {aim}.").format(aim=_(AIMS[found.aim].words))
    pins = _("Pinned: {cards}.").format(cards=listed(map(card_name, found.pinned))) if found.pinned else ""
    fresh = _("These figures come from fresh games, which had no part in choosing the orders.")
    return " ".join(filter(None, [aim, pins, fresh]))


def search_verdict(found: Arrangements) -> str:
    figure, sign, _words = AIMS[found.aim]
    changes = [both.rounds if figure == "rounds" else both.endings[figure] for both in found.comparisons]
    better = [label for label, one in zip(found.labels[1:], changes, strict=True) if _clear_sign(one) == sign]
    if not better:
        return _("No order is clearly nearer to the aim than the tower was.")
    return _("Clearly nearer to the aim: {orders}.").format(orders=listed(better))


def _clear_sign(change: Estimate) -> int:
    low, high = change.interval or (0, 0)
    return (low > 0) - (high < 0)
