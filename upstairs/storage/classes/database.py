"""Storing classes beside the rooms. Importing this loads SQLAlchemy, so only a class's members do that."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from upstairs.i18n import _, number
from upstairs.storage.classes import live, table
from upstairs.storage.classes.live import ClassError, LiveClass, NoSuchClass, NotInClass
from upstairs.storage.classes.membership import class_id
from upstairs.storage.classes.results import Results
from upstairs.storage.classes.table import Pupil
from upstairs.storage.classes.tables import classes, pupils
from upstairs.storage.database import days
from upstairs.storage.rooms.database import RoomDatabase, count_rows
from upstairs.storage.rooms.names import told_apart
from upstairs.storage.rooms.room import RoomError, fresh_code, read_code

_AWAY_SECONDS = 3 * live.STAY_SECONDS


class ClassDatabase:
    """Any thread or process may use it at any time. What goes wrong raises NotDone, and changes nothing.

    Whatever only the teacher may do takes the teacher's `key`. All else takes the class's id.
    """

    def __init__(self, rooms: RoomDatabase) -> None:
        """Classes share the rooms' connection, their count of days, and their limit on wrong codes."""
        self._rooms, self.sql = rooms, rooms.sql

    def create(self, key: str, title: str, lessons: Sequence[str], browser: str) -> None:
        self.sql.make()
        self._delete_old_classes()
        with self.sql.writing("new classes") as connection:
            today = days.today(connection)
            own = count_rows(connection, classes, classes.c.opener == browser, classes.c.day == today)
            if own >= live.MAX_CLASSES_A_DAY:
                message = _("You can open {limit} classes in a day. Use one of those, or delete one.")
                raise ClassError(message.format(limit=live.MAX_CLASSES_A_DAY))
            if count_rows(connection, classes) >= live.MAX_CLASSES:
                message = _("This server has {limit} classes, which is its limit. Hand-ins still work.")
                raise ClassError(message.format(limit=number(live.MAX_CLASSES)))
            while count_rows(connection, classes, classes.c.code == (code := fresh_code())):
                pass
            row = {"id": class_id(key), "code": code, "title": title, "lessons": "/".join(lessons)}
            connection.execute(classes.insert().values(**row, opener=browser, day=today, revision=0))

    def visit(self, key: str) -> None:
        """The teacher has come, which keeps the class for another year."""
        with self.sql.writing(class_id(key)) as connection:
            _touch(connection, class_id(key))
        self._delete_old_classes()

    def change(self, key: str, title: str, lessons: Sequence[str]) -> None:
        with self.sql.writing(class_id(key)) as connection:
            _touch(connection, class_id(key), title=title, lessons="/".join(lessons))

    def delete(self, key: str) -> None:
        with self.sql.writing(class_id(key)) as connection:
            connection.execute(classes.delete().where(classes.c.id == class_id(key)))

    def remove_pupil(self, key: str, pupil: str) -> None:
        self.leave(class_id(key), pupil)

    def revision(self, key: str) -> int:
        """How often the class or its results have changed. This is the cheapest way to learn of a change."""
        with self.sql.reading() as connection:
            revision: int = _row(connection, class_id(key)).revision
            return revision

    def pupils(self, key: str) -> list[Pupil]:
        with self.sql.reading() as connection:
            rows = connection.execute(pupils.select().where(pupils.c.class_id == class_id(key))).all()
            now = self.sql.now(connection)
        return [Pupil(str(row.id), str(row.name), self._results(row), *_at_work(row, now)) for row in rows]

    def find(self, typed_code: str, browser: str) -> str:
        try:
            code = read_code(typed_code)
        except RoomError:
            raise ClassError(_("A class’s code has six letters and digits, such as KRT 47M.")) from None
        if found := self._rooms.look_up(sa.select(classes.c.id).where(classes.c.code == code), browser):
            return found
        raise ClassError(_("No class on this server has the code {code}.").format(code=code))

    def load(self, class_id: str) -> LiveClass:
        with self.sql.reading() as connection:
            row = _row(connection, class_id)
        lessons = tuple(filter(None, str(row.lessons).split("/")))
        return LiveClass(class_id, str(row.code), str(row.title), lessons)

    def name_in(self, class_id: str, pupil: str) -> str:
        """The name under which the teacher sees a pupil."""
        with self.sql.reading() as connection:
            return str(_pupil_row(connection, class_id, pupil).name)

    def join(self, class_id: str, pupil: str, name: str, results: Results) -> None:
        """A pupil who joins again keeps their row, and may have a new name."""
        with self.sql.writing(class_id) as connection:
            _touch(connection, class_id)
            in_class = sa.select(pupils.c.id, pupils.c.name).where(pupils.c.class_id == class_id)
            names = {row.id: str(row.name) for row in connection.execute(in_class)}
            is_new = names.pop(pupil, None) is None
            name = told_apart(name, names.values())
            if not is_new:
                connection.execute(pupils.update().where(_is_pupil(class_id, pupil)).values(name=name))
            elif len(names) >= table.MAX_PUPILS:
                raise ClassError(_("A class can have at most {limit} pupils.").format(limit=table.MAX_PUPILS))
            else:
                row = {"class_id": class_id, "id": pupil, "name": name, "results": _text(Results())}
                connection.execute(pupils.insert().values(**row, in_hand="", since=0, seen=0))
            self._add(connection, class_id, pupil, results, "")

    def leave(self, class_id: str, pupil: str) -> None:
        with self.sql.writing(class_id) as connection:
            if connection.execute(pupils.delete().where(_is_pupil(class_id, pupil))).rowcount:
                _touch(connection, class_id)

    def report(self, class_id: str, pupil: str, results: Results, in_hand: str = "") -> None:
        """Add to a pupil's results, and with `in_hand` say that the pupil is at that task just now.

        Raises NotInClass if the pupil or the class has been deleted.
        """
        with self.sql.writing(class_id) as connection:
            self._add(connection, class_id, pupil, results, in_hand)

    def _add(self, connection: sa.Connection, class_id: str, pupil: str, new: Results, in_hand: str) -> None:
        row, now = _pupil_row(connection, class_id, pupil), self.sql.now(connection)
        values: dict[str, object] = {"results": _text(self._results(row).joined(new))}
        if in_hand:
            goes_on = _at_work(row, now)[0] == in_hand
            values |= {"in_hand": in_hand, "since": row.since if goes_on else now, "seen": now}
        elif values["results"] == row.results:
            return
        connection.execute(pupils.update().where(_is_pupil(class_id, pupil)).values(values))
        _touch(connection, class_id)

    def _results(self, row: sa.Row[Any]) -> Results:
        """Damaged results count as none. The pupil's next report has all of them again."""
        try:
            return _read(row.results)
        except (ValueError, TypeError, RecursionError) as error:
            text = _("A pupil’s results in the class {id} are damaged: {cause}")
            self.sql.report(text.format(id=row.class_id, cause=repr(error)))
            return Results()

    def _delete_old_classes(self) -> None:
        self._rooms.count_day()
        with self.sql.writing("days") as connection:
            is_old = classes.c.day <= days.last_expired(connection, live.KEPT_DAYS)
            connection.execute(classes.delete().where(is_old))


