"""The flaws that a tower's games show. Each is a place whose figure lies clearly beyond a limit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from upstairs.analysis.simulation.bundled import bundled_figures
from upstairs.analysis.simulation.statistics import CONFIDENCE, Estimate, Share, ratio, wilson
from upstairs.analysis.simulation.trial import Tally, Trial
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, SLOTS, Field, Slot
from upstairs.engine.position import Outcome
from upstairs.engine.tower import Fields

FindingKind = Literal["early_traps", "traps", "delay", "start", "bypassed"]
MOST_FINDINGS = 3
EARLY_ROUNDS = 3
_STRICT = 1 - (1 - CONFIDENCE) / len(SLOTS)
"""The nine cards share the 5% risk."""
_BEYOND_BUNDLED, _BYPASSED_BELOW = 1.1, 0.5
"""The limits, as multiples of the figure of the most extreme card in any bundled tower."""
_FAIR_WITHIN = 0.2
_NEARLY_ALL = 2 / 3


class Finding(NamedTuple):
    kind: FindingKind
    card: str
    fields: Fields
    """Where to show it on the tower."""
    figure: Share | Estimate
    usual: float
    """The figure of the most extreme bundled card, or for start fields the fair share."""
    limit: float
    """The figure's interval lies wholly beyond this."""
    of_traps: Share | None = None
    """For "traps", the place's share of all of them."""

    def __str__(self) -> str:
        from upstairs.analysis.simulation.card_wording import finding_text

        return " ".join(finding_text(self))


class CardMeasure(NamedTuple):
    figure: Share | Estimate
    strict: tuple[float, float] | None
    fields: Fields


def find(trial: Trial, tally: Tally) -> tuple[Finding, ...]:
    """The gravest kinds come first, and no card is named twice."""
    by_slot: dict[Slot | None, Finding] = {}
    for finding in _all_findings(trial, tally):
        by_slot.setdefault(finding.fields[0].slot, finding)
    return tuple(by_slot.values())[:MOST_FINDINGS]


def measures(trial: Trial, tally: Tally) -> dict[FindingKind, list[CardMeasure]]:
    """For each kind of finding that is about a card, that figure of all nine."""
    traces, agents = tally.traces, len(tally.traces) * trial.players
    early = [field for trace in traces for when, field in trace.traps if when <= EARLY_ROUNDS]
    # Only a game that has reached the roof says anything about the cards on the way there.
    climbs = [trace for trace, game in zip(traces, tally.results, strict=True) if game.ending == Outcome.ROOF]
    found: dict[FindingKind, list[CardMeasure]] = {
        "early_traps": [],
        "traps": [],
        "delay": [],
        "bypassed": [],
    }
    for index, slot in enumerate(SLOTS):
        card, stays = CARD_FIELDS[slot], [(trace.moves[index], trace.visitors[index]) for trace in traces]
        found["early_traps"].append(_trapped(early, tuple(f for f in card if f in early), agents))
        found["traps"].append(_trapped(_trap_fields(tally), card, agents))
        found["delay"].append(CardMeasure(ratio(stays), ratio(stays, _STRICT).interval, card))
        visited = Share(sum(trace.visitors[index] > 0 for trace in climbs), len(climbs))
        found["bypassed"].append(CardMeasure(visited, wilson(*visited, _STRICT), card))
    return found


def _all_findings(trial: Trial, tally: Tally) -> Iterator[Finding]:
    """Only the start fields are measured by what is fair. All other limits come from the bundled towers."""
    if (bundled := bundled_figures(trial)) is None:
        yield from _unfair_starts(trial, tally)
        return
    cards = measures(trial, tally)

    def too_high(kind: FindingKind) -> Iterator[Finding]:
        usual = bundled.whole(kind)[1]
        for figure, strict, fields in sorted(cards[kind], key=lambda card: -(card.figure.value or 0)):
            if strict and strict[0] > (limit := usual * _BEYOND_BUNDLED):
                yield Finding(kind, _name_at(trial, fields[0]), fields, figure, usual, limit)

    yield from too_high("early_traps")
    yield from (_narrowed(finding, _trap_fields(tally), trial, tally) for finding in too_high("traps"))
    yield from too_high("delay")
    yield from _unfair_starts(trial, tally)
    usual = bundled.whole("bypassed")[0]
    for figure, strict, fields in cards["bypassed"]:
        if strict and strict[1] < (limit := usual * _BYPASSED_BELOW):
            yield Finding("bypassed", _name_at(trial, fields[0]), fields, figure, usual, limit)


def _narrowed(finding: Finding, traps: list[Field], trial: Trial, tally: Tally) -> Finding:
    """The finding about one floor of the card or two, if those have nearly all of its traps and suffice."""
    card, agents = finding.fields, len(tally.traces) * trial.players
    on_card = sum(field in card for field in traps)
    for size in (CARD_WIDTH, 2 * CARD_WIDTH):
        places = [card[first : first + size] for first in range(0, len(card) - size + 1, CARD_WIDTH)]
        place = max(places, key=lambda fields: sum(field in fields for field in traps))
        figure, strict, _fields = _trapped(traps, place, agents)
        if (
            sum(field in place for field in traps) >= _NEARLY_ALL * on_card
            and strict
            and strict[0] > finding.limit
        ):
            finding = finding._replace(fields=place, figure=figure)
            break
    return finding._replace(of_traps=Share(sum(field in finding.fields for field in traps), len(traps)))


def _unfair_starts(trial: Trial, tally: Tally) -> Iterator[Finding]:
    """The one wing or field that strays farthest. Where bots choose, a field stands for a seat or a bot."""
    decided = [(game.starts, game.starts[game.winner]) for game in tally.results if game.winner is not None]
    used = {field for starts, _best in decided for field in starts}
    wings = [tuple(field for field in CARD_FIELDS[slot] if field in used) for slot in SLOTS]
    places = [*filter(None, wings), *((field,) for field in sorted(used))] if trial.starts_by_lot else []
    fair, found = 1 / trial.players, []
    for fields in places:
        # A game in which all start in one wing would only draw its figure towards fair.
        mixed = [(starts, best) for starts, best in decided if not set(starts) <= set(fields)]
        wins = [start == best for starts, best in mixed for start in starts if start in fields]
        share = Share(sum(wins), len(wins))
        low, high = wilson(*share, _STRICT)
        limit = fair * (1 + _FAIR_WITHIN if low > fair else 1 - _FAIR_WITHIN)
        if (beyond := low - limit if low > fair else limit - high) > 0:
            found.append((beyond, Finding("start", _name_at(trial, fields[0]), fields, share, fair, limit)))
    if found:
        yield max(found, key=lambda pair: pair[0])[1]


def _trapped(traps: Sequence[Field], fields: Fields, agents: int) -> CardMeasure:
    share = Share(sum(field in fields for field in traps), agents)
    return CardMeasure(share, wilson(*share, _STRICT), fields)


def _trap_fields(tally: Tally) -> list[Field]:
    return [field for trace in tally.traces for _round, field in trace.traps]


def _name_at(trial: Trial, field: Field) -> str:
    return trial.layout.tower.names[SLOTS.index(field.slot or SLOTS[0])]
