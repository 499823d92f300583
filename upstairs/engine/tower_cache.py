"""A cache for the large tables that are worked out about a tower."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import TypeVar

from upstairs.engine.tower import Tower

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
_MOST_TOWERS = 4


class TowerCache(dict[tuple[Tower, K], V]):
    """``cache[tower, rules]`` is ``make(tower, rules)``.

    Every garbage collection has to go through all that is kept, so a new tower drops the earlier ones. Only
    if towers come back, as they do in a tournament, are several kept together.
    """

    def __init__(self, make: Callable[[Tower, K], V]) -> None:
        self._make = make
        self._met: deque[tuple[Tower, K]] = deque(maxlen=_MOST_TOWERS)

    def __missing__(self, key: tuple[Tower, K]) -> V:
        if key not in tuple(self._met):  # Another thread may change the deque meanwhile.
            self.clear()
            self._met.append(key)
        made = self[key] = self._make(*key)
        return made
