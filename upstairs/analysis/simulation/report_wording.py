"""A report's sentences and tables, which the terminal and the page both show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from upstairs.analysis.simulation.bundled import BundledFigures, Span
from upstairs.analysis.simulation.labels import letter, shared_conditions
from upstairs.analysis.simulation.report import Comparison, Estimate, Report, Share
from upstairs.analysis.simulation.statistics import CONFIDENCE, wilson
from upstairs.analysis.simulation.trial import UNFINISHED
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, ngettext, number, percent

_SEATS = (N_("Start player"), N_("Second player"), N_("Third player"), N_("Fourth player"))
ENDING_NAMES = {
    "roof": N_("On the roof"),
    "trapped": N_("Last rival trapped"),
    "shot": N_("Last rival shot"),
    "draw": N_("Draw"),
    UNFINISHED: N_("Unfinished"),
}
_NAMED_FIELDS = 3


class ShareTable(NamedTuple):
    """Rows of shares, with a column for each report."""

    title: str
    rows: dict[str, list[Share | None]]
    fair: Sequence[float | None]
    """For each column, the share that all rows would have on a fair tower."""
    verdicts: list[str]
    bundled: str
    """A sentence with the bundled towers' figures, if there are any for these conditions."""


def lettered(sentences: Sequence[str]) -> list[str]:
    """A text for each report, marked with its letter if there are several."""
    if len(sentences) == 1:
        return list(sentences)
    return [f"{letter(index)}: {text}" for index, text in enumerate(sentences) if text]


def conditions(*reports: Report) -> str:
    """What all the reports have in common."""
    shared = "; ".join(shared_conditions([report.trial for report in reports]))
    text = _("Games: {games}. Seed: {seed}.").format(games=number(reports[0].games), seed=reports[0].seed)
    return f"{text} {_('Conditions: {conditions}.').format(conditions=shared)}" if shared else text


def bundled_for_all(reports: Sequence[Report]) -> BundledFigures | None:
    """The bundled towers' figures, if the same ones can stand beside each of the reports."""
    first, *others = (report.bundled for report in reports)
    return first if all(other == first for other in others) else None


def headline(reports: Sequence[Report]) -> str:
    """The gist, for above the figures."""
    text = _("Median length in rounds: {rounds}. The start player wins {share}.")
    gists = [text.format(rounds=r.percentile(50), share=share_text(r.wins_by_seat[0])) for r in reports]
    return " ".join(lettered(gists))


def about_intervals() -> str:
    return _("In brackets are 95% intervals. More games make them narrower.")


def length(report: Report) -> str:
    text = _("Median: {median} rounds. Four games in five take {short} to {long}. Mean: {mean}.").format(
        median=report.percentile(50),
        short=report.percentile(10),
        long=report.percentile(90),
        mean=mean_text(report.rounds),
    )
    stopped = report.endings[UNFINISHED].part
    caveat = ngettext(
        "{count} game was stopped, and counts with the round limit.",
        "{count} games were stopped, and count with the round limit.",
        stopped,
    )
    return f"{text} {caveat.format(count=number(stopped))}" if stopped else text


def bundled_length(reports: Sequence[Report]) -> str:
    if (bundled := bundled_for_all(reports)) is None:
        return ""
    text = _("In the bundled towers the median is {rounds} rounds.")
    return text.format(rounds=range_text(bundled.whole("median")))


def share_text(share: Share | Estimate | None) -> str:
    if share is None or share.value is None:
        return "–"
    # One game in a thousand is not none.
    digits = int(0 < min(share.value, 1 - share.value) < 0.01)
    ends = "–".join(number(100 * end, digits) for end in share.interval or ())
    return percent(share.value, digits) + (ends and f" ({ends})")


def mean_text(mean: Share | Estimate) -> str:
    ends = "–".join(number(end, 1) for end in mean.interval or ())
    return number(mean.value or 0, 1) + (ends and f" ({ends})")


def range_text(span: Span, digits: int = 0) -> str:
    return "–".join(dict.fromkeys(number(end, digits) for end in span))


def span_text(span: Span) -> str:
    low, high = span
    return percent(high) if percent(low) == percent(high) else f"{number(100 * low)}–{percent(high)}"


