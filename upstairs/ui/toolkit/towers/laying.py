"""Laying a tower's cards out in a new order, one place after another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from upstairs.engine.fields import SLOTS
from upstairs.engine.layout import Layout


@dataclass(frozen=True)
class Laying:
    """The cards lie upright, as they do when they are shuffled."""

    key: str
    """The chooser's key for the tower whose cards these are."""
    deck: Layout
    places: tuple[str | None, ...] = (None,) * len(SLOTS)
    """The name of the card in each place, row by row from the top left."""

    @property
    def cards(self) -> list[str]:
        """All cards by name, the spare ones too. One that the deck's tower has twice is here twice."""
        used = Counter(self.deck.tower.names)
        return [name for name in self.deck.cards for _copy in range(used[name] or 1)]

    @property
    def in_hand(self) -> Counter[str]:
        return Counter(self.cards) - Counter(filter(None, self.places))

    @property
    def next_place(self) -> int | None:
        return self.places.index(None) if None in self.places else None

    @cached_property
    def layout(self) -> Layout | None:
        """The tower, once every place has a card."""
        names = tuple(filter(None, self.places))
        return None if None in self.places else replace(self.deck, grid=(names[:3], names[3:6], names[6:]))

    def with_card(self, name: str) -> Laying:
        """The card lies in the next place. If that leaves no choice, the rest is laid too."""
        if self.next_place is None:
            return self
        after = self._with(self.next_place, name)
        return after.with_card(*after.in_hand) if len(after.in_hand) == 1 else after

    def without(self, place: int) -> Laying:
        return self._with(place, None)

    def with_places(self, names: Sequence[object]) -> Laying:
        """The cards where they lay before a reload, as far as the deck still has them."""
        laying = self
        for place, name in enumerate(names[: len(SLOTS)]):
            if isinstance(name, str) and name in laying.in_hand:
                laying = laying._with(place, name)
        return laying

    def _with(self, place: int, name: str | None) -> Laying:
        return replace(self, places=(*self.places[:place], name, *self.places[place + 1 :]))
