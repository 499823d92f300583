"""A page's part in keeping the server's copy of the store, and in removing all of a visitor's work."""

from collections.abc import Callable, Mapping

from upstairs.hosting import copy_owner, under_voila
from upstairs.i18n import _
from upstairs.storage.copy_file import copy_path
from upstairs.storage.copy_merge import StoreMark, WorkRemoved
from upstairs.storage.server_copy import ServerCopy
from upstairs.storage.store import Store
from upstairs.ui.toolkit.background import Background
from upstairs.ui.toolkit.scripted import ScriptedWidget, log


class Copying:
    def __init__(self, page: ScriptedWidget, store: Store) -> None:
        self.mark = StoreMark()
        """That of the store which spoke last. In JupyterLab, several browsers can show one page."""
        self._page, self._store = page, store
        self._copy: ServerCopy | None = None
        self._writer = Background(self._write_changes)
        self._when_removed: Callable[[], None] | None = None

    def identify(self, mark: StoreMark) -> None:
        """Each view says which store it has, and says so again when that has been emptied."""
        before, self.mark = self.mark, mark
        if done := self._when_removed:
            self._when_removed = None
            self._store.empty()
            self.open({})
            done()
        elif self._store.is_open and mark.was_emptied_since(before.name):
            # This page's widgets still hold some of the work, and would store it again.
            self._store.empty()
            self._store.disconnect()
            if under_voila():
                self._page.send({"reload": True})
            else:
                text = _("Your work has been removed. Notebooks that were open save nothing until run again.")
                self._page.banner(text, "removed")

    def open(self, entries: Mapping[str, str], is_whole: bool = True) -> None:
        """Open the store. One from before a removal stays shut until the browser has emptied it.

        Unless the browser could read the whole store, the copy is left alone: all would look deleted.
        """
        if owner := copy_owner():
            self._copy = ServerCopy(copy_path(owner), self._store, lambda: self.mark, log.warning)
        if not (self._copy and self.mark.name and is_whole):
            self._store.open(entries)
            return
        try:
            self._copy.open(entries)
        except Exception as error:
            self._failed(error)
            if not isinstance(error, WorkRemoved):  # Whatever is wrong with the copy, the page must open.
                self._store.is_copied = False
                self._store.open(entries)

    def answered(self, mark: StoreMark, outcomes: Mapping[str, str]) -> None:
        """Take the browser's answers, and then copy what it has stored, off the path of any click."""
        self.mark = mark
        self._store.answered(outcomes)
        self._write_changes()

    def remove_work(self, done: Callable[[], None]) -> None:
        if self._copy:
            self._copy.remove_all()
        self._when_removed = done
        self._page.send({"empty": True})

    def _write_changes(self) -> None:
        if self._copy and self._copy.has_changes:
            self._writer.start(self._copy.write_changes, None, self._failed)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, WorkRemoved):
            self._page.send({"empty": True, "only": error.store})
        else:
            self._page.report(error)
