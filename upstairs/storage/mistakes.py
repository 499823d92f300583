"""The wrong moves that a learner has made at each task, with the rules that they broke.

Each carries its whole position, so that a teacher's page can draw it without having the task.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.engine.position import Position, arrange
from upstairs.engine.rules import Rules, flags_on
from upstairs.storage.learners import OwnEntries

MAX_FOR_A_TASK = 6
MAX_FOR_A_CAUSE = 2
"""At one task. This leaves room for other causes, however often one of them is repeated."""
MAX_TOWER_LENGTH = 20_000
_WORDS, _FIELD = "([a-z0-9_ -]{0,200})", "([a-l][0-9]{1,2})"
_LINE = re.compile(r"\|".join([_WORDS, "([0-9a-f]{12})", *[_WORDS] * 3, _FIELD, "([0-9]{1,2})", _FIELD]))


class Mistake(NamedTuple):
    """A move that was tried or called legal though it is not, or was called illegal though it is legal."""

    topics: str
    """The rules that it is about, by their names in `lessons.topics`. Lists here are joined by spaces."""
    tower: str
    """The digest of the layout's text."""
    flags: str
    agents: str
    """An agent that is out has a "-" for its field."""
    guards: str
    figure: str
    points: str
    target: str

    def __str__(self) -> str:
        return "|".join(self)

    @classmethod
    def at(
        cls, position: Position, tower: str, topics: Iterable[str], figure: Field, points: int, target: Field
    ) -> "Mistake":
        """`tower` is the text of the position's layout."""
        agents = (field or "-" for field in position.agents)
        flags, guards = " ".join(flags_on(position.rules)), " ".join(position.guards)
        causes = " ".join(dict.fromkeys(topics))
        return cls(causes, short_digest(tower), flags, " ".join(agents), guards, figure, str(points), target)

    def position(self, tower: str) -> Position:
        """Raises ValueError or TypeError if there can be no such position."""
        agents = [None if field == "-" else field for field in self.agents.split()]
        rules = Rules(**dict.fromkeys(self.flags.split(), True))
        return arrange(Layout.loads(tower).tower, rules, agents, self.guards.split())


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def tower_key(digest: str) -> str:
    return f"tower:{digest}"


def is_sound(line: object) -> bool:
    return isinstance(line, str) and _LINE.fullmatch(line) is not None


def read_mistakes(lines: Iterable[str]) -> tuple[Mistake, ...]:
    """The first few different ones. Damaged lines are left out."""
    kept: list[Mistake] = []
    causes: Counter[str] = Counter()
    for found in filter(None, map(_LINE.fullmatch, dict.fromkeys(lines))):
        causes[(mistake := Mistake(*found.groups())).topics] += 1
        if causes[mistake.topics] <= MAX_FOR_A_CAUSE:
            kept.append(mistake)
    return tuple(kept[:MAX_FOR_A_TASK])


def both(first: Sequence[Mistake], second: Sequence[Mistake]) -> tuple[Mistake, ...]:
    return read_mistakes(map(str, (*first, *second)))


def keep_mistake(own: OwnEntries, task_id: str, mistake: Mistake, tower: str) -> None:
    if len(tower) <= MAX_TOWER_LENGTH:
        with own.store.batch():
            own.store.keep(tower_key(mistake.tower), tower)
            add_mistakes(own, f"wrong:{task_id}", str(mistake))


def add_mistakes(own: OwnEntries, key: str, text: str) -> None:
    def join(*texts: str) -> str:
        return "\n".join(map(str, read_mistakes("\n".join(texts).split("\n"))))

    if sound := join(text):
        own.keep_merged(key, sound, join)
