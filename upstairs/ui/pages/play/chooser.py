"""Getting a game onto the board: a new one, a stored one, an upload, a link or a room."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, assert_never

from upstairs import hosting
from upstairs.engine import links
from upstairs.engine.callbacks import weakly
from upstairs.engine.chance import fresh_seed
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.seats import names, stand_ins
from upstairs.i18n import _
from upstairs.storage.database.trouble import DatabaseTrouble, NotDone
from upstairs.storage.rooms.browser import browser_of
from upstairs.storage.rooms.room import DamagedRoom, NoSuchRoom, Room, fresh_secret, new_room, visitor_with
from upstairs.storage.saved_files import SavedFile
from upstairs.storage.store import Store
from upstairs.ui.board.replay import rewind
from upstairs.ui.pages.play.by_link import ByLink, Side, departure
from upstairs.ui.pages.play.room.keys import SeatKey, keys_to, room_in
from upstairs.ui.pages.play.room.session import InRoom, ShowRoom
from upstairs.ui.pages.play.seating import OneScreen, Seating, human_seats
from upstairs.ui.pages.play.setup.session import FIRST_CHOICES, HUMAN, GameSetup, ShowFriendsSetup, rematch
from upstairs.ui.pages.play.shared_game import SharedGame, shared
from upstairs.ui.pages.play.stored_games import StoredGames, Version
from upstairs.ui.pages.play.viewer import GameViewer
from upstairs.ui.shell.invitation import FRIENDS, RoomLink, read_link
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.opening import FIRST_GAME, DeleteSaved, OpenFile, OpenLink, OpenSaved

if TYPE_CHECKING:
    from upstairs.storage.rooms.database import RoomDatabase


class Arrive(Command):
    """The page has opened: go back to this tab's game, then do what the address asks."""

    fragment: str


class StartGame(Command):
    form: Mapping[str, str]


class StartFirstGame(Command):
    """Start a newcomer's game: with the coach, and as Blue, the colour that they have in every lesson."""


class Rematch(Command):
    """The same players on the same tower, with the next of them to start."""


class PlayOnFrom(Command):
    """Go on in a copy of the game that has only so many of its moves."""

    moves: int


class OpenRoom(Command):
    form: Mapping[str, str]


class EnterCode(Command):
    code: str


class PlayAs(Command):
    """Change to another seat of the room that this browser has a key to."""

    seat: int


class StartByLink(Command):
    """Start the game that the set-up for friends stands for, by link and not in a room."""


class GoOnByLink(Command):
    """From now on this screen plays only one seat of the game, and the others get links."""

    seat: int


class EndByLink(Command):
    """From now on this screen plays all seats of the game."""


_NewGame = StartGame | StartFirstGame | Rematch | PlayOnFrom | OpenRoom | StartByLink
_Opening = EnterCode | OpenFile | OpenLink | OpenSaved
ChooserCommand = Arrive | _NewGame | _Opening | GoOnByLink | EndByLink | PlayAs | DeleteSaved


