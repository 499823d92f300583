"""Matches between two players made of habits, and the stored scores of the course's."""

import dis
import json
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType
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


def stored_score(challenger: Sequence[Habit], rival: Sequence[Habit]) -> Score | None:
    """The score of the measured match whose habits have the very same code, if there is one."""
    for sides, score in _measured():
        pairs = zip((challenger, rival), sides, strict=True)
        if all(len(given) == len(side) and all(map(_same_code, given, side)) for given, side in pairs):
            return score
    return None


@cache
def _measured() -> list[tuple[list[list[Habit]], Score]]:
    """The habits of both sides, and the score. The file has the source of the habits that were measured."""
    table = json.loads(SCORES.read_bytes())
    habits: dict[str, Habit] = {}
    exec("\n".join(table["code"]), habits)
    return [
        ([[habits[name] for name in side.split()] for side in match.split("/")], Score(*entry["score"]))
        for match, entry in table["matches"].items()
    ]


def _same_code(function: object, measured: object) -> bool:
    """Whether two functions have the same code, and so have the helpers that they call.

    Both are compiled by the Python that runs, so the answer does not depend on its version. Comments, a
    function's own name and its place in a file play no part.
    """
    if not (isinstance(function, FunctionType) and isinstance(measured, FunctionType)):
        return function is measured
    if _essence(function.__code__) != _essence(measured.__code__):
        return False
    if (function.__defaults__, function.__kwdefaults__) != (measured.__defaults__, measured.__kwdefaults__):
        return False
    return all(
        _same_code(function.__globals__.get(name), measured.__globals__.get(name))
        for name in global_names(measured.__code__)
    )


def global_names(code: CodeType) -> Iterator[str]:
    """The names that some code looks up outside itself, built-in ones included."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)


def _essence(code: CodeType) -> tuple[object, ...]:
    constants = [_essence(one) if isinstance(one, CodeType) else repr(one) for one in code.co_consts]
    arguments = code.co_argcount, code.co_kwonlyargcount
    return code.co_code, code.co_exceptiontable, code.co_names, arguments, constants
