"""The error that names a player, with the game in which it failed."""

from __future__ import annotations

import os
from pathlib import Path
from sysconfig import get_path
from traceback import extract_tb, format_exception_only

from upstairs.engine import wording
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.refusals import Refusal
from upstairs.engine.seats import names
from upstairs.i18n import _

_LIBRARIES = (f"{Path(__file__).parents[1]}{os.sep}", get_path("stdlib"), get_path("purelib"), "<frozen")


class PlayerError(RuntimeError):
    """A player has raised an error, or chosen an illegal move. `game` stands just before that.

    It may come from a worker process, so it holds plain data, and is put into words where it is shown.
    """

    def __init__(self, game: Game, seat: int, answer: str, refusal: Refusal | None = None) -> None:
        """`answer` is the move that was refused or, without a refusal, the error that was raised."""
        super().__init__(game, seat, answer, refusal)
        self.game, self.seat, self._answer, self._refusal = game, seat, answer, refusal
        self.index: int | None = None
        """Which game of a series it is."""

    @classmethod
    def raised(cls, game: Game, seat: int, error: BaseException) -> PlayerError:
        """The error is given with the last line of the user's code that it came through."""
        own = [
            frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(_LIBRARIES)
        ]
        place = f" ({Path(own[-1].filename).name}:{own[-1].lineno}, {own[-1].name})" if own else ""
        return cls(game, seat, "".join(format_exception_only(error)).strip() + place)

    def __str__(self) -> str:
        game, seat = self.game, self.game.seats[self.seat]
        name, bot = names(game.seats)[self.seat], seat.bot_name or ""
        if self._refusal:
            text = _("{name} chose {move} in round {round}, which is illegal. {cause}")
        else:
            text = _("{name} raised an error in round {round}: {cause}")
        text = text.format(
            name=name if seat.name.endswith(bot) else f"{name} ({bot})",
            move=quoted(self._answer),
            round=max(game.round, 1),
            cause=wording.explain(self._refusal) if self._refusal else self._answer,
        )
        if self.index is None:
            return text
        where = _("That was in game {index}, on {tower}, whose dice have the seed {seed}.")
        return f"{text}\n{where.format(index=self.index, tower=quoted(game.layout.name), seed=game.seed)}"
