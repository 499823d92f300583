"""Kernels that are forked from a process which has imported Jupyter and the widgets already.

Every page load needs a kernel of its own, and a kernel spends nearly all of its start on imports. The
app's waiting kernels have made the same imports before their page comes, so a page sees no difference.
The notebooks, Jupyter's own servers, and the tests of kernels as processes all use ordinary kernels.

`launcher/ipykernel_launcher.py` is what a server starts, and it asks `template.py` for the fork.
"""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

_HERE = Path(__file__).parent


@contextmanager
def template():
    """Gives the variables that a server needs in its environment. Forking is only safe on Linux."""
    if sys.platform != "linux":
        yield {}
        return
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address := f"{folder}/socket")
        listener.listen()
        with subprocess.Popen([sys.executable, "-P", _HERE / "template.py"], stdin=listener) as process:
            listener.close()  # If the template fails, so does every launcher, instead of waiting for it.
            path = os.pathsep.join(filter(None, [str(_HERE / "launcher"), os.environ.get("PYTHONPATH")]))
            try:
                yield {"PYTHONPATH": path, "KERNEL_TEMPLATE_SOCKET": address}
            finally:
                process.kill()
