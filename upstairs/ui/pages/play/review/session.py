"""After a game: its review as it grows, and the second tries that begin there."""

from dataclasses import replace
from itertools import islice
from typing import assert_never

from upstairs.analysis.coach.judging import Judgement
from upstairs.analysis.coach.swings import Review, Swing, reviewing
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.storage.practice import Practice
from upstairs.ui.board.picker import MovePicker
from upstairs.ui.board.replay import Replay, rewind
from upstairs.ui.pages.play.shared_game import shared
from upstairs.ui.pages.play.to_practise import keep_mistakes
from upstairs.ui.pages.play.viewer import GameViewer
from upstairs.ui.tasks.second_try import Assessment, assess
from upstairs.ui.toolkit.commands import Command, Note

_MOVES_AT_A_TIME = 8


class ShowReview(Command):
    shown: bool


class Retry(Command):
    """Try again the decision that was made after this many moves."""

    moves: int


class ShowSwing(Command):
    """Put the roll or the decision after so many moves on the board, with its reason."""

    moves: int


ReviewCommand = ShowReview | Retry | ShowSwing


class SecondTry(GameViewer):
    """One decision of a finished game, made again in a copy, and judged beside the first try."""

    def __init__(self, game: Game, moves: int, first_try: Judgement) -> None:
        copy = game.copy()
        copy.seats = tuple(replace(seat, bot=None) for seat in game.seats)
        rewind(copy, moves)
        super().__init__(shared(copy), coached=True)
        self.moves, self.first_try = moves, first_try
        self.assessment: Assessment | None = None

    @property
    def picker(self) -> MovePicker | None:
        return None if self.assessment else super().picker

    def _submit(self, move: Decision) -> None:
        self.assessment = assess(self.first_try, move, names(self.game.seats))
        self.seating.play(move)

    def _not_now(self) -> Note:
        return Note("info", _("Try again, or go back to the review."))


class ReviewSession:
    def __init__(self, viewer: GameViewer) -> None:
        self.game, self.position = viewer.game, viewer.game.position
        self.kept = 0
        """How many of the game's mistakes wait to be practised."""
        self.is_shown = True
        self.second_try: SecondTry | None = None
        self.review = Review()
        self._shown: Swing | None = None
        self._viewer, self._reviewed = viewer, viewer.game.copy()
        self._steps = reviewing(self._reviewed)

    def work(self) -> None:
        """Review a few more moves. Any thread may call this."""
        for review in islice(self._steps, _MOVES_AT_A_TIME):
            self.review = review

    def keep_mistakes(self, practice: Practice) -> None:
        """This does nothing until the review is whole."""
        if self.review.progress == 1:
            self.kept = keep_mistakes(practice, self._reviewed, self.review, self._viewer)

    def apply(self, command: ReviewCommand, replay: Replay) -> None:
        match command:
            case ShowReview(shown):
                self.is_shown, self.second_try = shown, None
                if self.on_the_board(replay):
                    replay.go_to(replay.last)
                self._shown = None
            case ShowSwing(moves):
                self._shown = self.review.swings[moves]
                replay.go_to(_moment(self._shown))
            case Retry(moves):
                if judgement := self.review.swings[moves].judgement:
                    self.second_try = SecondTry(self.game, moves, judgement)
            case _:
                assert_never(command)

    def on_the_board(self, replay: Replay) -> Swing | None:
        """The swing that was asked for, until the viewer steps away from it."""
        swing = self._shown
        return swing if swing and not self.second_try and replay.index == _moment(swing) else None


def _moment(swing: Swing) -> int:
    """How many moves to show: a decision is shown before it is made, and a roll after it."""
    return swing.moves if swing.judgement else swing.moves + 1
