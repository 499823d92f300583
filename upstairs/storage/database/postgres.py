"""A database on a PostgreSQL server, which may be crowded, silent, or behind a pooler such as PgBouncer.

A pooler may give each transaction another session. So nothing is prepared, and settings last one transaction.
"""

import random
import re
import time
import zlib
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg import sql
from psycopg.abc import PQGen

from upstairs.storage.database import trouble

T = TypeVar("T")
_KEPT_SHARE = 0.4
"""Connections stay open only while no more than this share of those that the server allows is in use."""
_CROWD_SECONDS = 30
"""Counting the connections costs more than making one, so a page in a crowd counts only this often."""
_CROWD = """
SELECT pg_backend_pid(), (SELECT sum(numbackends) FROM pg_stat_database), least(
    current_setting('max_connections')::int,
    (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = session_user),
    (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database()))
"""
_SETTING = re.compile(r"(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)*)")


class _Silence(psycopg.OperationalError, TimeoutError): ...


class _ImpatientConnection(psycopg.Connection[Any]):
    """It gives up on a silent server. No timeout of PostgreSQL's helps if the server itself stands still."""

    def wait(self, gen: PQGen[T], *given: Any, **named: Any) -> T:
        try:
            return super().wait(_until(time.monotonic() + trouble.PATIENCE + 1, gen), *given, **named)
        except _Silence:
            self.close()
            raise


def _until(deadline: float, steps: PQGen[T]) -> PQGen[T]:
    """psycopg resumes its steps several times a second, and says whether the socket is ready."""
    try:
        awaited = next(steps)
        while (ready := (yield awaited)) or time.monotonic() < deadline:
            awaited = steps.send(ready)
    except StopIteration as end:
        result: T = end.value
        return result
    raise _Silence("the server does not answer")


class PostgresServer:
    def __init__(self, url: sa.URL) -> None:
        self.place = url.set(query={}).render_as_string(hide_password=True)
        self.is_crowded, self._counted = False, 0.0
        options = " ".join(url.normalized_query.get("options", ()))
        self._settings = _setting_up(options)
        if not _SETTING.sub("", options).strip():  # PgBouncer would refuse them.
            url = url.difference_update_query(["options"])
        # Without autocommit, the driver would send a BEGIN of its own before ours.
        self.engine = sa.create_engine(url, hide_parameters=True, pool_size=1, isolation_level="AUTOCOMMIT")
        sa.event.listen(self.engine, "do_connect", self._connect)
        sa.event.listen(self.engine, "checkin", self._close_if_crowded)

    def make(self) -> None:
        """Only the server's owner can make a database there."""

    def identity(self) -> object:
        return self.place

    def begin(self, connection: sa.Connection, subject: str | None) -> None:
        level = "REPEATABLE READ" if subject is None else "READ COMMITTED"
        steps = [f"BEGIN ISOLATION LEVEL {level}", self._settings]
        if subject is not None:
            steps.append(f"SELECT pg_advisory_xact_lock({zlib.crc32(subject.encode()) >> 1})")
        connection.exec_driver_sql(";".join(steps), execution_options={"no_parameters": True})

    def now(self, connection: sa.Connection) -> float:
        """The database's own clock, since those of the computers that share it may differ."""
        return float(connection.exec_driver_sql("SELECT extract(epoch FROM clock_timestamp())").scalar_one())

    def _connect(self, _dialect: object, _record: object, given: Any, named: Any) -> _ImpatientConnection:
        # Without an encoding, a database in SQL_ASCII would give bytes for text.
        fixed = {"client_encoding": "utf8", "prepare_threshold": None, "autocommit": True}
        how = {"connect_timeout": trouble.PATIENCE} | named | fixed
        deadline = time.monotonic() + trouble.PATIENCE
        while True:
            try:
                connection = _ImpatientConnection.connect(*given, **how)
                break
            except psycopg.OperationalError:  # All connections may be taken for a moment.
                if time.monotonic() > deadline:
                    raise
                time.sleep(random.uniform(0.05, 0.25))
        if not self.is_crowded or time.monotonic() - self._counted > _CROWD_SECONDS:
            [(process, used, allowed)] = connection.execute(_CROWD)
            # A pooler makes up its own process ids. Its limits are unknown, and its connections are cheap.
            self.is_crowded = process != connection.info.backend_pid or used > allowed * _KEPT_SHARE
            self._counted = time.monotonic()
        return connection

    def _close_if_crowded(self, connection: object, record: sa.pool.ConnectionPoolEntry) -> None:
        if connection and self.is_crowded:
            record.close()


def _setting_up(options: str) -> str:
    """A statement that gives one transaction our time limits, and the settings from the URL's `options`."""
    settings = {
        "statement_timeout": f"{round(trouble.PATIENCE * 1000)}ms",
        # A process that hangs in the middle of a change must not keep its lock for ever.
        "idle_in_transaction_session_timeout": "30s",
    }
    for name, value in _SETTING.findall(options):
        settings[name.replace("-", "_")] = re.sub(r"\\(.)", r"\1", value)
    calls = (sql.SQL("set_config({}, {}, true)").format(*setting) for setting in settings.items())
    return f"SELECT {sql.SQL(', ').join(calls).as_string()}"
