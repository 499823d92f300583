"""Forks a kernel for each launcher that connects to the socket on its standard input."""

import gc
import marshal
import os
import select
import signal
import socket
import sys
import threading
from importlib import import_module

import ipywidgets
from ipykernel.comm.comm import BaseComm
from ipykernel.kernelapp import IPKernelApp


def import_everything():
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
    import_module("ipykernel.debugger")
    # ipywidgets does this by itself only if it is imported in a running kernel.
    ipywidgets.register_comm_target()
    for package in map(import_module, ("upstairs.ui", "upstairs.ui.pages")):
        for name in package.__all__:
            getattr(package, name)


def become_kernel(line):
    """Take over the launcher's streams, arguments, folder and environment."""
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number, stream in enumerate(socket.recv_fds(line, 1, 3)[1]):
        os.dup2(stream, number)
        os.close(stream)
    sys.argv, folder, environment = marshal.load(line.makefile("rb"))
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)

    def end_with_launcher():
        line.recv(1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=end_with_launcher, daemon=True).start()
    app = IPKernelApp.instance(parent_handle=int(os.environ["JPY_PARENT_PID"]))
    app.initialize()
    # ipycanvas made the widget that carries all drawing when it was imported, before there was a kernel.
    BaseComm.kernel = app.kernel
    app.start()


def main():
    import_everything()
    gc.freeze()  # Otherwise each fork's garbage collector would touch, and so copy, all of that memory.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    tests, listener = os.getppid(), socket.socket(fileno=os.dup(0))
    while os.getppid() == tests:
        if select.select([listener], [], [], 1)[0]:
            with listener.accept()[0] as line:
                if os.fork() == 0:
                    listener.close()
                    become_kernel(line)
                    os._exit(0)


if __name__ == "__main__":
    main()
