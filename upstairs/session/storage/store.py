"""The kernel's copy of what the browser has stored: texts by their keys."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

Write = dict[str, str | None]
"""A key and its text. With "replaces", the browser writes only if it still holds that text, or none."""


class Store:
    """Without `send` there is no browser, and the entries last as long as the kernel."""

    def __init__(
        self, send: Callable[[list[Write]], None] | None = None, warn: Callable[[str], None] = print
    ) -> None:
        self.entries: dict[str, str] = {}
        self.is_open = False
        """Whether a browser has said what it holds."""
        self.warn = warn
        self._send = send
        self._batch: list[Write] | None = None
        self._on_conflict: dict[str, Callable[[str], None]] = {}

    @property
    def is_loading(self) -> bool:
        return self._send is not None and not self.is_open

    def open(self, entries: Mapping[str, str]) -> None:
        self.entries, self.is_open = dict(entries), True

    def get(self, key: str) -> str:
        return self.entries.get(key, "")

    def keep(self, key: str, text: str | None, on_conflict: Callable[[str], None] | None = None) -> None:
        """Store a text, or with None remove it.

        With `on_conflict`, a text that another tab has put there stays, and the callback gets the key.
        """
        old = self.entries.get(key)
        if text == old:
            return
        write: Write = {"key": key, "text": text}
        if on_conflict:
            write["replaces"], self._on_conflict[key] = old, on_conflict
        self.entries.pop(key, None)
        if text is not None:
            self.entries[key] = text
        if self._batch is not None:
            self._batch.append(write)
        elif self._send:
            self._send([write])

    @contextmanager
    def batch(self) -> Iterator[list[Write]]:
        """Send all writes as one message: the server drops a flood of them."""
        writes = self._batch = []
        try:
            yield writes
        finally:
            self._batch = None
            if self._send:
                self._send(writes)

    def conflict(self, key: str, found: str) -> None:
        """The browser has refused a write, because it holds another tab's text."""
        self.entries[key] = found
        self._on_conflict[key](key)

    def set_aside(self, key: str) -> None:
        """Move an unreadable entry out of the way. It stays in the store, and so in every export."""
        self.keep(f"damaged:{key}", self.entries[key])
        self.keep(key, None)
