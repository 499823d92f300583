"""The editor widget: two boards and their controls."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, assert_never

import htpy as h
import traitlets
from ipywidgets import Box

from upstairs.engine import links
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.seats import Seat
from upstairs.hosting import under_voila
from upstairs.i18n import _
from upstairs.ui.board.widget import GestureBoard
from upstairs.ui.pages.editor.boards import card_text, card_view, tower_text, tower_view, tracing_view
from upstairs.ui.pages.editor.commands import LetGo, OnCard, OnTower
from upstairs.ui.pages.editor.draft import only_previews
from upstairs.ui.pages.editor.file_menu.session import DownloadCommand, tower_file
from upstairs.ui.pages.editor.file_menu.view import file_menu
from upstairs.ui.pages.editor.own_cards.session import CopyOtherCards
from upstairs.ui.pages.editor.own_cards.widget import CardCopier
from upstairs.ui.pages.editor.session import (
    BackToEditor,
    EditingCommand,
    EditorCommand,
    EditorSession,
    PlayTower,
)
from upstairs.ui.pages.editor.testing.widget import SimulationPanel
from upstairs.ui.pages.editor.view import checks, controls, folds, tray
from upstairs.ui.shell.page import Page, play_widget, store_of
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.panel import HasStill, Panel
from upstairs.ui.toolkit.scripted import BrowserEvent, ScriptedWidget, script


class _Keys(ScriptedWidget):
    """Presses the editor's buttons by their keys. Only Escape has no button, and is sent here."""

    _esm = script("pages/editor/keys.js")

    def __init__(self, apply: Callable[[LetGo], None]) -> None:
        super().__init__()
        self._apply = apply

    def reveal_message(self) -> None:
        self.send({"reveal": True})

    def _on_event(self, event: BrowserEvent) -> None:
        self._apply(LetGo())


