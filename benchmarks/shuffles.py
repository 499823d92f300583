"""Count exactly how many orders of a tower's nine cards can be played."""

from functools import cache
from itertools import permutations, product
from math import factorial

from upstairs import Layout, Rules
from upstairs.engine.fields import CARD_FIELDS, FIELDS, SLOTS, TOP_FLOOR, Field, Slot
from upstairs.engine.rules import PLAYER_COUNTS
from upstairs.engine.tower import Tower

ORDERS = factorial(len(SLOTS))


@cache
def orders_by_place() -> dict[tuple[Slot, int], int]:
    """For each slot and card number, the orders that put the card there: a number with a bit per order."""
    table = b"".join(map(bytes, permutations(range(len(SLOTS)))))
    masks = {}
    for (index, slot), card in product(enumerate(SLOTS), range(len(SLOTS))):
        digits = bytes(ord("1" if byte == card else "0") for byte in range(256))
        masks[slot, card] = int(table[index :: len(SLOTS)].translate(digits), 2)
    return masks


def playable_orders(layout: Layout, rules: Rules) -> int:
    """How many of the 9! orders of the cards in the grid can be played by four.

    A step depends only on the cards that it leaves and enters. So the engine is asked about each pair
    of cards in each slot, and one flood from the top floor then serves all orders at once, a bit each.
    """
    cards, lies = layout.tower.cards, orders_by_place()
    everywhere = (1 << ORDERS) - 1
    steps: dict[tuple[Field, Field], int] = {}
    starts: dict[Field, int] = {}
    for slot, one, other in product(SLOTS, range(len(cards)), range(len(cards))):
        if one == other:
            continue
        tower = Tower(tuple(cards[one if place == slot else other] for place in SLOTS))
        for field in CARD_FIELDS[slot]:
            if field in tower.starts:
                starts[field] = starts.get(field, 0) | lies[slot, one]
            for to, _via in tower.steps(field, rules):
                assert to.slot
                orders = lies[slot, one] & lies[to.slot, one if to.slot == slot else other]
                steps[field, to] = steps.get((field, to), 0) | orders
    way = {field: everywhere if field.floor == TOP_FLOOR else 0 for field in FIELDS}
    before = None
    while way != before:
        before = dict(way)
        for (field, to), orders in steps.items():
            way[field] |= way[to] & orders
    at_least = [everywhere] + [0] * max(PLAYER_COUNTS)
    for field, orders in starts.items():
        for count in range(max(PLAYER_COUNTS), 0, -1):
            at_least[count] |= at_least[count - 1] & way[field] & orders
    return at_least[-1].bit_count()
