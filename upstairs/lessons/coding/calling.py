"""Calling a reader's function, which may print, raise, or never end.

It runs in a thread of its own, which is stopped by an exception from outside. Unlike an alarm signal, that
works on every system. It cannot break into one endless built-in call, such as ``sum(itertools.count())``.
"""

import ctypes
import inspect
import io
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from types import FrameType
from typing import NamedTuple

import psutil

MAX_PRINTED = 2000
MAX_GROWTH = 400_000_000
"""A loop that fills a list is stopped once it has taken this many bytes, even if its time is not up."""
_POLL_SECONDS = 0.02


class CodeLine(NamedTuple):
    function: str
    text: str


class Called(NamedTuple):
    """What came of one call."""

    value: object = None
    error: BaseException | None = None
    was_stopped: bool = False
    lines: Sequence[CodeLine] = ()
    """The reader's lines that were running when it raised or was stopped, the outermost first."""
    printed: str = ""


class _ShortOutput(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MAX_PRINTED - self.tell(), 0)])
        return len(text)


def call(function: Callable[..., object], arguments: Sequence[object], seconds: float) -> Called:
    """Call the function, and stop it if it has not returned after so many seconds."""
    outcomes: list[Called] = []

    def run() -> None:
        try:
            outcomes.append(Called(function(*arguments)))
        except BaseException as error:
            outcomes.append(Called(error=error))

    worker = threading.Thread(target=run, daemon=True)
    with redirect_stdout(_ShortOutput()) as printed:
        try:
            worker.start()
            _wait(worker, seconds)
            frame = sys._current_frames().get(worker.ident or 0)
            stack = list(traceback.walk_stack(frame))[::-1] if frame else []
            called = outcomes[0] if outcomes else Called(was_stopped=True)
        finally:  # This also runs when the reader interrupts the kernel.
            if worker.is_alive() and not outcomes:
                threading.Thread(target=_stop, args=(worker, outcomes), daemon=True).start()
                worker.join(seconds)
    if not called.was_stopped:
        stack = list(traceback.walk_tb(called.error.__traceback__)) if called.error is not None else []
    return called._replace(lines=_own(function, stack), printed=printed.getvalue())


def _wait(worker: threading.Thread, seconds: float) -> None:
    deadline, most_memory = time.monotonic() + seconds, 0
    worker.join(_POLL_SECONDS)
    while worker.is_alive() and time.monotonic() < deadline:
        memory = psutil.Process().memory_info().rss
        most_memory = most_memory or memory + MAX_GROWTH
        if memory > most_memory:
            return
        worker.join(_POLL_SECONDS)


def _stop(worker: threading.Thread, outcomes: Sequence[Called]) -> None:
    """Raise SystemExit in the worker again and again, since a bare ``except`` there may swallow it."""
    while worker.is_alive() and not outcomes:
        thread = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))
        worker.join(_POLL_SECONDS)


def _own(function: Callable[..., object], stack: Iterable[tuple[FrameType, int]]) -> list[CodeLine]:
    """The lines of a stack that belong to the function's notebook, each once."""
    notebook = getattr(inspect.unwrap(function), "__globals__", None)
    frames = traceback.StackSummary.extract(entry for entry in stack if entry[0].f_globals is notebook)
    # A comprehension has a frame of its own, which would only repeat a line.
    named = (CodeLine(frame.name, frame.line or "") for frame in frames if not frame.name.startswith("<"))
    return list(dict.fromkeys(named))
