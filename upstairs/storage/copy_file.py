"""The file that holds the server's copy of one visitor's work: its place, its format and its limits.

It is an SQLite database, because the kernels of several pages and servers change it, a few entries at a time.
"""

import errno
import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from upstairs.hosting import data_folder
from upstairs.i18n import _

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_ENTRIES = 5_000
MAX_KEY_LENGTH = 200
MAX_STORES = 20
"""For so many of a visitor's stores, one for each port or browser, the copy remembers what they hold."""
MAX_FILE_BYTES = 50_000_000
MAX_COPIES = 5_000
MAX_BYTES_IN_ALL = 1_000_000_000
_PAGE_BYTES = 4096
PATIENCE_SECONDS = 2
_TABLES = (
    "entries (key TEXT PRIMARY KEY, text TEXT NOT NULL)",
    "stores (name TEXT PRIMARY KEY, saves INTEGER NOT NULL, visit INTEGER NOT NULL, is_removed INTEGER)",
    "held (store TEXT, key TEXT, digest TEXT, offered TEXT, rival TEXT, PRIMARY KEY (store, key))",
)
_STRAY_ROWS = """
    SELECT 1 FROM entries WHERE typeof(key) != 'text' OR typeof(text) != 'text'
    UNION SELECT 1 FROM held WHERE typeof(key) != 'text' OR typeof(rival) = 'blob'
        OR store IS NULL OR store NOT IN (SELECT name FROM stores)
"""


class UnusableCopy(Exception):
    """The copy cannot be read or written just now. It has been left as it was."""


class UnreadableCopy(UnusableCopy):
    """The file is damaged, or a later version of Upstairs has written it."""


class CopySize(NamedTuple):
    entries: int
    text_bytes: int
    file_bytes: int


def copy_path(owner: str) -> Path:
    return data_folder() / "copies" / f"{hashlib.sha256(os.fsencode(owner)).hexdigest()[:32]}.sqlite"


@contextmanager
def changing(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a copy, or begin one. All changes in the block are made under one lock, or none of them is."""
    try:
        if not path.exists():
            _create(path)
        with closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)) as database:
            if not path.stat().st_size:
                database.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
                database.execute("PRAGMA auto_vacuum = FULL")
            database.execute("PRAGMA secure_delete = ON")
            database.execute(f"PRAGMA max_page_count = {MAX_FILE_BYTES // _PAGE_BYTES}")
            database.execute("BEGIN IMMEDIATE")
            _prepare(database)
            yield database
            database.execute("COMMIT")
    except OSError as error:
        raise UnusableCopy(error.strerror) from error
    except sqlite3.Error as error:
        # A missing table is a plain error, and text that is not UTF-8 has no code at all.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        is_damage = code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        raise (UnreadableCopy if is_damage else UnusableCopy)(str(error)) from error


def check(database: sqlite3.Connection) -> None:
    """Look for damage, since an entry that it had hidden would count as deleted."""
    strays = database.execute(_STRAY_ROWS).fetchall()
    if strays or database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise UnreadableCopy(_("The file is damaged."))


def size_of(database: sqlite3.Connection) -> CopySize:
    texts = "SELECT text FROM entries UNION ALL SELECT rival FROM held WHERE rival IS NOT NULL"
    [(count, size)] = database.execute(f"SELECT count(*), total(length(CAST(text AS BLOB))) FROM ({texts})")
    [(pages,)] = database.execute("PRAGMA page_count")
    return CopySize(count, int(size), pages * _PAGE_BYTES)


def may_grow(path: Path, before: CopySize, after: CopySize) -> bool:
    """Whether a change keeps to the limits. No copy is ever deleted to make room for another."""
    if after.entries > max(MAX_ENTRIES, before.entries):
        return False
    if after.text_bytes > max(MAX_BYTES, before.text_bytes):
        return False
    growth = after.file_bytes - before.file_bytes
    return growth <= 0 or sum(_sizes_in(path.parent)) + growth <= MAX_BYTES_IN_ALL


def _sizes_in(folder: Path) -> list[int]:
    sizes = []
    for file in folder.glob("*.sqlite"):
        with suppress(FileNotFoundError):
            sizes.append(file.stat().st_size)
    return sizes


def _create(path: Path) -> None:
    for folder in (path.parent.parent, path.parent):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    sizes = _sizes_in(path.parent)
    if len(sizes) >= MAX_COPIES or sum(sizes) >= MAX_BYTES_IN_ALL:
        raise OSError(errno.ENOSPC, "the folder of copies has reached its limit")
    path.touch(0o600)


def _prepare(database: sqlite3.Connection) -> None:
    [(version,)] = database.execute("PRAGMA user_version")
    if version == 0 and not database.execute("SELECT 1 FROM sqlite_master").fetchall():
        for table in _TABLES:
            database.execute(f"CREATE TABLE {table}")
        database.execute(f"PRAGMA user_version = {FORMAT}")
    elif version != FORMAT:
        message = _("The file has format {found}, and this Upstairs reads format {known}.")
        raise UnreadableCopy(message.format(found=version, known=FORMAT))
