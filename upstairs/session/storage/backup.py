"""Importing the file that "Export my work" writes. It adds to the store, and never takes anything away."""

import json
from collections.abc import Mapping

from upstairs.engine import files
from upstairs.i18n import _, ngettext
from upstairs.session import opening
from upstairs.session.commands import Command
from upstairs.session.note import Note
from upstairs.session.storage.progress import keep_stars
from upstairs.session.storage.saved_files import fresh_key, read_saved
from upstairs.session.storage.store import Store

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_ENTRIES = 5_000


class ImportBackup(Command):
    name: str
    data: bytes


def apply(store: Store, command: ImportBackup) -> Note:
    try:
        count = add(store, read(command.data))
    except ValueError as error:
        return opening.failure(error, command.name)
    text = ngettext("{count} new item was imported.", "{count} new items were imported.", count)
    return Note("good", text.format(count=count))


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


def add(store: Store, imported: Mapping[str, str]) -> int:
    """Gives the number of new entries. The better stars count, and of two different files both are kept."""
    known = {file.text for key, text in store.entries.items() if (file := read_saved(key, text))}
    with store.batch() as writes:
        for key, text in imported.items():
            kind, file = key.partition(":")[0], read_saved(key, text)
            if file:
                if file.text not in known:
                    store.keep(fresh_key(kind) if key in store.entries else key, text)
            elif kind == "task":
                keep_stars(store, key, text)
            elif key not in store.entries and kind != "tab":
                store.keep(key, text)
    return len(writes)
