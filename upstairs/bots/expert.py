"""The strongest player: a search on top of the fitted evaluation."""

from collections.abc import Sequence

from upstairs.bots.base import Bot
from upstairs.engine.moves import Decision
from upstairs.engine.position import Position

NODES = 4000
"""With two players. A node takes longer for each further agent, so there are fewer then."""


class Expert(Bot):
    """Plans agent and guard together, against the dice that are left and the rolls to come.

    It expects its rivals to find the best replies as far as it searches, and then to play like `club`.
    """

    def favourites(self, position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
        # numpy is loaded only once an expert has to move.
        from upstairs.bots.evaluation import fitted
        from upstairs.bots.search import Search

        if len(moves) == 1:
            return moves
        agents = len(position.agents if position.phase == "place" else position.seats_in)
        search = Search(position, fitted().among_clubs(position.player or 0), 2 * NODES // agents)
        search.sample_rolls()
        return [search.lines[0].move]
