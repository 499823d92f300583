"""Players' names that can be told apart."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from upstairs.engine.files import MAX_NAME, visible


def told_apart(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it looks like one that is taken. No name stays no name."""
    looks = set(map(_look, taken))
    if not _look(name):
        return ""
    numbered = (f"{name[: MAX_NAME - 3]} {number}" if number > 1 else name for number in count(1))
    return next(one for one in numbered if _look(one) not in looks)


def _look(name: str) -> str:
    return visible(unicodedata.normalize("NFKC", name)).casefold()
