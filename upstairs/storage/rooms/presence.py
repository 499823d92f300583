"""Who is in a room, and for how long the others have been missing.

Times are compared by their distance, so one that a wrong clock has put into the future counts as long ago.
"""

import sqlalchemy as sa

from upstairs.i18n import _
from upstairs.storage.rooms import room as limits
from upstairs.storage.rooms.room import Presence, Room, RoomError
from upstairs.storage.rooms.tables import rooms, visits


def mark_seen(connection: sa.Connection, room: Room, visitor: str, now: float) -> None:
    """Raises RoomError for one watcher too many."""
    here = visits.c.room == room.id
    is_fresh = sa.func.abs(visits.c.seen - now) <= limits.AWAY_SECONDS
    if connection.execute(
        visits.update().where(here, is_fresh, visits.c.visitor == visitor).values(seen=now)
    ).rowcount:
        return
    is_watcher = visits.c.visitor.not_in(room.members)
    connection.execute(visits.delete().where(here, (is_watcher & ~is_fresh) | (visits.c.visitor == visitor)))
    watchers = connection.execute(sa.select(sa.func.count()).where(here, is_watcher)).scalar_one()
    if visitor not in room.members and watchers >= limits.MAX_WATCHERS:
        message = _("This room is full: it has {limit} watchers. Try again later.")
        raise RoomError(message.format(limit=limits.MAX_WATCHERS))
    connection.execute(visits.insert().values(room=room.id, visitor=visitor, seen=now, since=now))


def seen_by(connection: sa.Connection, room: Room, visitor: str, now: float) -> Presence:
    """Where the players are. One who is still in an earlier game of the series has not left."""
    silence, stay = sa.func.abs(visits.c.seen - now), sa.func.abs(visits.c.seen - visits.c.since)
    holders = {seat.holder for seat in room.seats if seat.holder}
    found = connection.execute(
        sa.select(visits.c.visitor, visits.c.room, silence.label("silence"), stay.label("stay"))
        .join(rooms)
        .where(rooms.c.series == room.series, visits.c.visitor.in_(holders))
    ).all()
    in_this_game = [visit for visit in found if visit.room == room.id]
    here = [visit for visit in in_this_game if visit.silence <= limits.AWAY_SECONDS]
    # After an outage or a jump of the clock, everyone seems long gone. So give them time to report back.
    has_waited = any(visit.visitor == visitor and visit.stay >= limits.AWAY_SECONDS for visit in here)
    lately = {visit.visitor for visit in found if visit.silence < 60 * limits.ABANDONED_MINUTES}
    expected = holders - {visit.visitor for visit in in_this_game} if room.id != room.series else set()
    return Presence(
        away=frozenset(holders - {visit.visitor for visit in here} - {visitor}),
        expected=frozenset(expected),
        gone=frozenset(holders - lately if has_waited else ()),
    )
