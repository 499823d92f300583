"""Slow work, and work that waits for a cell to end. No other part of the interface knows of threads."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
_PROGRESS_SECONDS = 0.2


def _running_loop() -> asyncio.AbstractEventLoop | None:
    """The kernel's event loop. A plain script has none."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Deferred:
    """A call that is made once, after the cell or callback in hand, however often it is asked for."""

    def __init__(self, call: Callable[[], None]) -> None:
        self._call, self._loop = call, _running_loop()
        self._is_due = False

    def request(self) -> None:
        """Any thread may ask. A plain script has no cells, and gets the call at once."""
        if not self._is_due:
            self._is_due, loop = True, _running_loop() or self._loop
            loop.call_soon_threadsafe(self._run) if loop and loop.is_running() else self._run()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Drop all requests until the block has ended, for a caller that then makes the call itself."""
        self._is_due = True
        try:
            yield
        finally:
            self._is_due = False

    def _run(self) -> None:
        if self._is_due:
            self._is_due = False
            self._call()


class Background:
    """One job at a time, in a thread. Callbacks run on the event loop, where widgets may be touched."""

    def __init__(self, changed: Callable[[], None], delay: float = 0) -> None:
        """Each job begins after the delay, in seconds, and `changed` is called when it has ended."""
        self._changed, self._delay = changed, delay
        self.task: asyncio.Task[None] | None = None

    def start(
        self,
        job: Callable[[], T],
        done: Callable[[T], None] | None,
        failed: Callable[[Exception], None],
        pause: float = 0,
        has_progress: bool = False,
    ) -> None:
        """The result comes after the pause or later. With `has_progress`, `changed` is called meanwhile.

        Nothing is started while another job runs, nor in a plain script, where nobody is watching.
        """

        async def run() -> None:
            try:
                await asyncio.sleep(self._delay)
                work = asyncio.gather(asyncio.to_thread(job), asyncio.sleep(pause))
                while has_progress and not (await asyncio.wait([work], timeout=_PROGRESS_SECONDS))[0]:
                    self._changed()
                result, _slept = await work
                if done:
                    done(result)
            except Exception as error:
                failed(error)
            finally:
                self.task = None
            self._changed()

        if self.task is None and (loop := _running_loop()):
            self.task = loop.create_task(run())


class Polling:
    """Asks in a thread, again and again, whether there is news. A plain script has to ask by itself."""

    def __init__(
        self, has_news: Callable[[], bool], tell: Callable[[], None], pause: Callable[[], float]
    ) -> None:
        """`tell` runs on the event loop, and the next question waits for it. The pause is in seconds."""
        self._stopped = threading.Event()

        async def on_loop() -> None:
            if not self._stopped.is_set():
                tell()

        def run(loop: asyncio.AbstractEventLoop) -> None:
            while not self._stopped.wait(pause()) and not loop.is_closed():
                if has_news():
                    asyncio.run_coroutine_threadsafe(on_loop(), loop).result()

        if loop := _running_loop():
            threading.Thread(target=run, args=(loop,), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()


QUIET_SECONDS = 1.0
_BETWEEN_SECONDS = 0.2
_listener: ContextVar[Callable[[int, int], None] | None] = ContextVar("listener", default=None)


@contextmanager
def loading_shown_by(show: Callable[[float | None], None]) -> Iterator[None]:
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


def loading_progress() -> Callable[[int, int], None] | None:
    """What to give the engine when it reads a game."""
    return _listener.get()
