"""Keeping drafts in the browser: one entry for each layout that a user has changed or brought along."""

import time
import zlib
from dataclasses import replace

from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name
from upstairs.storage.saved_files import SavedFile, SavedFiles, stored_layout
from upstairs.storage.store import Careful, Store
from upstairs.ui.pages.editor.history import History, Snapshot, dump_history, load_history, opened
from upstairs.ui.pages.editor.result_store import ResultStore
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.opening import bundled, unreadable


class DraftStore:
    """`given` is the layout that the notebook passed to the editor, if it passed one.

    An editor resumes only those drafts that were made in an editor with the same `given`.
    """

    def __init__(self, store: Store, given: Layout | None) -> None:
        self.store, self.saved, self.given = store, SavedFiles(store, "draft"), given
        # The name is left out, because a notebook's translation gives the same tower another.
        self.origin = _checksum(replace(given, name="")) if given else None
        self._origins = [self.origin, _checksum(given)] if given else [None]
        """An earlier release stored drafts and steps under a checksum that included the name."""
        self.results = ResultStore(store, self.origin)
        self._history_keys = [f"tab:undo:{origin or 0}" for origin in self._origins]
        self._kept: Snapshot | None = None

    @property
    def current_key(self) -> str:
        """The key of the draft that is being worked on. An untouched tower has none."""
        others = {file.key for file in self.saved.others()}
        return next((file.key for file in self.saved.all() if file.key not in others), "")

    def resume(self) -> History | Note | None:
        """What this tab has been working on, with its steps. A new tab gets the latest draft."""
        file = self.saved.resume(lambda file: self._is_own(file) and file.options.get("stock") is not True)
        steps = next(filter(None, map(self.store.get, self._history_keys)), "")
        if history := load_history(steps):
            self._rejoin(history, file)
            return history
        if file is None:
            return None
        if isinstance(stored := self.read(file), Note):
            return stored
        self._kept = stored
        self.saved.work_on(file)
        return History(stored)

    def read(self, file: SavedFile) -> Snapshot | Note:
        try:
            return opened(Layout.loads(file.text), stock=file.options.get("stock") is True)
        except ValueError as error:
            return unreadable(
                self.store, file, error, _("A stored draft is damaged, and has been set aside.")
            )

    def keep(self, history: History) -> None:
        """Store the layout and the steps. Each opened layout has its own entry, unless it is untouched."""
        now = history.now
        kept, self._kept = self._kept, now
        if kept and (kept.layout, kept.draft) == (now.layout, now.draft):
            return
        is_same_draft = kept is not None and kept.draft == now.draft
        with self.store.batch():
            if self._is_untouched(now):
                if kept and is_same_draft:
                    self._withdraw(kept.layout)
                self.saved.work_on(None)
            elif is_same_draft:
                self._save(now.layout)
            else:
                self.saved.work_on(twin := self._twin(now.layout))
                if twin is None or twin != self.saved.all()[0]:
                    self._save(now.layout)
            for key in self._history_keys[1:]:
                self.store.keep(key, None)
            self.store.keep(self._history_keys[0], dump_history(history) or None)

    def delete(self, key: str, shown: Layout) -> None:
        """Delete a draft with its results. The tower that is `shown` keeps those that it shares."""
        file = self.saved.find(key)
        with self.store.batch():
            self.saved.delete(key)
            remaining = [shown, *filter(None, (stored_layout(one.text) for one in self.saved.all()))]
            self.results.forget(key, stored_layout(file.text) if file else None, remaining)

    def _rejoin(self, history: History, last: SavedFile | None) -> None:
        """Find the entry of the tower that this tab shows. Another tab may have gone on with it."""
        now = self._kept = history.now
        if self._is_untouched(now):
            return
        twin = last if last and stored_layout(last.text) == now.layout else self._twin(now.layout)
        self.saved.work_on(twin)
        steps = {one.layout for step in (*history.done, *history.undone) for one in step}
        if twin is None and (last is None or stored_layout(last.text) in steps):
            self._save(now.layout)  # The browser had no room for the last changes.

    def _is_own(self, file: SavedFile) -> bool:
        return file.options.get("origin") in self._origins

    def _is_untouched(self, snapshot: Snapshot) -> bool:
        return snapshot.stock or snapshot.layout in (self.given, *bundled().values())

    def _twin(self, layout: Layout) -> SavedFile | None:
        text = layout.dumps()
        return next((file for file in self.saved.all() if file.text == text and self._is_own(file)), None)

    def _save(self, layout: Layout) -> None:
        """Storing the time makes this the latest draft, even if it was only opened again and not changed."""
        options = {"origin": self.origin, "used": time.time()}
        self.saved.save(shown_name(layout.name) or _("A tower with no name"), layout.dumps(), options)

    def _withdraw(self, layout: Layout) -> None:
        """Remove a draft whose changes have all been undone, unless another tab has changed it since."""
        if (file := self.saved.find(self.current_key)) and stored_layout(file.text) == layout:
            self.store.keep(file.key, None, Careful(file.stored, lambda: None))


def _checksum(layout: Layout) -> int:
    return zlib.crc32(layout.dumps().encode())
