"""The rooms' tables, and the way from a room to its rows and back. docs/formats.md describes them."""

from dataclasses import replace
from typing import Any, TypeVar, get_type_hints

import sqlalchemy as sa

from upstairs.engine.files import check_name
from upstairs.engine.seats import BOT_NAMES
from upstairs.storage.rooms.room import DamagedRoom, Handover, NoSuchRoom, Room, RoomSeat
from upstairs.storage.rooms.taking_back import Reply, TakeBack, TakeBackAnswer

_Record = TypeVar("_Record", RoomSeat, Handover, TakeBack, TakeBackAnswer)
metadata = sa.MetaData()


def _room_key() -> sa.Column[str]:
    return sa.Column("room", sa.ForeignKey("upstairs_rooms.id", ondelete="CASCADE"), primary_key=True)


rooms = sa.Table(
    "upstairs_rooms",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("series", sa.Text, nullable=False, index=True),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("opener", sa.Text, nullable=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("seats", sa.JSON, nullable=False),
    sa.Column("takebacks", sa.Integer, nullable=False),
    sa.Column("request", sa.JSON(none_as_null=True)),
    sa.Column("rematch", sa.Text),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("opened", sa.Double, nullable=False, index=True),
    sa.Column("layout", sa.Text, nullable=False),
    sa.Column("day", sa.Integer, nullable=False),
    sa.Column("answer", sa.JSON(none_as_null=True)),
    sa.Column("handovers", sa.JSON, nullable=False),
)
moves = sa.Table(
    "upstairs_moves",
    metadata,
    _room_key(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("move", sa.Text, nullable=False),
)
visits = sa.Table(
    "upstairs_visits",
    metadata,
    _room_key(),
    sa.Column("visitor", sa.Text, primary_key=True),
    sa.Column("seen", sa.Double, nullable=False),
    sa.Column("since", sa.Double, nullable=False),
)
wrong_codes = sa.Table(
    "upstairs_wrong_codes",
    metadata,
    sa.Column("tried", sa.Double, nullable=False),
    sa.Column("browser", sa.Text, nullable=False),
)


def last_of(series: str) -> sa.ColumnElement[bool]:
    """The condition for the current game of a series."""
    return (rooms.c.series == series) & rooms.c.rematch.is_(None)


def read(connection: sa.Connection, room_id: str) -> Room:
    made = sa.select(moves.c.move).where(moves.c.room == room_id).order_by(moves.c.number)
    try:
        row = connection.execute(rooms.select().where(rooms.c.id == room_id)).first()
        if row is None:
            raise NoSuchRoom
        code = row.rematch and connection.scalar(sa.select(rooms.c.code).where(last_of(row.series)))
        return _checked(_room(row, code or row.code, tuple(connection.scalars(made))))
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise DamagedRoom(room_id) from error


def insert(connection: sa.Connection, room: Room, **further: object) -> None:
    fixed = {name: getattr(room, name) for name in ("id", "series", "code", "rules", "layout")}
    connection.execute(rooms.insert().values(fixed | _changing(room) | further))


def write(connection: sa.Connection, old: Room, new: Room) -> Room:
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


def _changing(room: Room) -> dict[str, object]:
    return {
        "seats": [seat._asdict() for seat in room.seats],
        "handovers": [handover._asdict() for handover in room.handovers],
        "takebacks": room.takebacks,
        "request": room.request and room.request._asdict(),
        "answer": room.answer and room.answer._asdict(),
        "rematch": room.rematch,
        "revision": room.revision,
    }


def _room(row: sa.Row[Any], code: str, made: tuple[str, ...]) -> Room:
    request = None if row.request is None else row.request | {"waits_for": tuple(row.request["waits_for"])}
    answer = None if row.answer is None else row.answer | {"reply": Reply(row.answer["reply"])}
    return Room(
        *(row.id, row.series, code, row.layout, tuple(row.rules)),
        seats=tuple(_record(RoomSeat, seat) for seat in row.seats),
        moves=made,
        handovers=tuple(_record(Handover, handover) for handover in row.handovers),
        takebacks=row.takebacks,
        request=request and _record(TakeBack, request),
        answer=answer and _record(TakeBackAnswer, answer),
        rematch=row.rematch,
        revision=row.revision,
    )


_KINDS = {record: get_type_hints(record) for record in (RoomSeat, Handover, TakeBack, TakeBackAnswer)}


def _record(record: type[_Record], values: dict[str, Any]) -> _Record:
    for name, kind in _KINDS[record].items():
        if not isinstance(values[name], getattr(kind, "__origin__", kind)):
            raise TypeError(f"{name} is {values[name]!r}")
    return record(**values)


def _checked(room: Room) -> Room:
    """Raises ValueError if a value is not as we wrote it. The tower and the moves are checked when played."""
    request, answer = room.request, room.answer
    named_seats = [handover.seat for handover in room.handovers]
    named_seats += [request.seat, *request.waits_for] if request else []
    named_seats += [answer.seat, answer.by] if answer else []
    for name in (*(seat.name for seat in room.seats), *(handover.name for handover in room.handovers)):
        check_name(name)
    sound = {
        "text": all(type(text) is str for text in (room.series, room.code, room.layout, *room.moves)),
        "count": type(room.takebacks) is type(room.revision) is int,
        "computer": all(seat.bot in (None, *BOT_NAMES) for seat in room.seats),
        "seat": all(type(seat) is int and 0 <= seat < len(room.seats) for seat in named_seats),
    }
    for what, is_sound in sound.items():
        if not is_sound:
            raise ValueError(f"wrong {what}")
    return room
