"""Storing rooms. Importing this loads SQLAlchemy, so pages do that only when they use a room."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from upstairs.i18n import _, number
from upstairs.storage.rooms import room as limits
from upstairs.storage.rooms import schema
from upstairs.storage.rooms.room import NoSuchRoom, Room, RoomError, RoomSeat, TakeBack
from upstairs.storage.rooms.schema import moves, rooms, visits, wrong_codes

AWAY_SECONDS = 15
MAX_WRONG_CODES = 30
WRONG_CODE_MINUTES = 10
_DAY = 24 * 60 * 60
_REVISION = sa.select(rooms.c.revision).where(rooms.c.id == sa.bindparam("id"))


class RoomDatabase:
    """Any thread or process may use it at any time. What goes wrong raises RoomError, and changes nothing."""

    def __init__(self, url: str, clock: Callable[[], float] = time.time) -> None:
        self._now = clock
        try:
            address = schema.read_url(url)
            if address.drivername == "sqlite":
                Path(address.database or "").parent.mkdir(0o700, parents=True, exist_ok=True)
            self.engine = schema.make_engine(address)
        except ValueError as error:
            raise RoomError(str(error)) from None
        except OSError as error:
            raise RoomError(_("The folder for the rooms’ database cannot be made.")) from error
        schema.bring_up_to_date(self.engine)

    def create(self, room: Room) -> Room:
        self._delete_old_rooms()
        with schema.writing(self.engine, "all rooms") as connection:
            return self._insert(connection, room)

    def create_rematch(self, room_id: str) -> str:
        """Return the id of the room for the rematch. All who ask for one get the same room."""
        with schema.writing(self.engine, room_id) as connection:
            room = _read(connection, room_id)
            rematch = room.rematch or self._insert(connection, room.next_room()).id
            _write(connection, room, replace(room, rematch=rematch))
        return rematch

    def load(self, room_id: str) -> Room:
        with schema.reading(self.engine) as connection:
            return _read(connection, room_id)

    def revision(self, room_id: str) -> int | None:
        """How often the room has changed. Asking for this is the cheapest way to learn of a change."""
        with schema.connected(self.engine) as connection:
            return connection.execute(_REVISION, {"id": room_id}).scalar()

    def change(self, room_id: str, changed: Callable[[Room], Room]) -> Room:
        """Store what a function makes of the room as it is now. Nobody else can change it meanwhile."""
        with schema.writing(self.engine, room_id) as connection:
            room = _read(connection, room_id)
            return _write(connection, room, changed(room))

    def enter(self, room_id: str, visitor: str) -> Room:
        """Open a room, which keeps it for another 90 days, and let those in it know."""
        self._delete_old_rooms()
        with schema.writing(self.engine, room_id) as connection:
            room = _read(connection, room_id)
            members = {room.host, *(seat.holder for seat in room.seats)}
            watchers = self._present(connection, room_id) - members - {visitor}
            if len(watchers) >= limits.MAX_WATCHERS and visitor not in members and not room.free_seats:
                message = _("This room is full: it has {limit} watchers. Try again later.")
                raise RoomError(message.format(limit=limits.MAX_WATCHERS))
            self._mark_seen(connection, room_id, visitor)
            return _write(connection, room, replace(room, revision=room.revision + 1))

    def stay(self, room_id: str, visitor: str) -> None:
        """Say that a visitor is still there."""
        with schema.writing(self.engine, room_id) as connection:
            self._mark_seen(connection, room_id, visitor)

    def present(self, room_id: str) -> frozenset[str]:
        with schema.connected(self.engine) as connection:
            return self._present(connection, room_id)

    def find(self, typed_code: str) -> str:
        """A room's id. Wrong codes count for all visitors together, since anyone can pose as a new one."""
        code, now = limits.read_code(typed_code), self._now()
        with schema.writing(self.engine, "codes") as connection:
            connection.execute(
                wrong_codes.delete().where(wrong_codes.c.tried < now - 60 * WRONG_CODE_MINUTES)
            )
            if _count(connection, wrong_codes) >= MAX_WRONG_CODES:
                message = _("Too many wrong codes were tried here. Use the link, or wait {minutes} minutes.")
                raise RoomError(message.format(minutes=WRONG_CODE_MINUTES))
            if room_id := connection.scalar(sa.select(rooms.c.id).where(rooms.c.code == code)):
                return str(room_id)
            connection.execute(wrong_codes.insert().values(tried=now))
        raise RoomError(_("No room on this server has the code {code}.").format(code=code))

    def _insert(self, connection: sa.Connection, room: Room) -> Room:
        if _count(connection, rooms) >= limits.MAX_ROOMS:
            message = _("This server has {limit} rooms, which is its limit. You can still play by link.")
            raise RoomError(message.format(limit=number(limits.MAX_ROOMS)))
        while connection.scalar(sa.select(rooms.c.id).where(rooms.c.code == room.code)):
            room = replace(room, code=limits.fresh_code())
        fixed = {name: getattr(room, name) for name in ("id", "series", "code", "host", "rules", "layout")}
        connection.execute(rooms.insert().values(fixed | _changing(room) | {"opened": self._now()}))
        return room

    def _delete_old_rooms(self) -> None:
        with schema.writing(self.engine, "all rooms") as connection:
            connection.execute(rooms.delete().where(rooms.c.opened < self._now() - limits.KEPT_DAYS * _DAY))

    def _mark_seen(self, connection: sa.Connection, room_id: str, visitor: str) -> None:
        now = self._now()
        if not connection.execute(rooms.update().where(rooms.c.id == room_id).values(opened=now)).rowcount:
            raise NoSuchRoom
        outdated = (visits.c.visitor == visitor) | (visits.c.seen < now - AWAY_SECONDS)
        connection.execute(visits.delete().where(visits.c.room == room_id, outdated))
        connection.execute(visits.insert().values(room=room_id, visitor=visitor, seen=now))

    def _present(self, connection: sa.Connection, room_id: str) -> frozenset[str]:
        lately = visits.c.room == room_id, visits.c.seen >= self._now() - AWAY_SECONDS
        return frozenset(connection.scalars(sa.select(visits.c.visitor).where(*lately)))


