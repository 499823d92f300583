"""Play by link: each side has one seat, and sends the game on when it is another's turn.

The game's seed travels with every link, so it only tells one game from another and decides no roll. The dice
come from a secret that stays in the browser of whoever rolls them.
"""

import secrets
from typing import NamedTuple

from upstairs.engine import wording
from upstairs.engine.chance import Chance
from upstairs.engine.game import Game
from upstairs.engine.moves import Move
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.storage.store import Careful, Store
from upstairs.ui.board.replay import rewind
from upstairs.ui.pages.play.seating import human_seats, own_last_move
from upstairs.ui.toolkit.commands import Note

_SECRET_KEY = "dice"


class Side(NamedTuple):
    """This browser's part in a game by link."""

    seat: int
    received: int
    """How many moves and rolls the game had when it last came here. Those cannot be taken back."""


class ByLink:
    """The seating of a game by link."""

    has_redo = True

    def __init__(self, game: Game, side: Side, store: Store) -> None:
        self.game, self.side, self._store = game, side, store
        if not store.get(_SECRET_KEY):
            # If another tab has just made one too, that one stays.
            store.keep(_SECRET_KEY, secrets.token_hex(16), Careful(None, lambda: None))

    @property
    def own_seats(self) -> list[int]:
        return [self.side.seat]

    @property
    def may_act(self) -> bool:
        return self.game.player == self.side.seat

    @property
    def undo_point(self) -> int | None:
        return own_last_move(self.game, self.side.seat, self.side.received)

    @property
    def link_is_due(self) -> bool:
        """Whether another human is to move, or the game has ended here and the others don't know yet."""
        if self.game.player is None:
            return len(self.game.plies) > self.side.received
        return self.game.player in human_seats(self.game) and not self.may_act

    def moves_computers(self, is_watched: bool) -> bool:
        return is_watched

    def copy_with_dice(self) -> Game:
        copy = self.game.copy()
        copy.seed = Chance(self.game.seed, self._store.get(_SECRET_KEY)).below(2**64)
        return copy

    def play(self, move: Move) -> None:
        self.game.play(move)

    def take_back(self, point: int) -> None:
        rewind(self.game, point)


def departure(link: Game, stored: Game, seat: int, shared_moves: int) -> Note | None:
    """Where a link differs from the stored game, or has a move for the seat that was not made here."""
    called = names(link.seats)

    def told(game: Game, index: int) -> str:
        return wording.narrate(game.plies[index].events[0], called)

    if shared_moves < len(stored.plies):
        index = shared_moves
        text = _("In the link: {link} In this browser: {stored}").format(
            link=told(link, index), stored=told(stored, index)
        )
    else:
        later = range(shared_moves, len(link.plies))
        if (own := next((index for index in later if link.plies[index].player == seat), None)) is None:
            return None
        index = own
        text = _("It has a move for you that this browser does not have: {link}").format(link=told(link, own))
    heading = _("This link departs from your game at move {number}.").format(number=index + 1)
    return Note("bad", f"{text} {_('Your own version stays under Earlier games.')}", heading)
