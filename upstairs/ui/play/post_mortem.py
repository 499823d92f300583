"""After a game: its review as it grows, and the second tries that begin there."""

from itertools import islice

from markupsafe import Markup

from upstairs.analysis.review import Review, reviewing
from upstairs.ui.markup import Note
from upstairs.ui.play.review_panel import review_panel, second_try_panel
from upstairs.ui.play.second_try import SecondTry
from upstairs.ui.play.table import Table

_MOVES_AT_A_TIME = 8


class PostMortem:
    def __init__(self, table: Table) -> None:
        self.table, self.position = table, table.game.position
        self.is_shown = True
        self.second_try: SecondTry | None = None
        self.review = Review([], [])
        self._steps = reviewing(table.game.copy())

    def work(self) -> None:
        """Review a few more moves. Any thread may call this."""
        for review in islice(self._steps, _MOVES_AT_A_TIME):
            self.review = review

    def retry(self, moves: int) -> None:
        if moves in self.review.slips:
            self.second_try = SecondTry(self.table.game, moves, self.review.slips[moves][1])

    def panel(self, message: Note | None) -> Markup:
        if self.second_try:
            return second_try_panel(self.second_try, message)
        return review_panel(self.table, self.review)
