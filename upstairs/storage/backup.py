"""Importing the file that "Export my work" writes. It adds to the store, and never takes anything away."""

import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from upstairs.engine import files
from upstairs.i18n import _
from upstairs.storage import backup, checks, practice, referee_case, tonight
from upstairs.storage.learners import OwnEntries, for_import, learners_in, split_key
from upstairs.storage.mistakes import add_mistakes
from upstairs.storage.progress import add_attempt, attempt_key, attempts_in, keep_best
from upstairs.storage.saved_files import SavedFile, fresh_key, read_saved
from upstairs.storage.store import Careful, Store

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_ENTRIES = 5_000
_MERGED: dict[str, Callable[[OwnEntries, str], None]] = {
    checks.LATEST: checks.add_check,
    checks.BEST: checks.keep_if_best,
    practice.KEY: practice.add_practice,
    referee_case.KEY: lambda own, text: referee_case.add_desk(own.store, text),
    tonight.KEY: lambda own, text: tonight.add_tonight(own.store, text),
}
"""For each entry of which a store or a learner has only one, how an imported text is merged in."""
_MERGED_KINDS = {"task": keep_best, "hints": keep_best, "wrong": add_mistakes}
"""The same for the entries of which a learner has one for each task."""


def read(data: bytes) -> dict[str, str]:
    """The entries of an exported file. Raises ValueError for a bad one."""
    if len(data) > MAX_BYTES:
        raise ValueError(_("The file is larger than 8 MB, which is the limit for an export."))
    try:
        table = json.loads(data)
    except (ValueError, RecursionError):
        table = None
    return entries_in(table)


def entries_in(table: object) -> dict[str, str]:
    """The same for a file's JSON."""
    foreign = ValueError(_("This is not a file from “Export my work”, or it is damaged or cut short."))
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
    """Add imported entries to the store, and return the keys that have changed.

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
        learner, own_key = split_key(key)
        own, kind = OwnEntries(store, learner), own_key.partition(":")[0]
        if kind == "tab" or text == store.entries.get(key):
            return
        if _is_damaged(own_key, text):
            put(f"damaged:{key}", text)
        elif kind in _MERGED_KINDS:
            with noting(key):
                _MERGED_KINDS[kind](own, own_key, text)
        elif own_key in _MERGED:
            if key in store.entries and _is_damaged(own_key, store.get(key)):
                store.set_aside(key)
            with noting(key, own.key(checks.BEST)):
                _MERGED[own_key](own, text)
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
        (source := Store()).open(imported)
        for learner in learners_in(imported):
            own = OwnEntries(store, learner)
            for name, record in attempts_in(OwnEntries(source, learner).entries).items():
                with noting(own.key(attempt_key(name))):
                    add_attempt(own, name, record)
    return added


def is_setting(key: str) -> bool:
    """Whether an entry is a setting, a bookmark or a note, rather than something made or earned."""
    kind = split_key(key)[1].partition(":")[0]
    return kind in ("class", "dice", "guide", "hints", "name", "puzzles", "setup", "sounds", "tower", "wrong")


def _is_damaged(key: str, text: str) -> bool:
    if key in (checks.LATEST, checks.BEST):
        return checks.read_check(text) is None
    if key == practice.KEY:
        return practice.read_practice(text) is None
    if key == referee_case.KEY:
        return referee_case.read_desk(text) is None
    if key == tonight.KEY:
        return tonight.read_tonight(text) is None
    return key.startswith(("game:", "draft:")) and read_saved(key, text) is None


def _holds_all_of(own: SavedFile, other: SavedFile) -> bool:
    """The options count too, because a seat in a room is one of them."""
    same_options = all(own.options.get(name) == value for name, value in other.options.items())
    return own.text == other.text and same_options


def take_over(
    store: Store,
    unclaimed: Mapping[str, str],
    release: Callable[[Mapping[str, str]], None],
    done: Callable[[bool], None],
) -> None:
    """Import what a browser has stored at a JupyterHub under no user's name. `done` hears whether all fitted.

    `release` has the browser remove originals, and gets only those whose copies are stored. If there is no
    room for all copies at once, the entries are taken in two halves, and the first makes room for the second.
    """
    added = backup.add(store, for_import(store, unclaimed))

    def go_on() -> None:
        if store.is_saved:
            release(unclaimed)
            done(True)
            return
        for key in added:
            store.give_up(key)
        items = list(unclaimed.items())
        first, second = dict(items[: len(items) // 2]), dict(items[len(items) // 2 :])
        if not first:
            done(False)
            return
        take_over(
            store,
            first,
            release,
            lambda fits: take_over(store, second, release, done) if fits else done(False),
        )

    store.when_answered(go_on)
