"""Matches between two players made of habits, and the stored scores of the course's."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from upstairs.analysis.habits.players import Habit, HabitBot
from upstairs.analysis.simulation.statistics import wilson
from upstairs.analysis.tournament.schedule import Schedule
from upstairs.engine.layout import Layout
from upstairs.engine.position import Outcome

SCORES = Path(__file__).with_name("scores.json")
"""Written by scripts/measure_habits.py."""


class Score(NamedTuple):
    """From the challenger's side. A game that nobody has won after 100 rounds counts as not won."""

    games: int = 0
    won: int = 0
    traps: int = 0
    """How many games ended in a trap, for either side."""
    unfinished: int = 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the share won."""
        return wilson(self.won, self.games)


def play_match(challenger: Sequence[Habit], rival: Sequence[Habit], games: int, seed: int) -> Iterator[Score]:
    """The score after each game on the standard tower.

    Two games in a row have the same dice and start fields, with the seats swapped.
    """
    sides = {"challenger": partial(HabitBot, challenger), "rival": partial(HabitBot, rival)}
    schedule, score = Schedule(sides, [Layout.load("headquarters")], seed), Score()
    for index in range(games):
        game = schedule.play(index)
        score = Score(
            index + 1,
            score.won + (game.winner is not None and game.seats[game.winner].name == "challenger"),
            score.traps + (game.outcome is Outcome.TRAPPED),
            score.unfinished + (game.outcome is None),
        )
        yield score


def match_name(challenger: Sequence[Habit], rival: Sequence[Habit]) -> str:
    """The names of both sides' habits, under which a score is stored."""
    sides = (" ".join(getattr(habit, "__name__", "?") for habit in side) for side in (challenger, rival))
    return " / ".join(sides)


def stored_score(challenger: Sequence[Habit], rival: Sequence[Habit]) -> Score | None:
    entry = json.loads(SCORES.read_bytes()).get(match_name(challenger, rival))
    return Score(*entry["score"]) if entry else None
