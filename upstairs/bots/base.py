"""What all computer players have in common."""

from collections.abc import Sequence
from random import Random

from upstairs.engine import turns
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.engine.position import Phase, Position
from upstairs.i18n import _


class Bot:
    """A computer player. Write `choose`, or else `favourites`."""

    def __init__(self, seed: int | None = None) -> None:
        self._chance = Chance(seed, "bot")
        self.random = Random(Chance(seed, "random").below(SEEDS))
        """Draw from this, and the same seed gives the same games."""

    def choose(self, game: Game) -> Decision:
        """One of the legal moves. The game stays as it was."""
        position = game.position
        if position.phase is Phase.ROLL:
            raise ValueError(_("There is no move to choose until the dice are rolled."))
        if position.phase is Phase.OVER:
            raise ValueError(_("There is no move to choose, because the game is over."))
        favourites = self.favourites(position, turns.legal_moves(position))
        if len(favourites) == 0:
            raise ValueError(_("favourites() must return at least one move."))
        return self._chance.choice(favourites)

    def favourites(self, position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
        """The legal moves that this player likes best, at least one. Chance picks among them."""
        raise NotImplementedError(_("A player needs the method choose(self, game)."))
