"""The referee's widget, for disputes at a real table."""

from dataclasses import replace

import htpy as h

from upstairs.engine import links
from upstairs.engine.moves import Decision
from upstairs.engine.seats import Seat, names
from upstairs.session.commands import EnterMove
from upstairs.session.opening import OpenLink
from upstairs.session.referee.session import RefereeCommand, RefereeSession, RefereeTool
from upstairs.ui.board import scene_text
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.with_panel import BoardWithPanel
from upstairs.ui.referee.panel import referee_panel
from upstairs.ui.referee.question_scene import question_scene
from upstairs.ui.shell.page import Page, store_of
from upstairs.ui.toolkit.controls import Controls


class Referee(BoardWithPanel[RefereeCommand]):
    """Put figures on a tower and ask where one can go. With a page, the position survives a reload."""

    def __init__(self, *, page: Page | None = None) -> None:
        self._session = RefereeSession(store_of(page))
        self._came_by_link = self._in_use = False
        super().__init__("up-play", "up-referee")
        self._update()
        if page:
            page.on_open(self._resume)

    def _resume(self, fragment: str) -> None:
        self._session.resume()
        self._came_by_link = links.is_link(fragment)
        if self._came_by_link:
            self._apply(OpenLink(fragment))
        self._update()

    def _apply(self, command: RefereeCommand) -> None:
        self._in_use = True
        self._session.apply(command)

    def _typed_move(self, move: Decision) -> EnterMove:
        return EnterMove(move)

    def _follow_up(self) -> None:
        self._session.save()

    def _board_view(self) -> BoardView:
        session, question = self._session, self._session.case.question
        asking = session.tool is RefereeTool.ASK
        previewed = session.hovered if session.hovered in question.routes else None
        scene = (
            question_scene(question, session.target or previewed)
            if asking
            else replace(question_scene(question), targets=())
        )
        moved = self._in_use and self._board.pointer.view.scene.figures != scene.figures
        in_question = (
            (*scene.route, *scene.wrong_route, session.target)
            if session.target
            else (question.figure, *(target.field for target in scene.targets))
        )
        return BoardView(
            scene,
            focus=in_question,
            told=scene_text.position(scene, names([Seat()] * len(session.case.agents))) if moved else "",
            confirms_taps=not asking,  # Asking changes nothing, so a finger that misses simply asks again.
        )

    def _panel_view(self, ui: Controls[RefereeCommand]) -> h.Node:
        return referee_panel(ui, self._session, self._came_by_link)
