"""Getting a room's game onto the board. The browser keeps it as a saved game, with the key to its seat."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, assert_never

from upstairs.engine.game import Game
from upstairs.engine.position import Phase
from upstairs.i18n import _
from upstairs.rooms.invitation import RoomLink, read_link
from upstairs.rooms.room import NoSuchRoom, RoomError, fresh_secret, new_room, visitor_with
from upstairs.rooms.room_game import RoomGame
from upstairs.session import server
from upstairs.session.commands import Command
from upstairs.session.note import Note
from upstairs.session.opening import OpenLink
from upstairs.session.play.chooser import ChooserCommand, GameChooser, Rematch, ShowSetup
from upstairs.session.play.setup import HUMAN
from upstairs.session.play.viewer import GameViewer
from upstairs.session.storage.saved_files import SavedFile
from upstairs.session.storage.store import Store

if TYPE_CHECKING:
    from upstairs.rooms.database import RoomDatabase


class ShowFriendsSetup(Command): ...


class ChooseFriendsSetup(Command):
    form: Mapping[str, str]


class OpenRoom(Command):
    form: Mapping[str, str]


class StartByLink(Command):
    """The game that the form stands for, with no room."""


class EnterCode(Command):
    code: str


EntryCommand = ShowFriendsSetup | ChooseFriendsSetup | OpenRoom | StartByLink | EnterCode


class RoomChooser(GameChooser):
    """A room that cannot be entered raises RoomError, and leaves the game as it was."""

    def __init__(self, game: Game | None, store: Store, changed: Callable[[], None]) -> None:
        super().__init__(game, store, changed)
        self.friends_form: Mapping[str, str] | None = None
        """Set while the set-up is that for friends."""
        self.has_tried_code = False
        """Whether that was the last thing done, so that its answer can stand beside it."""

    @property
    def room_game(self) -> RoomGame | None:
        return self.viewer.shared if self.viewer and isinstance(self.viewer.shared, RoomGame) else None

    @property
    def form(self) -> Mapping[str, str]:
        return self.friends_form or super().form

    def apply(self, command: ChooserCommand) -> Note | None:
        self.has_tried_code = False
        if isinstance(command, OpenLink) and (link := read_link(command.link)):
            self._enter(link)
        elif isinstance(command, Rematch) and (now := self.room_game):
            self._enter(RoomLink(_database().create_rematch(now.room.id), now.key))
        else:
            self.friends_form = None if isinstance(command, ShowSetup) else self.friends_form
            return super().apply(command)
        return None

    def apply_entry(self, command: EntryCommand) -> None:
        self.has_tried_code = isinstance(command, EnterCode)
        match command:
            case ShowFriendsSetup():
                seats = {"seat0": HUMAN, "seat1": HUMAN, "seat2": "", "seat3": ""}
                self._choose(self.friends_form or {**self.setup.choices, **seats})
                self.is_shown = True
            case ChooseFriendsSetup(form):
                self._choose(form)
            case OpenRoom(form):
                self._choose(form)
                room = new_room(self._new_game(), visitor_with(key := fresh_secret()))
                self._enter(RoomLink(_database().create(room).id, key))
            case StartByLink():
                self.view(self._new_game())
                assert self.viewer
                self.viewer.by_link = 0
            case EnterCode(code):
                self._enter(read_link(code) or RoomLink(_database().find(code)))
            case _:
                assert_never(command)

    def view(
        self, game: Game | None, coached: bool = False, file: SavedFile | None = None, auto: bool = True
    ) -> None:
        self.leave_room()
        self.friends_form = None
        super().view(game, coached, file, auto)

    def leave_room(self) -> None:
        """The seat stays this visitor's."""
        if self.room_game:
            self.room_game.polling.stop()

    def resume(self, file: SavedFile | None) -> Note | None:
        if not (file and (link := _link_in(file))):
            return super().resume(file)
        try:
            self._enter(link)
        except NoSuchRoom:
            # The file keeps its key, since the server may only have been started with another database.
            if problem := super().resume(file._replace(options={})):
                return problem
            self.saved.work_on(None)
            return Note("info", _("This server no longer has the room. Here is the game as you last saw it."))
        return None

    def _options(self, viewer: GameViewer) -> dict[str, object]:
        if not (now := self.room_game):
            return super()._options(viewer)
        return {"room": now.room.id, "series": now.room.series, "key": now.key}

    def _title(self, game: Game) -> str:
        if not (now := self.room_game) or game.phase is Phase.OVER:
            return super()._title(game)
        return _("Room {code} · {game}").format(code=now.room.code, game=super()._title(game))

    def _choose(self, form: Mapping[str, str]) -> None:
        own = ("name1", "name2", "name3", "coach", "real_dice")
        self.friends_form = {name: value for name, value in form.items() if value and name not in own}

    def _new_game(self) -> Game:
        try:
            return self.setup.new_game({**self.form, "seat0": HUMAN}, by_lot=False)
        except ValueError as error:
            raise RoomError(str(error)) from None

    def _enter(self, link: RoomLink) -> None:
        database = _database()
        room = database.load(link.room)
        files = [file for file in self.saved.all() if file.options.get("series") == room.series]
        known = [found.key for file in files if (found := _link_in(file)) and found.key]
        # A browser may have several keys to a room: one that has a seat goes first.
        seated = [key for key in known if room.seat_of(visitor_with(key)) is not None]
        key = link.key or next(iter([*seated, *known]), None) or fresh_secret()
        entered = RoomGame(database, room.id, key, lambda: self.store.is_attended)
        self.view(entered.game, file=next((one for one in files if _link_in(one) == (room.id, key)), None))


def _link_in(file: SavedFile) -> RoomLink | None:
    room, key = file.options.get("room"), file.options.get("key")
    return read_link(RoomLink(str(room), str(key)).fragment) if room else None


def _database() -> RoomDatabase:
    from upstairs.rooms.database import open_database

    return open_database(server.database_url())
