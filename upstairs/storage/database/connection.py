"""Transactions on SQLite or PostgreSQL. Importing this loads SQLAlchemy, so pages do that late."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

import sqlalchemy as sa

from upstairs.i18n import _
from upstairs.storage.database import trouble, versions
from upstairs.storage.database.sqlite import SqliteFile
from upstairs.storage.database.trouble import DatabaseTrouble


class Backend(Protocol):
    """What differs between SQLite and PostgreSQL."""

    engine: sa.Engine
    place: str
    """The path, or the URL without its password."""
    is_crowded: bool
    """Whether each transaction needs a new connection, so that there should be few of them."""

    def make(self) -> None:
        """Make an empty database if there is none."""

    def identity(self) -> object:
        """Something that changes when another database takes this one's place."""

    def begin(self, connection: sa.Connection, subject: str | None) -> None:
        """Begin to write on a subject, or with None to read."""

    def now(self, connection: sa.Connection) -> float:
        """Seconds since 1970."""


class Database:
    """Any thread or process may use it. A failure raises DatabaseTrouble, and its cause is logged."""

    def __init__(self, url: str, clock: Callable[[], float] | None = None) -> None:
        try:
            self.backend = _backend(read_url(url))
        except ValueError as error:
            raise DatabaseTrouble(str(error)) from None
        self._clock = clock
        self._known: object = None
        """The identity of the database whose version has been checked."""
        self.make()

    def make(self) -> None:
        """Make the database if it is not there, or no longer, and bring it up to date."""
        with self._explaining():
            self.backend.make()
            self._check_identity()

    def close(self) -> None:
        self.backend.engine.dispose()

    def now(self, connection: sa.Connection) -> float:
        """The time in seconds. It may be wrong, and may jump either way."""
        return self._clock() if self._clock else self.backend.now(connection)

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """All statements see the database as it was at one moment."""
        return self._checked_transaction(None)

    def writing(self, subject: str) -> AbstractContextManager[sa.Connection]:
        """Writers on one subject take turns, and each stores all or nothing."""
        return self._checked_transaction(subject)

    def report(self, cause: object) -> None:
        text = _("Trouble with the database {place}: {cause}")
        trouble.tell_terminal(text.format(place=self.backend.place, cause=cause))

    @contextmanager
    def _checked_transaction(self, subject: str | None) -> Iterator[sa.Connection]:
        with self._explaining():
            self._check_identity()
            with self._transaction(subject) as connection:
                yield connection

    @contextmanager
    def _transaction(self, subject: str | None) -> Iterator[sa.Connection]:
        with self.backend.engine.connect() as connection:
            try:
                self.backend.begin(connection, subject)
            except sa.exc.DBAPIError as error:
                # A kept connection may have been dropped since its last use. The next statement reconnects.
                if not error.connection_invalidated or isinstance(error.orig, TimeoutError):
                    raise
                connection.rollback()
                self.backend.begin(connection, subject)
            yield connection
            connection.commit()

    def _check_identity(self) -> None:
        try:
            found = self.backend.identity()
        except OSError:
            self._known = None
            self.close()
            raise
        if found != self._known:
            if self._known is not None:
                self.report(_("Another file has taken its place."))
            self.close()
            with self._transaction("schema") as connection:
                versions.bring_up_to_date(connection)
            self._known = found

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, OSError, versions.NoVersion) as error:
            cause = getattr(error, "orig", error)
            self.report(cause)
            raise DatabaseTrouble(trouble.explain(cause)) from cause
        except DatabaseTrouble as error:
            self.report(error)
            raise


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


def _backend(url: sa.URL) -> Backend:
    if url.drivername == "sqlite":
        return SqliteFile(url)
    try:
        from upstairs.storage.database.postgres import PostgresServer
    except ImportError:
        message = _("PostgreSQL needs its driver. Install it with: pip install '.[postgres]'")
        raise ValueError(message) from None
    return PostgresServer(url)
