"""Keeping a page's store and the server's copy of it in step. The browser's store is always written first."""

import os
from collections import deque
from collections.abc import Callable, Mapping
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from upstairs.i18n import N_, _
from upstairs.storage import copy_file
from upstairs.storage.copy_file import UnreadableCopy, UnusableCopy
from upstairs.storage.copy_merge import CopyMerge, EntryChange, StoreMark, digest, is_copied, remove_all
from upstairs.storage.store import Careful, Store

_NO_ROOM = N_("The copy, or the folder of copies, has reached its limit.")


class ServerCopy:
    """Whatever does not get into the copy at once is caught up when the next page opens.

    `open` and `write_changes` raise WorkRemoved if the browser must empty its store.
    """

    def __init__(
        self, path: Path, store: Store, mark: Callable[[], StoreMark], complain: Callable[[str], None]
    ) -> None:
        """`mark` tells which of the visitor's stores has just spoken.

        `complain` gets a sentence for whoever runs the server, the first time that the copy fails.
        """
        self._path, self._store, self._mark, self._complain = path, store, mark, complain
        self._restored: dict[str, str] = {}
        """The digests of the entries that are on their way from the copy to the browser."""
        self._changes: deque[tuple[StoreMark, str, EntryChange]] = deque()

    @property
    def has_changes(self) -> bool:
        return bool(self._changes)

    def open(self, entries: Mapping[str, str]) -> None:
        """Open the store with the browser's entries, and bring it and the copy up to date with each other."""
        self._store.is_copied = True
        wanted: dict[str, str | None] = {}
        try:
            # A visitor who only looks around gets no file.
            if os.path.lexists(self._path) or any(is_copied(*entry) for entry in entries.items()):
                with copy_file.changing(self._path) as database:
                    copy_file.check(database)
                    wanted, has_fitted = CopyMerge(self._path, database, self._mark()).compare(entries)
                if not has_fitted:
                    self._fail(_(_NO_ROOM))
            self._store.on_stored, self._store.on_dropped = self._note, self._forget
        except UnusableCopy as error:
            wanted = {}
            self._fail(str(error))
        self._store.open(entries)
        self._restore(wanted, entries)

    def write_changes(self) -> None:
        """Write what the browser has stored since the last call. Any one thread may do this."""
        due = [self._changes.popleft() for _change in range(len(self._changes))]
        try:
            for mark, together in groupby(due, key=itemgetter(0)):
                changes = {key: change for _mark, key, change in together}
                with copy_file.changing(self._path) as database:
                    if CopyMerge(self._path, database, mark).take(changes):
                        self._fail(_(_NO_ROOM))
        except UnusableCopy as error:
            self._fail(str(error))

    def remove_all(self) -> None:
        """Remove all of the visitor's work from the server. Raises UnusableCopy if that cannot be done."""
        if not os.path.lexists(self._path):
            return
        try:
            with copy_file.changing(self._path) as database:
                copy_file.check(database)
                remove_all(database)
        except UnreadableCopy:
            try:
                self._path.unlink()
            except OSError as error:
                raise UnusableCopy(error.strerror) from error

    def _restore(self, wanted: Mapping[str, str | None], entries: Mapping[str, str]) -> None:
        self._restored = {key: digest(text) or "" for key, text in wanted.items()}
        new_keys = {text: key for key, text in wanted.items() if key not in entries}
        with self._store.batch():
            for key, text in wanted.items():
                self._store.keep(key, text, Careful(entries.get(key), lambda: None))
            # If a merge has given this tab's game or draft another key, the tab follows it there.
            for key, in_hand in entries.items():
                if key.startswith("tab:") and in_hand in wanted and entries.get(in_hand, "") in new_keys:
                    self._store.keep(key, new_keys[entries.get(in_hand, "")])

    def _note(self, key: str, text: str | None) -> None:
        if self._mark().name and is_copied(key, text):
            self._changes.append((self._mark(), key, EntryChange(text, self._restored.pop(key, None))))

    def _forget(self, key: str) -> None:
        self._restored.pop(key, None)

    def _fail(self, cause: str) -> None:
        if self._store.is_copied:
            message = _("A visitor’s work cannot be copied to {path}. The cause: {cause}")
            self._complain(message.format(path=self._path, cause=cause))
        self._store.is_copied = False
