"""The final check that was begun last, and the best one that was finished, in the browser's store."""

import re
from typing import NamedTuple

from upstairs.engine.layout import Layout
from upstairs.lessons.exam import TOPICS
from upstairs.storage.learners import OwnEntries
from upstairs.storage.saved_files import stored_layout

LATEST, BEST = "check", "check:best"


class Check(NamedTuple):
    seed: int
    answers: str = ""
    """A 1 for each right answer so far, and a 0 for each wrong one."""
    tower: Layout | None = None
    """The tower that the questions are on. Without one, they are on shuffles of the standard cards."""

    def __str__(self) -> str:
        return f"{self.seed} {self.answers}" + (f"\n{self.tower.dumps()}" if self.tower else "")


def read_check(text: str) -> Check | None:
    """None if the text is damaged."""
    first_line, has_tower, rest = text.partition("\n")
    found = re.fullmatch(rf"([0-9]{{1,20}}) ([01]{{0,{len(TOPICS)}}})", first_line)
    tower = stored_layout(rest) if found and has_tower else None
    return Check(int(found[1]), found[2], tower) if found and (tower or not has_tower) else None


def best_result(own: OwnEntries) -> str:
    """The answers of the best check that was finished, or ""."""
    text = _better(own.get(BEST), own.get(LATEST))
    return check.answers if _score(text) >= 0 and (check := read_check(text)) else ""


def keep_check(own: OwnEntries, check: Check) -> None:
    """Store the check in hand. If it or the one that it replaces is the best so far, that is kept too."""
    with own.store.batch():
        keep_if_best(own, _better(own.get(LATEST), str(check)))
        own.keep_next(LATEST, str(check), _to_go_on_with)


def add_check(own: OwnEntries, text: str) -> None:
    """Take in a check that was begun elsewhere."""
    own.keep_merged(LATEST, text, _to_go_on_with)
    keep_if_best(own, text)


def keep_if_best(own: OwnEntries, text: str) -> None:
    if _score(text) >= 0:
        own.keep_merged(BEST, text, _better)


def _score(text: str) -> int:
    """The number of right answers, or -1 unless the check is finished."""
    check = read_check(text)
    return check.answers.count("1") if check and len(check.answers) == len(TOPICS) else -1


def _better(stored: str, other: str) -> str:
    return max(stored, other, key=_score)


def _to_go_on_with(stored: str, other: str) -> str:
    """The stored check stays, unless the other continues it, or only the other has an answer."""
    first, second = read_check(stored), read_check(other)
    if first and second:
        is_same = (first.seed, first.tower) == (second.seed, second.tower)
        continues = is_same and second.answers.startswith(first.answers)
        return other if continues or (second.answers and not first.answers) else stored
    return stored if first else other
