"""Repeatable luck. A seed and a purpose give the same draws on every machine and Python version."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def fresh_seed() -> int:
    """A seed that nobody chose."""
    return secrets.randbits(48)


class Chance:
    """A stream of draws. Streams with different purposes are independent of each other."""

    def __init__(self, seed: int | None, purpose: str) -> None:
        self._key = f"{fresh_seed() if seed is None else seed}/{purpose}"
        self._drawn = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, and not including, the limit."""
        self._drawn += 1
        digest = hashlib.blake2b(f"{self._key}/{self._drawn}".encode(), digest_size=8).digest()
        return int.from_bytes(digest, "big") % limit

    def die(self, sides: int) -> int:
        return 1 + self.below(sides)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _item in items]
