"""The kernel's copy of what the browser has stored. `ui/shell/store.js` is the other end."""

import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, NotRequired, TypedDict

from upstairs.i18n import _

_SILENCE_SECONDS = 7
"""A page that is in view reports every three seconds, so one that is silent for this long is hidden."""
Merge = Callable[[str, str], str]
"""Given the stored text of an entry and another text for it, makes the text that the entry should have."""


class Write(TypedDict):
    """One change to the store. Making it twice does no harm, so it is sent until the browser confirms it."""

    number: int
    key: str
    text: NotRequired[str | None]
    """None removes the entry."""
    replaces: NotRequired[str | None]
    """If the browser holds another text than this, and has not written that itself, it reports a conflict."""
    moves: NotRequired[str]
    """In place of a text: the key of an entry to copy here, and only then to remove."""


class Careful(NamedTuple):
    """A write that must not overwrite another tab's: the text that it builds on, and what to do instead."""

    replaces: str | None
    on_conflict: Callable[[], None]


class Store:
    """Texts by their keys. Without `send` there is no browser, and they last only as long as the kernel."""

    def __init__(
        self, send: Callable[[list[Write]], None] | None = None, warn: Callable[[str], None] = print
    ) -> None:
        self.entries: dict[str, str] = {}
        """They include the writes that are still on their way, and those that the browser had no room for."""
        self.is_open = False
        """Whether a browser has said what it holds."""
        self.is_copied = False
        """Whether the server keeps a copy of all that the browser stores."""
        self.on_stored: Callable[[str, str | None], None] = lambda _key, _text: None
        """Hears of each write that the browser has confirmed."""
        self.on_dropped: Callable[[str], None] = lambda _key: None
        """Hears of each write that will not be made after all."""
        self.play_page = ""
        """The address at which that browser finds the app's play page."""
        self.task_in_hand = ""
        """The id of the task that was last worked on in this page."""
        self.last_heard = time.monotonic()
        self.warn = warn
        self._send = send
        self._last_number = 0
        self._unstored: dict[str, Write] = {}
        self._refused: set[int] = set()
        self._on_conflict: dict[str, Callable[[], None]] = {}
        self._when_answered: list[Callable[[], None]] = []
        self._in_batch = False

    @property
    def is_loading(self) -> bool:
        return self._send is not None and not self.is_open

    @property
    def is_attended(self) -> bool:
        """Whether the page is in view."""
        return time.monotonic() - self.last_heard < _SILENCE_SECONDS

    @property
    def is_waiting(self) -> bool:
        """Whether the browser has yet to answer a write."""
        return any(write["number"] not in self._refused for write in self._unstored.values())

    @property
    def is_saved(self) -> bool:
        """Whether the browser has confirmed every write."""
        return not self._unstored

    @property
    def is_refused(self) -> bool:
        """Whether the browser has found no room for a write that is still wanted."""
        return any(write["number"] in self._refused for write in self._unstored.values())

    def open(self, entries: Mapping[str, str]) -> None:
        self.entries, self.is_open = dict(entries), True

    def empty(self) -> None:
        """The browser has removed all entries. Forget them, and the writes that were on their way."""
        self.entries = {}
        self._unstored.clear()

    def disconnect(self) -> None:
        """Send the browser nothing more."""
        self._send = None

    def get(self, key: str) -> str:
        return self.entries.get(key, "")

    def keep(self, key: str, text: str | None, careful: Careful | None = None) -> None:
        """Store a text, or with None remove it."""
        if text == self.entries.get(key):
            return
        write = Write(number=self._last_number + 1, key=key, text=text)
        if careful:
            # If the write before this one got lost, the browser still has what that one built on.
            write["replaces"] = self._unstored.get(key, write).get("replaces", careful.replaces)
            self._on_conflict[key] = careful.on_conflict
        self._set(key, text)
        self._post(write)

    def keep_merged(self, key: str, text: str, merge: Merge) -> None:
        """Store a text together with whatever the entry holds already."""
        stored = self.entries.get(key)
        merged = text if stored is None else merge(stored, text)
        self.keep(key, merged, Careful(stored, lambda: self.keep_merged(key, text, merge)))

    def keep_next(self, key: str, text: str, merge: Merge) -> None:
        """Store a text that follows on from the entry. If another tab was quicker, the two are merged."""
        self.keep(key, text, Careful(self.entries.get(key), lambda: self.keep_merged(key, text, merge)))

    def set_aside(self, key: str) -> None:
        """Move an unreadable entry out of the way. It stays in the store, and so in every export."""
        aside = f"damaged:{key}"
        aside += f":{secrets.token_hex(3)}" if aside in self.entries else ""
        self.entries[aside] = self.entries.pop(key)
        self._post(Write(number=self._last_number + 1, key=aside, moves=key))

    def set_aside_damaged(self, *keys: str) -> None:
        """Set entries aside, and tell the user so."""
        self.warn(_("Something that this browser had stored is damaged, and has been set aside."))
        for key in keys:
            self.set_aside(key)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Send all writes as one message: the server drops a flood of them."""
        outer, self._in_batch, before = self._in_batch, True, self._last_number
        try:
            yield
        finally:
            self._in_batch = outer
            if self._last_number != before:
                self.send_again()

    def when_answered(self, callback: Callable[[], None]) -> None:
        """Call back once every write so far is stored or has been refused."""
        self._when_answered.append(callback)
        self._call_if_answered()

    def give_up(self, key: str) -> bool:
        """Forget an entry if the browser has not stored it. True if so."""
        if was_unstored := self._unstored.pop(key, None):
            self._set(key, was_unstored.get("replaces"))
            self.on_dropped(key)
        return was_unstored is not None

    def send_again(self) -> None:
        """Send all that is not stored yet. What the browser has refused may find room by now."""
        if self._send and self._unstored and not self._in_batch:
            self._send(list(self._unstored.values()))

    def answered(self, outcomes: Mapping[str, str]) -> None:
        """Take the browser's answer to each write, by its number.

        An answer is "stored", "refused", or "conflict:" followed by the text that the browser holds.
        """
        with self.batch():
            for key, write in list(self._unstored.items()):
                outcome, _colon, found = outcomes.get(str(write["number"]), "").partition(":")
                if outcome == "refused":
                    self._refused.add(write["number"])
                elif outcome:
                    del self._unstored[key]
                if outcome == "stored":
                    self._confirm(write)
                if outcome == "conflict":
                    self._set(key, found)
                    self.on_dropped(key)
                    self._on_conflict[key]()
        self._call_if_answered()

    def changed_elsewhere(self, key: str, text: str | None) -> None:
        """Another tab has written or removed an entry."""
        if key not in self._unstored:
            self._set(key, text)

    def _confirm(self, write: Write) -> None:
        self.on_stored(write["key"], write.get("text", self.entries.get(write["key"])))
        if "moves" in write and write["moves"] not in self.entries:
            self.on_stored(write["moves"], None)

    def _set(self, key: str, text: str | None) -> None:
        self.entries.pop(key, None)
        if text is not None:
            self.entries[key] = text

    def _post(self, write: Write) -> None:
        self._last_number = write["number"]
        if self._send:
            self._unstored[write["key"]] = write
            self.send_again()

    def _call_if_answered(self) -> None:
        while self._when_answered and not self.is_waiting:
            self._when_answered.pop(0)()
