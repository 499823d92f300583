"""Merging what one of a visitor's stores reports into the server's copy.

A browser has a store for each port. The copy remembers a digest of each entry as each store last reported it,
and so can tell which side has changed or deleted it since. If both have changed it, the store's text waits as
a rival until the next page opens. Merging at once would make another game of every move in a page that is
still open. docs/formats.md describes the tables.
"""

import hashlib
import re
import sqlite3
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from upstairs.storage import copy_file
from upstairs.storage.store import Store


class WorkRemoved(Exception):
    """The visitor has had all their work removed, and this store is from before that."""

    def __init__(self, store: str) -> None:
        self.store = store


class StoreMark(NamedTuple):
    """What a browser says about its store, besides the entries. A store without a name is not copied."""

    name: str = ""
    """Random digits, then ":" and how often the store has been emptied."""
    saves: int = 0
    """How often the browser has written to it."""

    @classmethod
    def read(cls, text: str) -> "StoreMark":
        found = re.fullmatch("([0-9]{1,40}:[0-9]{1,9}) ([0-9]{1,15})", text)
        return cls(found[1], int(found[2])) if found else cls()

    def was_emptied_since(self, name: str) -> bool:
        """Whether this is a later state of the store that had that name."""
        (own, _colon, times), (other, _colon, earlier) = self.name.partition(":"), name.partition(":")
        return bool(own) and own == other and int(times) > int(earlier)


class EntryChange(NamedTuple):
    text: str | None
    """None if the entry was deleted."""
    builds_on: str | None = None
    """If the page has just got this entry from the copy: the digest of that text, or "" for its deletion."""


def digest(text: str | None) -> str | None:
    return None if text is None else hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def is_copied(key: str, text: str | None) -> bool:
    """A tab's own entries are left out, and so is what a database cannot hold: half of a surrogate pair."""
    whole = key + (text or "")
    is_text = whole.isascii() or whole.encode(errors="replace").decode() == whole
    return is_text and len(key) <= copy_file.MAX_KEY_LENGTH and not key.startswith("tab:")


