"""What a report says of the cards: their table, and the findings."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from upstairs.analysis.simulation.findings import EARLY_ROUNDS, Finding
from upstairs.analysis.simulation.labels import card_name, letter
from upstairs.analysis.simulation.report import Report
from upstairs.analysis.simulation.report_wording import mean_text, range_text, share_text, span_text
from upstairs.analysis.simulation.traces import CardWay
from upstairs.engine.fields import CARD_FIELDS, CARD_HEIGHT
from upstairs.engine.tower import Via
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, number, percent, shown_name

_WAYS = {
    Via.STAIRS: N_("stairs {fields}"),
    Via.ESCALATOR: N_("escalator {fields}"),
    Via.LIFT: N_("lift {fields}"),
}


class CardRow(NamedTuple):
    name: str
    place: str
    cells: list[str]
    """The card's figure under each of the `card_headings`."""
    bundled: list[str]
    """The same for the bundled towers. Empty if those were played under other conditions."""


def card_headings() -> list[str]:
    return [_("Agents’ time"), _("Traps"), _("Unused ways")]


def card_rows(report: Report) -> list[CardRow]:
    bundled, rows = report.bundled, []
    for name, slot, time, traps, unused in report.cards:
        cells, usual = [share_text(time), share_text(traps), number(len(unused))], []
        if bundled:
            usual = [span_text(bundled.card(figure, slot)) for figure in ("time", "traps")]
            usual.append(range_text(bundled.unused(slot, report.games)))
        place = f"{CARD_FIELDS[slot][0]}–{CARD_FIELDS[slot][-1]}"
        rows.append(CardRow(shown_name(name), place, cells, usual))
    return rows


def unused_ways(report: Report) -> list[str]:
    text = _("Unused on {card}: {ways}.")
    cards = [card for card in report.cards if card.unused]
    return [text.format(card=card_name(card.name), ways=listed(map(_way, card.unused))) for card in cards]


def about_cards(report: Report) -> str:
    own = _("Time is the share of the agents’ moves that begin on a card, and traps its share of all traps.")
    if report.bundled is None:
        return own
    usual = _(
        "The bundled figures are those of the cards in the same place, with unused ways after {games} games."
    )
    return f"{own} {usual.format(games=number(min(report.games, report.bundled.games)))}"


def about_findings(reports: Sequence[Report]) -> list[str]:
    """That nothing was found, or that the cards were not judged and how to have them judged."""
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


def finding_text(finding: Finding) -> tuple[str, str]:
    """What is wrong, and the figures that show it."""
    words = {"card": card_name(finding.card), "fields": listed(finding.fields), "rounds": EARLY_ROUNDS}
    words |= {"share": share_text(finding.figure), "usual": percent(finding.usual)}
    match finding.kind:
        case "early_traps":
            claim = _("Agents are trapped on {card} in the first {rounds} rounds.")
            proof = _("That happens to {share} of all agents. On a bundled card it is at most {usual}.")
        case "traps":
            is_most = finding.of_traps is not None and finding.of_traps.interval[0] > 0.5
            claim = _("Most traps close on {place}.") if is_most else _("Many traps close on {place}.")
            proof = _(
                "{traps} of the traps close there, and catch {share} of all agents. "
                "A bundled card catches at most {usual}."
            )
            words |= {"place": _place(finding), "traps": share_text(finding.of_traps)}
        case "delay":
            claim = _("Agents are held up on {card}.")
            proof = _(
                "One who gets there makes {moves} moves on it. On a bundled card it is at most {usual}."
            )
            words |= {"moves": mean_text(finding.figure), "usual": number(finding.usual, 1)}
        case "start":
            is_good = finding.limit > finding.usual
            claim = (
                _("Starting on {card} is an advantage.")
                if is_good
                else _("Starting on {card} is a handicap.")
            )
            proof = _("Agents from {fields} win {share} against those from elsewhere. Fair would be {usual}.")
        case "bypassed":
            claim = _("Hardly an agent sets foot on {card}.")
            proof = _(
                "One does in {share} of the games that end on the roof. "
                "On a bundled card it is at least {usual}."
            )
        case _:
            assert_never(finding.kind)
    return claim.format(**words), proof.format(**words)


def _place(finding: Finding) -> str:
    floors, card = sorted({field.floor for field in finding.fields}), card_name(finding.card)
    if len(floors) == CARD_HEIGHT:
        return card
    place = _("floors {floors} of {card}") if floors[1:] else _("floor {floors} of {card}")
    return place.format(floors=listed(floors), card=card)


def _way(way: CardWay) -> str:
    return _(_WAYS[way.via]).format(fields="–".join(dict.fromkeys((way.fields[0], way.fields[-1]))))
