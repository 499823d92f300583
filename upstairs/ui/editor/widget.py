"""The editor widget: two boards and their controls."""

from ipywidgets import Box

from upstairs.art import export
from upstairs.art.pictures import layout_svg
from upstairs.engine import links
from upstairs.engine.cards import FEATURES
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.engine.problems import start_problem
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.engine.tower import Fields
from upstairs.i18n import _
from upstairs.ui.board import Board
from upstairs.ui.bridge import Action, Bridge, script
from upstairs.ui.editor import controls, pictures, telling
from upstairs.ui.editor.bench import Bench, Tool
from upstairs.ui.editor.drafts import Drafts
from upstairs.ui.editor.drawers import drawers
from upstairs.ui.editor.history import Step
from upstairs.ui.editor.lab import Lab
from upstairs.ui.editor.library import Library, bundled, under_voila
from upstairs.ui.markup import Note, button
from upstairs.ui.page import Page
from upstairs.ui.panel import Panel
from upstairs.ui.play.setup import GameSetup
from upstairs.ui.play.widget import Play

_FOR_THE_BENCH = (*FEATURES, "spare", "put", "new-card")


class Keys(Bridge):
    """Presses the editor's buttons by their keys."""

    _esm = script("keys.js")


class Desk(Box):  # type: ignore[misc]
    """The boards and the controls. For a game in place, it gives up its frame to a `Play`."""

    def __init__(self, layout: Layout | None, page: Page | None, frame: Box) -> None:
        self.bench = Bench(Step(layout or bundled()["headquarters"], stock=layout is None))
        self.tower, self.card = Board(self._point_at_tower), Board(self._point_at_card)
        self.controls, self.checks = Panel(self._control), Panel(self._control)
        self.drawers = Panel(self._use_drawer)
        self.lab = Lab(self.bench.layout, self.show)
        self._page, self._frame = page, frame
        self._drafts = Drafts(page, layout)
        self._library = Library(self.bench, self._drafts)
        self._overlays: set[str] = set()
        self._answer: Note | None = None
        self._in_drawers: object = None
        self._told: tuple[str, str] | None = None
        self._last_message: Note | None = None
        self.card.confirms_taps = True
        self.tower.more_about = lambda field: telling.about(field, self.bench.layout, self._overlays)
        self._way_back = Panel(self._control)
        self._way_back.show(button(_("Back to the editor"), "back"))
        side = Box([self.checks, self.lab, self.drawers]).add_class("up-side")
        super().__init__([self.controls, self.card, self.tower, side, Keys(self._control)])
        self.add_class("up-desk")
        self.tower.add_class("up-tower")
        self.card.add_class("up-easel")
        self.drawers.add_class("up-drawers")
        self.show()
        if page:
            page.on_open(lambda: self._arrive(page.fragment))

    def show(self) -> None:
        bench, history = self.bench, self.bench.history
        self.card.allow_dragging("any")
        self.tower.allow_dragging("any" if bench.tool is Tool.SWAP else "mouse")
        self.tower.confirms_taps = bench.tool is Tool.GUARDS
        card_text, tower_text = telling.card_text(bench), telling.tower_text(bench.layout)
        shapes = pictures.card_shapes(bench)
        self.card.show(
            pictures.EMPTY_CARD, overlay=shapes, described=telling.card_scene(bench), label=card_text
        )
        self.checks.show(controls.checks(bench, self._overlays))
        self.lab.follow(bench.layout)
        shapes = pictures.tower_shapes(bench, self._overlays, self.lab.overlay)
        described = telling.tower_scene(bench.layout)
        self.tower.show(pictures.EMPTY_TOWER, overlay=shapes, described=described, label=tower_text)
        self.controls.show(controls.controls(bench))
        self._announce((card_text, tower_text))
        touched = history.can_undo or history.can_redo
        if touched and self._page and self._page.is_open:
            self._drafts.keep(history.now)
        # Hovering changes nothing in the drawers, which may hold 200 thumbnails.
        if self._in_drawers != (state := (history.now, bench.message)):
            self._in_drawers = state
            earlier = self._drafts.shelf.listing(_("Earlier drafts"))
            self.drawers.show(drawers(bench, self._library, earlier, bench.message is self._answer))

    def _announce(self, texts: tuple[str, str]) -> None:
        """Tell screen readers of each board that has changed, and of a message that has come once more."""
        for text, before in zip(texts, self._told or texts, strict=True):
            self.card.say(text if text != before else "")
        message = self.bench.message
        if message is not self._last_message and message == self._last_message:
            self.controls.repeat_note()
        self._told, self._last_message = texts, message

    def _arrive(self, fragment: str) -> None:
        self._library.arrive(fragment)
        self._in_drawers = self._told = None
        self.show()

    def _point_at_card(self, action: Action) -> None:
        self.bench.point_at_card(action.name, _path(action))
        self.show()

    def _point_at_tower(self, action: Action) -> None:
        self.bench.point_at_tower(action.name, _path(action))
        self.show()

    def _control(self, action: Action) -> None:
        if action.name in controls.OVERLAYS:
            (self._overlays.add if action.value else self._overlays.discard)(action.name)
        elif action.name == "play":
            self._play()
        elif action.name == "back":
            self._frame.children = [self]
        elif action.name == "let-go":
            self.bench.let_go()
        else:
            self.bench.command(action.name, action.value)
        self.show()

    def _use_drawer(self, action: Action) -> None:
        if action.name == "download":
            self._download(action.value)
        elif action.name in _FOR_THE_BENCH:
            self.bench.command(action.name, action.value)
        else:
            self._library.act(action)
        self._answer, self._in_drawers = self.bench.message, None
        self.show()

    def _download(self, kind: str) -> None:
        layout, send = self.bench.layout, self.drawers.download
        with self.bench.attempt():
            match kind:
                case "toml":
                    send(layout.name, ".toml", layout.dumps().encode(), "application/toml")
                case "svg":
                    send(layout.name, ".svg", layout_svg(layout).encode(), "image/svg+xml")
                case "png":
                    send(layout.name, ".png", export.png(layout), "image/png")
                case "a4" | "letter":
                    send(f"{layout.name} {kind}", ".pdf", export.cards_pdf(layout, kind), "application/pdf")

    def _play(self) -> None:
        layout = self.bench.layout
        self.bench.let_go()
        if problem := start_problem(layout.tower, Rules(), max(PLAYER_COUNTS)):
            self.bench.message = Note("bad", str(problem), _("This tower cannot be played yet."))
        elif self._page and under_voila():
            self.checks.visit("play", links.fragment(layout))
        else:
            setup = GameSetup()
            setup.offer(layout)
            self._frame.children = [self._way_back, Play(setup.new_game(setup.choices))]


def _path(action: Action) -> Fields:
    return tuple(map(Field, action.value.split()))


class Editor(Box):  # type: ignore[misc]
    """Arrange and draw a tower's cards. With a page, drafts survive a reload."""

    def __init__(self, layout: Layout | None = None, *, page: Page | None = None) -> None:
        super().__init__()
        self._desk = Desk(layout, page, self)
        self.children = [self._desk]
        self.add_class("up-stage").add_class("up-editor")

    # This hides the trait of the same name that holds other widgets' CSS. The browser does without it.
    @property
    def layout(self) -> Layout:
        """The layout as it is now. Setting it opens another, which Undo takes back."""
        return self._desk.bench.layout

    @layout.setter
    def layout(self, layout: Layout) -> None:
        if not isinstance(layout, Layout):
            raise TypeError(_("An editor's layout is a tower. For its CSS, put the editor into a Box."))
        self._desk.bench.let_go()
        self._desk.bench.history.open(layout)
        self._desk.show()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
