"""The puzzles in the package's file. Reading it builds no tower and solves nothing."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.puzzles.goals import RIVAL
from upstairs.lessons.puzzles.themes import THEMES
from upstairs.lessons.tasks import Task, Turn

FILE = Path(__file__).with_name("puzzles.toml")
_MOVES_IN_A_TURN = 2


@dataclass(frozen=True, kw_only=True, eq=False)
class Puzzle:
    """A turn in mid-round. The learner's agent is the first, and the others follow in seat order."""

    id: str
    """The theme and a digest of the position. Progress is stored under it, and links name it."""
    level: int
    tower: str
    agents: Sequence[str]
    guards: Sequence[str]
    coloured: Sequence[int]
    dice: Sequence[int]
    """One for the learner, and one for each rival who has yet to move."""
    rules: Sequence[str] = ()
    chips: Sequence[int] | None = None
    number: int = 0
    """Its place in the file, from 1."""

    @property
    def theme(self) -> str:
        return self.id.partition("-")[0]

    @cached_property
    def task(self) -> Task:
        theme = THEMES[self.theme]
        return Task(
            id=self.id,
            prompt=theme.prompt,
            idea=theme.idea,
            layout=puzzle_tower(self.tower),
            agents=self.agents,
            guards=self.guards,
            chips=self.chips,
            rules=Rules(**dict.fromkeys(self.rules, True)),
            turns=[Turn(*self.dice, coloured=self.coloured, starter=len(self.dice))],
            goals=theme.goals(Field(self.agents[LEARNER]), Field(self.agents[RIVAL])),
            par=_MOVES_IN_A_TURN,
            show_targets=theme.show_targets,
            rivals_resist=True,
        )


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(FILE.read_text(encoding="utf-8"))


@cache
def puzzles() -> dict[str, Puzzle]:
    """All puzzles by their ids, in the order of their days."""
    entries = enumerate(_table()["puzzles"], 1)
    return {entry["id"]: Puzzle(**entry, number=number) for number, entry in entries}


def tower_names() -> list[str]:
    return list(_table()["towers"])


@cache
def puzzle_tower(name: str) -> Layout:
    """One of the file's own towers. They stay as they are when a bundled tower is retuned."""
    return Layout.loads(_table()["towers"][name])


def of_the_day(day: date) -> Puzzle:
    """Every puzzle has its day before any comes again."""
    ordered = list(puzzles().values())
    return ordered[day.toordinal() % len(ordered)]
