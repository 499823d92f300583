"""Storing rooms. Importing this loads SQLAlchemy, so pages do that only when they use a room."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import sqlalchemy as sa

from upstairs.i18n import _, number
from upstairs.storage.database import days
from upstairs.storage.database.connection import Database
from upstairs.storage.rooms import presence, tables
from upstairs.storage.rooms import room as limits
from upstairs.storage.rooms.room import DamagedRoom, NoSuchRoom, Presence, Room, RoomError
from upstairs.storage.rooms.tables import moves, rooms, wrong_codes

MAX_OWN_WRONG_CODES = 10
MAX_WRONG_CODES = 150
"""For all browsers together, since anyone can pose as a new one."""
WRONG_CODE_MINUTES = 10
_REVISION = sa.select(rooms.c.revision).where(rooms.c.id == sa.bindparam("id"))


class RoomDatabase:
    """Any thread or process may use it at any time. What goes wrong raises NotDone, and changes nothing.

    A `visitor` is someone in one series of rooms. A `browser` is the same in all rooms, and only has limits.
    """

    def __init__(self, url: str, clock: Callable[[], float] | None = None) -> None:
        self.sql = Database(url, clock)

    def create(self, room: Room, browser: str) -> Room:
        self.sql.make()
        self.count_day()
        with self.sql.writing("new rooms") as connection:
            while count_rows(connection, rooms, rooms.c.code == room.code):
                room = replace(room, code=limits.fresh_code())
            self._insert(connection, room, browser)
        return room

    def create_rematch(self, room_id: str, visitor: str, browser: str) -> str:
        """Return the id of the series' current game, which is made if this one has no rematch yet."""
        with self._changing(room_id) as (connection, room):
            if not room.rematch:
                rematch = room.next_room(visitor)
                # The code passes to the rematch. Nobody can type the one that takes its place here.
                connection.execute(rooms.update().where(rooms.c.id == room_id).values(code=room_id))
                self._insert(connection, rematch, browser)
                tables.write(connection, room, replace(room, rematch=rematch.id))
        return self.current(room_id)

    def current(self, room_id: str) -> str:
        """The id of the game that an invitation to this room leads to: the last of its rematches."""
        with self.sql.reading() as connection:
            series = connection.scalar(sa.select(rooms.c.series).where(rooms.c.id == room_id)) or room_id
            return str(connection.scalar(sa.select(rooms.c.id).where(tables.last_of(series))) or room_id)

    def load(self, room_id: str) -> Room:
        with self.reporting_damage(), self.sql.reading() as connection:
            return tables.read(connection, room_id)

    def revision(self, room_id: str) -> int:
        """How often the room has changed. Asking for this is the cheapest way to learn of a change."""
        with self.sql.reading() as connection:
            revision: int | None = connection.scalar(_REVISION, {"id": room_id})
        if revision is None:
            raise NoSuchRoom
        return revision

    def change(self, room_id: str, changed: Callable[[Room], Room]) -> Room:
        """Store what a function makes of the room as it is now. Nobody else can change it meanwhile."""
        with self._changing(room_id) as (connection, room):
            return tables.write(connection, room, changed(room))

    def enter(self, room_id: str, visitor: str) -> Room:
        """Open a room, which keeps it for another 90 days, and let those in it know."""
        with self._changing(room_id) as (connection, room):
            self._mark_seen(connection, room, visitor)
            room = tables.write(connection, room, replace(room, revision=room.revision + 1))
        self.count_day()
        return room

    def stay(self, room: Room, visitor: str) -> None:
        """Say that a visitor is still there."""
        with self.sql.writing(room.id) as connection:
            self._mark_seen(connection, room, visitor)

    def presence(self, room: Room, visitor: str) -> Presence:
        with self.sql.reading() as connection:
            return presence.seen_by(connection, room, visitor, self.sql.now(connection))

    def find(self, typed_code: str, browser: str) -> str:
        """The id of a room that has this code, or had it before a rematch."""
        code = limits.read_code(typed_code)
        if room_id := self.look_up(sa.select(rooms.c.id).where(rooms.c.code == code), browser):
            return room_id
        raise RoomError(_("No room on this server has the code {code}.").format(code=code))

    def look_up(self, id_for_code: sa.Executable, browser: str) -> str | None:
        """Look for a code that was typed. Wrong codes for rooms and for classes count against one limit."""
        with self.sql.writing("codes") as connection:
            now = self.sql.now(connection)
            is_old = sa.func.abs(wrong_codes.c.tried - now) > 60 * WRONG_CODE_MINUTES
            connection.execute(wrong_codes.delete().where(is_old))
            own = count_rows(connection, wrong_codes, wrong_codes.c.browser == browser)
            if own >= MAX_OWN_WRONG_CODES or count_rows(connection, wrong_codes) >= MAX_WRONG_CODES:
                message = _("Too many wrong codes were tried here. Use the link, or wait {minutes} minutes.")
                raise RoomError(message.format(minutes=WRONG_CODE_MINUTES))
            if found := connection.scalar(id_for_code):
                return str(found)
            connection.execute(wrong_codes.insert().values(tried=now, browser=browser))
        return None

    @contextmanager
    def reporting_damage(self) -> Iterator[None]:
        """Tell the terminal which room is damaged, and how."""
        try:
            yield
        except DamagedRoom as error:
            text = _("The room {id} is damaged: {cause}")
            self.sql.report(text.format(id=error.room_id, cause=repr(error.__cause__)))
            raise

    @contextmanager
    def _changing(self, room_id: str) -> Iterator[tuple[sa.Connection, Room]]:
        with self.reporting_damage(), self.sql.writing(room_id) as connection:
            yield connection, tables.read(connection, room_id)

    def _insert(self, connection: sa.Connection, room: Room, browser: str) -> None:
        now = self.sql.now(connection)
        is_recent = rooms.c.opened.between(now - days.SECONDS, now + days.SECONDS)
        if count_rows(connection, rooms, is_recent, rooms.c.opener == browser) >= limits.MAX_ROOMS_A_DAY:
            message = _("You can open {limit} rooms in a day. Use one of those, or play by link.")
            raise RoomError(message.format(limit=limits.MAX_ROOMS_A_DAY))
        if count_rows(connection, rooms) >= limits.MAX_ROOMS:
            message = _("This server has {limit} rooms, which is its limit. You can still play by link.")
            raise RoomError(message.format(limit=number(limits.MAX_ROOMS)))
        tables.insert(connection, room, opener=browser, opened=now, day=days.today(connection))

    def _mark_seen(self, connection: sa.Connection, room: Room, visitor: str) -> None:
        now = self.sql.now(connection)
        opening = rooms.update().where(rooms.c.id == room.id).values(opened=now, day=days.today(connection))
        if not connection.execute(opening).rowcount:
            raise NoSuchRoom
        presence.mark_seen(connection, room, visitor, now)

    def count_day(self) -> None:
        """Count the day, and on a new one delete old rooms.

        The games of a series go together, so that its invitation keeps working.
        """
        with self.sql.writing("days") as connection:
            if not days.count_in(connection, self.sql.now(connection)):
                return
            is_old = sa.func.max(rooms.c.day) <= days.last_expired(connection, limits.KEPT_DAYS)
            old_series = sa.select(rooms.c.series).group_by(rooms.c.series).having(is_old)
            never_began = sa.and_(
                rooms.c.day <= days.last_expired(connection, limits.UNBEGUN_DAYS),
                rooms.c.id == rooms.c.series,
                rooms.c.takebacks == 0,
                ~sa.exists().where(moves.c.room == rooms.c.id),
                rooms.c.rematch.is_(None),
            )
            connection.execute(rooms.delete().where(rooms.c.series.in_(old_series) | never_began))


@cache
def open_database(url: str) -> RoomDatabase:
    return RoomDatabase(url)


def count_rows(connection: sa.Connection, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(table).where(*conditions)).scalar_one()
