"""What a report says, as a list of sections that hold plain data.

`report_text` and `report_html` only know how to show each of the few kinds of section.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from upstairs.analysis.simulation.figures import FigureChanges, Figures, clear_sign
from upstairs.analysis.simulation.findings import BundledFigures, Finding
from upstairs.analysis.simulation.labels import card_name, letter, shared_conditions
from upstairs.analysis.simulation.statistics import (
    CONFIDENCE,
    Estimate,
    Share,
    about_intervals,
    change_text,
    mean_text,
    range_text,
    share_text,
    span_text,
    wilson,
)
from upstairs.analysis.simulation.tally import CardWay
from upstairs.analysis.simulation.trial import ENDINGS, UNFINISHED
from upstairs.engine.fields import CARD_FIELDS, Field
from upstairs.engine.layout import Layout
from upstairs.engine.tower import Tower, Via
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, ngettext, number, percent, shown_name

_SEATS = (N_("Start player"), N_("Second player"), N_("Third player"), N_("Fourth player"))
_ENDING_NAMES = {
    "roof": N_("On the roof"),
    "trapped": N_("Last rival trapped"),
    "shot": N_("Last rival shot"),
    "draw": N_("Draw"),
    UNFINISHED: N_("Unfinished"),
}
_WAYS = {
    Via.STAIRS: N_("stairs {fields}"),
    Via.ESCALATOR: N_("escalator {fields}"),
    Via.LIFT: N_("lift {fields}"),
}
_NAMED_FIELDS = 3


class OverviewRow(NamedTuple):
    letter: str
    label: str
    cells: list[tuple[str, int]]
    """Each figure, with 1 if it is clearly above the first row's, -1 if clearly below, and else 0."""


class OverviewTable(NamedTuple):
    """A row for each report, and one for the bundled towers if they were played under the same conditions."""

    headings: list[str]
    rows: list[OverviewRow]
    conditions: str
    about_bundled: str

    def remarks(self, above: str, below: str) -> list[str]:
        """The sentences below the table. `above` and `below` are the signs that mark clear changes."""
        marks = _("{above} is clearly more than A on the same dice, and {below} clearly less.")
        about_marks = marks.format(above=above, below=below) if self.rows[0].letter else ""
        return list(filter(None, [self.conditions, about_intervals(), about_marks, self.about_bundled]))


class OrderList(NamedTuple):
    """The tower as it was, and then the orders that a search has found, each with its label."""

    orders: list[tuple[str, Layout]]
    about: str
    verdict: str


class ValueTable(NamedTuple):
    """Rows with a label, a value and a comment on the value."""

    title: str
    rows: list[tuple[str, str, str]]
    remark: str


class Histogram(NamedTuple):
    """Only the HTML has the plot, so the remarks must say what it shows."""

    title: str
    series: list[dict[int, float]]
    description: str
    axis: str
    remarks: list[str]
    bundled: str
    """A sentence with the bundled towers' figures, if there are any for these conditions."""


class ShareTable(NamedTuple):
    """Rows of shares, with a column for each report."""

    title: str
    rows: dict[str, list[Share | None]]
    fair: Sequence[float | None]
    """For each column, the share that all rows would have on a fair tower."""
    verdicts: list[str]
    bundled: str
    """A sentence with the bundled towers' figures, if there are any for these conditions."""


class CardRow(NamedTuple):
    name: str
    place: str
    cells: list[str]
    """The card's figure under each of the table's headings."""
    bundled: list[str]
    """The same for the bundled towers. Empty if those were played under other conditions."""


class CardTable(NamedTuple):
    title: str
    headings: list[str]
    rows: list[CardRow]
    unused_ways: list[str]
    about: str


class TrafficMap(NamedTuple):
    title: str
    tower: Tower
    shares: dict[Field, float]
    in_words: str


class TowerPlaces(NamedTuple):
    """Where in the tower things happened: a map and a table of the cards for each report."""

    maps: list[TrafficMap]
    cards: list[CardTable]


class FindingList(NamedTuple):
    items: list[tuple[str, Layout, Finding]]
    """Each finding, after its report's letter and its tower. A single report has no letter."""
    remarks: list[str]


ReportSection = OverviewTable | OrderList | ValueTable | Histogram | ShareTable | TowerPlaces | FindingList


