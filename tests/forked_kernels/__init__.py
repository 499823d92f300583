"""Kernels that are forked from a process which has imported Jupyter and the widgets already.

Every page load needs a kernel of its own, and a kernel spends nearly all of its start on imports. The
app's waiting kernels have made the same imports before their page comes, so a page sees no difference.
The notebooks are run in such kernels too. JupyterLab and plain Voila start ordinary ones, and so does the
app in the tests of how its kernels and the server end.

`launcher/ipykernel_launcher.py` is what a server starts, and it asks `template.py` for the fork.
"""

import atexit
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent


@cache
def variables():
    """What must be in the environment for a kernel to be forked. Forking is only safe on Linux."""
    if sys.platform != "linux":
        return {}
    atexit.register((until_exit := ExitStack()).close)
    address = f"{until_exit.enter_context(tempfile.TemporaryDirectory())}/socket"
    # Only the template keeps the listener, so if it fails, every launcher does, instead of waiting for it.
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        template = subprocess.Popen([sys.executable, "-P", _HERE / "template.py"], stdin=listener)
    until_exit.enter_context(template)
    until_exit.callback(template.kill)
    path = os.pathsep.join(filter(None, [str(_HERE / "launcher"), os.environ.get("PYTHONPATH")]))
    return {"PYTHONPATH": path, "KERNEL_TEMPLATE_SOCKET": address}