class TowerEditor(HasStill, Box):  # type: ignore[misc]
    """Arrange and draw the cards of `tower`. Assigning another opens it, and Undo takes that back.

    With a page, drafts and the figures of their tests survive a reload.
    """

    tower: traitlets.Any = traitlets.Any()

    def __init__(self, tower: LayoutLike | None = None, *, page: Page | None = None, **traits: Any) -> None:
        tower = None if tower is None else as_layout(tower)
        self.page, self.session = page, EditorSession(store_of(page), tower)
        super().__init__(tower=self.session.draft.layout, **traits)
        self._backdrop = self.tower.tower
        """The tower that is painted behind the overlays. It may lack the enlarged card's latest edits."""
        self._told: tuple[str, str] | None = None
        self._last_message: Note | None = None
        self._was_copying = False

        self._tower_board = GestureBoard(lambda gesture: self._handle(OnTower(gesture))).add_class("up-tower")
        self._card_board = GestureBoard(lambda gesture: self._handle(OnCard(gesture))).add_class(
            "up-enlarged-card"
        )
        self._controls, self._checks, self._way_back = (Panel(self._handle) for _panel in range(3))
        self._file_menu, self._tray, self._folds = (Panel(self._handle) for _panel in range(3))
        self._file_menu.add_class("up-file")
        self._folds.add_class("up-folds")
        self._simulation = SimulationPanel(self.session.draft, self.session.drafts, self._update)
        self._way_back.show(lambda ui: ui.button(_("Back to the editor"), BackToEditor()))
        side = Box([self._checks, self._tray, self._simulation, self._folds]).add_class("up-side")
        boards = self._card_board, self._tower_board
        self._keys = _Keys(self._handle)
        parts = [self._file_menu, self._controls, *boards, side, self._keys]
        self.children = self._editing = [Box(parts).add_class("up-editing"), self._simulation.results]
        self.add_class("up-with-panel").add_class("up-editor").observe(self._open_tower, "tower")
        self._update()
        if page:
            page.on_open(self._resume)

    @cached_property
    def _copier(self) -> CardCopier:
        return CardCopier(self.session.copy, self._handle, self._card_board, self._keys)

    @property
    def _parts(self) -> list[Box]:
        return [self._copier] if self.session.copy.is_on else self._editing

    @property
    def _main_panel(self) -> Panel[Any]:
        """The panel that has the message and the button for playing."""
        return self._copier.steps if self.session.copy.is_on else self._controls

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still(self) -> h.Node:
        return self._tower_board.still(), self._checks.still()

    def _resume(self, fragment: str) -> None:
        self.session.resume(fragment)
        self._simulation.search.resume()
        self._told = None
        self._update()
        self._simulation.refresh()

    @traitlets.validate("tower")
    def _as_layout(self, proposal: traitlets.Bunch) -> Layout:
        return as_layout(proposal.value)

    def _open_tower(self, _change: object) -> None:
        if self.tower is not self.session.draft.layout:
            self.session.draft.let_go()
            self.session.draft.history.open(self.tower)
            self.session.copy.stop()
            self._update()

    def _handle(self, command: EditorCommand) -> None:
        self._apply(command)
        if isinstance(command, OnCard | OnTower) and only_previews(command.gesture):
            self._show_boards()
        else:
            self._update()

    def _apply(self, command: EditorCommand) -> None:
        draft = self.session.draft
        if isinstance(command, EditingCommand):
            self.session.apply(command)
            if isinstance(command, CopyOtherCards):
                self._copier.photo.forget()
        elif isinstance(command, DownloadCommand):
            with draft.changing(_("The file could not be made.")):
                self._file_menu.download(*tower_file(draft.layout, command))
        elif isinstance(command, PlayTower):
            if self.session.check_playable():
                self._play(draft.layout)
        elif isinstance(command, BackToEditor):
            self.children = self._parts
        else:
            assert_never(command)

    def _play(self, layout: Layout) -> None:
        """The app goes to its play page. In a notebook, the game takes the editor's place."""
        if self.page and under_voila():
            self.session.copy.forget_tab()
            self._main_panel.visit("play", links.fragment(layout))
        else:
            game = Game(layout, seats=[Seat(), Seat(bot="runner")])
            self.children = [self._way_back, play_widget(game)]

    def _update(self) -> None:
        draft, is_copying = self.session.draft, self.session.copy.is_on
        if is_copying:
            self._show_boards()
            self._copier.refresh()
        else:
            self._show()
        self._announce((card_text(draft), tower_text(draft.layout)))
        self.session.keep()
        if not is_copying:
            self._show_menus()
        if is_copying != self._was_copying:
            self.children, self._was_copying = self._parts, is_copying
        self.tower = draft.layout

    def _show_menus(self) -> None:
        """These list the drafts, so they are shown after the draft has been stored."""
        draft, files = self.session.draft, self.session.files
        self._tray.show(lambda ui: tray(ui, draft.history.now, self.session.sources))
        self._file_menu.show(lambda ui: file_menu(ui, draft.layout, files))
        self._folds.show(lambda ui: folds(ui, draft))

    def _show(self) -> None:
        """The boards are sent before the panels, because that is where the user is looking."""
        draft = self.session.draft
        test_is_affected = self._simulation.follow()
        self._show_boards()
        self._checks.show(lambda ui: checks(ui, draft.layout, self.session.overlays))
        self._controls.show(lambda ui: controls(ui, self.session))
        if test_is_affected:
            self._simulation.refresh()

    def _show_boards(self) -> None:
        draft, copy = self.session.draft, self.session.copy
        if copy.is_on:
            self._card_board.show(tracing_view(draft, copy.marked))
            return
        self._card_board.show(card_view(draft))
        tower = tower_view(draft, self.session.overlays, self._simulation.overlay, self._backdrop)
        self._backdrop = tower.scene.tower
        self._tower_board.show(tower)

    def _announce(self, texts: tuple[str, str]) -> None:
        """Tell screen readers about each board that has changed, and repeat a message that came again."""
        for text, before in zip(texts, self._told or texts, strict=True):
            self._card_board.pointer.say(text if text != before else "")
        message = self.session.draft.message
        if message is not self._last_message and message == self._last_message:
            self._main_panel.repeat_note()
        if message is not self._last_message and message and message.kind != "good":
            self._keys.reveal_message()
        self._told, self._last_message = texts, message