class CopyMerge:
    """One store and the copy, for the length of one transaction."""

    def __init__(self, path: Path, database: sqlite3.Connection, mark: StoreMark) -> None:
        self._path, self._database, self._mark, self._store = path, database, mark, mark.name
        self._sql = database.execute
        if self._sql("SELECT 1 FROM stores WHERE name = ? AND is_removed", [mark.name]).fetchall():
            raise WorkRemoved(mark.name)
        self._sql("INSERT OR IGNORE INTO stores VALUES (?, 0, 0, 0)", [mark.name])

    def compare(self, entries: Mapping[str, str]) -> tuple[dict[str, str | None], bool]:
        """Take in all that the store holds. Gives what it must change, and whether all of its own fitted."""
        self._begin_visit()
        held = dict(self._sql("SELECT key, digest FROM held WHERE store = ?", [self._store]))
        changes = {
            key: EntryChange(entries.get(key))
            for key in [*entries, *(held.keys() - entries.keys())]
            if is_copied(key, entries.get(key)) and digest(entries.get(key)) != held.get(key)
        }
        left_out = self.take(changes)
        kept = self._with_rivals_merged()
        # Deletions come first, because they make room in the browser.
        wanted = {
            key: kept.get(key)
            for key in [*(entries.keys() - kept.keys()), *kept]
            if kept.get(key) != entries.get(key) and key not in left_out and is_copied(key, entries.get(key))
        }
        # Should the page end before it reports these texts as stored, they must not pass for new work later.
        offer = "INSERT INTO held (store, key, offered) VALUES (?1, ?2, ?3) ON CONFLICT (store, key) DO"
        offers = [(self._store, key, digest(text)) for key, text in wanted.items()]
        if offers:
            self._if_it_fits(lambda: self._database.executemany(f"{offer} UPDATE SET offered = ?3", offers))
        latest = "SELECT name FROM stores ORDER BY visit DESC LIMIT ?"
        self._sql(f"DELETE FROM held WHERE store NOT IN ({latest})", [copy_file.MAX_STORES])
        return wanted, not left_out

    def take(self, changes: Mapping[str, EntryChange]) -> set[str]:
        """Take in the store's changes. Gives the keys that found no room. A deletion always counts."""
        self._sql("UPDATE stores SET saves = ?2 WHERE name = ?1 AND saves < ?2", self._mark)
        written = {key for key, change in changes.items() if change.text is not None}
        for key in changes.keys() - written:
            self._take(key, changes[key])

        def take_written() -> None:
            for key in written:
                self._take(key, changes[key])

        return set() if not written or self._if_it_fits(take_written) else written

    def _if_it_fits(self, change: Callable[[], object]) -> bool:
        before = copy_file.size_of(self._database)
        self._sql("SAVEPOINT growing")
        change()
        if not (fits := copy_file.may_grow(self._path, before, copy_file.size_of(self._database))):
            self._sql("ROLLBACK TO growing")
        return fits

    def _begin_visit(self) -> None:
        # A page that keeps no copy may have emptied the store. All that it held then counts as deleted.
        for (name,) in self._sql("SELECT DISTINCT store FROM held").fetchall():
            if self._mark.was_emptied_since(name):
                self._sql("UPDATE OR REPLACE held SET store = ? WHERE store = ?", [self._store, name])
        # After a crash, a browser may be back at an earlier state. What it lacks then was not deleted.
        if self._sql("SELECT 1 FROM stores WHERE name = ? AND saves > ?", self._mark).fetchall():
            self._with_rivals_merged()
            self._sql("DELETE FROM held WHERE store = ?", [self._store])
        after_all_others = "SELECT 1 + coalesce(max(visit), 0) FROM stores WHERE name != ?1"
        self._sql(f"UPDATE stores SET saves = ?2, visit = ({after_all_others}) WHERE name = ?1", self._mark)

    def _take(self, key: str, change: EntryChange) -> None:
        place = (self._store, key)
        row = self._sql("SELECT digest, offered, rival FROM held WHERE store = ? AND key = ?", place)
        held, offered, rival = row.fetchone() or (None, None, None)
        [kept_text] = self._sql("SELECT text FROM entries WHERE key = ?", [key]).fetchone() or [None]
        kept, new = digest(kept_text), digest(change.text)
        if change.text is None:
            # If another store has changed the entry meanwhile, its work stays.
            if kept in (held, offered, change.builds_on):
                self._put(key, None)
            self._sql("DELETE FROM held WHERE store = ? AND key = ?", place)
            return
        follows_on = kept is not None and kept in (held, change.builds_on, new)
        is_own_work = new not in ((held, offered) if change.builds_on is None else (change.builds_on,))
        if follows_on or is_own_work:
            rival = None if follows_on or kept is None else change.text
            if rival is None and new != kept:
                self._put(key, change.text)
        self._sql("REPLACE INTO held VALUES (?, ?, ?, NULL, ?)", [*place, new, rival])

    def _with_rivals_merged(self) -> dict[str, str]:
        """The copy's entries, after each rival has been added to them as an import would add it."""
        kept: dict[str, str] = dict(self._sql("SELECT key, text FROM entries"))
        if not (rivals := self._sql("SELECT key, rival FROM held WHERE rival IS NOT NULL").fetchall()):
            return kept
        from upstairs.storage import backup  # Few pages ever need what it imports.

        merged = Store()
        merged.open(kept)
        for key, text in rivals:
            backup.add(merged, {key: text})
        for key, _text in kept.items() ^ merged.entries.items():
            self._put(key, merged.entries.get(key))
        self._sql("UPDATE held SET rival = NULL WHERE rival IS NOT NULL")
        return merged.entries

    def _put(self, key: str, text: str | None) -> None:
        if text is None:
            self._sql("DELETE FROM entries WHERE key = ?", [key])
        else:
            self._sql("REPLACE INTO entries VALUES (?, ?)", [key, text])


def remove_all(database: sqlite3.Connection) -> None:
    """Only the stores' random names stay, so that none of them can bring its work back."""
    for statement in ("DELETE FROM entries", "DELETE FROM held", "UPDATE stores SET is_removed = 1"):
        database.execute(statement)
