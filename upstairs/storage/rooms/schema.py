"""The rooms' tables, and connecting to them on SQLite or PostgreSQL. docs/formats.md describes them."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from upstairs.i18n import _
from upstairs.storage.rooms.room import RoomError

VERSION = 1
"""To change the tables, raise this, add a step to `bring_up_to_date`, and freeze a sample in tests/."""
PATIENCE = 3
"""Seconds to wait for the database. A page that hears nothing for seven thinks that its kernel has gone."""

metadata = sa.MetaData()


def _room_key() -> sa.Column[str]:
    return sa.Column("room", sa.ForeignKey("upstairs_rooms.id", ondelete="CASCADE"), primary_key=True)


versions = sa.Table("upstairs_schema", metadata, sa.Column("version", sa.Integer, nullable=False))
rooms = sa.Table(
    "upstairs_rooms",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("series", sa.Text, nullable=False),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("host", sa.Text, nullable=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("seats", sa.JSON, nullable=False),
    sa.Column("takebacks", sa.Integer, nullable=False),
    sa.Column("request", sa.JSON(none_as_null=True)),
    sa.Column("rematch", sa.Text),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("opened", sa.Double, nullable=False, index=True),
    sa.Column("layout", sa.Text, nullable=False),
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
)
wrong_codes = sa.Table("upstairs_wrong_codes", metadata, sa.Column("tried", sa.Double, nullable=False))


class DatabaseTrouble(RoomError):
    """The database is locked, full or away. Visitors are not told where it is: that is in the cause."""


def read_url(text: str) -> sa.URL:
    """Raises ValueError for one that will never work. A file's path becomes absolute."""
    wrong = _("A database is named like sqlite:///rooms.db or postgresql://user:password@host/name.")
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise ValueError(wrong) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise ValueError(wrong)
    return url.set(database=str(Path(url.database or "").expanduser().absolute()))


def make_engine(url: sa.URL) -> sa.Engine:
    """The engine does not connect until it is first used."""
    if url.drivername == "sqlite":
        engine = sa.create_engine(url, connect_args={"timeout": PATIENCE}, hide_parameters=True)
        sa.event.listen(engine, "connect", _set_up_sqlite)
        return engine
    limits = {
        "connect_timeout": PATIENCE,
        "tcp_user_timeout": PATIENCE * 1000,
        # A process that hangs in the middle of a change must not keep the room locked for ever.
        "options": f"-c statement_timeout={PATIENCE}s -c idle_in_transaction_session_timeout=30s",
    }
    try:
        return sa.create_engine(url, connect_args=limits, hide_parameters=True, pool_size=1)
    except ImportError:
        raise ValueError(
            _("PostgreSQL needs its driver. Install it with: pip install '.[postgres]'")
        ) from None


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    # In this mode readers don't block writers. The file keeps it, so no harm is done if another process
    # is just setting it and we fail.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = WAL")


@contextmanager
def connected(engine: sa.Engine) -> Iterator[sa.Connection]:
    try:
        with engine.begin() as connection:
            yield connection
    except sa.exc.DBAPIError as error:
        raise DatabaseTrouble(_trouble(error.orig)) from error.orig


@contextmanager
def reading(engine: sa.Engine) -> Iterator[sa.Connection]:
    """All statements see the database as it was at one moment."""
    with connected(engine) as connection:
        is_sqlite = engine.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        yield connection


@contextmanager
def writing(engine: sa.Engine, subject: str) -> Iterator[sa.Connection]:
    """Writers on one subject take turns, and each stores all or nothing."""
    with connected(engine) as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(subject.encode()) >> 1)))
        yield connection


def bring_up_to_date(engine: sa.Engine) -> None:
    with writing(engine, "schema") as connection:
        if not sa.inspect(connection).has_table(versions.name):
            metadata.create_all(connection)
            connection.execute(versions.insert().values(version=VERSION))
        if connection.scalar(sa.select(versions.c.version)) != VERSION:
            raise RoomError(
                _("The rooms’ database is from a later version of Upstairs, and is left as it is.")
            )


def _trouble(error: BaseException | None) -> str:
    """What to tell the visitor, going by the error's code in SQLite or in PostgreSQL."""
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    if code in ("SQLITE_BUSY", "55P03", "57014"):
        return _("The rooms’ database is locked. Every move on the board is safe. Try again in a moment.")
    if code in ("SQLITE_FULL", "53100"):
        return _("The rooms’ database is full. Every move on the board is safe. Its server needs more space.")
    return _("The rooms’ database cannot be reached. Every move on the board is safe. Try again in a moment.")
