"""What users' code can ask the coach about one position."""

from typing import NamedTuple

from upstairs.analysis.coach import judging, reasons, sentences
from upstairs.bots.evaluation import Chances
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.engine.position import Phase, Position
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _


class Suggestion(NamedTuple):
    """A good move, the mover's chance to win after it, and why."""

    move: Decision
    chance: float
    reason: str

    def __repr__(self) -> str:
        return f"<{self.move}, {sentences.chance(self.chance)}: {self.reason}>"


def chances(game: Game | Position) -> Chances:
    """Each seat's chance to win against equally good players. They add up to 1."""
    return judging.chances(_position_of(game))


def hints(game: Game | Position) -> list[Suggestion]:
    """Up to three of the best moves, the best first. There are none in the phases "roll" and "over"."""
    position = _position_of(game)
    if position.player is None or position.phase is Phase.ROLL:
        return []
    seat = position.player
    called = names(game.seats if isinstance(game, Game) else [Seat()] * len(position.agents))
    return [
        Suggestion(line.move, line.chances[seat], sentences.hint(reasons.for_hint(position, line), called))
        for line in judging.best_moves(position)
    ]


def _position_of(game: Game | Position) -> Position:
    if not isinstance(game, Game | Position):
        message = _("The coach needs a game or a position, not a value of the type {type}.")
        raise TypeError(message.format(type=type(game).__name__))
    position = game.position if isinstance(game, Game) else game
    if position.phase not in (Phase.PLACE, Phase.OVER) and len(position.seats_in) < 2:
        raise ValueError(_("With only one agent left, the game would be over."))
    return position
