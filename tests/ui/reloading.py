"""Whole pages in the tabs of an imitated browser, for the tests that a reload changes nothing."""

from tests.storage.browser import Tab
from tests.ui.user import deliver
from upstairs.ui import Page


class PageTab(Tab):
    """`show(page)` makes what the notebook shows, which becomes `shown`. `load()` again is a reload."""

    def __init__(self, browser, show, fragment=""):
        self._show, self._fragment = show, fragment
        super().__init__(browser)

    def load(self, fragment="", show=None):
        """Reload, follow a link, or with `show` go to another page. The tab's own entries stay."""
        self._show, fragment, self._fragment = show or self._show, fragment or self._fragment, ""
        self.written, self.page = {}, Page()
        self.page.send = self._hear
        self.store = self.page.store
        self.shown = self._show(self.page)
        self.open(fragment)
        return self.shown

    def open(self, fragment):
        deliver(self.page, "open", fragment, form=self.browser.entries | self.own.entries)

    def answer(self, outcomes):
        deliver(self.page, "answered", form=outcomes)

    def _hear(self, message, buffers=None):
        if "keep" in message:
            self.receive(message["keep"])
        elif message.get("banner"):
            self.warnings.append(message["banner"]["text"])
