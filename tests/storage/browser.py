"""A browser's store as `ui/shell/store.js` works it, with a limit on its room and a line that can fail."""

import itertools

from upstairs.storage.copy_merge import StoreMark
from upstairs.storage.store import Store

_NUMBERS = itertools.count(1)


class Browser:
    def __init__(self, entries=None, room=float("inf")):
        self.entries, self.room, self.tabs = dict(entries or {}), room, []
        self.number, self.emptied, self.saves = next(_NUMBERS), 0, 0

    @property
    def mark(self):
        return StoreMark(f"{self.number}:{self.emptied}", self.saves)

    def empty(self):
        self.entries, self.emptied = {}, self.emptied + 1

    def put(self, key, text):
        """False if there is no room."""
        after = {name: old for name, old in (self.entries | {key: text}).items() if old is not None}
        size, before = (sum(len(name + text) for name, text in one.items()) for one in (after, self.entries))
        if size > max(self.room, before):
            return False
        self.entries = after
        return True


class Tab:
    """Writes wait in the `inbox` until `deliver`, unless it is `quick`."""

    def __init__(self, browser, quick=True):
        self.browser, self.quick, self.inbox, self.warnings = browser, quick, [], []
        self.written, self.own = {}, Browser()
        self.load()
        browser.tabs.append(self)

    def load(self):
        self.store = Store(self.receive, self.warnings.append)
        self.store.open(self.browser.entries)

    def answer(self, outcomes):
        self.store.answered(outcomes)

    def receive(self, writes):
        self.inbox.append(writes)
        if self.quick and len(self.inbox) == 1:
            self.deliver()

    def deliver(self, answering=True, telling_others=True):
        while self.inbox:
            before = dict(self.browser.entries)
            outcomes = {str(write["number"]): self._apply(write) for write in self.inbox[0]}
            self.browser.saves += 1
            for key in {key for key, _text in before.items() ^ self.browser.entries.items()}:
                for tab in self.browser.tabs:
                    if telling_others and tab is not self:
                        tab.store.changed_elsewhere(key, self.browser.entries.get(key))
            if answering:
                self.answer(outcomes)
            del self.inbox[0]

    def _apply(self, write):
        key, text, moves = write["key"], write.get("text"), write.get("moves")
        place = self.own if key.startswith("tab:") else self.browser
        found = place.entries.get(key)
        if "replaces" in write and found not in (None, write["replaces"], text, self.written.get(key)):
            return f"conflict:{found}"
        if moves and found is not None:
            return "stored"
        text = place.entries.get(moves) if moves else text
        if not place.put(key, text):
            return "refused"
        if moves:
            place.put(moves, None)
        self.written[key] = text
        return "stored"
