"""The editor widget: two boards and their controls."""

from collections.abc import Callable
from typing import Any, assert_never

import htpy as h
import traitlets
from ipywidgets import Box

from upstairs.art import drafting, export
from upstairs.art.pictures import layout_svg
from upstairs.art.scene import Scene
from upstairs.engine import links
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.problems import start_problem
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.engine.seats import Seat
from upstairs.hosting import under_voila
from upstairs.i18n import _
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import GestureBoard
from upstairs.ui.pages.editor import draft_text, pictures
from upstairs.ui.pages.editor.card_sources import CardSources, SourceCommand, TakeCard
from upstairs.ui.pages.editor.checks import ShowOverlay, checks
from upstairs.ui.pages.editor.commands import (
    ChooseTool,
    DraftCommand,
    EditorTool,
    Enlarge,
    LetGo,
    NewCard,
    OnCard,
    OnTower,
)
from upstairs.ui.pages.editor.draft import Draft, only_previews
from upstairs.ui.pages.editor.draft_files import DraftFiles, FileCommand
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.file_menu import DownloadTower, file_menu
from upstairs.ui.pages.editor.folds import folds
from upstairs.ui.pages.editor.history import opened
from upstairs.ui.pages.editor.printing import PrintTower, printed_file
from upstairs.ui.pages.editor.simulation_panel import SimulationPanel
from upstairs.ui.pages.editor.tray import tray
from upstairs.ui.pages.editor.view import EnlargeTower, PlayTower, controls
from upstairs.ui.shell.page import Page, play_widget, store_of
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.opening import as_layout, bundled
from upstairs.ui.toolkit.panel import HasStill, Panel
from upstairs.ui.toolkit.scripted import BrowserEvent, ScriptedWidget, script


class BackToEditor(Command): ...


EditorCommand = (
    DraftCommand
    | FileCommand
    | SourceCommand
    | ShowOverlay
    | EnlargeTower
    | DownloadTower
    | PrintTower
    | PlayTower
    | BackToEditor
)


class _Keys(ScriptedWidget):
    """Presses the editor's buttons by their keys. Only Escape has no button, and is sent here."""

    _esm = script("pages/editor/keys.js")

    def __init__(self, apply: Callable[[LetGo], None]) -> None:
        super().__init__()
        self._apply = apply

    def _on_event(self, event: BrowserEvent) -> None:
        self._apply(LetGo())


