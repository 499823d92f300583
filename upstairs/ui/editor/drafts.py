"""Keeping drafts in the browser: one entry for each layout that has been opened."""

import zlib

from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name
from upstairs.ui.editor.history import Step
from upstairs.ui.page import Page
from upstairs.ui.shelf import Entry, Shelf


class Drafts:
    """An editor that was given a layout resumes only drafts that were made in such an editor."""

    def __init__(self, page: Page | None, given: Layout | None) -> None:
        self.shelf = Shelf(page, "draft")
        self._origin = zlib.crc32(given.dumps().encode()) if given else None
        self._kept: Step | None = None

    def resume(self) -> Step | None:
        """The draft to go on with after a reload. Raises ValueError for a damaged one."""
        entry = self.shelf.resume()
        if entry and self._origin not in (None, entry.options.get("origin")):
            entry = next((e for e in self.shelf.entries() if e.options.get("origin") == self._origin), None)
        if entry is None:
            return None
        self._kept = Step(self.read(entry), stock=entry.options.get("stock") is True)
        self.shelf.work_on(entry)
        return self._kept

    def read(self, entry: Entry) -> Layout:
        try:
            return Layout.loads(entry.text)
        except ValueError:
            self.shelf.set_aside(entry.key)
            raise

    def keep(self, step: Step) -> None:
        """Store the layout. Another draft gets another entry, unless the last was an untouched stock one."""
        kept, self._kept = self._kept, step
        if kept and (kept.layout, kept.draft) == (step.layout, step.draft):
            return
        text = step.layout.dumps()
        if kept is None or kept.draft != step.draft:
            twin = next((entry for entry in self.shelf.entries() if entry.text == text), None)
            if twin or not (kept and kept.stock):
                self.shelf.work_on(twin)
        options = {"stock": step.stock, "origin": self._origin}
        self.shelf.save(shown_name(step.layout.name) or _("A tower with no name"), text, options)
