"""What keeps a well-formed layout from being played, why, and which stroke on a card would help.

Causes are worked out under the base rules. Every suggested stroke has been tried: we draw it, build the tower
again, and check that agents get further.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, pairwise, product
from typing import Literal, NamedTuple

from upstairs.engine import card_edits
from upstairs.engine.card_edits import spot_of
from upstairs.engine.cards import Card, LayoutError, Spot
from upstairs.engine.fields import (
    CARD_FIELDS,
    CARD_WIDTH,
    FIELDS,
    SLOTS,
    TOP_FLOOR,
    Field,
    Slot,
    corner,
    field_at,
)
from upstairs.engine.files import quoted
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.engine.tower import Fields, Tower
from upstairs.i18n import N_, _, ngettext, shown_name

_BASE = Rules()
_LEFT_WING, _RIGHT_WING = (2, 0), (2, 2)
_Drawn = Literal["stairs", "escalators", "lifts"]
_STROKE_WORDS = {
    "stairs": N_("Draw stairs from {first} to {last}"),
    "escalators": N_("Draw an escalator from {first} to {last}"),
    "lifts": N_("Draw a lift from {first} to {last}"),
    "reverse": N_("Reverse the escalator from {first} to {last}"),
    "erase": N_("Take the lift off {first}"),
}


@dataclass(frozen=True)
class Stroke:
    """One change to a card. As text, it tells the designer what to do."""

    action: _Drawn | Literal["reverse", "erase"]
    fields: Fields
    slot: Slot
    card: Card
    """The card in that slot, after the stroke."""

    def __str__(self) -> str:
        is_small_lift = self.action == "lifts" and len(self.fields) == 1
        words = _("Draw a lift on {first}") if is_small_lift else _(_STROKE_WORDS[self.action])
        return words.format(first=self.fields[0], last=self.fields[-1])


@dataclass(frozen=True, repr=False)
class Cause:
    """One reason why a tower fails. Fields and floors are named as in the tower, not as on the card."""

    text: str
    card: str
    slot: Slot
    floors: tuple[int, ...]
    fields: Fields
    """What is to blame: the card's fields on those floors, or the lifts that take start fields."""
    reached: Fields
    """The fields that agents can reach from those start fields that have no way to the roof."""
    stroke: Stroke | None
    """The suggested change. It is None only if lifts and stairs leave no room for one."""
    is_last: bool
    """Whether the stroke makes the tower playable or, if it is playable already, opens the other wing."""

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Cause: {self}>"


class Problem(str):
    """A sentence that knows its kind and the fields to mark. One about the start fields has a `cause`."""

    kind: str
    fields: Fields
    cause: Cause | None = None

    @classmethod
    def of(cls, kind: str, fields: Fields, sentence: str) -> Problem:
        problem = cls(sentence)
        problem.kind, problem.fields = kind, fields
        return problem

    def with_cause(self, tower: Tower) -> Problem:
        """The problem with its cause added. The text for too few start fields names the cause already."""
        cause = find_cause(tower)
        problem = Problem.of(self.kind, self.fields, self if self.kind == "few_starts" else f"{self} {cause}")
        problem.cause = cause
        return problem


def find_problems(tower: Tower) -> list[Problem]:
    """The card rules that a tower breaks, and why four players cannot start on it, if they can't."""
    problems = []
    for name, card in dict(zip(tower.names, tower.cards, strict=True)).items():
        slots = [slot for slot, other in zip(SLOTS, tower.names, strict=True) if other == name]
        for floor in card.floors_without_a_way():
            fields = tuple(f for s in slots for f in CARD_FIELDS[s] if f.floor == corner(s)[1] + floor - 1)
            sentence = _("Floor {floor} of card {card} has no way up or down.")
            sentence = sentence.format(floor=floor, card=quoted(shown_name(name)))
            problems.append(Problem.of("no_way", fields, sentence))
    if problem := start_problem(tower, Rules(), max(PLAYER_COUNTS)):
        problems.append(problem.with_cause(tower))
    return problems