def tables(reports: Sequence[Report]) -> list[ShareTable]:
    armed = any(report.trial.rules.armed for report in reports)
    endings = [
        {
            _(ENDING_NAMES[name]): share
            for name, share in r.endings.items()
            if armed or name not in ("shot", "draw")
        }
        for r in reports
    ]
    seats = [dict(zip(map(_, _SEATS), report.wins_by_seat, strict=False)) for report in reports]
    starts = [{str(start): share for start, share in report.wins_by_start.items()} for report in reports]
    fair = [1 / report.trial.players for report in reports]
    ends, by_seat, by_start = _bundled_shares(bundled_for_all(reports))
    seat_verdicts, start_verdicts = (lettered(list(map(_verdict, rows, fair))) for rows in (seats, starts))
    return [
        ShareTable(_("How games end"), _rows(endings), [None] * len(reports), [], ends),
        ShareTable(_("Wins by seat"), _rows(seats), fair, seat_verdicts, by_seat),
        ShareTable(
            _("Wins by start field"), dict(sorted(_rows(starts).items())), fair, start_verdicts, by_start
        ),
    ]


def _bundled_shares(bundled: BundledFigures | None) -> tuple[str, str, str]:
    """Their endings, their wins by seat, and their wins by start field."""
    if bundled is None:
        return "", "", ""
    usual = bundled.whole
    ends = _("In the bundled towers {roof} of the games end on the roof, and {trapped} in a trap.")
    return (
        ends.format(roof=span_text(usual("roof")), trapped=span_text(usual("trapped"))),
        _("In the bundled towers a seat wins {share}.").format(share=span_text(usual("seats"))),
        _("In the bundled towers a start field wins {share}.").format(share=span_text(usual("starts"))),
    )


def traffic(report: Report) -> str:
    """The heat map in words."""
    upstairs = {field: share for field, share in report.traffic.items() if field.floor > 1}
    busiest = sorted(upstairs, key=lambda field: -upstairs[field])[:_NAMED_FIELDS]
    deadliest = sorted(report.tally.lost.items(), key=lambda item: (-item[1], item[0]))[:_NAMED_FIELDS]
    sentences = [_("No agent left floor 1.")]
    if busiest:
        fields = listed(f"{field} ({percent(upstairs[field])})" for field in busiest)
        sentences = [_("The most agents pass {fields}.").format(fields=fields)]
    if deadliest:
        fields = listed(f"{field} ({number(count)}×)" for field, count in deadliest)
        sentences.append(_("The most go out on {fields}.").format(fields=fields))
    return " ".join(sentences)


def changes(comparison: Comparison) -> dict[str, tuple[str, str]]:
    """For each figure that either trial has, its change from A to B, and what to make of that."""
    rows = {_("Rounds"): _change(comparison.rounds, 1)}
    for ending, change in comparison.endings.items():
        if any(report.endings[ending].part for report in comparison.reports):
            rows[_(ENDING_NAMES[ending])] = _change(change, 100)
    return rows | {_("Start player wins"): _change(comparison.first_seat, 100)}


def about_changes() -> str:
    return _("Both had the same dice. Shares change in percentage points of all games.")


def change_text(change: Estimate, scale: int = 1) -> str:
    def signed(value: float) -> str:
        rounded = round(value * scale, 1)
        return ("+" if rounded > 0 else "-" if rounded else "") + number(abs(rounded), 1)

    if change.interval is None:
        return signed(change.value)
    low, high = map(signed, change.interval)
    return _("{change} ({low} to {high})").format(change=signed(change.value), low=low, high=high)


def _change(change: Estimate, scale: int) -> tuple[str, str]:
    verdict = _("too few games")
    if change.interval:
        low, high = change.interval
        verdict = _("more in B") if low > 0 else _("fewer in B") if high < 0 else _("may be chance")
    return change_text(change, scale), verdict


def _rows(columns: Sequence[Mapping[str, Share]]) -> dict[str, list[Share | None]]:
    return {label: [column.get(label) for column in columns] for one in columns for label in one}


def _verdict(shares: Mapping[str, Share], fair: float) -> str:
    """Among eight fair fields, one would often stray by chance. So the rows share the 5% risk."""
    if not any(share.whole for share in shares.values()):
        return _("No game had a winner.")
    intervals = {label: wilson(*share, 1 - (1 - CONFIDENCE) / len(shares)) for label, share in shares.items()}
    above = listed(label for label, (low, _high) in intervals.items() if low > fair)
    below = listed(label for label, (_low, high) in intervals.items() if high < fair)
    sentences = [
        above and _("Clearly above the fair {fair}: {names}.").format(fair=percent(fair), names=above),
        below and _("Clearly below the fair {fair}: {names}.").format(fair=percent(fair), names=below),
    ]
    nothing = _("None is clearly above or below the fair {fair}.").format(fair=percent(fair))
    return " ".join(filter(None, sentences)) or nothing
