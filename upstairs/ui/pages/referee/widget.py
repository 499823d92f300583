"""The referee's widget, for disputes at a real table."""

import htpy as h

from upstairs.engine import links
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.hosting import under_voila
from upstairs.i18n import _
from upstairs.ui.board import scene_text
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.pages.referee.session import RefereeCommand, RefereeSession
from upstairs.ui.pages.referee.view import PlayOn, referee_board, referee_panel
from upstairs.ui.shell.page import Page, play_widget, store_of
from upstairs.ui.toolkit.commands import Command, EnterMove
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.opening import OpenLink
from upstairs.ui.toolkit.panel import Panel

_STYLES = "up-play", "up-referee"


class BackToReferee(Command): ...


class Referee(BoardWithPanel[RefereeCommand | PlayOn]):
    """Put figures on a tower and ask where one can go. With a page, the position survives a reload."""

    def __init__(self, *, page: Page | None = None) -> None:
        self._session = RefereeSession(store_of(page))
        self._came_by_link = self._in_use = False
        self._has_page = page is not None
        super().__init__(*_STYLES)
        self._way_back: Panel[BackToReferee] = Panel(lambda _command: self._come_back())
        self._way_back.show(lambda ui: ui.button(_("Back to the referee"), BackToReferee()))
        self._update()
        if page:
            page.on_open(self._resume)

    def _resume(self, fragment: str) -> None:
        self._session.arrive()
        self._came_by_link = links.is_link(fragment)
        if self._came_by_link:
            self._apply(OpenLink(fragment))
        self._update()

    def _apply(self, command: RefereeCommand | PlayOn) -> None:
        self._in_use = True
        if not isinstance(command, PlayOn):
            self._session.apply(command)
        elif game := self._session.game(command.form):
            self._play(game)

    def _play(self, game: Game) -> None:
        """In the app, go to the play page. In a notebook, show the game in place of the referee."""
        if self._has_page and under_voila():
            self._panel.visit("play", links.fragment(game))
            return
        for style in _STYLES:
            self.remove_class(style)
        self.add_class("up-playing-on").children = self._way_back, play_widget(game)

    def _come_back(self) -> None:
        self.children = self._board, self._panel
        for style in _STYLES:
            self.add_class(style)
        self.remove_class("up-playing-on")

    def _typed_move(self, move: Decision) -> EnterMove:
        return EnterMove(move)

    def _follow_up(self) -> None:
        self._session.save()

    def _board_view(self) -> BoardView:
        view = referee_board(self._session)
        if self._in_use and self._board.pointer.view.scene.figures != view.scene.figures:
            return view._replace(told=scene_text.position(view.scene, self._session.case.question.names))
        return view._replace(told="")

    def _panel_view(self, ui: Controls[RefereeCommand | PlayOn]) -> h.Node:
        return referee_panel(ui, self._session, self._came_by_link)
