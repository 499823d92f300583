"""The app's kernels: a few wait, started and with the widgets imported, for whichever page comes next.

Voila's own preheating keeps kernels for each notebook, which is too many for a whole course.
"""

import asyncio
import os
from datetime import UTC, datetime
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath

POOL_SIZE = 3
_REFILL_DELAY = 1.5
"""Seconds for which the page that took a kernel has the processor to itself."""
_WARM_UP = "import upstairs.ui, upstairs.ui.pages, upstairs.ui.rules"


class KernelPool(AsyncMappingKernelManager):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self._waiting: list[str] = []
        self._filling: asyncio.Task[None] | None = None

    def fill(self, delay: float = 0) -> None:
        """Start kernels, one after another, until the pool is full."""
        if self._filling is None or self._filling.done():
            self._filling = asyncio.get_running_loop().create_task(self._fill(delay))

    async def _fill(self, delay: float) -> None:
        await asyncio.sleep(delay)
        while len(self._waiting) < POOL_SIZE:
            started = super().start_kernel(
                path=ApiPath(""),
                env=os.environ | {"VOILA_PREHEAT": "True"},
                extra_arguments=[f"--IPKernelApp.code_to_run={_WARM_UP}"],
            )
            self._waiting.append(await started)
            await asyncio.sleep(_REFILL_DELAY)

    async def start_kernel(self, **request: Any) -> str:  # type: ignore[override]
        self._waiting = [kernel_id for kernel_id in self._waiting if kernel_id in self]
        self.fill(_REFILL_DELAY)
        if not self._waiting:
            return str(await super().start_kernel(**request))
        kernel_id = self._waiting.pop(0)
        # It has long been idle and its page has not connected yet, so it would be culled at once.
        self.get_kernel(kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]
        return kernel_id

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id not in self._waiting:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]
