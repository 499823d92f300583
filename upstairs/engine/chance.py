"""Repeatable luck. A seed and a purpose give the same draws on every machine and Python version."""

import secrets
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

from upstairs.engine.arguments import plain_int

T = TypeVar("T")
SEEDS = 2**48
"""How many seeds there are to draw from."""
_HASHER = blake2b(digest_size=8)
"""Copying it is quicker than making a new one."""


def fresh_seed() -> int:
    """A seed that nobody chose."""
    return secrets.randbelow(SEEDS)


class Chance:
    """A stream of draws. Streams with different purposes are independent of each other."""

    def __init__(self, seed: int | None, purpose: str) -> None:
        self._key = f"{fresh_seed() if seed is None else plain_int(seed)}/{purpose}/".encode()
        self._drawn = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, and not including, the limit."""
        return self.dice((limit,))[0] - 1

    def die(self, sides: int) -> int:
        return self.dice((sides,))[0]

    def dice(self, sides: Sequence[int]) -> tuple[int, ...]:
        """One die for each number of sides."""
        faces = []
        for count in sides:
            self._drawn += 1
            hasher = _HASHER.copy()
            hasher.update(b"%b%d" % (self._key, self._drawn))
            faces.append(1 + int.from_bytes(hasher.digest()) % count)
        return tuple(faces)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _item in items]
