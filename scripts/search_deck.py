"""Search for the cards and the arrangement of a bundled tower, and print its layout file.

    python scripts/search_deck.py headquarters > layouts/headquarters.toml

A card's plan fixes the kind and the floors of each feature. The search chooses the columns, among
the drawings in which nothing crosses or touches, and the place of each card in the grid.
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from upstairs import Layout, Rules
from upstairs.analysis.decks import drawings, laid_out
from upstairs.engine.cards import Card
from upstairs.engine.chance import Chance
from upstairs.engine.fields import FIELDS, SLOTS, TOP_FLOOR, Field
from upstairs.engine.tower import Tower

STANDARD, FORCED = Rules(), Rules(forced_escalators=True)
STEPS = 5000
DETOUR = 4
"""A route counts as a real choice if it is at most this many steps longer than the best."""
BUSY_CARD = 8
"""A card matters if such routes pass this many of its fields."""


@dataclass(frozen=True)
class Design:
    """What a tower should be like."""

    name: str
    comment: str
    plans: Mapping[str, str]
    """For each card its features, each as a shape with its first and last floor."""
    length: int
    """Steps from the best start to the roof."""
    chokes: int
    """Floors with a single way to get above them."""
    joins: int
    """Card edges that a lift runs across."""
    seed: int
    mended: tuple[tuple[str, Card], ...] = ()
    """Cards that are redrawn after the search, because simulated games showed a fault."""


DESIGNS = {
    "headquarters": Design(
        "Headquarters",
        "The standard tower: stairs, escalators and lifts, with several routes and a few choke points.",
        {
            "Lobby": "stairs 1-4, lift 4-6",
            "Atrium": "escalator 1-4, stairs 2-3, stairs 4-6",
            "Archive": "stairs 1-3, stairs 3-4, stairs 4-5, stairs 5-6",
            "Express": "lift 1-6, stairs 3-5",
            "Balcony": "zigzag 1-6, escalator 4-2",
            "Vault": "stairs 1-2, ladder 3-5, lift 5-6",
            "Casino": "stairs 1-3, escalator 3-5, escalator 4-2, stairs 5-6",
            "Laboratory": "lift 1-2, stairs 2-5, lift 5-6",
            "Garage": "lift 1-3, escalator 3-5, stairs 4-6",
        },
        length=42,
        chokes=4,
        joins=2,
        seed=1,
    ),
    "hotel": Design(
        "Grand Hotel",
        "Lifts on every card: quick while they run, but one figure blocks a whole shaft.",
        {
            "Reception": "stairs 1-3, lift 3-6",
            "Ballroom": "stairs 1-4, stairs 4-6, lift 5-6",
            "Kitchen": "lift 1-2, stairs 2-4, lift 4-6",
            "Paternoster": "lift 1-4, lift 3-6",
            "Laundry": "lift 1-3, stairs 3-5, escalator 6-5, lift 5-6",
            "Suite": "stairs 1-2, lift 2-5, stairs 5-6",
            "Spa": "lift 1-4, stairs 4-6",
            "Terrace": "escalator 1-3, lift 2-4, stairs 3-5, stairs 5-6",
            "Cellar": "lift 1-2, lift 3-4, stairs 4-6",
        },
        length=42,
        chokes=3,
        joins=3,
        seed=2,
        # Without the stairs, an agent in the lift traps whoever else starts in this wing.
        # With lifts alone, an agent in the lower one traps whoever else starts in that wing.
        mended=(("Paternoster", Card.parse(stairs=["b1-a2", "b2-c3"], lifts=["d1-d4", "a3-a6"])),),
    ),
    "citadel": Design(
        "Citadel",
        "Nothing but stairs: a long climb through tight choke points, where one guard bars the way.",
        {
            "Gate": "stairs 1-4, stairs 4-6",
            "Keep": "zigzag 1-5, stairs 5-6",
            "Dungeon": "stairs 1-2, stairs 3-6",
            "Rampart": "stairs 1-3, stairs 3-6",
            "Chapel": "stairs 1-3, stairs 3-4, stairs 4-6",
            "Armoury": "stairs 1-2, stairs 2-4, stairs 4-5, stairs 5-6",
            "Well": "ladder 1-3, stairs 3-5, stairs 5-6",
            "Drawbridge": "stairs 1-3, stairs 4-6",
            "Turret": "stairs 1-2, stairs 2-3, zigzag 3-6",
        },
        length=50,
        chokes=7,
        joins=0,
        seed=1,
    ),
    "emporium": Design(
        "Emporium",
        "Escalators on every card: some skip floors, and others carry you back down.",
        {
            "Arcade": "escalator 1-3, stairs 2-4, stairs 4-6",
            "Perfumes": "stairs 1-3, escalator 3-5, escalator 4-2, stairs 5-6",
            "Toys": "stairs 1-2, escalator 2-4, zigzag 3-6",
            "Fashion": "escalator 1-2, escalator 2-3, escalator 3-4, stairs 4-6",
            "Bargains": "zigzag 1-5, escalator 5-6, escalator 6-4",
            "Books": "stairs 1-3, stairs 3-6, escalator 3-1",
            "Cafe": "stairs 1-2, stairs 2-4, escalator 4-6, stairs 5-6",
            "Returns": "stairs 1-3, escalator 5-2, stairs 4-6",
            "Stockroom": "stairs 1-2, lift 2-6, escalator 5-3",
        },
        length=42,
        chokes=4,
        joins=0,
        seed=1,
    ),
}


def chokes(tower: Tower) -> int:
    """How many floors have just one step that leads above them."""
    ways = Counter(
        floor
        for field in FIELDS
        for step in tower.steps(field, STANDARD)
        for floor in range(field.floor, step.to.floor)
    )
    return sum(ways[floor] == 1 for floor in range(1, TOP_FLOOR))


def joins(tower: Tower) -> int:
    """How many card edges a lift runs across."""
    return sum(lower.slot != upper.slot for shaft in tower.shafts for lower, upper in pairwise(shaft))


def on_good_routes(tower: Tower) -> list[Field]:
    """The fields that an agent can pass for a small detour at most."""
    ahead = tower.distances(STANDARD)
    limit = min(ahead[start] for start in tower.starts) + DETOUR
    behind, queue = dict.fromkeys(tower.starts, 0), list(tower.starts)
    for field in queue:
        for step in tower.steps(field, STANDARD):
            if step.to not in behind and behind[field] + 1 + ahead[step.to] <= limit:
                behind[step.to] = behind[field] + 1
                queue.append(step.to)
    return queue


def cost(tower: Tower, design: Design) -> float:
    """How far a tower is from its design. Lower is better."""
    if stranded := len(FIELDS) - len(tower.distances(FORCED)):
        return 1000 + stranded
    lengths = {start: tower.distances(STANDARD)[start] for start in tower.starts}
    best = min(lengths.values())
    left, right = (min(n for start, n in lengths.items() if start.slot == (2, wing)) for wing in (0, 2))
    busy = on_good_routes(tower)
    idle_cards = sum(sum(field.slot == slot for field in busy) < BUSY_CARD for slot in SLOTS)
    return (
        2 * abs(best - design.length)
        + 3 * abs(left - right)
        + (max(lengths.values()) - best)
        + 2 * abs(chokes(tower) - design.chokes)
        + 5 * max(design.joins - joins(tower), 0)
        + 2 * idle_cards
        - len(busy) / 10
    )


def search(design: Design, steps: int = STEPS) -> Layout:
    """Redraw one card or swap two, and keep the change unless it costs more than a shrinking margin."""
    chance = Chance(design.seed, "deck")
    choices = {name: drawings(plan) for name, plan in design.plans.items()}
    if impossible := [name for name, cards in choices.items() if not cards]:
        raise ValueError(f"No clean card has the features of {', '.join(impossible)}.")
    deck = [(name, chance.choice(choices[name])) for name in chance.shuffled(list(choices))]
    best = deck
    current = least = float("inf")
    for step in range(steps):
        trial = list(deck)
        one, other = chance.below(len(deck)), chance.below(len(deck))
        if chance.below(3):
            trial[one] = (deck[one][0], chance.choice(choices[deck[one][0]]))
        else:
            trial[one], trial[other] = deck[other], deck[one]
        tried = cost(Tower(tuple(card for _name, card in trial)), design)
        if tried <= current + 5 * (1 - step / steps):
            deck, current = trial, tried
        if tried < least:
            best, least = trial, tried
    layout = laid_out(design.name, best, chance)
    return replace(layout, cards={**layout.cards, **dict(design.mended)})


def main() -> None:
    parser = argparse.ArgumentParser(description="Search for a tower and print its layout file.")
    parser.add_argument("tower", choices=DESIGNS)
    parser.add_argument("--seed", type=int, help="default: the seed of the bundled tower")
    options = parser.parse_args()
    design = DESIGNS[options.tower]
    if options.seed not in (None, design.seed):
        design = replace(design, seed=options.seed, mended=())
    print(f"# {design.comment}\n{search(design).dumps()}", end="")


if __name__ == "__main__":
    main()
