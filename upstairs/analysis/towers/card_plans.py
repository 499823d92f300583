"""Clean cards from plans such as "stairs 1-4, lift 4-6", and their dealing into a tower.

A plan fixes the shape and the floors of each feature. In a clean card, nothing crosses or touches.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product

from upstairs.engine.cards import Card, Feature, Spot, notation
from upstairs.engine.chance import Chance
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, GUARD_SLOTS
from upstairs.engine.layout import Layout
from upstairs.engine.tower import Fields, Tower


def _placements(shape: str, first: int, last: int) -> Iterator[Feature]:
    """Each way to draw a shape between two floors of a card, with one field on every floor."""
    floors = range(first, last + 1) if first < last else range(first, last - 1, -1)
    for columns in product(range(CARD_WIDTH), repeat=len(floors)):
        moves = [right - left for left, right in pairwise(columns)]
        if not {-1, 0, 1}.issuperset(moves):
            continue
        diagonal = set(moves) in ({1}, {-1})
        fits = {
            "stairs": diagonal,
            "escalator": diagonal,
            "zigzag": set(moves) == {1, -1} and sum(a != b for a, b in pairwise(moves)) == 1,
            "ladder": set(moves) == {0},
            # Lifts keep to the outer columns, where they meet other cards' lifts more often.
            "lift": set(columns) in ({0}, {CARD_WIDTH - 1}),
        }
        if fits[shape]:
            yield tuple(map(Spot, floors, columns))


def _apart(one: Feature, other: Feature) -> bool:
    """Whether one feature stays wholly to the left or to the right of the other."""
    gaps = [a.column - b.column for a in one for b in other if a.floor == b.floor]
    return all(gap > 0 for gap in gaps) or all(gap < 0 for gap in gaps)


def _crowding(one: Feature, other: Feature) -> int:
    """For how many flights two features run side by side."""
    beside = sum(a.floor == b.floor and abs(a.column - b.column) == 1 for a in one for b in other)
    return max(beside - 1, 0)


def drawings(plan: str) -> list[Card]:
    """The least crowded of the clean cards that have these features. There may be none."""
    shapes, spans = zip(*(part.split() for part in plan.split(",")), strict=True)
    options = [
        _placements(shape, *map(int, span.split("-"))) for shape, span in zip(shapes, spans, strict=True)
    ]
    cards: dict[int, list[Card]] = {}
    for features in product(*options):
        if all(_apart(*pair) for pair in combinations(features, 2)):
            entries: dict[str, list[str]] = {"stairs": [], "escalators": [], "lifts": []}
            for shape, spots in zip(shapes, features, strict=True):
                if shape in ("escalator", "lift"):
                    entries[f"{shape}s"].append(notation((spots[0], spots[-1])))
                else:
                    entries["stairs"].append(notation(spots))
            crowd = sum(_crowding(*pair) for pair in combinations(features, 2))
            cards.setdefault(crowd, []).append(Card.parse(**entries))
    return cards[min(cards)] if cards else []


def _post_guards(tower: Tower, chance: Chance) -> Fields:
    """A guard on the top floor of each of the four highest cards, clear of every feature."""
    taken = {field for feature in (*tower.stairs, *tower.escalators, *tower.shafts) for field in feature}
    return tuple(
        chance.choice([field for field in CARD_FIELDS[slot][-CARD_WIDTH:] if field not in taken])
        for slot in GUARD_SLOTS
    )


def laid_out(name: str, deck: Sequence[tuple[str, Card]], chance: Chance) -> Layout:
    """Nine named cards as a layout, top row first, with its guards posted."""
    names = [card_name for card_name, _card in deck]
    layout = Layout(name, tuple(tuple(names[i : i + 3]) for i in (0, 3, 6)), dict(deck))
    return replace(layout, guards=_post_guards(layout.tower, chance))
