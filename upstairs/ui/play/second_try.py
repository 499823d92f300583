"""A decision from a finished game, to be made again. The game itself stays as it was."""

from dataclasses import replace

from upstairs.analysis import coach
from upstairs.analysis.coach import Verdict
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.ui.picker import Picker
from upstairs.ui.play.table import Table


class SecondTry(Table):
    """A table for one move, which is judged beside the one that was made in the game."""

    def __init__(self, game: Game, moves: int, first_try: Verdict) -> None:
        super().__init__(game.copy())
        self.game.seats = tuple(replace(seat, bot=None) for seat in game.seats)
        self.go_to(moves)
        self.play_on_from_here()
        self.coached = True
        self.moves, self.first_try = moves, first_try
        self.verdict: Verdict | None = None

    @property
    def picker(self) -> Picker | None:
        return None if self.verdict else super().picker

    def submit(self, move: Decision) -> None:
        self.verdict = coach.judge(self.game.position, move)
        self.game.play(move)

    def undo(self) -> None:
        if self.verdict:
            self.game.undo()
            self.verdict = self._picker = None
