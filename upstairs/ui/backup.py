"""Importing the file that "Export my work" writes. It adds to the store, and never takes anything away."""

import json
from collections.abc import Mapping

from upstairs.engine import files
from upstairs.i18n import _
from upstairs.ui.shelf import fresh_key, read_entry

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_ENTRIES = 5_000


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


def additions(stored: Mapping[str, str], imported: Mapping[str, str]) -> dict[str, str]:
    """What to store. The better stars count, and of two different games or drafts both are kept."""
    shelved = {entry.text for key, text in stored.items() if (entry := read_entry(key, text))}
    added = {}
    for key, text in imported.items():
        kind, entry = key.partition(":")[0], read_entry(key, text)
        if entry:
            if entry.text not in shelved:
                added[fresh_key(kind) if key in stored else key] = text
        elif kind == "task":
            if text in ("1", "2", "3") and text > stored.get(key, ""):
                added[key] = text
        elif key not in stored and kind != "tab":
            added[key] = text
    return added
