"""Two players that look no further than their own move."""

from collections.abc import Sequence
from math import inf

from upstairs.bots.base import Bot
from upstairs.engine import turns
from upstairs.engine.moves import Decision
from upstairs.engine.position import Phase, Position


class RandomBot(Bot):
    """Every legal move is as likely as any other."""

    def favourites(self, position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
        return moves


class Runner(Bot):
    """Heads for the roof as if the building were empty, and moves guards at random.

    It survives if it can, then ends as near the roof as it can, then takes the fewest hits.
    """

    def favourites(self, position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
        if position.phase is Phase.GUARD:
            return moves
        distances = position.tower.distances(position.rules)
        costs = [
            (turns.is_fatal(position, move), distances.get(move.target, inf), move.hits) for move in moves
        ]
        least = min(costs)
        return [move for move, cost in zip(moves, costs, strict=True) if cost == least]