def _row(connection: sa.Connection, class_id: str) -> sa.Row[Any]:
    if (row := connection.execute(classes.select().where(classes.c.id == class_id)).first()) is None:
        raise NoSuchClass
    return row


def _touch(connection: sa.Connection, class_id: str, **values: object) -> None:
    """Count a change, and note the day."""
    values |= {"revision": classes.c.revision + 1, "day": days.today(connection)}
    if not connection.execute(classes.update().where(classes.c.id == class_id).values(values)).rowcount:
        raise NoSuchClass


def _is_pupil(class_id: str, pupil: str) -> sa.ColumnElement[bool]:
    return (pupils.c.class_id == class_id) & (pupils.c.id == pupil)


def _pupil_row(connection: sa.Connection, class_id: str, pupil: str) -> sa.Row[Any]:
    if (row := connection.execute(pupils.select().where(_is_pupil(class_id, pupil))).first()) is None:
        raise NotInClass
    return row


def _at_work(row: sa.Row[Any], now: float) -> tuple[str, int]:
    """The task in hand, and the minutes spent on it. A pause, or a jump of the clock, ends that time."""
    if not (isinstance(row.seen, float) and isinstance(row.since, float)):
        return "", 0
    is_there = abs(now - row.seen) <= _AWAY_SECONDS and 0 <= now - row.since < days.SECONDS
    return (str(row.in_hand), int(now - row.since) // 60) if is_there else ("", 0)


def _text(results: Results) -> str:
    return json.dumps(results.to_dict())


@lru_cache(maxsize=2 * table.MAX_PUPILS)
def _read(text: str) -> Results:
    return Results.from_dict(json.loads(text))
