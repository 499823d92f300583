"""After a game: its review as it grows, and the second tries that begin there."""

from dataclasses import replace
from itertools import islice

from upstairs.analysis.coach import judging
from upstairs.analysis.coach.judging import Judgement
from upstairs.analysis.coach.review import Review, reviewing
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.i18n import _
from upstairs.session.picker import MovePicker
from upstairs.session.play.shared_game import MakeMove
from upstairs.session.play.viewer import GameViewer
from upstairs.session.replay import rewind

_MOVES_AT_A_TIME = 8


class SecondTry(GameViewer):
    """One decision of a finished game, made again in a copy, and judged beside the first try."""

    def __init__(self, game: Game, moves: int, first_try: Judgement) -> None:
        copy = game.copy()
        copy.seats = tuple(replace(seat, bot=None) for seat in game.seats)
        rewind(copy, moves)
        super().__init__(copy, coached=True)
        self.moves, self.first_try = moves, first_try
        self.judgement: Judgement | None = None

    @property
    def picker(self) -> MovePicker | None:
        return None if self.judgement else super().picker

    def _submit(self, move: Decision) -> None:
        self.judgement = judging.judge(self.game.position, move)
        self.shared.apply(MakeMove(move))

    def _why_not_now(self) -> str:
        return _("Try again, or go back to the review.")


class ReviewSession:
    def __init__(self, game: Game) -> None:
        self.game, self.position = game, game.position
        self.is_shown = True
        self.second_try: SecondTry | None = None
        self.review = Review([], [])
        self._steps = reviewing(game.copy())

    def work(self) -> None:
        """Review a few more moves. Any thread may call this."""
        for review in islice(self._steps, _MOVES_AT_A_TIME):
            self.review = review

    def retry(self, moves: int) -> None:
        self.second_try = SecondTry(self.game, moves, self.review.slips[moves][1])
