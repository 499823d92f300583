"""The play widget: a game on the board, with its set-up, its computers and its files."""

import asyncio
from dataclasses import replace

from markupsafe import Markup

from upstairs.art.geometry import Window
from upstairs.art.pictures import game_scene, layout_scene, trails
from upstairs.art.scene import Scene
from upstairs.engine import documents, files
from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.position import Phase
from upstairs.i18n import _
from upstairs.ui.bridge import Action
from upstairs.ui.markup import Note, button, folded, note, row, tag, upload
from upstairs.ui.page import Page
from upstairs.ui.play_panel import game_panel
from upstairs.ui.setup import QUICK_START, GameSetup
from upstairs.ui.stage import Stage
from upstairs.ui.table import Table

PAUSE = 0.7
"""Seconds between a computer's steps, so that people can follow them."""

_ZOOM = {"columns": 8, "floors": 14}
_MAKES_A_MOVE = ("die", "guard", "confirm", "roll", "dice", "step")


class Play(Stage):
    """Play a game on the board. The moves go into the very game that is given.

    Without a game it begins with the set-up. With a page, the game survives a reload.
    """

    def __init__(self, game: Game | None = None, *, page: Page | None = None) -> None:
        super().__init__("up-play")
        self._page = page
        self._table = None if game is None else Table(game)
        self._setup = GameSetup()
        self._setting_up = game is None
        self._message: Note | None = None
        self._zoomed = False
        self._in_view: tuple[Table | None, int] = (None, 0)
        self._thinking: asyncio.Task[None] | None = None
        self._show()
        if page:
            page.on_open(self._restore)

    @property
    def game(self) -> Game | None:
        """The game on the board, or None before the first has been started."""
        return self._table.game if self._table else None

    def refresh(self) -> None:
        """Catch up with moves that your own code has made in the game."""
        self._show()

    def _restore(self) -> None:
        assert self._page is not None
        stored = self._page.stored
        if self._table is None and "game" in stored:
            try:
                table = self._begin(Game.loads(stored["game"]))
                table.auto, table.real_dice = "stepping" not in stored, "real-dice" in stored
            except ValueError as error:
                self._page.keep("unreadable-game", stored["game"])
                self._message = Note("bad", str(error), _("Your last game could not be opened."))
        if self._page.fragment == "first":
            if self.game and self.game.phase is not Phase.OVER:
                self._setting_up = True
            else:
                self._begin(self._setup.new_game(QUICK_START))
        self._show()

    def _begin(self, game: Game) -> Table:
        self._table, self._setting_up = Table(game), False
        return self._table

    def _act(self, action: Action) -> None:
        if action.name != "hover":
            self._message = None
        if action.name == "upload":
            self._open(action)
        elif self._setting_up:
            self._act_on_setup(action)
        elif self._table and action.name in ("hover", "click", "tap"):
            self._point(self._table, action)
        elif self._table and action.name not in _MAKES_A_MOVE:
            self._control(self._table, action)
        elif self._table and not action.stale:
            self._move(self._table, action)

    def _open(self, action: Action) -> None:
        try:
            opened = documents.loads(files.decode(action.data))
        except ValueError as error:
            heading = _("{file} could not be opened.").format(file=files.quoted(action.value))
            self._message = Note("bad", str(error), heading)
            return
        if isinstance(opened, Layout):
            self._setup.offer(opened)
            self._setting_up = True
        else:
            self._begin(opened)

    def _act_on_setup(self, action: Action) -> None:
        if action.form:
            self._setup.choices = action.form
        if action.name in ("quick", "start"):
            try:
                self._begin(self._setup.new_game(action.form or QUICK_START))
            except ValueError as error:
                self._message = Note("bad", str(error))
        elif action.name == "resume":
            self._setting_up = self._table is None
        elif action.name in ("click", "tap"):
            self._message = Note("info", _("Start a game first."))

    def _point(self, table: Table, action: Action) -> None:
        picker, field = table.picker, Field(action.value) if action.value else None
        if action.name == "hover":
            if picker:
                picker.hover(field)
        elif field and not picker:
            self._message = Note("info", _not_now(table))
        elif field and picker and (move := picker.pick(field, by_mouse=action.name == "click")):
            table.game.play(move)

    def _move(self, table: Table, action: Action) -> None:
        picker = table.picker
        match action.name:
            case "die" if picker:
                picker.choose_die(int(action.value))
            case "guard" if picker:
                picker.choose_guard(Field(action.value))
            case "confirm" if picker and picker.pending:
                table.game.play(picker.pending)
            case "roll":
                table.game.roll()
            case "dice":
                try:
                    table.enter_dice(action.form["coloured"], action.form["neutral"])
                except ValueError as error:
                    self._message = Note("bad", str(error))
            case "step":
                self._think(table, pause=0)

    def _control(self, table: Table, action: Action) -> None:
        match action.name:
            case "undo":
                table.undo()
            case "go":
                here, last = len(table.shown.plies), len(table.game.plies)
                table.go_to({"first": 0, "back": here - 1, "forward": here + 1, "last": last}[action.value])
            case "branch":
                table.play_on_from_here()
            case "auto":
                table.auto = bool(action.value)
            case "real":
                table.real_dice = bool(action.value)
            case "zoom":
                self._zoomed = not self._zoomed
            case "setup":
                self._setting_up = True
            case "download":
                stem = f"upstairs {table.game.layout.name} {table.game.round}"
                self._panel.download(stem, ".toml", table.game.dumps().encode(), "application/toml")

    def _think(self, table: Table, pause: float) -> None:
        """Have the computer make one step. It thinks in a thread, so the page stays alive."""

        async def step(stamp: int) -> None:
            with self._panel.guard():
                try:
                    move, _slept = await asyncio.gather(
                        asyncio.to_thread(table.thinker()), asyncio.sleep(pause)
                    )
                    if stamp == self._panel.stamp and table.computer_to_act and (table.auto or not pause):
                        table.game.play(move)
                        self._message = None
                except Exception:
                    table.auto = False  # or the same failure would repeat for ever
                    raise
                finally:
                    self._thinking = None
                    self._show()

        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return  # A plain script has no event loop, and nobody is watching.
        if self._thinking is None and table.computer_to_act:
            self._thinking = loop.create_task(step(self._panel.stamp))

    def _show(self) -> None:
        table = None if self._setting_up else self._table
        if table is None:
            self._board.show(layout_scene(self._setup.layout), self._stamp(None))
            self._panel.show(self._start_screen())
            return
        plies, old_stamp = table.shown.plies, self._panel.stamp
        walks = trails(plies[-1].events) if self._in_view == (table, len(plies) - 1) else ()
        self._in_view = table, len(plies)
        scene, focus = self._scene(table)
        with self._panel.hold_sync():
            self._board.show(scene, self._stamp((self._in_view, table.shown.position)), walks, focus)
            self._panel.show(game_panel(table, self._message, self._zoomed))
        if self._page and self._page.is_open:
            if self._panel.stamp != old_stamp:
                self._page.keep("game", table.game.dumps())
            self._page.keep("stepping", None if table.auto else "yes")
            self._page.keep("real-dice", "yes" if table.real_dice else None)
        if table.auto:
            self._think(table, PAUSE)

    def _scene(self, table: Table) -> tuple[Scene, tuple[Field, ...]]:
        game, picker = table.shown, table.picker
        scene = picker.mark(game_scene(game)) if picker else game_scene(game)
        last_route = next((move.route for move in reversed(game.history) if move.route), ())
        focus = picker.focus() if picker else last_route or game.layout.tower.starts or game.position.figures
        return replace(scene, window=Window.around(focus, **_ZOOM)) if self._zoomed else scene, focus

    def _start_screen(self) -> Markup:
        if self._page and not self._page.is_open:
            return tag("section.up-start", tag("h2", _("Loading…")), data_key="loading")
        running = self.game is not None and self.game.phase is not Phase.OVER
        custom = self._setup.choices != QUICK_START
        return tag(
            "section.up-start",
            tag("h2", _("Play Upstairs")),
            tag("p", _("Race a computer to the roof of the Headquarters, or set up a game of your own.")),
            tag("p", tag("strong", _("A new game replaces the one that is still running.")))
            if running
            else None,
            row(
                button(_("Quick start"), "quick", style="up-primary"),
                button(_("Back to the game"), "resume") if self.game else None,
                upload(_("Upload a game or tower"), "upload"),
            ),
            note(self._message),
            folded(
                _("Set up a game"), self._setup.form(), key=f"setup{len(self._setup.towers)}", opened=custom
            ),
            data_key="start",
        )


def _not_now(table: Table) -> str:
    if table.looking_back:
        return _("You are looking back. Go to the latest move, or play on from here.")
    if table.game.phase is Phase.OVER:
        return _("The game is over.")
    return (
        _("Wait for the computer’s move.") if table.computer_to_act else _("The dice must be rolled first.")
    )
