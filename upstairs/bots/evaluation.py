"""Winning chances, from a small network that `scripts/fit_evaluation.py` fitted to self-play.

It gives each agent a score, and the chances are the softmax of the scores.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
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
"""For each seat, its chance to win. A draw is shared."""
Array = NDArray[np.float64]


class Network(NamedTuple):
    """One hidden layer of rectified units, and a straight line beside it."""

    hidden: Array
    bias: Array
    output: Array
    direct: Array

    def scores(self, rows: Array) -> Array:
        scores: Array = np.maximum(rows @ self.hidden + self.bias, 0) @ self.output + rows @ self.direct
        return scores


class Evaluation:
    """One network for armed games, and one for all others."""

    def __init__(self, networks: Mapping[str, Network]) -> None:
        self.networks = dict(networks)

    def __call__(self, positions: Sequence[Position]) -> list[Chances]:
        """The chances in positions of one game. Many at once cost much less than one at a time."""
        positions = [_placed(position) if position.phase == "place" else position for position in positions]
        rows = [row for position in positions if position.outcome is None for row in features.rows(position)]
        scores = iter(self._scores(rows, positions[0].rules.armed) if rows else ())
        found = []
        for position in positions:
            if position.outcome is None:
                odds = [exp(next(scores)) if field else 0.0 for field in position.agents]
            else:
                odds = [float(position.winner in (seat, None)) for seat in range(len(position.agents))]
            total = sum(odds)
            found.append(tuple([share / total for share in odds]))
        return found

    def _scores(self, rows: list[bytes], armed: bool) -> list[float]:
        table = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1).astype(np.float64)
        # Rounding hides the last digits, which differ from one processor to the next.
        scores: list[float] = self.networks[kind(armed)].scores(table).clip(-300, 300).round(6).tolist()
        return scores


def kind(armed: bool) -> str:
    return "armed" if armed else "unarmed"


@cache
def fitted(path: Path = WEIGHTS) -> Evaluation:
    """The evaluation that the package ships, or another that was saved."""
    stored = json.loads(path.read_text(encoding="utf-8"))
    return Evaluation({name: Network(*map(np.array, parts)) for name, parts in stored.items()})


def _placed(position: Position) -> Position:
    """The position once the others have taken the starts that are nearest to the roof."""
    distances = position.tower.distances(position.rules)
    while position.phase == "place":
        move = min(turns.legal_moves(position), key=lambda move: distances.get(move.target, np.inf))
        position = turns.advance(position, move).position
    return position
