"""Winning chances, from a small network that `scripts/fit_evaluation.py` fitted to self-play.

It gives each agent a score, and the chances are the softmax of the scores.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, compress
from math import exp
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upstairs.bots import features
from upstairs.engine import turns
from upstairs.engine.position import Position

WEIGHTS = Path(__file__).with_name("weights.json")

Chances = tuple[float, ...]
"""Each seat's chance to win. A draw counts as an equal share for every seat."""
Array = NDArray[np.float64]
Counts = NDArray[np.int64]

Skill = bytes
"""Two bytes that say how well a seat plays, and how well its rivals do.

BEST is as well as the network can, CLUB is like the club player, and EITHER is one of those two.
"""
BEST, EITHER, CLUB = 0, 2, 4
EQUALS = (bytes((EITHER, EITHER)),) * 4
"""The skills if all seats play equally well, and it is unknown how well."""


class Network(NamedTuple):
    """Two layers of rectified units, plus a linear term. The second layer also sees the agent's rivals."""

    first: Array
    first_bias: Array
    own: Array
    rivals: Array
    second_bias: Array
    output: Array
    direct: Array

    def layers(self, rows: Array, counts: Counts) -> tuple[Array, Array, Array]:
        """The values of both layers, and the scores.

        The rows of one position follow each other, and `counts` says how many rows each position has.
        """
        first = np.maximum(rows @ self.first + self.first_bias, 0)
        second = np.maximum(first @ self.own + of_rivals(first @ self.rivals, counts) + self.second_bias, 0)
        return first, second, second @ self.output + rows @ self.direct


def of_rivals(rows: Array, counts: Counts) -> Array:
    """For each row, the mean of the other rows of its position."""
    totals = np.add.reduceat(rows, counts.cumsum() - counts).repeat(counts, axis=0)
    means: Array = (totals - rows) / np.maximum(counts - 1, 1).repeat(counts).astype(rows.dtype)[:, None]
    return means


class Evaluation:
    """Holds one network for armed games and one for all others. `skills` says how well each seat plays."""

    def __init__(self, networks: Mapping[str, Network], skills: Sequence[Skill] = EQUALS) -> None:
        self.networks, self.skills = dict(networks), skills

    def among_clubs(self, seat: int) -> Evaluation:
        """An evaluation in which this seat plays as well as the network can, and the others like `club`."""
        return Evaluation(self.networks, among_clubs(seat))

    def __call__(self, positions: Sequence[Position]) -> list[Chances]:
        """The chances in some positions of one game. A batch is much quicker than one position at a time."""
        positions = [_placed(position) if position.phase == "place" else position for position in positions]
        running = [position for position in positions if position.outcome is None]
        scores = iter(self._scores(running) if running else ())
        found = []
        for position in positions:
            if position.outcome is None:
                odds = [exp(next(scores)) if field else 0.0 for field in position.agents]
            else:
                odds = [float(position.winner in (seat, None)) for seat in range(len(position.agents))]
            total = sum(odds)
            found.append(tuple([share / total for share in odds]))
        return found

    def _scores(self, positions: list[Position]) -> list[float]:
        rows = [inputs(position, self.skills) for position in positions]
        counts = np.array(list(map(len, rows)))
        table = np.frombuffer(b"".join(chain.from_iterable(rows)), np.uint8).reshape(counts.sum(), -1)
        scores = self.networks[kind(positions[0].rules.armed)].layers(table.astype(np.float64), counts)[-1]
        # Rounding hides the last digits, which differ from one processor to the next.
        rounded: list[float] = scores.clip(-300, 300).round(6).tolist()
        return rounded


def inputs(position: Position, skills: Sequence[Skill]) -> list[bytes]:
    """The network's input row for each agent on the board."""
    return list(map(bytes.__add__, features.rows(position), compress(skills, position.agents)))


def among_clubs(seat: int) -> tuple[Skill, ...]:
    return tuple(bytes((BEST, CLUB) if other == seat else (CLUB, BEST)) for other in range(4))


def kind(armed: bool) -> str:
    return "armed" if armed else "unarmed"


@cache
def fitted(path: Path = WEIGHTS) -> Evaluation:
    """The evaluation that comes with the package, or one that was saved at another path."""
    stored = json.loads(path.read_text(encoding="utf-8"))
    return Evaluation({name: Network(*map(np.array, parts)) for name, parts in stored.items()})


def _placed(position: Position) -> Position:
    """The position after the remaining agents have taken the start fields nearest to the roof."""
    distances = position.tower.distances(position.rules)
    while position.phase == "place":
        move = min(turns.legal_moves(position), key=lambda move: distances.get(move.target, np.inf))
        position = turns.advance(position, move).position
    return position
