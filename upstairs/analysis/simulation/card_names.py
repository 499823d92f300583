"""Following a tower's cards from one version to the next when their names change."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from upstairs.engine.layout import Layout


def same_cards(old: Layout, new: Layout) -> dict[str, str]:
    """For each card of the old tower that lies unchanged in the new one, in any place, its name there."""
    before, after = (
        {name: (one.cards[name], uses) for name, uses in Counter(one.tower.names).items()}
        for one in (old, new)
    )
    found = {name: name for name in before if after.get(name) == before[name]}
    for name in before:
        free = (other for other in after if after[other] == before[name] and other not in found.values())
        if name not in found and (other := next(free, None)):
            found[name] = other
    return found


def with_card_names(layout: Layout, names: Mapping[str, str]) -> Layout:
    """The layout with these cards renamed, or as it is if two cards would then share a name."""
    cards = {names.get(name, name): card for name, card in layout.cards.items()}
    if len(cards) < len(layout.cards):
        return layout
    grid = tuple(tuple(names.get(name, name) for name in row) for row in layout.grid)
    return replace(layout, grid=grid, cards=cards)
