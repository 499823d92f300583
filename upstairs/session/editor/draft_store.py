"""Keeping drafts in the browser: one entry for each layout that has been opened."""

import zlib

from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name
from upstairs.session.editor.history import Snapshot
from upstairs.session.storage.saved_files import SavedFile, SavedFiles
from upstairs.session.storage.store import Store


class DraftStore:
    """An editor that was given a layout resumes only drafts that were made in such an editor."""

    def __init__(self, store: Store, given: Layout | None) -> None:
        self.store, self.saved = store, SavedFiles(store, "draft")
        self._origin = zlib.crc32(given.dumps().encode()) if given else None
        self._kept: Snapshot | None = None

    def resume(self) -> Snapshot | None:
        """The draft to go on with after a reload. Raises ValueError for a damaged one."""
        file = self.saved.resume()
        if file and self._origin not in (None, file.options.get("origin")):
            file = next((one for one in self.saved.all() if one.options.get("origin") == self._origin), None)
        if file is None:
            return None
        self._kept = self.read(file)
        self.saved.work_on(file)
        return self._kept

    def read(self, file: SavedFile) -> Snapshot:
        try:
            return Snapshot(Layout.loads(file.text), stock=file.options.get("stock") is True)
        except ValueError:
            self.store.set_aside(file.key)
            raise

    def keep(self, now: Snapshot) -> None:
        """Store the layout. Another draft gets another entry, unless the last was an untouched stock one."""
        kept, self._kept = self._kept, now
        if kept and (kept.layout, kept.draft) == (now.layout, now.draft):
            return
        text = now.layout.dumps()
        if kept is None or kept.draft != now.draft:
            twin = next((file for file in self.saved.all() if file.text == text), None)
            if twin or not (kept and kept.stock):
                self.saved.work_on(twin)
        options = {"stock": now.stock, "origin": self._origin}
        self.saved.save(shown_name(now.layout.name) or _("A tower with no name"), text, options)
