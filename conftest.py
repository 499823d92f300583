"""For the notebooks as well as tests/: commands speak English on any machine, and in CI a skip fails."""

import gc
import os
import signal
import sys
import tempfile
from functools import partial

import nbval.kernel
import pytest

from tests import forked_kernels
from upstairs.bots.calling import ONE_THREAD
from upstairs.serving.kernels import NO_HISTORY

os.environ.update(ONE_THREAD)
os.environ["LANGUAGE"] = "en"
# No test touches the user's own rooms or token.
_data = tempfile.TemporaryDirectory(prefix="upstairs-data-")
os.environ["UPSTAIRS_DATA_FOLDER"] = _data.name
os.environ.pop("UPSTAIRS_DATABASE", None)
# A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Kernels that start side by side can lose a race for their TCP ports. Socket files have none.
if sys.platform == "linux":
    _sockets = f"{tempfile.gettempdir()}/upstairs-nbval-{os.getpid()}"
    nbval.kernel.KernelManager = partial(nbval.kernel.KernelManager, transport="ipc", ip=_sockets)
_start_kernel = nbval.kernel.start_new_kernel
nbval.kernel.start_new_kernel = lambda **how: _start_kernel(
    env=os.environ | forked_kernels.variables(), extra_arguments=[NO_HISTORY], **how
)
# nbval formats every message for a log that nobody reads, and our widgets' messages are long.
nbval.kernel.pformat = lambda _message: ""
# The engine's tables are millions of objects, and searching them for garbage took a sixth of the tests' time.
gc.set_threshold(100_000, 20, 20)


def pytest_collectstart(collector):
    # Where a picture comes in both forms, a notebook stores only the PNG.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)


def pytest_sessionfinish():
    gc.freeze()  # pytest ends with five searches for garbage, which would take seconds in each process.


def _fail_a_skip(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI: {report.longrepr}"
        # With this mark of an expected failure, pytest would still end with status 0.
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_a_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_a_skip((yield))
