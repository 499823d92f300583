"""The app's kernels, and how many of them this computer can carry.

A few kernels are started in advance, with the widgets imported, for whichever page comes next. Voila's own
preheating would keep kernels for each notebook, which is too many for a whole course.
"""

import asyncio
import contextlib
import os
import sys
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.connect import port_names
from jupyter_client.manager import KernelManager
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from tornado.web import HTTPError
from traitlets import Int
from zmq import ZMQError

from upstairs.i18n import _
from upstairs.serving import addresses
from upstairs.serving.pages import current_request

POOL_SIZE = 3
_REFILL_DELAY = 1.5
"""Seconds for which the page that took a kernel has the processor to itself."""
_WARM_UP = "from upstairs.ui import *; from upstairs.ui.pages import *"
NO_HISTORY = "--HistoryManager.enabled=False"
"""Otherwise every page's cells would end up in the history of the user's own IPython."""
_OUT_OF_RESOURCES = (OSError, ZMQError)


class KernelPool(AsyncMappingKernelManager):
    """There are at most `max_pages` + `POOL_SIZE` kernels, besides those that are ending."""

    max_pages = Int(1).tag(config=True)

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self._waiting: list[str] = []
        self._pages: dict[JupyterHandler, str | None] = {}
        """Each open page's request, with its kernel's id once that has started."""
        self._filling: asyncio.Task[None] | None = None
        self._was_full = False

    def fill(self, delay: float = 0) -> None:
        """Start kernels, one after another, until the pool is full."""
        if self._filling is None or self._filling.done():
            self._filling = asyncio.get_running_loop().create_task(self._fill(delay))

    async def _fill(self, delay: float) -> None:
        await asyncio.sleep(delay)
        while len(self._waiting) < POOL_SIZE - max(0, len(self._pages) - self.max_pages):
            started = super().start_kernel(
                path=ApiPath(""),
                env=os.environ | {"VOILA_PREHEAT": "True"},
                extra_arguments=[NO_HISTORY, f"--IPKernelApp.code_to_run={_WARM_UP}"],
            )
            try:
                self._waiting.append(await started)
            except _OUT_OF_RESOURCES:
                return  # Jupyter has logged it. The next page that comes or goes fills the pool again.
            await asyncio.sleep(_REFILL_DELAY)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        """Give a page its kernel.

        Voila has sent nothing yet, so an error here can still become an error page.
        """
        request = current_request()
        self._admit(request)
        self.fill(_REFILL_DELAY)
        options["extra_arguments"] = [NO_HISTORY]
        try:
            kernel_id = await self._take_waiting() or str(await super().start_kernel(**options))
        except Exception as error:
            del self._pages[request]
            if isinstance(error, _OUT_OF_RESOURCES):
                raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE) from error
            raise
        self._pages[request] = kernel_id
        return kernel_id

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> tuple[KernelManager, str, str]:
        manager, name, kernel_id = super().pre_start_kernel(kernel_name, kwargs)
        if manager.transport == "tcp":
            # With Jupyter's choice of ports, a kernel now and then finds one taken.
            manager.cache_ports = False
            for port in port_names:
                setattr(manager, port, addresses.spare_port())
        return manager, name, kernel_id

    def _admit(self, request: JupyterHandler) -> None:
        # A browser asks for its next page before it leaves the last one, and must not lose its place.
        has_page = any(page.current_user.username == request.current_user.username for page in self._pages)
        if len(self._pages) >= self.max_pages + (POOL_SIZE if has_page else 0):
            if not self._was_full:
                message = _("A visitor was turned away. Pages allowed: {count}. Use --max-pages for more.")
                self.log.warning(message.format(count=self.max_pages))
            self._was_full = True
            raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE)
        self._pages[request] = None

    async def _take_waiting(self) -> str | None:
        while self._waiting:
            kernel = self.get_kernel(kernel_id := self._waiting.pop(0))
            if await kernel.is_alive():  # type: ignore[misc]
                # Otherwise the kernel would be culled at once, since it has long been idle and its page has
                # not connected yet.
                kernel.last_activity = datetime.now(UTC)  # type: ignore[attr-defined]
                return kernel_id
        return None

    async def end_page(self, request: JupyterHandler) -> None:
        if kernel_id := self._pages.get(request):
            await self.shutdown_kernel(kernel_id)

    async def shutdown_kernel(self, kernel_id: str, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
        """Free the page's place at once, and end its kernel.

        Both Voila and startup.js may ask for this, and Jupyter would fail on the second request.
        """
        if self._forget(kernel_id):
            await super().shutdown_kernel(kernel_id, now, restart)  # type: ignore[no-untyped-call]

    def remove_kernel(self, kernel_id: str) -> Any:
        """Jupyter calls this for a kernel that has ended, or died."""
        self._forget(kernel_id)
        self.fill(_REFILL_DELAY)
        return super().remove_kernel(kernel_id)

    def _forget(self, kernel_id: str) -> bool:
        """Drop a kernel from our lists. Returns whether it was still in use or waiting."""
        known = kernel_id in (*self._waiting, *self._pages.values())
        self._waiting[:] = [other for other in self._waiting if other != kernel_id]
        self._pages = {request: other for request, other in self._pages.items() if other != kernel_id}
        return known

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id in self._pages.values():
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    def kill_all(self) -> None:
        """Kill all kernels.

        Jupyter's orderly shutdown would interrupt those that are still starting, and they would print
        tracebacks.
        """
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if any(self.connection_dir in argument for argument in child.cmdline()):
                    child.kill()
                    child.wait(5)


_BYTES_PER_KERNEL = 100_000_000
_FILES_PER_PAGE = 24
"""The open files that a page needs: the sockets to its kernel, and its browser's connections."""
_WANTED_FILES = 10_240
"""The most that macOS grants, even where it calls the limit infinite."""
_MOST_PAGES = 120
"""ZeroMQ allows 1,023 sockets, and a page has up to seven."""
_MOST_PAGES_ON_WINDOWS = (512 - 32) // 12 - POOL_SIZE
"""There the server waits with select(), which fails on more than 512 sockets.

A page takes 12, and 32 are left for listening, logging in and kernels that are ending.
"""
_CONTAINER_MEMORY = Path("/sys/fs/cgroup/memory.max")


def raise_file_limit() -> int:
    """Raise the limit on open files, and return it. macOS begins with 256, which 18 pages use up."""
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= _WANTED_FILES:
        return _WANTED_FILES
    raised = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    return raised


def total_memory() -> int:
    """The memory in bytes. A container may have less than the computer that psutil reports on."""
    total = psutil.virtual_memory().total
    with contextlib.suppress(OSError, ValueError):  # The file says "max" if there is no limit.
        return min(total, int(_CONTAINER_MEMORY.read_text()))
    return total


def pages_that_fit(memory: int, files: int) -> int:
    """How many pages fit into half of the memory and into the limit on files, beside the waiting kernels."""
    kernels = min(memory // 2 // _BYTES_PER_KERNEL, files // _FILES_PER_PAGE)
    most = _MOST_PAGES_ON_WINDOWS if sys.platform == "win32" else _MOST_PAGES
    return max(1, min(kernels - POOL_SIZE, most))


def check_max_pages(wanted: int | None) -> None:
    """Refuse a number of pages that would stop the whole server once they were open."""
    if sys.platform == "win32" and wanted and wanted > _MOST_PAGES_ON_WINDOWS:
        message = _("On Windows a server can carry at most {count} pages. Give --max-pages a lower number.")
        raise addresses.CannotServe(message.format(count=_MOST_PAGES_ON_WINDOWS))
