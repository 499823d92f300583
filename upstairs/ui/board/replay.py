"""Stepping through a game without changing it."""

from typing import Literal

from upstairs.engine.game import Game
from upstairs.ui.toolkit.commands import Command


class StepThrough(Command):
    way: Literal["first", "back", "forward", "last"]


class GoToMove(Command):
    index: str
    """The number of moves and rolls to show. It is text, because that is what the browser sends."""


class Replay:
    """The moment of a game that is in view. At the latest move, it follows the game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._past: Game | None = None

    @property
    def shown(self) -> Game:
        """The game up to the moment in view. If that moment has been taken back, it is the whole game."""
        if past := self._past:
            seen, plies = past.plies, self.game.plies
            if len(seen) >= len(plies) or (seen and seen[-1] is not plies[len(seen) - 1]):
                self._past = None
        return self._past or self.game

    @property
    def looking_back(self) -> bool:
        return self.shown is not self.game

    @property
    def index(self) -> int:
        return len(self.shown.plies)

    @property
    def last(self) -> int:
        return len(self.game.plies)

    def go_to(self, index: int) -> None:
        self._past = self.game.copy() if index < self.last else None
        if self._past:
            rewind(self._past, max(index, 0))

    def goal(self, command: StepThrough) -> int:
        """The index that a step leads to."""
        return {"first": 0, "back": self.index - 1, "forward": self.index + 1, "last": self.last}[command.way]


def rewind(game: Game, moves: int) -> None:
    """Undo moves until the game has only this many."""
    for _move in range(len(game.plies) - moves):
        game.undo()
