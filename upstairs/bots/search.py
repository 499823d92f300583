"""Looking ahead: first through the dice that are left in this round, then through a sample of the next rolls.

We assume that all players choose what is best for themselves. Effort is counted in nodes, which are evaluated
positions, so a search gives the same answer on a slow machine as on a fast one.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from sys import maxsize
from typing import NamedTuple

from upstairs.bots.evaluation import Chances, Evaluation
from upstairs.engine import turns
from upstairs.engine.chance import Chance
from upstairs.engine.moves import Decision, Roll
from upstairs.engine.position import Position
from upstairs.engine.rules import DIE_FACES, coloured_sides

_STAGES = ((6, 1), (6, 3, 2, 1))
"""The search makes two passes. Each says how many of the best-looking moves to follow at each depth."""
_MARGIN = 0.25
"""A move that looks this much worse than the best is not followed."""
_CLOSE = 0.05
"""Rolls are sampled for the moves that are this close to the best one, but for at most _FINALISTS."""
_FINALISTS = 4
_CAUTION = 6
"""To damp a small sample, we pretend that this many more rolls gave just what the evaluation expected."""
_CROWD = 100
"""A decision with more moves than this is on a dense tower. There, each move is charged several nodes."""


class RatedMove(NamedTuple):
    """A move, the last position that the search foresaw, the chances there, and the moves that lead to it."""

    move: Decision
    end: Position
    chances: Chances
    then: tuple[Decision, ...] = ()


class _Exhausted(Exception):
    """The search has used up its nodes."""


class Search:
    """The search for one decision. `lines` has the moves that were examined, with the best first."""

    def __init__(self, position: Position, evaluation: Evaluation, nodes: int) -> None:
        self._evaluation, self._limit = evaluation, nodes
        self._seat = position.player or 0
        self._known: dict[Position, list[RatedMove]] = {}
        self._widths: list[int] = []
        self.nodes = 0
        self._at_a_glance = self.lines = self._ranked(position)
        with suppress(_Exhausted):
            for width, *further in _STAGES:
                chosen = self._likeliest(self._at_a_glance, width, self._seat)
                self.lines = _best_first([self._follow(line, further) for line in chosen], self._seat)
                self._widths = further

    def line(self, move: Decision) -> RatedMove:
        """Examine any legal move as deeply as the best ones. This may go past the limit of nodes."""
        limit, self._limit = self._limit, maxsize
        line = self._follow(next(line for line in self._at_a_glance if line.move == move), self._widths)
        self._limit = limit
        return line

    def sample_rolls(self) -> None:
        """Spend the remaining nodes on the next round, trying the same rolls after each of the best moves."""
        best = self.lines[0].chances[self._seat]
        finalists = [line for line in self.lines[:_FINALISTS] if line.chances[self._seat] > best - _CLOSE]
        if len(finalists) < 2 or self.lines[0].end.phase != "roll":
            return
        surprises: list[list[float]] = []
        with suppress(_Exhausted):
            for coloured, neutral in _rolls(self.lines[0].end):
                surprises.append([self._surprise(line.end, coloured, neutral) for line in finalists])
        worth = {
            line.move: line.chances[self._seat]
            + sum(row[i] for row in surprises) / (len(surprises) + _CAUTION)
            for i, line in enumerate(finalists)
        }
        self.lines[: len(finalists)] = sorted(finalists, key=lambda line: -worth[line.move])

    def _surprise(self, position: Position, coloured: tuple[int, ...], neutral: tuple[int, ...]) -> float:
        """How much better a roll turns out after two turns than it looks at first.

        Taking this difference cancels the luck of the roll itself.
        """
        if position.phase != "roll":
            return 0
        roll = Roll(coloured, neutral[: len(position.seats_in)])
        rolled = turns.advance(position, roll).position
        if rolled.phase != "agent":
            return 0
        played = self._follow(self._ranked(rolled)[0], [1, 1, 1]).chances
        return played[self._seat] - self._evaluation([rolled])[0][self._seat]

    def _follow(self, line: RatedMove, widths: list[int]) -> RatedMove:
        """Extend a line with the best replies. `widths` says how many to try at each depth."""
        position = line.end
        if not widths or position.player is None or position.phase == "roll":
            return line
        replies = self._likeliest(self._ranked(position), widths[0], position.player)
        best = _best_first([self._follow(reply, widths[1:]) for reply in replies], position.player)[0]
        return RatedMove(line.move, best.end, best.chances, (best.move, *best.then))

    def _likeliest(self, lines: list[RatedMove], width: int, seat: int) -> list[RatedMove]:
        return [line for line in lines[:width] if line.chances[seat] > lines[0].chances[seat] - _MARGIN]

    def _ranked(self, position: Position) -> list[RatedMove]:
        """All legal moves, rated by the evaluation alone, with the best first."""
        if position not in self._known:
            if self.nodes >= self._limit:
                raise _Exhausted
            moves = turns.legal_moves(position)
            self.nodes += 3 + len(moves) * (4 if len(moves) > _CROWD else 1)
            after = [turns.preview(position, move) for move in moves]
            lines = list(map(RatedMove, moves, after, self._evaluation(after)))
            self._known[position] = _best_first(lines, position.player or 0)
        return self._known[position]


def _best_first(lines: list[RatedMove], seat: int) -> list[RatedMove]:
    return sorted(lines, key=lambda line: -line.chances[seat])


def _rolls(position: Position) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """A fixed sample of rolls. Within each set of 24, every die shows each of its faces equally often."""
    chance, coloured = Chance(0, "rolls to come"), coloured_sides(position.rules)
    sides = coloured + (len(DIE_FACES),) * len(position.agents)
    for _set in range(4):
        columns = [
            [face for _turn in range(24 // n) for face in chance.shuffled(range(1, n + 1))] for n in sides
        ]
        for faces in zip(*columns, strict=True):
            yield faces[: len(coloured)], faces[len(coloured) :]
