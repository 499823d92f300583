"""The strongest player: a search on top of the fitted evaluation."""

from collections.abc import Sequence

from upstairs.bots.base import Bot
from upstairs.engine.moves import Decision
from upstairs.engine.position import Position

NODES = 5000


class Expert(Bot):
    """Plans agent and guard together, against the dice that are left and the rolls to come."""

    def favourites(self, position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
        # numpy is loaded only once an expert has to move.
        from upstairs.bots.evaluation import fitted
        from upstairs.bots.search import Search

        if len(moves) == 1:
            return moves
        search = Search(position, fitted(), NODES)
        search.sample_rolls()
        return [search.lines[0].move]
