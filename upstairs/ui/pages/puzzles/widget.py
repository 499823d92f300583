"""The puzzle page."""

from collections.abc import Callable
from datetime import date

import htpy as h

from upstairs.i18n import _
from upstairs.lessons.puzzles import puzzles, utc_today
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.pages.puzzles.session import PuzzleCommand, PuzzleSession
from upstairs.ui.pages.puzzles.view import puzzle_board, puzzle_panel
from upstairs.ui.shell.page import Page
from upstairs.ui.tasks.view import task_still
from upstairs.ui.toolkit.commands import ToggleZoom
from upstairs.ui.toolkit.controls import Controls


class Puzzles(BoardWithPanel[PuzzleCommand | ToggleZoom]):
    """Opens the puzzle that the address names, or else today's last one, or else the puzzle of the day."""

    def __init__(self, page: Page, today: Callable[[], date] = utc_today) -> None:
        self._session = PuzzleSession(page.store, today)
        self._zoomed = False
        super().__init__("up-exercise", "up-alone", "up-puzzles")
        self._update()
        page.on_open(self._resume)

    def still(self) -> h.Node:
        """A saved notebook shows the first puzzle, because the puzzle of the day would change on each run."""
        return task_still(next(iter(puzzles().values())).task, _("An example"))

    def _resume(self, fragment: str) -> None:
        self._session.resume(fragment)
        self._update()

    def _apply(self, command: PuzzleCommand | ToggleZoom) -> None:
        if isinstance(command, ToggleZoom):
            self._zoomed = not self._zoomed
        else:
            self._session.apply(command)

    def _follow_up(self) -> None:
        (self._session.practice.sitting or self._session).attempt.forget_news()

    def _board_view(self) -> BoardView:
        return puzzle_board(self._session, self._zoomed)

    def _panel_view(self, ui: Controls[PuzzleCommand | ToggleZoom]) -> h.Node:
        return puzzle_panel(ui, self._session, self._zoomed)
