"""A database in an SQLite file, which may be deleted or replaced while it is in use."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from upstairs.storage.database import trouble


class SqliteFile:
    is_crowded = False

    def __init__(self, url: sa.URL) -> None:
        self._path = Path(url.database or "")
        self.place = str(self._path)
        self.engine = sa.create_engine(url, connect_args={"timeout": trouble.PATIENCE}, hide_parameters=True)
        sa.event.listen(self.engine, "connect", _set_up)

    def make(self) -> None:
        if self._path.exists():
            return
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        # A deleted database leaves these behind. While another process has them open, they spoil a new one.
        left_over = [file for end in ("-wal", "-shm") if (file := Path(f"{self._path}{end}")).exists()]
        with suppress(FileExistsError):
            self._path.touch(0o644, exist_ok=False)
            for file in left_over:
                file.unlink(missing_ok=True)

    def identity(self) -> object:
        """SQLite itself would go on writing to a deleted file, which no newcomer can see."""
        found = self._path.stat()
        return found.st_dev, found.st_ino

    def begin(self, connection: sa.Connection, subject: str | None) -> None:
        connection.exec_driver_sql("BEGIN" if subject is None else "BEGIN IMMEDIATE")

    def now(self, connection: sa.Connection) -> float:
        return time.time()


def _set_up(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    # In this mode readers don't block writers. The file keeps it, so no harm is done if another process
    # is just setting it and we fail.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = WAL")