class TowerEditor(HasStill, Box):  # type: ignore[misc]
    """Arrange and draw the cards of `tower`. Assigning another opens it, and Undo takes that back.

    With a page, drafts and the figures of their tests survive a reload.
    """

    tower = traitlets.Instance(Layout)

    def __init__(self, tower: Layout | str | None = None, *, page: Page | None = None, **traits: Any) -> None:
        tower = None if tower is None else as_layout(tower)
        super().__init__(tower=tower or bundled()["headquarters"], **traits)
        self._draft = Draft(opened(self.tower, stock=tower is None))
        self.page, self.drafts = page, DraftStore(store_of(page), tower)
        self._files = DraftFiles(self._draft, self.drafts)
        self._sources = CardSources(self._draft, self.drafts.saved)
        self._overlays: set[str] = set()
        self._large_tower = False
        self._building = self.tower.tower
        """What the tower's lower canvas shows. It may be behind by the enlarged card."""
        self._told: tuple[str, str] | None = None
        self._last_message: Note | None = None

        self._tower_board = GestureBoard(lambda gesture: self._handle(OnTower(gesture))).add_class("up-tower")
        self._card_board = GestureBoard(lambda gesture: self._handle(OnCard(gesture))).add_class(
            "up-enlarged-card"
        )
        self._controls, self._checks, self._way_back = (Panel(self._handle) for _panel in range(3))
        self._file_menu, self._tray, self._folds = (Panel(self._handle) for _panel in range(3))
        self._file_menu.add_class("up-file")
        self._folds.add_class("up-folds")
        self._simulation = SimulationPanel(self._draft, self.drafts, self._update)
        self._way_back.show(lambda ui: ui.button(_("Back to the editor"), BackToEditor()))
        side = Box([self._checks, self._tray, self._simulation, self._folds]).add_class("up-side")
        boards = self._card_board, self._tower_board
        parts = [self._file_menu, self._controls, *boards, side, _Keys(self._handle)]
        self.children = self._editing = [Box(parts).add_class("up-editing"), self._simulation.results]
        self.add_class("up-with-panel").add_class("up-editor").observe(self._open_tower, "tower")
        self._update()
        if page:
            page.on_open(self._resume)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still(self) -> h.Node:
        return self._tower_board.still(), self._checks.still()

    def _resume(self, fragment: str) -> None:
        self._files.resume(fragment)
        self._simulation.search.resume()
        self._told = None
        self._update()
        self._simulation.refresh()

    def _open_tower(self, _change: object) -> None:
        if self.tower is not self._draft.layout:
            self._draft.let_go()
            self._draft.history.open(self.tower)
            self._update()

    def _handle(self, command: EditorCommand) -> None:
        self._apply(command)
        if isinstance(command, OnCard | OnTower) and only_previews(command.gesture):
            self._show_boards()
        else:
            self._update()

    def _apply(self, command: EditorCommand) -> None:
        if isinstance(command, DraftCommand):
            self._draft.apply(command)
            if isinstance(command, ChooseTool):
                self._large_tower = command.tool.arranges
            elif isinstance(command, Enlarge | NewCard):
                self._large_tower = False
        elif isinstance(command, FileCommand):
            self._files.apply(command)
        elif isinstance(command, SourceCommand):
            self._sources.apply(command)
            self._large_tower &= not isinstance(command, TakeCard)
        elif isinstance(command, ShowOverlay):
            (self._overlays.add if command.on else self._overlays.discard)(command.overlay)
            self._large_tower |= command.on
        elif isinstance(command, EnlargeTower):
            self._large_tower = command.on
        elif isinstance(command, DownloadTower):
            with self._draft.changing(_("The file could not be made.")):
                self._file_menu.download(*_as_file(self._draft.layout, command))
        elif isinstance(command, PrintTower):
            with self._draft.changing(_("The file could not be made.")):
                self._file_menu.download(*printed_file(self._draft.layout, command.form))
        elif isinstance(command, PlayTower):
            self._play(self._draft.layout)
        elif isinstance(command, BackToEditor):
            self.children = self._editing
        else:
            assert_never(command)

    def _play(self, layout: Layout) -> None:
        """The app goes to its play page. In a notebook, the game takes the editor's place."""
        self._draft.let_go()
        if start_problem(layout.tower, Rules(), max(PLAYER_COUNTS)) and (cause := pictures.cause(layout)):
            self._draft.apply(Enlarge(cause.slot))
            self._draft.message = Note("bad", str(cause), _("This tower cannot be played yet."))
        elif self.page and under_voila():
            self._controls.visit("play", links.fragment(layout))
        else:
            game = Game(layout, seats=[Seat(), Seat(bot="runner")])
            self.children = [self._way_back, play_widget(game)]

    def _update(self) -> None:
        self._show()
        self._files.keep()
        draft, files = self._draft, self._files
        self._tray.show(lambda ui: tray(ui, draft.history.now, self._sources))
        self._file_menu.show(lambda ui: file_menu(ui, draft.layout, files))
        self._folds.show(lambda ui: folds(ui, draft))
        self.tower = draft.layout

    def _show(self) -> None:
        """Each picture goes out before the panels, since the eye is on it."""
        draft = self._draft
        test_is_affected = self._simulation.follow()
        self._show_boards()
        self._checks.show(lambda ui: checks(ui, draft.layout, self._overlays))
        self._controls.show(lambda ui: controls(ui, draft, self._files.taken_path, self._large_tower))
        if test_is_affected:
            self._simulation.refresh()
        self._announce((draft_text.card_text(draft), draft_text.tower_text(draft.layout)))

    def _show_boards(self) -> None:
        draft, layout, overlays = self._draft, self._draft.layout, self._overlays
        card = BoardView(
            pictures.card_backdrop(draft.drawn_at),
            confirms_taps=draft.tool is EditorTool.GUARDS,
            drags="any",
            overlay=pictures.card_shapes(draft),
            described=draft_text.card_scene(draft),
            label=draft_text.card_text(draft),
        )
        self._card_board.show(card)
        traffic = self._simulation.overlay
        shown, slot = pictures.shown_tower(layout, overlays, traffic), draft.history.now.slot
        # A stroke repaints its own card alone, which is much quicker than the whole building.
        if not pictures.differ_only_in(slot, shown, self._building):
            self._building = shown
        edited = () if shown == self._building else drafting.repainted(shown, slot)
        tower = BoardView(
            Scene(self._building),
            confirms_taps=draft.tool is EditorTool.GUARDS,
            drags="any" if draft.tool is EditorTool.SWAP else "mouse",
            overlay=[*edited, *pictures.tower_shapes(draft, overlays, traffic)],
            described=draft_text.tower_scene(layout),
            label=draft_text.tower_text(layout),
            more_about=lambda field: draft_text.about(field, layout, overlays),
        )
        self._tower_board.show(tower)

    def _announce(self, texts: tuple[str, str]) -> None:
        """Tell screen readers of each board that has changed, and of a message that has come once more."""
        for text, before in zip(texts, self._told or texts, strict=True):
            self._card_board.pointer.say(text if text != before else "")
        message = self._draft.message
        if message is not self._last_message and message == self._last_message:
            self._controls.repeat_note()
        self._told, self._last_message = texts, message


def _as_file(layout: Layout, command: DownloadTower) -> tuple[str, str, bytes, str]:
    match command.kind:
        case "toml":
            return layout.name, ".toml", layout.dumps().encode(), "application/toml"
        case "svg":
            return layout.name, ".svg", layout_svg(layout).encode(), "image/svg+xml"
        case "png":
            return layout.name, ".png", export.png(layout), "image/png"
