"""Takes the place of ipykernel's launcher. It asks for a fork, and the two then live equally long."""

import marshal
import os
import select
import signal
import socket
import sys
from pathlib import Path

# Jupyter interrupts a kernel before it asks it to end, which an idle kernel ignores.
signal.signal(signal.SIGINT, signal.SIG_IGN)
server, line = os.getppid(), socket.socket(socket.AF_UNIX)
line.connect(os.environ["KERNEL_TEMPLATE_SOCKET"])
socket.send_fds(line, [b"."], [0, 1, 2])
line.sendall(marshal.dumps((sys.argv, str(Path.cwd()), dict(os.environ))))
while os.getppid() == server and not select.select([line], [], [], 1)[0]:
    pass
