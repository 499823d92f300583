"""Trying every turn of a puzzle: which are right, and how hard that makes it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from upstairs.engine.moves import Move
from upstairs.lessons import script
from upstairs.lessons.goals import State
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Task

LEAST_ODDS = {1: 5, 2: 25, 3: 60}
"""At each level, moving at random solves a puzzle at most once in so many tries."""


class TriedTurn(NamedTuple):
    """A whole turn of the learner."""

    moves: tuple[Move, ...]
    right: bool
    chance: Fraction
    """That of playing it, for one who picks each move at random."""


def tried_turns(task: Task) -> Iterator[TriedTurn]:
    """Every turn, judged just as an attempt is: the rivals try all their replies to foil it."""
    return _turns_from(task, script.start(task)[-1].state, (), Fraction(1))


def _turns_from(task: Task, state: State, moves: tuple[Move, ...], chance: Fraction) -> Iterator[TriedTurn]:
    options = script.options(task, state)
    if not options:
        yield TriedTurn(moves, script.verdict(task, state) is Verdict.SOLVED, chance)
    for move in options:
        after = script.advance(task, state, move)[-1].state
        yield from _turns_from(task, after, (*moves, move), chance / len(options))


def level_of(tried: list[TriedTurn]) -> int:
    """The level of a puzzle with these turns. 0 if none is right, or too many are."""
    chance = sum(line.chance for line in tried if line.right)
    return max((level for level, odds in LEAST_ODDS.items() if 0 < chance * odds <= 1), default=0)