def overview(reports: Sequence[Figures], labels: Sequence[str]) -> OverviewTable:
    rows, about_bundled = [], ""
    endings = ["trapped", *(e for e in ("shot", UNFINISHED) if any(r.endings[e].part for r in reports))]
    for index, (report, label) in enumerate(zip(reports, labels, strict=True)):
        shares = [*(report.endings[ending] for ending in endings), report.wins_by_seat[0]]
        both = FigureChanges(reports[0], report)
        changes = [both.rounds, *(both.endings[ending] for ending in endings), both.first_seat]
        signs = [clear_sign(change) for change in changes]
        # The change in the start player's wins is a share of all games, but the table shows a share of the
        # games with a winner. So mark it only if both reports have equally many of those.
        signs[-1] *= report.wins_by_seat[0].whole == reports[0].wins_by_seat[0].whole
        cells = list(zip([mean_text(report.rounds), *map(share_text, shares)], signs, strict=True))
        rows.append(OverviewRow(letter(index) if reports[1:] else "", label, cells))
    if bundled := _bundled_for_all(reports):
        spans = [range_text(bundled.whole("rounds"), 1)]
        spans += [span_text(bundled.whole(figure)) for figure in (*endings, "first_seat")]
        rows.append(OverviewRow("", _("The bundled towers"), [(span, 0) for span in spans]))
        about_bundled = _(
            "The bundled towers’ figures run from the lowest to the highest, under the same conditions."
        )
    headings = [_("Rounds"), *(_(_ENDING_NAMES[ending]) for ending in endings), _("Start player wins")]
    return OverviewTable(headings, rows, _conditions(reports), about_bundled)


def details(reports: Sequence[Figures]) -> list[ReportSection]:
    """The sections that one report or a comparison of two has, and that a table of more leaves out."""
    return [
        _game_length(reports),
        _endings(reports),
        _wins_by_seat(reports),
        _wins_by_start(reports),
        _places(reports),
    ]


def change_table(changes: FigureChanges) -> ValueTable:
    """For each figure that either trial has, its change from A to B, and whether that is a clear one."""

    def row(label: str, change: Estimate, scale: int) -> tuple[str, str, str]:
        verdicts = {1: _("more in B"), -1: _("fewer in B"), 0: _("may be chance")}
        verdict = verdicts[clear_sign(change)] if change.interval else _("too few games")
        return label, change_text(change, scale), verdict

    rows = [row(_("Rounds"), changes.rounds, 1)]
    for ending, change in changes.endings.items():
        if changes.first.endings[ending].part or changes.second.endings[ending].part:
            rows.append(row(_(_ENDING_NAMES[ending]), change, 100))
    rows.append(row(_("Start player wins"), changes.first_seat, 100))
    remark = _("Both had the same dice. Shares change in percentage points of all games.")
    return ValueTable(_("From A to B"), rows, remark)


def finding_list(reports: Sequence[Figures]) -> FindingList:
    items = [
        (letter(index) if reports[1:] else "", report.trial.layout, finding)
        for index, report in enumerate(reports)
        for finding in report.findings
    ]
    return FindingList(items, _about_findings(reports))


def headline(reports: Sequence[Figures]) -> str:
    """The two main figures of each report, for the editor's message that a test is done."""
    text = _("Median length in rounds: {rounds}. The start player wins {share}.")
    gists = [text.format(rounds=r.percentile(50), share=share_text(r.wins_by_seat[0])) for r in reports]
    return " ".join(lettered(gists))


def lettered(sentences: Sequence[str]) -> list[str]:
    """A text for each report, marked with its letter if there are several."""
    if len(sentences) == 1:
        return list(sentences)
    return [f"{letter(index)}: {text}" for index, text in enumerate(sentences) if text]


def _bundled_for_all(reports: Sequence[Figures]) -> BundledFigures | None:
    """The bundled towers' figures, if the same ones apply to all of the reports."""
    first, *others = (report.bundled for report in reports)
    return first if all(other == first for other in others) else None


def _conditions(reports: Sequence[Figures]) -> str:
    """What all the reports have in common."""
    shared = "; ".join(shared_conditions([report.trial for report in reports]))
    text = _("Games: {games}. Seed: {seed}.").format(games=number(reports[0].games), seed=reports[0].seed)
    return f"{text} {_('Conditions: {conditions}.').format(conditions=shared)}" if shared else text


def _game_length(reports: Sequence[Figures]) -> Histogram:
    series = [{rounds: count / one.games for rounds, count in one.lengths.items()} for one in reports]
    description = _("The share of the games of each length")
    axis = _("Rounds") if len(reports) == 1 else _("Rounds (A filled, B hollow)")
    remarks, usual = lettered([_length_text(report) for report in reports]), ""
    if bundled := _bundled_for_all(reports):
        text = _("In the bundled towers the median is {rounds} rounds.")
        usual = text.format(rounds=range_text(bundled.whole("median")))
    return Histogram(_("Game length"), series, description, axis, remarks, usual)


def _length_text(report: Figures) -> str:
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


def _endings(reports: Sequence[Figures]) -> ShareTable:
    armed = any(report.trial.rules.armed for report in reports)
    possible = [ending for ending in ENDINGS if armed or ending not in ("shot", "draw")]
    columns = [{_(_ENDING_NAMES[name]): report.endings[name] for name in possible} for report in reports]
    text = _("In the bundled towers {roof} of the games end on the roof, and {trapped} in a trap.")
    usual = _bundled_shares(reports, text, roof="roof", trapped="trapped")
    return ShareTable(_("How games end"), _rows(columns), [None] * len(reports), [], usual)


