"""Slow work and its progress. No other part of the interface knows of threads."""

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
    """A call that is put off until the running cell or callback ends. Many requests lead to one call."""

    def __init__(self, call: Callable[[], None]) -> None:
        self._call, self._loop = call, _running_loop()
        self._is_due = False

    def request(self) -> None:
        """Any thread may ask for the call. In a plain script, which has no cells, it is made at once."""
        if not self._is_due:
            self._is_due, loop = True, _running_loop() or self._loop
            loop.call_soon_threadsafe(self._run) if loop and loop.is_running() else self._run()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Ignore all requests inside the block. The caller makes the call itself afterwards."""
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
    """Runs one job at a time in a thread. Its callbacks run on the event loop, so they may change widgets."""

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
        """Start the job, and give its result to `done` when at least `pause` seconds have passed.

        With `has_progress`, `changed` is also called regularly while the job runs. Nothing is started while
        another job runs, or in a plain script, which has no event loop.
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
    """Keeps asking, in a thread, whether there is news. In a plain script it does nothing."""

    def __init__(
        self, has_news: Callable[[], bool], tell: Callable[[], None], pause: Callable[[], float]
    ) -> None:
        """`tell` runs on the event loop, and polling waits for it to end.

        `pause` gives the seconds between two polls.
        """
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
    """Call `show` with the share of a game that has been read inside this block.

    The calls begin only when the block has taken a second, and the last one gives None.
    """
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
    """The `progress` callback to pass to the engine when it reads a game, or None if nobody is watching."""
    return _listener.get()
