"""Nine cards joined into one building: its steps, shafts and lines of sight, without any figures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from upstairs.engine.cards import Card, Spot, lift_spots
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, FIELDS, SLOTS, TOP_FIELDS, Field, Slot, field_at
from upstairs.engine.rules import Rules

Fields = tuple[Field, ...]


class Via(StrEnum):
    """The four kinds of step."""

    WALK = "walk"
    STAIRS = "stairs"
    ESCALATOR = "escalator"
    LIFT = "lift"


class Step(NamedTuple):
    """One point's worth of movement."""

    to: Field
    via: Via


_WALKS = {
    field: tuple(Step(to, Via.WALK) for side in (-1, 1) if (to := field_at(field.column + side, field.floor)))
    for field in FIELDS
}


class Tower:
    """The building that nine cards make, top row first. Towers of the same cards are equal."""

    def __init__(self, cards: tuple[Card, ...], names: tuple[str, ...] = ()) -> None:
        self.cards = cards
        self.names = names or ("",) * len(cards)
        """The cards' names. They matter only to pictures."""
        self._hash = hash(cards)
        laid = list(zip(SLOTS, cards, strict=True))
        self.stairs = tuple(lay(slot, stairs) for slot, card in laid for stairs in card.stairs)
        self.escalators = tuple(lay(slot, ride) for slot, card in laid for ride in card.escalators)
        self.shafts = _join(
            field for slot, card in laid for lift in card.lifts for field in lay(slot, lift_spots(lift))
        )
        self.shaft_at = {field: shaft for shaft in self.shafts for field in shaft}
        self.starts = tuple(field for field in FIELDS if field.floor == 1 and field not in self.shaft_at)
        self._steps = self._connect()
        self._forced_steps = self._steps | {
            entry: (Step(exit_, Via.ESCALATOR),) for entry, exit_ in self.escalators
        }
        self._distances: dict[bool, dict[Field, int]] = {}
        self._sights: dict[tuple[Field, bool], frozenset[Field]] = {}
        self._sight_bits: dict[bool, dict[Field, int]] = {False: {}, True: {}}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tower) and self.cards == other.cards

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return build, (self.cards, self.names)

    def __repr__(self) -> str:
        return f"<Tower: {len(self.stairs)} staircases, {len(self.shafts)} shafts>"

    def steps(self, field: Field, rules: Rules) -> tuple[Step, ...]:
        """The steps from a field in the empty building."""
        return (self._forced_steps if rules.forced_escalators else self._steps)[field]

    def distances(self, rules: Rules) -> dict[Field, int]:
        """The fewest steps to the top floor in the empty building, for each field that has a way."""
        if rules.forced_escalators not in self._distances:
            sources: dict[Field, list[Field]] = {field: [] for field in FIELDS}
            for field in FIELDS:
                for step in self.steps(field, rules):
                    sources[step.to].append(field)
            queue = list(TOP_FIELDS)
            found = dict.fromkeys(queue, 0)
            for field in queue:
                for source in sources[field]:
                    if source not in found:
                        found[source] = found[field] + 1
                        queue.append(source)
            self._distances[rules.forced_escalators] = found
        return self._distances[rules.forced_escalators]

    def good_starts(self, rules: Rules) -> Fields:
        """The start fields that have a way to the roof."""
        return tuple(field for field in self.starts if field in self.distances(rules))

    def sight(self, guard: Field, rules: Rules) -> frozenset[Field]:
        """The fields that an armed guard sees, its own included."""
        key = (guard, rules.short_sight)
        if key not in self._sights:
            in_wing = CARD_FIELDS[2, 1][0].floor > guard.floor
            own_card_only = rules.short_sight or in_wing
            seen = {
                field
                for field in FIELDS
                if field.floor == guard.floor and (field.slot == guard.slot or not own_card_only)
            }
            for flight in (*self.stairs, *self.escalators):
                if guard in (flight[0], flight[-1]):
                    seen |= {flight[0], flight[-1]}
            self._sights[key] = frozenset(seen)
        return self._sights[key]

    def sight_bits(self, guard: Field, rules: Rules) -> int:
        """The same fields, as the sum of their bits."""
        return self._sight_bits[rules.short_sight].get(guard) or self.watched((guard,), rules)

    def watched(self, guards: Iterable[Field | None], rules: Rules) -> int:
        """The bits of all fields that any of these guards sees."""
        known, found = self._sight_bits[rules.short_sight], 0
        for guard in guards:
            if guard:
                if guard not in known:
                    known[guard] = sum(field.bit for field in self.sight(guard, rules))
                found |= known[guard]
        return found

    def blocked_shafts(self, figures: Iterable[Field]) -> tuple[Fields, ...]:
        """The shafts that these figures block for everyone else."""
        return tuple(dict.fromkeys(self.shaft_at[field] for field in figures if field in self.shaft_at))

    def _connect(self) -> dict[Field, tuple[Step, ...]]:
        ways: defaultdict[Field, dict[Field, Via]] = defaultdict(dict)
        for entry, exit_ in self.escalators:
            ways[entry][exit_] = Via.ESCALATOR
        for via, runs in ((Via.LIFT, self.shafts), (Via.STAIRS, self.stairs)):
            for lower, upper in (pair for run in runs for pair in pairwise(run)):
                ways[lower][upper] = ways[upper][lower] = via
        return _WALKS | {field: (*map(Step._make, to.items()), *_WALKS[field]) for field, to in ways.items()}


@lru_cache(maxsize=64)
def build(cards: tuple[Card, ...], names: tuple[str, ...] = ()) -> Tower:
    """The tower of nine cards. It is cached, so that equal layouts share what a tower has worked out."""
    return Tower(cards, names)


def passed_over(escalator: Fields) -> Fields:
    """The fields that an escalator crosses between its entry and its exit."""
    entry, exit_ = escalator
    rise, run = exit_.floor - entry.floor, exit_.column - entry.column
    return tuple(
        field
        for field in FIELDS
        if 0 < (part := (field.floor - entry.floor) / rise) < 1
        and abs(entry.column + part * run - field.column) <= 0.5
    )


def lay(slot: Slot, spots: Iterable[Spot]) -> Fields:
    """The tower's fields for some spots of the card in a slot."""
    return tuple(CARD_FIELDS[slot][(spot.floor - 1) * CARD_WIDTH + spot.column] for spot in spots)


def _join(lift_fields: Iterable[Field]) -> tuple[Fields, ...]:
    shafts: list[list[Field]] = []
    for field in sorted(lift_fields, key=lambda field: (field.column, field.floor)):
        if shafts and shafts[-1][-1] is field_at(field.column, field.floor - 1):
            shafts[-1].append(field)
        else:
            shafts.append([field])
    return tuple(map(tuple, shafts))