def _wins_by_seat(reports: Sequence[Figures]) -> ShareTable:
    columns = [dict(zip(map(_, _SEATS), report.wins_by_seat, strict=False)) for report in reports]
    usual = _bundled_shares(reports, _("In the bundled towers a seat wins {share}."), share="seats")
    return _wins(_("Wins by seat"), reports, columns, usual)


def _wins_by_start(reports: Sequence[Figures]) -> ShareTable:
    columns = [{str(start): share for start, share in report.wins_by_start.items()} for report in reports]
    usual = _bundled_shares(reports, _("In the bundled towers a start field wins {share}."), share="starts")
    table = _wins(_("Wins by start field"), reports, columns, usual)
    return table._replace(rows=dict(sorted(table.rows.items())))


def _wins(
    title: str, reports: Sequence[Figures], columns: Sequence[Mapping[str, Share]], usual: str
) -> ShareTable:
    fair = [1 / report.trial.players for report in reports]
    return ShareTable(title, _rows(columns), fair, lettered(list(map(_verdict, columns, fair))), usual)


def _bundled_shares(reports: Sequence[Figures], sentence: str, **figures: str) -> str:
    """Fill each placeholder with the bundled towers' span of the named figure. Empty if there are none."""
    if (bundled := _bundled_for_all(reports)) is None:
        return ""
    return sentence.format(**{name: span_text(bundled.whole(figure)) for name, figure in figures.items()})


def _rows(columns: Sequence[Mapping[str, Share]]) -> dict[str, list[Share | None]]:
    return {label: [column.get(label) for column in columns] for one in columns for label in one}


def _verdict(shares: Mapping[str, Share], fair: float) -> str:
    """Name the rows that are clearly above or below their fair share.

    Among eight fair rows, one would often look unfair by chance, so the 5% risk is divided among them.
    """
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


def _places(reports: Sequence[Figures]) -> TowerPlaces:
    maps = [
        TrafficMap(title, report.trial.layout.tower, report.traffic, _traffic_text(report))
        for report, title in zip(reports, lettered([_("Traffic")] * len(reports)), strict=True)
    ]
    return TowerPlaces(maps, list(map(_card_table, reports, lettered([_("Cards")] * len(reports)))))


def _traffic_text(report: Figures) -> str:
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


def _card_table(report: Figures, title: str) -> CardTable:
    bundled, rows = report.bundled, []
    for name, slot, time, traps, unused in report.cards:
        cells, usual = [share_text(time), share_text(traps), number(len(unused))], []
        if bundled:
            usual = [span_text(bundled.card(figure, slot)) for figure in ("time", "traps")]
            usual.append(range_text(bundled.unused(slot, report.games)))
        place = f"{CARD_FIELDS[slot][0]}–{CARD_FIELDS[slot][-1]}"
        rows.append(CardRow(shown_name(name), place, cells, usual))
    headings = [_("Agents’ time"), _("Traps"), _("Unused ways")]
    return CardTable(title, headings, rows, _unused_ways(report), _about_cards(report))


def _unused_ways(report: Figures) -> list[str]:
    text = _("Unused on {card}: {ways}.")
    cards = [card for card in report.cards if card.unused]
    return [text.format(card=card_name(card.name), ways=listed(map(_way, card.unused))) for card in cards]


def _way(way: CardWay) -> str:
    return _(_WAYS[way.via]).format(fields="–".join(dict.fromkeys((way.fields[0], way.fields[-1]))))


def _about_cards(report: Figures) -> str:
    own = _("Time is the share of the agents’ moves that begin on a card, and traps its share of all traps.")
    if report.bundled is None:
        return own
    usual = _(
        "The bundled figures are those of the cards in the same place, with unused ways after {games} games."
    )
    return f"{own} {usual.format(games=number(min(report.games, report.bundled.games)))}"


def _about_findings(reports: Sequence[Figures]) -> list[str]:
    """Say that nothing was found, or that the cards were not judged and under which conditions they are."""
    unjudged = [letter(index) for index, report in enumerate(reports) if report.bundled is None]
    how = _(
        "Cards are judged by the bundled towers, which club players have played under the base rules, "
        "with four guards, start fields by lot and a round limit of 100."
    )
    if len(unjudged) == len(reports):
        return [f"{how} {_('These games had other conditions, so no card was judged.')}"]
    sentences = []
    if not any(report.findings for report in reports):
        sentences.append(_("No flaw stands out clearly. More games can show smaller ones."))
    if unjudged:
        others = _("The games of {versions} had other conditions, so no card was judged there.")
        sentences.append(f"{how} {others.format(versions=listed(unjudged))}")
    return sentences