def start_problem(tower: Tower, rules: Rules, players: int) -> Problem | None:
    """Why this many players cannot start, or None if they can."""
    good = tower.good_starts(rules)
    if len(good) >= players:
        return None
    if len(tower.starts) < players:
        kind, fields, count = "few_starts", tower.starts, len(tower.starts)
        sentence = ngettext(
            "Floor 1 has {count} start field that is not a lift, and {players} players need {players}.",
            "Floor 1 has {count} start fields that are not lifts, and {players} players need {players}.",
            count,
        )
    else:
        kind, fields, count = "no_roof", tuple(f for f in tower.starts if f not in good), len(good)
        sentence = ngettext(
            "{count} start field has a way to the roof, and {players} players need {players}.",
            "{count} start fields have a way to the roof, and {players} players need {players}.",
            count,
        )
    return Problem.of(kind, fields, sentence.format(count=count, players=players))


class _Attempt(NamedTuple):
    stroke: Stroke
    after: Tower


def find_cause(tower: Tower) -> Cause | None:
    """The first thing to mend. None if there are four start fields, and all have a way to the roof."""
    if len(tower.starts) < max(PLAYER_COUNTS):
        return _lifts_on_starts(tower)
    dead = [start for start in tower.starts if start not in tower.distances(_BASE)]
    wings = [starts for wing in (_LEFT_WING, _RIGHT_WING) if (starts := [f for f in dead if f.slot == wing])]
    if not wings:
        return None
    # Above the wings each floor is a single row, so if both wings get equally high, the same gap stops them.
    heights = [reach(tower, starts)[-1].floor for starts in wings]
    share_a_gap = min(heights) == max(heights) >= CARD_FIELDS[2, 1][0].floor
    return _gap(tower, dead if share_a_gap else wings[heights.index(max(heights))])


def reach(tower: Tower, starts: Iterable[Field]) -> Fields:
    """The fields that an agent can get to in the empty tower, from the bottom up."""
    queue = list(starts)
    seen = set(queue)
    for field in queue:
        for step in tower.steps(field, _BASE) if field.floor < TOP_FLOOR else ():
            if step.to not in seen:
                seen.add(step.to)
                queue.append(step.to)
    return tuple(field for field in FIELDS if field in seen)


def _gap(tower: Tower, starts: list[Field]) -> Cause:
    """Why agents from these start fields get no higher, and the best stroke to lead them on."""
    reached = reach(tower, starts)
    floor = reached[-1].floor

    def merit(after: Tower) -> tuple[int, ...] | None:
        """Prefer a stroke that opens start fields, then one for a floor with no way up or down."""
        height = reach(after, starts)[-1].floor
        if height <= floor or after.starts != tower.starts or _good_starts(after) < _good_starts(tower):
            return None
        return _good_starts(after), -_floors_without_a_way(after), height, -len(after.shafts)

    best = _best(tower, _strokes_upwards(tower, reached), merit)
    slot = best.stroke.slot if best else next(_cards_leading_up(reached))
    floors = floor, floor + 1
    if best and best.stroke.action == "reverse":
        floors = best.stroke.fields[-1].floor, best.stroke.fields[0].floor
    text = " ".join([_how_far(tower, starts, floor), _what_lacks(tower, slot, floors, best and best.stroke)])
    fields = tuple(field for field in CARD_FIELDS[slot] if field.floor in floors)
    is_last = bool(best and _good_starts(best.after) > _good_starts(tower) and _is_playable(best.after))
    return Cause(text, _name(tower, slot), slot, floors, fields, reached, best and best.stroke, is_last)


def _how_far(tower: Tower, starts: list[Field], floor: int) -> str:
    if len(starts) == len(tower.starts):
        sentence = _("Agents get as far as floor {floor}.")
    elif starts[0].slot == _LEFT_WING:
        sentence = _("From the left wing, agents get as far as floor {floor}.")
    else:
        sentence = _("From the right wing, agents get as far as floor {floor}.")
    return sentence.format(floor=floor)


