"""How many pages this computer can carry."""

import contextlib
import sys
from pathlib import Path

import psutil

from upstairs.serving.kernels import POOL_SIZE

_BYTES_PER_KERNEL = 100_000_000
_FILES_PER_PAGE = 24
"""The sockets to its kernel, and its browser's connections."""
_WANTED_FILES = 10_240
"""The most that macOS grants, even where it calls the limit infinite."""
_MOST_PAGES = 120
"""ZeroMQ allows 1,023 sockets, and a page has up to seven."""
_CONTAINER_MEMORY = Path("/sys/fs/cgroup/memory.max")


def raise_file_limit() -> int:
    """Gives the new limit on open files. macOS begins with 256, which is used up by 18 pages."""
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
    """In bytes. A container may have less than the computer that psutil reports on."""
    total = psutil.virtual_memory().total
    with contextlib.suppress(OSError, ValueError):  # The file says "max" if there is no limit.
        return min(total, int(_CONTAINER_MEMORY.read_text()))
    return total


def pages_that_fit(memory: int, files: int) -> int:
    """So many pages, with the kernels that wait, take at most half of the memory."""
    kernels = min(memory // 2 // _BYTES_PER_KERNEL, files // _FILES_PER_PAGE)
    return max(1, min(kernels - POOL_SIZE, _MOST_PAGES))
