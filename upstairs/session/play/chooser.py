"""Getting a game onto the board: the set-up, uploads, links, and the games that the browser keeps."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import assert_never

from upstairs.engine import game_file, wording
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.position import Phase
from upstairs.engine.seats import names, stand_ins
from upstairs.i18n import _, isolated, shown_name
from upstairs.session import loading, opening
from upstairs.session.commands import Command
from upstairs.session.note import Note
from upstairs.session.opening import OpenFile, OpenLink
from upstairs.session.play.setup import FIRST_CHOICES, SETUP_KEY, GameSetup, rematch
from upstairs.session.play.viewer import GameViewer
from upstairs.session.storage.saved_files import DeleteSaved, OpenSaved, SavedFile, SavedFiles
from upstairs.session.storage.store import Store


class ShowSetup(Command):
    shown: bool


class ChooseSetup(Command):
    form: Mapping[str, str]


class StartGame(Command):
    form: Mapping[str, str]


class StartFirstGame(Command):
    """A newcomer gets the coach, and is Blue as in every lesson."""


class Rematch(Command):
    """The same players on the same tower, with the next of them to start."""


ChooserCommand = (
    ShowSetup
    | ChooseSetup
    | StartGame
    | StartFirstGame
    | Rematch
    | OpenFile
    | OpenLink
    | OpenSaved
    | DeleteSaved
)


class GameChooser:
    """Whatever cannot be opened gives a note, and leaves the game as it was."""

    def __init__(self, game: Game | None, store: Store, changed: Callable[[], None]) -> None:
        self.viewer = GameViewer(game, changed=changed) if game else None
        self._changed = changed
        self.setup = GameSetup()
        self.is_shown = game is None
        self.store, self.saved = store, SavedFiles(store, "game")
        self._last_saved: object = None

    @property
    def is_first_game(self) -> bool:
        return self.store.is_open and self.viewer is None and not self.saved.all()

    @property
    def form(self) -> Mapping[str, str]:
        """What the set-up shows. A newcomer finds the coach ticked."""
        is_new = self.is_first_game and not self.setup.is_chosen
        return {**self.setup.choices, "coach": "on"} if is_new else self.setup.choices

    @property
    def layout(self) -> Layout:
        """The tower that the set-up shows."""
        return self.setup.towers[self.form["tower"]]

    def apply(self, command: ChooserCommand) -> Note | None:
        match command:
            case ShowSetup(shown):
                self.is_shown = shown
                self.setup.offer_drafts(self.store)
            case ChooseSetup(form):
                self.setup.choose(form)
            case StartGame(form):
                self.setup.choose(form)
                self.store.keep(SETUP_KEY, self.setup.dumps())
                new_game = partial(self.setup.new_game, self.setup.choices, by_lot=not self.is_first_game)
                return self._start(new_game, "coach" in form)
            case StartFirstGame():
                return self._start(partial(self.setup.new_game, FIRST_CHOICES, by_lot=False), coached=True)
            case Rematch():
                if self.viewer:
                    return self._start(partial(rematch, self.viewer.game), self.viewer.coached)
            case OpenFile() | OpenLink():
                return self._open(command)
            case OpenSaved(key):
                return self.resume(self.saved.find(key))
            case DeleteSaved(key):
                self.saved.delete(key)
            case _:
                assert_never(command)
        return None

    def view(
        self, game: Game | None, coached: bool = False, file: SavedFile | None = None, auto: bool = True
    ) -> None:
        """Put a game on the board. Unless it comes from a saved file, it gets a new one."""
        self.saved.work_on(file)
        self.viewer, self.is_shown = GameViewer(game, coached, self._changed) if game else None, game is None
        if self.viewer and not auto:
            self.viewer.shared.auto = False
        self._changed()

    def resume(self, file: SavedFile | None) -> Note | None:
        if file is None:
            return None
        try:
            game = Game.loads(file.text, progress=loading.progress())
        except ValueError as error:
            return self.saved.unreadable(file, error, _("A stored game is damaged, and has been set aside."))
        game.real_dice |= bool(file.options.get("real_dice"))  # Format 1 had no place for it.
        self.view(game, bool(file.options.get("coach")), file, auto=file.options.get("auto") is not False)
        if self.viewer and type(moves := file.options.get("by_link")) is int:
            self.viewer.by_link = moves
        return _stand_ins(game)

    def branch(self) -> None:
        """Leave the game's file as it is now, even without a browser, and go on in a new one."""
        self._save()
        self.saved.work_on(None)

    def save(self) -> None:
        """Store the game on the board, if it or its options have changed."""
        if self.store.is_open:
            self._save()

    def _save(self) -> None:
        if self.viewer is None:
            return
        game, options = self.viewer.game, self._options(self.viewer)
        if self._last_saved != (state := (game, game.plies, game.seats, options)):
            self._last_saved = state
            self.saved.save(self._title(game), game.dumps(), options)

    def _options(self, viewer: GameViewer) -> dict[str, object]:
        options = {"auto": viewer.shared.auto, "real_dice": viewer.game.real_dice, "coach": viewer.coached}
        return {**options} if viewer.by_link is None else {**options, "by_link": viewer.by_link}

    def _title(self, game: Game) -> str:
        running = _("{players}: round {round} on {tower}")
        return (_("{players}: finished on {tower}") if game.phase is Phase.OVER else running).format(
            players=wording.listed(names(game.seats)),
            round=max(game.round, 1),
            tower=isolated(shown_name(game.layout.name)) or "?",
        )

    def _start(self, new_game: Callable[[], Game], coached: bool, heading: str = "") -> Note | None:
        try:
            self.view(new_game(), coached)
        except ValueError as error:
            return Note("bad", str(error), heading)
        return None

    def _open(self, command: OpenFile | OpenLink) -> Note | None:
        """A link to a tower starts a game on it, and an uploaded one leads to the set-up."""
        by_link, viewer = isinstance(command, OpenLink), self.viewer
        coached = viewer.coached if viewer else by_link and self.is_first_game
        match opened := opening.read(command):
            case Note():
                return opened
            case Game():
                coached = coached and (viewer is not None or not opened.plies)
                self.view(opened, coached, self._continued_by(opened), auto=not viewer or viewer.shared.auto)
                return _stand_ins(opened) or (self._go_on_by_link() if by_link else None)
            case Layout():
                self.setup.offer(opened)
                if by_link:
                    new_game = partial(self.setup.new_game, self.setup.with_own_tower(FIRST_CHOICES))
                    return self._start(new_game, coached, _("The link could not be opened."))
                self.is_shown = True
        return None

    def _go_on_by_link(self) -> Note | None:
        """A link to a game between humans is taken for their turn by link, unless it only sets a position."""
        viewer = self.viewer
        assert viewer
        game = viewer.game
        if game.outcome or len(viewer.shared.humans) < 2 or not (game.plies or game.phase is Phase.PLACE):
            return None
        viewer.by_link = len(game.plies)
        return Note("info", _("Play your turn. This page then gives you the link to send on."))

    def _continued_by(self, game: Game) -> SavedFile | None:
        """The longest saved game that this one has all the moves of, so that it can take its place."""
        whole, found = game_file.read(game.dumps()), {}
        for file in self.saved.all():
            with suppress(ValueError):
                part = game_file.read(file.text) if str(game.seed) in file.text else None
                same = part and (part.layout, part.start, part.seats, part.seed) == whole[:4]
                if part and same and list(part.moves) == list(whole.moves[: len(part.moves)]):
                    found[len(part.moves)] = file
        return found[max(found)] if found else None


def _stand_ins(game: Game) -> Note | None:
    return Note("info", " ".join(said)) if (said := stand_ins(game.seats)) else None