def _what_lacks(tower: Tower, slot: Slot, floors: tuple[int, int], stroke: Stroke | None) -> str:
    column = (stroke.fields if stroke else CARD_FIELDS[slot])[0].column
    below, above = (field.slot if (field := field_at(column, floor)) else None for floor in floors)
    if stroke and stroke.action == "reverse":
        sentence = _("The escalator of card {card} between floors {lower} and {upper} runs down.")
    elif below != above:
        sentence = _("No lift leads from floor {lower} on card {card} to floor {upper} on card {other}.")
    else:
        sentence = _("Card {card} has no way from floor {lower} up to floor {upper}.")
    card, other = (quoted(shown_name(_name(tower, one or slot))) for one in (below, above))
    return sentence.format(card=card, other=other, lower=floors[0], upper=floors[1])


def _lifts_on_starts(tower: Tower) -> Cause:
    def merit(after: Tower) -> tuple[int, ...]:
        return _good_starts(after), -_floors_without_a_way(after), len(after.starts)

    best = _best(tower, _strokes_freeing_starts(tower), merit)
    assert best, "Any lift can be taken off floor 1."
    slot = best.stroke.slot
    sentence = ngettext(
        "Lifts leave {count} start field, and four players need four. Card {card} has lifts on floor 1.",
        "Lifts leave {count} start fields, and four players need four. Card {card} has lifts on floor 1.",
        len(tower.starts),
    )
    text = sentence.format(count=len(tower.starts), card=quoted(shown_name(_name(tower, slot))))
    lifts = tuple(field for field in FIELDS if field.floor == 1 and field not in tower.starts)
    return Cause(text, _name(tower, slot), slot, (1,), lifts, (), best.stroke, _is_playable(best.after))


def _best(
    tower: Tower, found: Iterator[Stroke], merit: Callable[[Tower], tuple[int, ...] | None]
) -> _Attempt | None:
    """The best stroke, or the first of equals. It changes its card wherever that lies in the tower."""
    rated = []
    for stroke in found:
        laid = list(zip(tower.names, tower.cards, strict=True))
        changed = laid[SLOTS.index(stroke.slot)]
        after = Tower(tuple(stroke.card if one == changed else one[1] for one in laid), tower.names)
        if rating := merit(after):
            rated.append((rating, _Attempt(stroke, after)))
    return max(rated, key=lambda pair: pair[0])[1] if rated else None


def _name(tower: Tower, slot: Slot) -> str:
    return tower.names[SLOTS.index(slot)]


def _good_starts(tower: Tower) -> int:
    """How many start fields have a way to the roof."""
    return len(tower.good_starts(_BASE))


def _is_playable(tower: Tower) -> bool:
    return _good_starts(tower) >= max(PLAYER_COUNTS)


def _floors_without_a_way(tower: Tower) -> int:
    return sum(len(card.floors_without_a_way()) for card in tower.cards)


def _cards_leading_up(reached: Fields) -> Iterator[Slot]:
    """The cards that have both the highest of these fields and the floor above. There is always one."""
    for slot in SLOTS:
        if any(
            field.floor == reached[-1].floor for field in CARD_FIELDS[slot][:-CARD_WIDTH] if field in reached
        ):
            yield slot


def _strokes_upwards(tower: Tower, reached: Fields) -> Iterator[Stroke]:
    """Strokes that lead from these fields to a higher floor, with the most natural one first."""
    floor = reached[-1].floor
    for ride in tower.escalators:
        if ride[0].floor > floor and ride[1] in reached and (slot := ride[0].slot):
            with suppress(LayoutError):
                card = card_edits.reverse(_card(tower, slot), tuple(map(spot_of, ride)))
                yield Stroke("reverse", ride, slot, card)
    for slot in _cards_leading_up(reached):
        goal = _goal(tower, slot, floor)
        stairs = _staircase(tower, slot, floor, goal)
        yield from _drawn(tower, "stairs", stairs)
        if not stairs or stairs[-1].floor < goal:
            entries = [field for field in reversed(CARD_FIELDS[slot]) if field in reached]
            exits = [field for field in reversed(CARD_FIELDS[slot]) if floor < field.floor <= goal]
            rides = (_drawn(tower, "escalators", (entry, exit_)) for exit_, entry in product(exits, entries))
            yield from next(filter(None, rides), ())
    for field in reached:
        if field.floor == floor and (above := field_at(field.column, floor + 1)) and above.slot:
            if field in tower.shaft_at:
                yield from _lifts_from(tower, above, _goal(tower, above.slot, floor))
            elif above in tower.shaft_at:
                yield from _drawn(tower, "lifts", (field,))


