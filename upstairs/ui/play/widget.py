"""The play widget: a game on the board, with its set-up, its computers and its files."""

from dataclasses import replace

from upstairs.art.geometry import Window
from upstairs.art.pictures import game_scene, layout_scene, trails
from upstairs.art.scene import Scene
from upstairs.engine import wording
from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.moves import Move, Roll
from upstairs.engine.position import Phase
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.ui.bridge import Action
from upstairs.ui.markup import Note
from upstairs.ui.page import Page
from upstairs.ui.play.background import Background
from upstairs.ui.play.game_panel import game_panel
from upstairs.ui.play.lobby import Lobby
from upstairs.ui.play.post_mortem import PostMortem
from upstairs.ui.play.second_try import SecondTry
from upstairs.ui.play.table import Table
from upstairs.ui.stage import Stage

PAUSE = 0.7
"""Seconds between a computer's steps, so that people can follow them."""

_PIXELS_FIRST = 0.03
"""Seconds that the coach waits: its thread would slow the one that sends the picture to the browser."""
_ZOOM = {"columns": 8, "floors": 14}
_MAKES_A_MOVE = ("die", "guard", "move", "confirm", "anyway", "roll", "dice", "step")


class Play(Stage):
    """Play a game on the board. The moves go into the very game that is given.

    Without a game it begins with the set-up. With a page, the game survives a reload.
    """

    def __init__(self, game: Game | None = None, *, page: Page | None = None) -> None:
        super().__init__("up-play")
        self._lobby = Lobby(game, page)
        self._zoomed = self._sharing = False
        self._in_view: tuple[Table | None, int] = (None, 0)
        self._kept: object = None
        self._after: PostMortem | None = None
        self._background = Background(self._panel, self._update)
        self._forethought = Background(self._panel, self._think_ahead, _PIXELS_FIRST)
        self._update()
        if page:
            page.on_open(lambda: self._handle(Action("arrive", page.fragment)))

    @property
    def game(self) -> Game | None:
        """The game on the board, or None before the first has been started."""
        return self._lobby.table.game if self._lobby.table else None

    def refresh(self) -> None:
        """Catch up with moves that your own code has made in the game."""
        self._update()

    @property
    def _post_mortem(self) -> PostMortem | None:
        """The review, while it is open and still is about the game on the table."""
        after, table = self._after, self._lobby.table
        if after and not (table is after.table and table.game.position is after.position):
            after = self._after = None
        return after if after and after.is_shown else None

    @property
    def _table(self) -> Table | None:
        """The table that the board shows."""
        return (self._post_mortem and self._post_mortem.second_try) or self._lobby.table

    def _act(self, action: Action) -> None:
        lobby, table = self._lobby, self._table
        if action.name != "hover":
            lobby.message = None
        if table and table.coaching and action.name not in ("hover", "anyway"):
            table.coaching.warning = None
        if action.name == "arrive":
            lobby.arrive(action.value)
        elif table is None or lobby.is_shown or action.name == "upload":
            lobby.act(action)
        elif action.name in ("hover", "click", "tap"):
            self._point(table, action)
        elif action.name not in _MAKES_A_MOVE:
            self._control(table, action)
        elif not action.stale:
            self._move(table, action)

    def _point(self, table: Table, action: Action) -> None:
        picker, field = table.picker, Field(action.value) if action.value else None
        if action.name == "hover":
            if picker:
                picker.hover(field)
        elif field and not picker:
            self._lobby.message = Note("info", _not_now(table))
        elif field and picker:
            # A click while a computer's figure still walks may not be meant for this turn: it only previews.
            early = self._board.is_animating and not table.is_human(table.game.plies[-1].player)
            if move := picker.pick(field, by_mouse=action.name == "click" and not early):
                table.submit(move)

    def _move(self, table: Table, action: Action) -> None:
        picker = table.picker
        match action.name:
            case "die" if picker:
                picker.choose_die(int(action.value))
            case "guard" if picker:
                picker.choose_guard(Field(action.value))
            case "move" if picker and (move := picker.enter(action.value)):
                table.submit(move)
            case "confirm" if picker and picker.pending:
                table.submit(picker.pending)
            case "anyway" if table.coaching and table.coaching.warning:
                table.game.play(table.coaching.warning.played.move)
            case "roll":
                table.game.roll()
            case "dice":
                try:
                    table.enter_dice(action.form["coloured"], action.form["neutral"])
                except ValueError as error:
                    self._lobby.message = Note("bad", str(error))
            case "step":
                self._think(table, pause=0)

    def _enter_roll(self, roll: Roll) -> None:
        table = self._lobby.table
        if table and table.real_dice and not (table.looking_back or self._lobby.is_shown):
            self._act(Action("dice", form={"coloured": str(roll.coloured), "neutral": str(roll.neutral)}))
        else:
            super()._enter_roll(roll)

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
            case "coach":
                table.coached = bool(action.value)
            case "hint" if table.coaching:
                table.coaching.hint()
            case "preview" if table.coaching:
                table.coaching.preview(action.value)
            case "review" | "retry" | "close-review":
                self._review(action)
            case "zoom":
                self._zoomed = not self._zoomed
            case "share":
                self._sharing = not self._sharing
            case "setup":
                self._lobby.is_shown = True
            case "download":
                stem = f"upstairs {table.game.layout.name} {table.game.round}"
                self._panel.download(stem, ".toml", table.game.dumps().encode(), "application/toml")

    def _review(self, action: Action) -> None:
        table = self._lobby.table
        if table and table.game.phase is Phase.OVER:
            after = self._after = self._after or PostMortem(table)
            after.is_shown, after.second_try = action.name != "close-review", None
            if action.name == "retry":
                after.retry(int(action.value))
            else:
                self._panel.scroll_here()

    def _think(self, table: Table, pause: float) -> None:
        """Have the computer make one step."""
        stamp = self._panel.stamp

        def done(move: Move) -> None:
            if stamp == self._panel.stamp and table.computer_to_act and (table.auto or not pause):
                table.game.play(move)
                self._lobby.message = None

        def failed() -> None:
            table.auto = False  # or the same failure would repeat for ever

        if table.computer_to_act:
            self._background.start(table.thinker(), done, failed, pause)

    def _think_ahead(self) -> None:
        """Have the coach think while the player does."""
        coaching = self._table and self._table.coaching
        if coaching and self._forethought.task is None and (job := coaching.homework()):
            self._forethought.start(job, lambda _verdict: None, lambda: None)

    def _drop_review(self) -> None:
        self._after = None

    def _show(self) -> None:
        table, after = None if self._lobby.is_shown else self._table, self._post_mortem
        self._guide.picker = table.picker if table else None
        if table is None:
            self._board.show(layout_scene(self._lobby.setup.layout), self._stamp(None))
            self._panel.show(self._lobby.screen())
            return
        plies = table.shown.plies
        walks = trails(plies[-1].events) if self._in_view == (table, len(plies) - 1) else ()
        self._board.names, told = names(table.game.seats), self._since_last_shown(table)
        self._in_view = table, len(plies)
        scene, focus = self._scene(table)
        focus = () if after and not after.second_try else focus  # A phone stays with the review.
        stamp, advised = self._stamp((self._in_view, table.shown.position)), _advised(table)
        self._board.show(scene, stamp, walks, advised or focus, told=told, crowded=bool(advised))
        if after:
            self._panel.show(after.panel(self._lobby.message))
            if after.review.progress < 1:
                self._background.start(after.work, lambda _none: None, self._drop_review)
            return
        self._panel.show(game_panel(table, self._lobby.message, self._zoomed, self._sharing))
        if self._kept != (state := (self._panel.stamp, table.auto, table.real_dice, table.coached)):
            self._kept = state
            self._lobby.keep()
        if table.auto:
            self._think(table, PAUSE)
        self._think_ahead()

    def _since_last_shown(self, table: Table) -> str:
        """Every move that is new, in words. Looking back needs none: the prompt tells that move."""
        shown_table, seen = self._in_view
        if shown_table is not table or table.looking_back:
            return ""
        if seen > len(table.game.plies):
            return _("The move is taken back.")
        events = (event for ply in table.game.plies[seen:] for event in ply.events)
        return " ".join(wording.narrate(event, names(table.game.seats)) for event in events)

    def _scene(self, table: Table) -> tuple[Scene, tuple[Field, ...]]:
        game, picker = table.shown, table.picker
        scene = picker.mark(game_scene(game)) if picker else game_scene(game)
        scene = table.coaching.mark(scene) if table.coaching else scene
        last_route = next((move.route for move in reversed(game.history) if move.route), ())
        focus = picker.focus() if picker else last_route or game.layout.tower.starts or game.position.figures
        return replace(scene, window=Window.around(focus, **_ZOOM)) if self._zoomed else scene, focus


def _advised(table: Table) -> tuple[Field, ...]:
    return table.coaching.focus() if table.coaching else ()


def _not_now(table: Table) -> str:
    if table.looking_back:
        return _("You are looking back. Go to the latest move, or play on from here.")
    if isinstance(table, SecondTry):
        return _("Try again, or go back to the review.")
    if table.game.phase is Phase.OVER:
        return _("The game is over.")
    return (
        _("Wait for the computer’s move.") if table.computer_to_act else _("The dice must be rolled first.")
    )
