"""Showing how far a long game has been read, on whichever page reads it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

QUIET_SECONDS = 1.0
_BETWEEN_SECONDS = 0.2
_listener: ContextVar[Callable[[int, int], None] | None] = ContextVar("listener", default=None)


@contextmanager
def shown_by(show: Callable[[float | None], None]) -> Iterator[None]:
    """Once the block has taken a second, `show` hears what share of a game is read, and None at the end."""
    due = first_due = time.monotonic() + QUIET_SECONDS

    def count(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _BETWEEN_SECONDS
            show(done / max(total, 1))

    token = _listener.set(count)
    try:
        yield
    finally:
        _listener.reset(token)
        if due != first_due:
            show(None)


def progress() -> Callable[[int, int], None] | None:
    """What to give the engine when it reads a game."""
    return _listener.get()
