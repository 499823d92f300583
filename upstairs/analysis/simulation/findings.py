"""The flaws that a tower's games show, and the bundled towers' figures that it is judged by.

A finding is a place in the tower whose figure lies clearly beyond a limit.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, assert_never

from upstairs.analysis.simulation.labels import card_name
from upstairs.analysis.simulation.statistics import (
    CONFIDENCE,
    Estimate,
    Share,
    Span,
    mean_text,
    ratio,
    share_text,
    wilson,
)
from upstairs.analysis.simulation.tally import Tally
from upstairs.analysis.simulation.trial import DEFAULT_BOT, DEFAULT_ROUNDS, Trial
from upstairs.engine.fields import CARD_FIELDS, CARD_HEIGHT, CARD_WIDTH, SLOTS, Field, Slot
from upstairs.engine.position import Outcome
from upstairs.engine.rules import GUARD_COUNTS, Rules
from upstairs.engine.tower import Fields
from upstairs.engine.wording import listed
from upstairs.i18n import _, number, percent

FIGURES = Path(__file__).with_name("bundled.json")
"""The bundled towers' figures, which scripts/measure_bundled.py writes."""

FindingKind = Literal["early_traps", "traps", "delay", "start", "bypassed"]
MOST_FINDINGS = 3
TEST_GAMES = 300
"""How many games the editor plays by default. benchmarks/findings.py shows how often they reveal a flaw."""
EARLY_ROUNDS = 3
_STRICT = 1 - (1 - CONFIDENCE) / len(SLOTS)
"""Nine cards are judged at once, so each gets a ninth of the 5% risk of a false finding."""
_BEYOND_BUNDLED, _BYPASSED_BELOW = 1.1, 0.9
"""The limits, as multiples of the figure of the most extreme card in any bundled tower."""
_FAIR_WITHIN = 0.2
_NEARLY_ALL = 2 / 3


class BundledFigures(NamedTuple):
    """The bundled towers' figures from games with this many players and the other defaults of `Trial`."""

    players: int

    @property
    def games(self) -> int:
        return int(self._towers[0]["games"])

    def whole(self, figure: str) -> Span:
        """The span of a figure of the whole tower. A tower has several for "seats" and "starts"."""
        found = [tower[figure] for tower in self._towers]
        return _span([value for one in found for value in (one if isinstance(one, list) else [one])])

    def card(self, figure: str, slot: Slot) -> Span:
        """The span of "time" or "traps" among the cards that lie in this slot."""
        return _span([tower["cards"][SLOTS.index(slot)][figure] for tower in self._towers])

    def unused(self, slot: Slot, games: int) -> Span:
        """How many ways of the cards in this slot were still unused after at most this many games."""
        firsts = [tower["cards"][SLOTS.index(slot)]["first_taken"] for tower in self._towers]
        return _span([sum(first is None or first >= games for first in card) for card in firsts])

    @property
    def _towers(self) -> list[dict[str, Any]]:
        return [tower for tower in _stored() if tower["players"] == self.players]


def bundled_figures(trial: Trial) -> BundledFigures | None:
    """None unless the bundled towers were played under this trial's conditions. Each has four guards."""
    usual = Rules(), min(GUARD_COUNTS), (DEFAULT_BOT,) * trial.players, DEFAULT_ROUNDS, True
    given = trial.rules, trial.guard_count, trial.bots, trial.max_rounds, trial.starts_by_lot
    return BundledFigures(trial.players) if given == usual else None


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
        return " ".join(finding_text(self))


class CardMeasure(NamedTuple):
    figure: Share | Estimate
    strict: tuple[float, float] | None
    """The figure's interval at the `_STRICT` confidence."""
    fields: Fields


def find(trial: Trial, tally: Tally) -> tuple[Finding, ...]:
    """The flaws that these games show, the most serious kinds first.

    A card's second flaw is named only if no other card needs the room. Early traps count as its traps.
    """
    first: dict[Slot | None, Finding] = {}
    further = []
    for finding in _all_findings(trial, tally):
        if first.setdefault(finding.fields[0].slot, finding) is not finding and finding.kind != "traps":
            further.append(finding)
    return (*first.values(), *further)[:MOST_FINDINGS]


def measures(trial: Trial, tally: Tally) -> dict[FindingKind, list[CardMeasure]]:
    """For each kind of finding that is about a card, the figure that it is based on, for all nine cards."""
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
    """Start fields are compared with their fair share. All other limits come from the bundled towers."""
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
    """Narrow a finding to one or two floors, if they have most of the card's traps and exceed the limit."""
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
    """The wing or start field whose wins are farthest from fair, if any is clearly unfair.

    If the bots chose their start fields, none is judged: its wins could be due to the seat or to the bot.
    """
    decided = [(game.starts, game.starts[game.winner]) for game in tally.results if game.winner is not None]
    used = {field for starts, _best in decided for field in starts}
    wings = [tuple(field for field in CARD_FIELDS[slot] if field in used) for slot in SLOTS]
    places = [*filter(None, wings), *((field,) for field in sorted(used))] if trial.starts_by_lot else []
    fair, found = 1 / trial.players, []
    for fields in places:
        # Leave out games in which everybody starts here, since they only pull the share towards fair.
        mixed = [(starts, best) for starts, best in decided if not set(starts) <= set(fields)]
        wins = [start == best for starts, best in mixed for start in starts if start in fields]
        share = Share(sum(wins), len(wins))
        low, high = wilson(*share, _STRICT)
        limit = fair * (1 + _FAIR_WITHIN if low > fair else 1 - _FAIR_WITHIN)
        if (beyond := low - limit if low > fair else limit - high) > 0:
            found.append((beyond, Finding("start", _name_at(trial, fields[0]), fields, share, fair, limit)))
    if found:
        # With two players, one wing's advantage is just the other's handicap. Then the advantage is named.
        yield max(found, key=lambda pair: (round(pair[0], 9), pair[1].limit))[1]


def _trapped(traps: Sequence[Field], fields: Fields, agents: int) -> CardMeasure:
    share = Share(sum(field in fields for field in traps), agents)
    return CardMeasure(share, wilson(*share, _STRICT), fields)


def _trap_fields(tally: Tally) -> list[Field]:
    return [field for trace in tally.traces for _round, field in trace.traps]


def _name_at(trial: Trial, field: Field) -> str:
    return trial.layout.tower.names[SLOTS.index(field.slot or SLOTS[0])]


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
            claim = _("Few agents set foot on {card}.")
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


@cache
def _stored() -> list[dict[str, Any]]:
    return list(json.loads(FIGURES.read_bytes()))


def _span(values: list[float]) -> Span:
    return min(values), max(values)
