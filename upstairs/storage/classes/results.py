"""All that a teacher gets to see of one pupil's work, as plain data."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from upstairs.engine import files
from upstairs.i18n import _, number
from upstairs.lessons.exam import TOPICS
from upstairs.lessons.puzzles import puzzles
from upstairs.storage import checks, mistakes
from upstairs.storage.learners import OwnEntries
from upstairs.storage.mistakes import Mistake, read_mistakes, short_digest, tower_key
from upstairs.storage.progress import attempts_in, read_count

MAX_TASKS = 500
MAX_TOWERS = 20
_MAX_ID = 100


class TaskResult(NamedTuple):
    """A task that has been begun. It is solved if it has stars."""

    stars: int = 0
    hints: int = 0
    """The highest hint that was taken."""
    wrong: tuple[Mistake, ...] = ()

    def joined(self, other: TaskResult) -> TaskResult:
        wrong = mistakes.both(self.wrong, other.wrong)
        return TaskResult(max(self.stars, other.stars), max(self.hints, other.hints), wrong)


@dataclass(frozen=True)
class Results:
    tasks: Mapping[str, TaskResult] = field(default_factory=dict)
    check: str = ""
    """A 1 or a 0 for each answer in the best final check, or in the one in hand if none is finished."""
    towers: Mapping[str, str] = field(default_factory=dict)
    """The layouts that the wrong moves were made on, by their digests."""

    @property
    def has_finished_check(self) -> bool:
        return len(self.check) == len(TOPICS)

    def joined(self, other: Results) -> Results:
        """The best of both. So it does no harm if reports come twice, or in the wrong order."""
        tasks = dict(self.tasks)
        for name, result in other.tasks.items():
            tasks[name] = tasks.get(name, TaskResult()).joined(result)
        check = max(self.check, other.check, key=lambda answers: (len(answers), answers.count("1")))
        return _within_limits(tasks, check, {**self.towers, **other.towers})

    def to_dict(self) -> dict[str, Any]:
        tasks = {
            name: {"stars": result.stars, "hints": result.hints, "wrong": list(map(str, result.wrong))}
            for name, result in self.tasks.items()
        }
        return {"tasks": tasks, "check": self.check, "towers": list(self.towers.values())}

    @classmethod
    def from_dict(cls, table: object) -> Results:
        """Raises ValueError for anything that `to_dict` would not have made."""
        match table:
            case {"tasks": dict(tasks), "check": str(check), "towers": list(towers)}:
                if len(tasks) > MAX_TASKS:
                    raise ValueError(_("It has more than {limit} tasks.").format(limit=number(MAX_TASKS)))
                if not re.fullmatch(f"[01]{{0,{len(TOPICS)}}}", check):
                    raise damaged("check")
                if not all(isinstance(text, str) and _is_tower(text) for text in towers):
                    raise damaged("towers")
                read = {name: _task_result(name, result) for name, result in tasks.items()}
                return _within_limits(read, check, {short_digest(text): text for text in towers})
        raise ValueError(_("Its results are missing or damaged."))


def results_of(own: OwnEntries) -> Results:
    """A learner's results at tasks. Puzzles are played for fun, and are left out."""
    entries = own.entries
    tasks = {name: TaskResult(hints=attempt.hints) for name, attempt in attempts_in(entries).items()}
    for key, text in entries.items():
        kind, _colon, name = key.partition(":")
        if kind in ("task", "hints", "wrong"):
            stars, hints = (read_count(text) if kind == wanted else 0 for wanted in ("task", "hints"))
            wrong = read_mistakes(text.split("\n")) if kind == "wrong" else ()
            tasks[name] = tasks.get(name, TaskResult()).joined(TaskResult(stars, hints, wrong))
    tasks = {name: tasks[name] for name in sorted(tasks) if _is_id(name) and name not in puzzles()}
    digests = {mistake.tower for result in tasks.values() for mistake in result.wrong}
    towers = filter(_is_tower, (own.store.get(tower_key(digest)) for digest in digests))
    latest = checks.read_check(own.get(checks.LATEST))
    check = checks.best_result(own) or (latest.answers if latest else "")
    return _within_limits(tasks, check, {short_digest(text): text for text in towers})


def damaged(key: str) -> ValueError:
    return ValueError(_("Its entry {key} is damaged.").format(key=files.quoted(key)))


def _task_result(name: str, table: object) -> TaskResult:
    match table:
        case {"stars": int(stars), "hints": int(hints), "wrong": list(wrong)} if _is_id(name):
            if {stars, hints} <= {0, 1, 2, 3} and all(map(mistakes.is_sound, wrong)):
                return TaskResult(int(stars), int(hints), read_mistakes(wrong))
    raise damaged(name)


def _is_id(name: str) -> bool:
    return 0 < len(name) <= _MAX_ID and name.isprintable()


def _is_tower(text: str) -> bool:
    return 0 < len(text) <= mistakes.MAX_TOWER_LENGTH and text.encode(errors="replace").decode() == text


def _within_limits(tasks: Mapping[str, TaskResult], check: str, towers: Mapping[str, str]) -> Results:
    kept = dict(list(tasks.items())[:MAX_TASKS])
    used = dict.fromkeys(one.tower for result in kept.values() for one in result.wrong if one.tower in towers)
    return Results(kept, check, {digest: towers[digest] for digest in list(used)[:MAX_TOWERS]})