@cache
def open_database(url: str) -> RoomDatabase:
    return RoomDatabase(url)


def _count(connection: sa.Connection, table: sa.Table) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()


def _read(connection: sa.Connection, room_id: str) -> Room:
    row = connection.execute(rooms.select().where(rooms.c.id == room_id)).first()
    if row is None:
        raise NoSuchRoom
    made = connection.scalars(sa.select(moves.c.move).where(moves.c.room == room_id).order_by(moves.c.number))
    request = row.request and TakeBack(**row.request | {"waits_for": tuple(row.request["waits_for"])})
    return Room(
        *(row.id, row.series, row.code, row.host, row.layout, tuple(row.rules)),
        tuple(RoomSeat(**seat) for seat in row.seats),
        *(tuple(made), row.takebacks, request, row.rematch, row.revision),
    )


def _changing(room: Room) -> dict[str, object]:
    return {
        "seats": [seat._asdict() for seat in room.seats],
        "takebacks": room.takebacks,
        "request": room.request and room.request._asdict(),
        "rematch": room.rematch,
        "revision": room.revision,
    }


def _write(connection: sa.Connection, old: Room, new: Room) -> Room:
    """Store a changed room. Moves are only ever added at the end, or taken from the end."""
    if new == old:
        return old
    new = replace(new, revision=old.revision + 1)
    connection.execute(rooms.update().where(rooms.c.id == new.id).values(_changing(new)))
    if len(new.moves) < len(old.moves):
        connection.execute(moves.delete().where(moves.c.room == new.id, moves.c.number > len(new.moves)))
    for count, move in enumerate(new.moves[len(old.moves) :], len(old.moves) + 1):
        connection.execute(moves.insert().values(room=new.id, number=count, move=move))
    return new
