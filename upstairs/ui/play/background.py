"""Slow work, done in a thread so that the page stays alive."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from upstairs.ui.bridge import Bridge

T = TypeVar("T")


class Background:
    """One job at a time. Its result is handed over on the event loop, where widgets may be touched."""

    def __init__(self, bridge: Bridge, afterwards: Callable[[], None], delay: float = 0) -> None:
        """Each job begins after the delay, in seconds."""
        self._bridge, self._afterwards, self._delay = bridge, afterwards, delay
        self.task: asyncio.Task[None] | None = None

    def start(
        self, job: Callable[[], T], done: Callable[[T], None], failed: Callable[[], None], pause: float = 0
    ) -> None:
        """The result comes no sooner than after the pause. While another job runs, nothing is started."""

        async def run() -> None:
            with self._bridge.guard():
                try:
                    await asyncio.sleep(self._delay)
                    result, _slept = await asyncio.gather(asyncio.to_thread(job), asyncio.sleep(pause))
                    done(result)
                except Exception:
                    failed()
                    raise
                finally:
                    self.task = None
                    self._afterwards()

        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return  # A plain script has no event loop, and nobody is watching.
        if self.task is None:
            self.task = loop.create_task(run())
