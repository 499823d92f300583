"""Which seats of a game are played at this screen, and where a move goes.

One screen, play by link and a room differ only in their answers to these two questions. This module has the
answers for one screen. `by_link.py` and `in_room.py` have the others.
"""

from typing import Protocol

from upstairs.engine.game import Game
from upstairs.engine.moves import Move, Roll
from upstairs.engine.position import Phase
from upstairs.engine.turns import Ply
from upstairs.ui.board.replay import rewind


class Seating(Protocol):
    game: Game
    has_redo: bool

    @property
    def own_seats(self) -> list[int]:
        """The seats that are played at this screen."""

    @property
    def may_act(self) -> bool:
        """Whether the game waits for someone at this screen."""

    @property
    def undo_point(self) -> int | None:
        """How many moves and rolls Undo would leave, or None if nothing can be taken back."""

    def moves_computers(self, is_watched: bool) -> bool:
        """Whether this screen should make the computers' moves now."""

    def copy_with_dice(self) -> Game:
        """A copy of the game with the dice that are really to come, in which to roll or to think."""

    def play(self, move: Move) -> None:
        """Make a move for one of this screen's seats, or for a computer."""

    def take_back(self, point: int) -> None:
        """Go back to the undo point, or ask the other players for that."""


class OneScreen:
    """All humans take turns at this screen, and moves go straight into the game."""

    has_redo = True

    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def own_seats(self) -> list[int]:
        return human_seats(self.game)

    @property
    def may_act(self) -> bool:
        return self.game.player in self.own_seats

    @property
    def undo_point(self) -> int | None:
        """Undo goes back before a human's last move. If only computers play, it goes back one move."""
        plies, alone = self.game.plies, not self.own_seats
        return next((i for i in reversed(range(len(plies))) if alone or self._was_entered(plies[i])), None)

    def moves_computers(self, is_watched: bool) -> bool:
        return is_watched

    def copy_with_dice(self) -> Game:
        return self.game.copy()

    def play(self, move: Move) -> None:
        self.game.play(move)

    def take_back(self, point: int) -> None:
        rewind(self.game, point)

    def _was_entered(self, ply: Ply) -> bool:
        return self.game.real_dice if isinstance(ply.move, Roll) else self.game.seats[ply.player].is_human


def human_seats(game: Game) -> list[int]:
    return [index for index, seat in enumerate(game.seats) if seat.is_human]


def own_last_move(game: Game, seat: int | None, earliest: int = 0) -> int | None:
    """The undo point against distant rivals: before the seat's last move, unless dice were rolled since.

    Whoever has seen a roll must not choose an earlier move anew. Real dice that were mistyped can be mended.
    """
    if game.phase is Phase.OVER:
        return None
    plies = game.plies
    for index in reversed(range(earliest, len(plies))):
        if isinstance(plies[index].move, Roll):
            return index if game.real_dice else None
        if plies[index].player == seat:
            return index
    return None