def _strokes_freeing_starts(tower: Tower) -> Iterator[Stroke]:
    """For each lift on floor 1, the stroke that erases its lowest field."""
    for shaft in tower.shafts:
        if shaft[0].floor == 1 and (slot := shaft[0].slot):
            card, foot = _card(tower, slot), spot_of(shaft[0])
            lifts = ((Spot(2, foot.column) if low == foot else low, high) for low, high in card.lifts)
            kept = tuple(sorted((low, high) for low, high in lifts if low <= high))
            yield Stroke("erase", shaft[:1], slot, replace(card, lifts=kept))


def _goal(tower: Tower, slot: Slot, floor: int) -> int:
    """The floor that a stroke should lead to.

    It is the card's next floor with a way to the roof, or else the next with any way up, or else the top one.
    """
    above = [field for field in CARD_FIELDS[slot] if field.floor > floor]
    with_a_way = (field for field in above if field in tower.distances(_BASE))
    leading_up = (f for f in above if any(step.to.floor > f.floor for step in tower.steps(f, _BASE)))
    return next(chain(with_a_way, leading_up), above[-1]).floor


def _staircase(tower: Tower, slot: Slot, floor: int, goal: int) -> Fields:
    """Stairs from a floor towards the goal, as far as lifts allow. Slanting, uncrossed ones are best."""
    taken = {field for way in (*tower.stairs, *tower.escalators) for field in way}
    feet, heads = ({stairs[end] for stairs in tower.stairs} for end in (0, -1))

    def untidiness(path: Fields) -> int:
        slants = [upper.column - lower.column for lower, upper in pairwise(path)]
        turns = sum(one != other for one, other in pairwise(slants))
        continued = (path[0] in heads) + (path[-1] in feet)
        return 2 * len(taken.intersection(path)) - 4 * continued + slants.count(0) + turns

    free = [field for field in CARD_FIELDS[slot] if field not in tower.shaft_at]
    paths: list[Fields] = [(field,) for field in free if field.floor == floor]
    for end in range(floor + 1, goal + 1):
        longer = [
            min(options, key=untidiness)
            for field in free
            if field.floor == end
            and (options := [(*path, field) for path in paths if abs(path[-1].column - field.column) <= 1])
        ]
        if not longer:
            break
        paths = longer
    return min((path for path in paths if path[1:]), key=untidiness, default=())


def _lifts_from(tower: Tower, foot: Field, goal: int) -> list[Stroke]:
    """The longest lift from a field towards the goal that its card has room for."""
    column = tuple(
        field
        for field in CARD_FIELDS[foot.slot or SLOTS[0]]
        if field.column == foot.column and foot.floor <= field.floor <= goal
    )
    lifts = (_drawn(tower, "lifts", column[:length]) for length in range(len(column), 0, -1))
    return next(filter(None, lifts), [])


def _drawn(tower: Tower, kind: _Drawn, fields: Fields) -> list[Stroke]:
    """The stroke, or nothing if its card refuses it."""
    if fields and (slot := fields[0].slot):
        with suppress(LayoutError):
            piece = card_edits.stroke(kind, tuple(map(spot_of, fields)))
            return [Stroke(kind, fields, slot, card_edits.draw(_card(tower, slot), piece))]
    return []


def _card(tower: Tower, slot: Slot) -> Card:
    return tower.cards[SLOTS.index(slot)]