class GameChooser:
    """Decides which game is on the board. If something cannot be opened, the present game stays."""

    def __init__(
        self,
        game: Game | None,
        store: Store,
        setup: GameSetup,
        games: StoredGames,
        changed: Callable[[], None],
    ) -> None:
        self.viewer: GameViewer | None = None
        self._setup, self._games = setup, games
        self._store, self._changed = store, changed
        self._put_on_board(GameViewer(shared(game)) if game else None)

    @property
    def room(self) -> InRoom | None:
        return self.viewer.seating if self.viewer and isinstance(self.viewer.seating, InRoom) else None

    def apply(self, command: ChooserCommand) -> Note | None:
        """Returns what the user should be told. A room that cannot be entered raises NotDone."""
        viewer = self.viewer
        if isinstance(command, _NewGame):
            try:
                self._start(command)
            except ValueError as error:
                return Note("bad", str(error))
            return None
        match command:
            case Arrive(fragment):
                return self._arrive(fragment)
            case GoOnByLink(seat):
                if viewer:  # The others may know the old seed, but only this game will have the new one.
                    game = viewer.game.copy(seed=fresh_seed())
                    self._reseat(ByLink(game, Side(seat, len(game.plies)), self._store))
            case EndByLink():
                if viewer:
                    self._reseat(OneScreen(viewer.game.copy()), distant_moves=len(viewer.game.plies))
            case EnterCode(code):
                return self._accept(
                    read_link(code) or RoomLink(_database().find(code, browser_of(self._store)))
                )
            case PlayAs(seat):
                if self.room and (key := self.room.other_seats.get(seat)):
                    self._enter(RoomLink(self.room.room.id, key))
            case OpenFile() | OpenLink():
                return self._open(command)
            case OpenSaved(key):
                return self._resume(self._games.files.find(key))
            case DeleteSaved(key):
                self._games.files.delete(key)
            case _:
                assert_never(command)
        return None

    def show(self, game: Game | None, coached: bool = False) -> None:
        """Put a game on the board, or with None the set-up. It will be stored as a new one."""
        self._view(GameViewer(shared(game), coached) if game else None)

    def leave_room(self) -> None:
        """Stop following the room. The seat stays this visitor's."""
        if self.room:
            self.room.polling.stop()

    def _view(self, viewer: GameViewer | None, file: SavedFile | None = None) -> None:
        """The game will be stored in the given file, or else in a new one."""
        self._games.files.work_on(file)
        self._put_on_board(viewer)
        self._changed()

    def _seat(self, seating: Seating, file: SavedFile | None = None) -> None:
        self._view(GameViewer(SharedGame(seating)), file)

    def _reseat(self, seating: Seating, distant_moves: int = 0) -> None:
        """Change who plays at this screen. The game goes on being stored in the same file."""
        self._put_on_board(viewer := GameViewer(SharedGame(seating)))
        viewer.distant_moves = distant_moves
        self._changed()

    def _put_on_board(self, viewer: GameViewer | None) -> None:
        self.leave_room()
        self.viewer = viewer
        self._setup.has_game, self._setup.is_shown, self._setup.friends_form = bool(viewer), not viewer, None
        if viewer:
            viewer.shared.on_change.add(weakly(self._changed))

    def _start(self, command: _NewGame) -> None:
        """Raises ValueError if the choices make no game."""
        setup, viewer = self._setup, self.viewer
        match command:
            case StartGame(form):
                setup.choose(form)
                self.show(setup.new_game(setup.choices, by_lot=not setup.is_first_game), "coach" in form)
            case StartFirstGame():
                self.show(setup.new_game(FIRST_CHOICES, by_lot=False), coached=True)
            case OpenRoom(form):
                setup.choose(form)
                room = new_room(self._game_for_friends(), visitor_with(key := fresh_secret()))
                self._sit_in(_database().create(room, browser_of(self._store)), [SeatKey(key)])
            case StartByLink():
                self._seat(ByLink(self._game_for_friends(), Side(seat=0, received=0), self._store))
            case Rematch():
                if viewer:
                    self._rematch(viewer)
            case PlayOnFrom(moves):
                if viewer:
                    rewind(copy := viewer.game.copy(), moves)
                    onward, is_local = self._like_the_last(copy), isinstance(viewer.seating, OneScreen)
                    onward.distant_moves = min(moves, viewer.distant_moves) if is_local else moves
                    self._view(onward)
            case _:
                assert_never(command)

    def _game_for_friends(self) -> Game:
        """If the chosen tower has been deleted, this fails once, and the form goes on with another."""
        form = self._setup.friends_form or self._setup.choices
        self._setup.choose(self._setup.form)
        return self._setup.new_game({**form, "seat0": HUMAN}, by_lot=False)

    def _rematch(self, viewer: GameViewer) -> None:
        seating = viewer.seating
        if isinstance(seating, InRoom):
            rooms = _database()
            made = rooms.create_rematch(seating.room.id, seating.visitor, browser_of(self._store))
            self._sit_in(rooms.load(made), seating.keys)
        elif isinstance(seating, ByLink):
            seat = (seating.side.seat - 1) % len(viewer.game.seats)
            self._seat(ByLink(rematch(viewer.game), Side(seat, received=0), self._store))
        else:
            self.show(rematch(viewer.game), viewer.coached)

    def _like_the_last(self, game: Game, coached_if_first: bool = False) -> GameViewer:
        """A viewer of a game at one screen, with the settings of the game that is on the board."""
        viewer = GameViewer(shared(game), self.viewer.coached if self.viewer else coached_if_first)
        viewer.shared.auto = self.viewer.shared.auto if self.viewer else True
        return viewer

    def _arrive(self, fragment: str) -> Note | None:
        self._setup.recall()
        if fragment == FRIENDS:
            self._setup.apply(ShowFriendsSetup())
            return None
        if room := read_link(fragment):  # Don't reopen the last room when the address names another.
            return self._accept(room)
        try:
            is_given = self.viewer or self._setup.given
            note = None if is_given else self._resume(self._games.files.resume())
        except NotDone as error:
            note = Note("bad", str(error), _("Your room could not be opened."))
        if self._setup.towers.laying:
            self._setup.is_shown = True
        if fragment == FIRST_GAME:
            return self.apply(StartFirstGame()) or note
        return (self._open(OpenLink(fragment)) if links.is_link(fragment) else None) or note

    def _resume(self, file: SavedFile | None) -> Note | None:
        if file is None:
            return None
        if room := room_in(file):
            try:
                self._enter(room)
            except (NoSuchRoom, DamagedRoom, DatabaseTrouble) as error:
                return self._open_copy(file, error)
            return None
        if isinstance(loaded := self._load(file), Note):
            return loaded
        self._view(loaded, file)
        return _stand_ins(loaded.game)

    def _load(self, file: SavedFile) -> GameViewer | Note:
        try:
            return self._games.load(file)
        except ValueError as error:
            return opening.unreadable(
                self._store, file, error, _("A stored game is damaged, and has been set aside.")
            )

    def _open(self, command: OpenFile | OpenLink) -> Note | None:
        """A link to a tower starts a game on it, and an uploaded tower leads to the set-up."""
        link = command.link if isinstance(command, OpenLink) else ""
        if room := read_link(link):
            return self._accept(room)
        opened, is_newcomer = opening.read(command), bool(link) and self._setup.is_first_game
        if isinstance(opened, Note):
            return opened
        if isinstance(opened, Layout):
            self._setup.offer(opened)
            if not link:
                self._setup.is_shown = True
                return None
            try:
                game = self._setup.new_game(self._setup.with_tower(FIRST_CHOICES, opened))
            except ValueError as error:
                return opening.failure(error, None)
            self.show(game, self.viewer.coached if self.viewer else is_newcomer)
            return None
        if version := self._games.played_by_link(opened):
            return self._open_next_turn(opened, version)
        if links.is_turn(link) and opened.player in human_seats(opened):
            return self._open_first_turn(opened)
        viewer = self._like_the_last(opened, is_newcomer and not opened.plies)
        viewer.distant_moves = len(opened.plies) if links.is_turn(link) else 0
        self._view(viewer, self._games.continued_by(opened))
        return _stand_ins(opened)

    def _open_first_turn(self, game: Game) -> Note:
        """A link is sent to whoever is to move, so that is this browser's seat from now on."""
        seat = game.player or 0
        self._seat(ByLink(game, Side(seat, len(game.plies)), self._store))
        text = _("You play {name}. After your turn, this page gives you the link to send on.")
        return Note("info", text.format(name=names(game.seats)[seat]))

    def _open_next_turn(self, game: Game, version: Version) -> Note | None:
        """The link replaces the stored game only if it continues that game with the others' moves."""
        if isinstance(stored := self._load(version.file), Note):
            return stored
        if version.shared_moves == len(game.plies):
            self._view(stored, version.file)
            older = _("You have played on since this link. Here is the game as it stands.")
            return Note("info", older) if version.moves > len(game.plies) else None
        if not isinstance(stored.seating, ByLink):  # Its seat could not be read.
            return self._open_first_turn(game)
        seat = stored.seating.side.seat
        problem = departure(game, stored.game, seat, version.shared_moves)
        self._seat(ByLink(game, Side(seat, len(game.plies)), self._store), None if problem else version.file)
        return problem

    def _accept(self, invitation: RoomLink) -> Note | None:
        """Enter the current game of the room that a link or a code names."""
        try:
            self._enter(invitation._replace(room=_database().current(invitation.room)))
        except (NoSuchRoom, DamagedRoom, DatabaseTrouble) as error:
            for file in self._games.files.all():
                if invitation.room in (file.options.get("room"), file.options.get("series")):
                    return self._open_copy(file, error)
            raise
        if self.room and self.room.other_seats and not invitation.key:
            self.room.apply(ShowRoom(True))
            text = _("This browser has more than one seat here. You can change to another below.")
            return Note("info", text)
        return None

    def _enter(self, link: RoomLink) -> None:
        room = _database().load(link.room)
        self._sit_in(room, keys_to(room, self._games.files.all(), link.key))

    def _sit_in(self, room: Room, keys: Sequence[SeatKey]) -> None:
        seating = InRoom(_database(), room.id, keys, self._changed, lambda: self._store.is_attended)
        files = (file for file in self._games.files.all() if room_in(file) == (room.id, seating.key))
        self._seat(seating, next(files, None))

    def _open_copy(self, file: SavedFile, error: NotDone) -> Note:
        """Show the browser's copy of a room's game. The file keeps its key, since the room may come back."""
        if isinstance(copy := self._load(file._replace(options={"auto": False})), Note):
            return copy
        copy.distant_moves = len(copy.game.plies)
        self._games.files.work_on(file)
        self._games.save_once_changed(copy)
        self._put_on_board(copy)
        self._changed()
        if isinstance(error, NoSuchRoom):
            return Note("info", _("This server no longer has the room. Here is the game as you last saw it."))
        text = _("Here is a copy of the game as you last saw it. The room itself stays under Earlier games.")
        return Note("bad", text, str(error))


def _stand_ins(game: Game) -> Note | None:
    return Note("info", " ".join(said)) if (said := stand_ins(game)) else None


def _database() -> RoomDatabase:
    from upstairs.storage.rooms.database import open_database  # It loads SQLAlchemy, which only rooms need.

    return open_database(hosting.database_url())
