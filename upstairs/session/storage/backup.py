"""Importing the file that "Export my work" writes. It adds to the store, and never takes anything away."""

import json
from collections.abc import Callable, Mapping
from functools import partial

from upstairs.engine import files
from upstairs.i18n import _, ngettext
from upstairs.session import opening
from upstairs.session.commands import Command
from upstairs.session.note import Note
from upstairs.session.storage.progress import keep_stars
from upstairs.session.storage.saved_files import fresh_key, read_saved
from upstairs.session.storage.store import Careful, Store

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_ENTRIES = 5_000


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
    """Gives the keys that have changed. The better stars count, and of two different files both are kept."""
    known = {file.text for key, text in store.entries.items() if (file := read_saved(key, text))}
    added: set[str] = set()

    def put(key: str, text: str) -> None:
        """Nothing is overwritten, not even what another tab has stored this very moment."""
        kind, file, old = key.partition(":")[0], read_saved(key, text), store.entries.get(key)
        added.discard(key)
        if kind == "task":
            keep_stars(store, key, text)
        elif kind == "tab" or text == old or (file and file.text in known):
            return
        elif kind in ("game", "draft") and not file:
            put(f"damaged:{key}", text)
        elif old is None:
            store.keep(key, text, Careful(None, partial(put, key, text)))
        elif file:
            put(fresh_key(kind), text)
        if store.entries.get(key) != old:
            added.add(key)

    with store.batch():
        for key, text in imported.items():
            put(key, text)
    return added
