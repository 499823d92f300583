"""Why a tower has too few start fields with a way to the roof under the base rules, and what would help.

Every suggested stroke has been tried: we draw it, build the tower again, and check that agents get further.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from upstairs.engine import strokes
from upstairs.engine.fields import CARD_FIELDS, FIELDS, SLOTS, TOP_FLOOR, Field, Slot, field_at
from upstairs.engine.files import quoted
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.engine.strokes import Stroke
from upstairs.engine.tower import Fields, Tower
from upstairs.i18n import _, ngettext, shown_name

_BASE = Rules()
_LEFT_WING, _RIGHT_WING = (2, 0), (2, 2)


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
    reached = reach(tower, starts)
    floor = reached[-1].floor

    def merit(after: Tower) -> tuple[int, ...] | None:
        """Prefer a stroke that opens start fields, then one for a floor with no way up or down."""
        height = reach(after, starts)[-1].floor
        if height <= floor or after.starts != tower.starts or _good(after) < _good(tower):
            return None
        return _good(after), -_floors_without_a_way(after), height, -len(after.shafts)

    best = _best(tower, strokes.upwards(tower, reached), merit)
    slot = best.stroke.slot if best else next(strokes.cards_leading_up(reached))
    floors = floor, floor + 1
    if best and best.stroke.action == "reverse":
        floors = best.stroke.fields[-1].floor, best.stroke.fields[0].floor
    text = " ".join([_how_far(tower, starts, floor), _what_lacks(tower, slot, floors, best and best.stroke)])
    fields = tuple(field for field in CARD_FIELDS[slot] if field.floor in floors)
    is_last = bool(best and _good(best.after) > _good(tower) and _is_playable(best.after))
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
        return _good(after), -_floors_without_a_way(after), len(after.starts)

    best = _best(tower, strokes.freeing_starts(tower), merit)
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


def _good(tower: Tower) -> int:
    return len(tower.good_starts(_BASE))


def _is_playable(tower: Tower) -> bool:
    return _good(tower) >= max(PLAYER_COUNTS)


def _floors_without_a_way(tower: Tower) -> int:
    return sum(len(card.floors_without_a_way()) for card in tower.cards)
