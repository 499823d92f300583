"""Keeping drafts in the browser: one entry for each layout that has been opened."""

import zlib
from functools import lru_cache

from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name
from upstairs.session.editor import history_text
from upstairs.session.editor.history import History, Snapshot, opened
from upstairs.session.note import Note
from upstairs.session.storage.saved_files import SavedFile, SavedFiles
from upstairs.session.storage.store import Store


@lru_cache(maxsize=256)
def stored_layout(text: str) -> Layout | None:
    """The tower of a draft that is only looked at. A damaged one is reported when it is opened."""
    try:
        return Layout.loads(text)
    except ValueError:
        return None


class DraftStore:
    """An editor resumes only drafts that were made in one with the same given layout, or with none."""

    def __init__(self, store: Store, given: Layout | None) -> None:
        self.store, self.saved, self.given = store, SavedFiles(store, "draft"), given
        self._origin = zlib.crc32(given.dumps().encode()) if given else None
        self._history_key = f"tab:undo:{self._origin or 0}"
        self._kept: Snapshot | None = None

    def resume(self) -> History | Note | None:
        """The draft to go on with after a reload. It has this tab's history, if that leads to it."""
        if (file := self.saved.resume(self._is_own)) is None:
            return None
        if isinstance(stored := self.read(file), Note):
            return stored
        history = history_text.loads(self.store.get(self._history_key))
        if history is None or history.now.layout != stored.layout:
            history = History(stored)
        self._kept = history.now
        self.saved.work_on(file)
        return history

    def read(self, file: SavedFile) -> Snapshot | Note:
        try:
            return opened(Layout.loads(file.text), stock=file.options.get("stock") is True)
        except ValueError as error:
            return self.saved.unreadable(file, error, _("A stored draft is damaged, and has been set aside."))

    def _is_own(self, file: SavedFile) -> bool:
        return file.options.get("origin") == self._origin

    def keep(self, history: History) -> None:
        """Store the layout. Another draft gets another entry, unless the last was an untouched stock one."""
        now = history.now
        kept, self._kept = self._kept, now
        if kept and (kept.layout, kept.draft) == (now.layout, now.draft):
            return
        text = now.layout.dumps()
        if kept is None or kept.draft != now.draft:
            twin = next((file for file in self.saved.all() if file.text == text and self._is_own(file)), None)
            if twin or not (kept and kept.stock):
                self.saved.work_on(twin)
        options = {"stock": now.stock, "origin": self._origin}
        with self.store.batch():
            self.saved.save(shown_name(now.layout.name) or _("A tower with no name"), text, options)
            self.store.keep(self._history_key, history_text.dumps(history) or None)
