"""Making up nine new cards from a seed, for the editor's "Surprise me"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product

from upstairs.engine.cards import Card, Feature, Spot, notation
from upstairs.engine.chance import Chance
from upstairs.engine.fields import CARD_FIELDS, CARD_HEIGHT, CARD_WIDTH, FIELDS, GUARD_SLOTS, SLOTS
from upstairs.engine.files import MAX_NAME
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Fields, Tower
from upstairs.i18n import N_, _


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
    """The number of flights along which two features run directly side by side."""
    beside = sum(a.floor == b.floor and abs(a.column - b.column) == 1 for a in one for b in other)
    return max(beside - 1, 0)


def drawings(plan: str) -> list[Card]:
    """The least crowded cards that have these features with none crossing another. There may be none.

    A plan names each feature's shape and floors, such as "stairs 1-3, lift 3-6".
    """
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


_ROOMS = (
    *(N_("Aquarium"), N_("Aviary"), N_("Barracks"), N_("Boardroom"), N_("Boiler room"), N_("Canteen")),
    *(N_("Cinema"), N_("Cloakroom"), N_("Foyer"), N_("Gallery"), N_("Greenhouse"), N_("Gymnasium")),
    *(N_("Infirmary"), N_("Library"), N_("Lounge"), N_("Observatory"), N_("Pantry"), N_("Post room")),
    *(N_("Radio room"), N_("Reactor"), N_("Shark tank"), N_("Strongroom"), N_("Studio"), N_("Workshop")),
)
_SHAPES_BY_RISE = {
    1: ("stairs", "stairs", "stairs", "lift"),
    2: ("stairs", "stairs", "stairs", "escalator", "escalator", "lift", "lift", "zigzag", "ladder"),
    3: ("stairs", "stairs", "escalator", "lift", "zigzag"),
    4: ("zigzag", "lift"),
}
_RISES = (1, 1, 2, 2, 2, 3, 3, 4)
_MAX_FEATURES = 4
_DEALS = 40
_MAX_HEAD_START = 4
"""How many steps nearer to the roof one start field may be than another."""


def surprise(seed: int) -> Layout:
    """Nine new cards and four guards. The same seed gives the same layout.

    It has every kind of feature and fair starts, and every field has a way to the roof under all rules.
    """
    chance = Chance(seed, "surprise")
    while True:
        choices = [_drawings_of_a_new_plan(chance) for _slot in SLOTS]
        for _deal in range(_DEALS):
            cards = tuple(chance.choice(drawn) for drawn in chance.shuffled(choices))
            if _is_good(Tower(cards)):
                names = map(_, chance.shuffled(_ROOMS))
                title = _("Surprise {seed}").format(seed=seed)[:MAX_NAME]
                return laid_out(title, list(zip(names, cards, strict=False)), chance)


def _drawings_of_a_new_plan(chance: Chance) -> list[Card]:
    while True:
        parts = _parts(chance)
        cards = drawings(", ".join(parts)) if len(parts) <= _MAX_FEATURES else []
        if cards and not cards[0].floors_without_a_way():
            return cards


def _parts(chance: Chance) -> list[str]:
    """Features that climb a card from bottom to top, and now and then one more beside them."""
    parts, floor = [], 1
    while floor < CARD_HEIGHT:
        rise = min(chance.choice(_RISES), CARD_HEIGHT - floor)
        shape = chance.choice(_SHAPES_BY_RISE[rise])
        parts.append(f"{shape} {floor}-{floor + rise}")
        # The floors that an escalator passes over need a way of their own.
        floor += 1 if shape == "escalator" else rise
    if chance.below(4) == 0:
        low = 1 + chance.below(CARD_HEIGHT - 2)
        parts.append(chance.choice([f"escalator {low + 2}-{low}", f"escalator {low}-{low + 2}"]))
    return parts


def _is_good(tower: Tower) -> bool:
    if not (tower.stairs and tower.escalators and tower.shafts) or len(set(tower.cards)) < len(SLOTS):
        return False
    if len(tower.distances(Rules(forced_escalators=True))) < len(FIELDS):
        return False
    lengths = [tower.distances(Rules())[start] for start in tower.starts]
    return max(lengths) - min(lengths) <= _MAX_HEAD_START
