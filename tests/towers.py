"""Seeded random layouts and positions. Every function takes a `random.Random`."""

import json
from itertools import combinations

from tests.reference import FIELDS, TOP_FLOOR, column_of, floor_of, name

FLAGS = ("easy", "armed", "backtracking", "exact_finish", "forced_escalators", "short_sight")
RULE_SETS = [flags for count in range(len(FLAGS) + 1) for flags in combinations(FLAGS, count)]
CARD_FIELDS = [name(column, floor) for column in range(4) for floor in range(1, 7)]


def random_card(rng, shaft_column, complete):
    """A card's entries. Lifts favour `shaft_column` and the card's edges, so that they join across cards."""
    card = {"stairs": [], "escalators": [], "lifts": []}
    lifts, entries, served = set(), set(), set()

    for _ in range(rng.choice([0, 1, 1, 2])):
        column = rng.choice([shaft_column, shaft_column, rng.randrange(4)])
        low, high = sorted(rng.choice([1, 1, 2, 3, 4, 5, 6, 6]) for _ in range(2))
        fields = {name(column, floor) for floor in range(low, high + 1)}
        if not fields & lifts:
            lifts |= fields
            served |= set(range(low, high + 1))
            card["lifts"].append(name(column, low) + (f"-{name(column, high)}" if high > low else ""))

    free = [field for field in CARD_FIELDS if field not in lifts]
    for _ in range(rng.choice([0, 1, 1, 2])):
        entry, exit_ = rng.sample(free, 2)
        if floor_of(entry) != floor_of(exit_) and entry not in entries:
            entries.add(entry)
            served.add(floor_of(entry))
            card["escalators"].append(f"{entry}-{exit_}")

    wanted = rng.randrange(3)
    while len(card["stairs"]) < wanted or (complete and len(served) < 6):
        fields = [rng.choice(free)]
        for _ in range(rng.randint(1, 4)):
            last = fields[-1]
            above = [
                f
                for f in free
                if floor_of(f) == floor_of(last) + 1 and abs(column_of(f) - column_of(last)) <= 1
            ]
            fields += rng.sample(above, min(1, len(above)))
        if len(fields) > 1 and "-".join(fields) not in card["stairs"]:
            served |= {floor_of(field) for field in fields}
            card["stairs"].append("-".join(fields))
    return card


def layout_text(cards, grid=("ABC", "DEF", "GHI"), guards=None):
    """The layout file for cards given as {"A": {"stairs": [...], ...}, ...}."""
    lines = ["format = 1", 'name = "Test tower"', f"grid = {json.dumps([list(row) for row in grid])}"]
    if guards:
        lines.append(f"guards = {json.dumps(guards)}")
    for card_name, card in cards.items():
        lines.append(f"[cards.{card_name}]")
        lines += [f"{key} = {json.dumps(entries)}" for key, entries in card.items() if entries]
    return "\n".join(lines) + "\n"


def random_layout(rng, draft=False):
    """A well-formed layout file, not always playable. A draft also has floors with no way up or down."""
    shaft_column = rng.randrange(4)
    return layout_text({card: random_card(rng, shaft_column, not draft) for card in "ABCDEFGHI"})


def random_position(rng, players=None, guards=None):
    """The fields of agents and guards, huddled so that they meet; one time in three just under the roof."""
    players = players or rng.randint(2, 4)
    guards = rng.randint(0, 6) if guards is None else guards
    centre = rng.choice([f for f in FIELDS if floor_of(f) >= 19] if rng.random() < 1 / 3 else FIELDS)
    spread = rng.choice([2, 4, 7])

    def distance(field):
        apart = abs(column_of(field) - column_of(centre)) / 2 + abs(floor_of(field) - floor_of(centre))
        return apart + rng.random() * spread

    near = sorted(FIELDS, key=distance)[: 2 * (players + guards)]
    rng.shuffle(near)
    near += [field for field in FIELDS if field not in near]
    agents = [field for field in near if floor_of(field) < TOP_FLOOR][:players]
    return agents, [field for field in near if field not in agents][:guards]
