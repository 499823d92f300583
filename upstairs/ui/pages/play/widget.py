"""The play widget: a game on the board, with its set-up, its computers and its files."""

from typing import Any

import htpy as h
import traitlets

from upstairs.engine.game import Game
from upstairs.engine.layout import LayoutLike, as_layout
from upstairs.engine.moves import Roll
from upstairs.engine.position import Position
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.pages.play.board_view import Seen, game_board
from upstairs.ui.pages.play.chooser import Arrive
from upstairs.ui.pages.play.players_and_moves import move_list
from upstairs.ui.pages.play.review.session import ShowReview
from upstairs.ui.pages.play.review.view import review_panel, second_try_panel
from upstairs.ui.pages.play.room.notes import room_mark, room_note
from upstairs.ui.pages.play.room.view import room_panel
from upstairs.ui.pages.play.session import DownloadGame, PageCommand, PlaySession
from upstairs.ui.pages.play.setup.view import setup_panel
from upstairs.ui.pages.play.view import game_panel
from upstairs.ui.pages.play.viewer import EnterRoll
from upstairs.ui.shell.page import Page, store_of
from upstairs.ui.toolkit.background import Deferred
from upstairs.ui.toolkit.controls import Controls


class Play(BoardWithPanel[PageCommand]):
    """Play a game on the board. The moves go into the very `game` that is given, and `position` follows it.

    Without a game, or with a tower, it begins with the set-up. With a page, the game survives a reload.
    """

    game = traitlets.Instance(Game, allow_none=True)
    position = traitlets.Instance(Position, allow_none=True, read_only=True)

    def __init__(
        self, game: Game | LayoutLike | None = None, *, page: Page | None = None, **traits: Any
    ) -> None:
        tower, game = (None, game) if isinstance(game, Game | None) else (as_layout(game), None)
        super().__init__("up-play", "up-game", "up-wide", game=game, **traits)
        self._redraw = Deferred(self._catch_up)
        self._session = PlaySession(game, store_of(page), self._changed, self._panel.report)
        if tower:
            self._session.setup.offer(tower)
        self._seen: Seen = None, 0
        self.observe(self._open_game, "game")
        with self._redraw.suspended():
            self._changed()
        self._update()
        if page:
            page.on_open(lambda fragment: self._handle(Arrive(fragment)))

    def refresh(self) -> None:
        """Redraw now. A move that your own code makes is drawn by itself when the cell ends."""
        self._update()

    def close(self) -> None:
        if hasattr(self, "_session"):  # ipywidgets also closes one that could not be made.
            self._session.chooser.leave_room()
        super().close()

    def _open_game(self, _change: object) -> None:
        if self.game is not self._session.game:
            self._session.chooser.show(self.game)

    def _changed(self) -> None:
        """The game has changed, by this widget, another, a computer or the user's code; or its review has."""
        self.game = game = self._session.game
        self.set_trait("position", game and game.position)
        self._redraw.request()

    def _catch_up(self) -> None:
        with self._panel.reporting():
            if self.comm:  # It has not been closed.
                self._update()

    def _apply(self, command: PageCommand) -> None:
        if not isinstance(command, DownloadGame):
            with self._redraw.suspended():  # Every command is followed by an update.
                self._session.apply(command)
        elif game := self._session.game:
            stem = f"upstairs {game.layout.name} {game.round}"
            self._panel.download(stem, ".toml", game.dumps().encode(), "application/toml")
        if isinstance(command, ShowReview):
            self._panel.scroll_here()

    def _typed_roll(self, roll: Roll) -> EnterRoll | None:
        return EnterRoll(roll) if self._session.viewer and self._session.viewer.roll_entry else None

    def _board_view(self) -> BoardView:
        return game_board(self._session, self._seen)

    def _panel_view(self, ui: Controls[PageCommand]) -> h.Node:
        room = self._session.chooser.room
        return self._part_in_view(ui), room_mark(room) if room else None

    def _part_in_view(self, ui: Controls[PageCommand]) -> h.Node:
        session, viewer, review = self._session, self._session.viewer, self._session.review
        room = session.chooser.room
        news = room_note(ui, room, is_beside_turn=False) if room else None
        if viewer is None:
            return news, setup_panel(ui, session)
        if room and room.is_shown:
            return room_panel(ui, session, room)
        if review is None:
            return game_panel(ui, session, viewer)
        if review.second_try:
            return news, second_try_panel(ui, review.second_try, session.message)
        return news, review_panel(ui, viewer, review), move_list(ui, viewer.replay)

    def _follow_up(self) -> None:
        if viewer := self._session.viewer:
            self._seen = viewer, viewer.replay.index
        self._session.save()
        self._session.start_slow_work()
