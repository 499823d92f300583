"""What a learner has got wrong, and when it is due again: puzzles from their own games, and rules.

It is all one entry of the store. Any two versions of that entry can be merged, and what has retired stays
listed by its name. So neither a second review nor an older version can bring it back.
"""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from upstairs.lessons.rule_questions import TOPICS
from upstairs.storage.learners import OwnEntries
from upstairs.storage.mistakes import short_digest

KEY = "practice"
FORMAT = 1
WAITS = (1, 2, 7)
"""The days that an item rests after a miss, one right answer and two in a row. A third retires it."""
MAX_PUZZLES = 50
MAX_CHARACTERS = 100_000
"""For the games of all puzzles together."""
MAX_RETIRED = 1_000
_LARGEST = 10**9


class PracticeItem(NamedTuple):
    """A puzzle or a rule. A puzzle's name is the digest of its game, and a rule's is its topic."""

    number: int = 0
    """Items are numbered in the order of their arrival."""
    relapses: int = 0
    """How often a rule has been put on the list, since it was got wrong outside of practice."""
    tries: int = 0
    solved: int = 0
    """How many of the last tries in a row were right."""
    day: int = 0
    """The date of the last try, as its ordinal."""
    refused_at: str = ""
    """The digest of a position in which a rule has refused a move since then."""
    game: str = ""
    """A puzzle as a saved game, whose last move is the mistake."""

    @property
    def is_retired(self) -> bool:
        return self.solved >= len(WAITS)

    def days_left(self, today: date) -> int:
        """0 if it is due. A last try that lies in the future comes of a wrong clock, and delays nothing."""
        waited = today.toordinal() - self.day
        return max(WAITS[self.solved] - waited, 0) if waited >= 0 else 0


_Items = Mapping[str, PracticeItem]
_UNLISTED_RULE = PracticeItem(solved=len(WAITS))


def is_rule(name: str) -> bool:
    return name in TOPICS


class Practice:
    """One learner's list."""

    def __init__(self, own: OwnEntries) -> None:
        self._own = own

    @property
    def waiting(self) -> dict[str, PracticeItem]:
        """All that has not retired, by name, the oldest first."""
        return {name: item for name, item in self._items.items() if not item.is_retired}

    def due(self, today: date) -> list[str]:
        return [name for name, item in self.waiting.items() if not item.days_left(today)]

    def has_retired(self, name: str) -> bool:
        return name in self._items and self._items[name].is_retired

    def add_puzzles(self, games: Iterable[str]) -> int:
        """Gives how many of them are on the list now. One that it knows already keeps its place."""
        puzzles = {short_digest(game): game for game in games}
        new = enumerate((name for name in puzzles if name not in self._items), self._next_number)
        self._keep({name: PracticeItem(number, game=puzzles[name]) for number, name in new})
        return len(puzzles.keys() & self.waiting.keys())

    def add_rule(self, topic: str) -> None:
        """The rule is due at once, and whatever was right before no longer counts."""
        item = self._items.get(topic, _UNLISTED_RULE)
        if item.tries or item.is_retired:
            self._keep({topic: PracticeItem(self._next_number, item.relapses + 1)})

    def note_refusal(self, topic: str, position: str) -> None:
        """Once may be a slip, so a rule is added only when it refuses a move in a second position."""
        item = self._items.get(topic, _UNLISTED_RULE)
        if not item.refused_at:
            self._keep({topic: item._replace(refused_at=short_digest(position))})
        elif item.refused_at != short_digest(position):
            self.add_rule(topic)

    def settle(self, name: str, is_right: bool, today: date) -> None:
        """Count a try at an item, if it is due."""
        if name in self.due(today):
            item = self._items[name]
            solved, day = item.solved + 1 if is_right else 0, today.toordinal()
            self._keep({name: item._replace(tries=item.tries + 1, solved=solved, day=day, refused_at="")})

    def retire(self, name: str) -> None:
        self._keep({name: self._items[name]._replace(solved=len(WAITS))})

    def set_aside_if_damaged(self) -> None:
        """The items that are sound stay on the list."""
        own, store, text = self._own, self._own.store, self._own.get(KEY)
        sound = read_practice(text)
        if own.has(KEY) and (sound is None or len(sound) < len(json.loads(text)["items"])):
            store.set_aside_damaged(own.key(KEY))
            if sound:
                own.keep_next(KEY, _text(sound), _merged)

    @property
    def _items(self) -> _Items:
        return read_practice(self._own.get(KEY)) or {}

    @property
    def _next_number(self) -> int:
        return 1 + max((item.number for item in self._items.values()), default=0)

    def _keep(self, changed: _Items) -> None:
        if changed:
            self.set_aside_if_damaged()
            self._own.keep_next(KEY, _text({**self._items, **changed}), _merged)


def add_practice(own: OwnEntries, text: str) -> None:
    """Take in a list from elsewhere."""
    own.keep_next(KEY, _merged(own.get(KEY), text), _merged)


@lru_cache(maxsize=4)
def read_practice(text: str) -> _Items | None:
    """The items, the oldest first, or None if the whole entry is damaged. A damaged item is left out."""
    try:
        table = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not (isinstance(table, dict) and table.get("format") == FORMAT):
        return None
    if not isinstance(entries := table.get("items"), dict):
        return None
    return _within_limits({name: item for name in entries if (item := _read_item(name, entries[name]))})


def _read_item(name: str, entry: object) -> PracticeItem | None:
    defaults = PracticeItem()._asdict()
    if not (
        isinstance(entry, dict) and all(type(entry[key]) is type(defaults.get(key, ...)) for key in entry)
    ):
        return None
    item = PracticeItem(**entry)
    if len(item.refused_at) > 12 or not all(0 <= value < _LARGEST for value in item if type(value) is int):
        return None
    if is_rule(name):
        return None if item.game else item
    is_whole = len(name) == 12 if item.is_retired else item.game and short_digest(item.game) == name
    return item if is_whole else None


def _merged(stored: str, other: str) -> str:
    items = dict(read_practice(stored) or {})
    for name, item in (read_practice(other) or {}).items():
        items[name] = max(items.get(name, item), item, key=_progress)
    return _text(items)


def _progress(item: PracticeItem) -> tuple[int | str, ...]:
    """Of two versions of an item, the one that has got further counts. After as many tries, a miss does."""
    return item.relapses, item.is_retired, item.tries, -item.solved, item.day, item.refused_at


def _within_limits(items: _Items) -> _Items:
    """The oldest puzzles make room for new ones."""
    kept, room, places, retired = {}, MAX_CHARACTERS, MAX_PUZZLES, MAX_RETIRED
    for name in sorted(items, key=lambda name: (items[name].number, name), reverse=True):
        item = items[name]
        if is_rule(name):
            kept[name] = item
        elif item.is_retired and retired:
            kept[name], retired = PracticeItem(item.number, solved=item.solved), retired - 1
        elif not item.is_retired and places and len(item.game) <= room:
            kept[name], room, places = item, room - len(item.game), places - 1
    return dict(reversed(kept.items()))


def _text(items: _Items) -> str:
    entries = {
        name: {key: value for key, value in item._asdict().items() if value}
        for name, item in _within_limits(items).items()
    }
    return json.dumps({"format": FORMAT, "items": entries}, separators=(",", ":"))
