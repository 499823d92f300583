"""Importing the file that "Export my work" writes. It adds to the store, and never takes anything away."""

import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from upstairs.engine import files
from upstairs.i18n import _, ngettext
from upstairs.storage import checks
from upstairs.storage.progress import add_attempt, attempt_key, attempts_in, keep_stars
from upstairs.storage.saved_files import SavedFile, fresh_key, read_saved
from upstairs.storage.store import Careful, Store
from upstairs.ui.pages.referee import desk
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.note import Note

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_ENTRIES = 5_000
_MERGED: dict[str, Callable[[Store, str], None]] = {
    checks.LATEST: checks.add_check,
    checks.BEST: checks.keep_if_best,
    desk.KEY: desk.add_desk,
}
"""For each entry of which a store has only one, how an imported text is joined with the stored one."""


class ImportBackup(Command):
    name: str
    data: bytes


def apply(store: Store, command: ImportBackup, tell: Callable[[Note], None]) -> None:
    """What came of it is told once the browser has answered."""

    def report(added: set[str]) -> None:
        missed = sum(map(store.give_up, added))
        count = len(added) - missed
        text = ngettext("{count} new item was imported.", "{count} new items were imported.", count)
        no_room = _(
            "There was no room for {count} more. Delete some earlier games or drafts, and import again."
        )
        sentences = [text.format(count=count), *([no_room.format(count=missed)] if missed else [])]
        tell(Note("bad" if missed else "good", " ".join(sentences)))

    try:
        store.when_answered(partial(report, add(store, read(command.data))))
    except ValueError as error:
        tell(opening.failure(error, command.name))


def read(data: bytes) -> dict[str, str]:
    """The entries of an exported file. Raises ValueError for a bad one."""
    if len(data) > MAX_BYTES:
        raise ValueError(_("The file is larger than 8 MB, which is the limit for an export."))
    foreign = ValueError(_("This is not a file from “Export my work”, or it is damaged or cut short."))
    try:
        table = json.loads(data)
    except (ValueError, RecursionError):
        raise foreign from None
    if not isinstance(table, dict) or table.get("kind") != "backup":
        raise foreign
    files.check_format(table, FORMAT)
    entries = table.get("entries")
    if not isinstance(entries, dict) or not all(isinstance(text, str) for text in entries.values()):
        raise foreign
    if len(entries) > MAX_ENTRIES:
        raise ValueError(_("The file has more than {limit} entries.").format(limit=MAX_ENTRIES))
    try:
        json.dumps(entries, ensure_ascii=False).encode()
    except UnicodeError:
        raise foreign from None
    return entries


def add(store: Store, imported: Mapping[str, str]) -> set[str]:
    """Gives the keys that have changed.

    The better stars and the better final check count, and so do the hints and slips of both attempts at a
    task. Of two different files both are kept. Settings and bookmarks that the store has stay as they are.
    """
    known = [file for key, text in store.entries.items() if (file := read_saved(key, text))]
    added: set[str] = set()

    @contextmanager
    def noting(*keys: str) -> Iterator[None]:
        before = [store.entries.get(key) for key in keys]
        yield
        added.update(key for key, old in zip(keys, before, strict=True) if store.entries.get(key) != old)

    def put(key: str, text: str) -> None:
        kind = key.partition(":")[0]
        if kind == "tab" or text == store.entries.get(key):
            return
        if _is_damaged(key, text):
            put(f"damaged:{key}", text)
        elif kind == "task":
            with noting(key):
                keep_stars(store, key, text)
        elif key in _MERGED:
            if key in store.entries and _is_damaged(key, store.get(key)):
                store.set_aside(key)
            with noting(key, checks.BEST):
                _MERGED[key](store, text)
        else:
            put_if_free(key, text)

    def put_if_free(key: str, text: str) -> None:
        """Nothing is overwritten, not even what another tab has stored this very moment."""
        kind, file, old = key.partition(":")[0], read_saved(key, text), store.entries.get(key)
        added.discard(key)
        if text == old or (file and any(_holds_all_of(own, file) for own in known)):
            return
        if old is None:
            with noting(key):
                store.keep(key, text, Careful(None, partial(put_if_free, key, text)))
        elif kind == "damaged":
            put_if_free(f"{key}:{zlib.crc32(text.encode()):x}", text)
        elif file:
            put_if_free(fresh_key(kind), text)

    with store.batch():
        for key, text in imported.items():
            put(key, text)
        for name, record in attempts_in(imported).items():
            with noting(attempt_key(name)):
                add_attempt(store, name, record)
    return added


def _is_damaged(key: str, text: str) -> bool:
    if key in (checks.LATEST, checks.BEST):
        return checks.read_check(text) is None
    if key == desk.KEY:
        return desk.read_desk(text) is None
    return key.startswith(("game:", "draft:")) and read_saved(key, text) is None


def _holds_all_of(own: SavedFile, other: SavedFile) -> bool:
    """The options count too, because a seat in a room is one of them."""
    same_options = all(own.options.get(name) == value for name, value in other.options.items())
    return own.text == other.text and same_options
