"""Serving the notebooks as an app, with Voila."""

import contextlib
import logging
import os
import re
import secrets
import shutil
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from typing import Any

import psutil
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from upstairs import i18n
from upstairs.i18n import _
from upstairs.resources import NOTEBOOKS, home_page
from upstairs.serving import addresses
from upstairs.serving.jupyterlab_copy import OwnKernel
from upstairs.serving.kernels import KernelPool

_PAGES = "/voila/render/"
_LANGUAGE_COOKIE = "upstairs-language"
"""The switch in the navigation sets it."""
_SILENT_SPINNER = "<style>#loading_text { display: none; }</style>"
"""Voila would count the cells while a page loads, and in English."""
_LONGEST_SOCKET_FOLDER = 30


class _FrontDoor(RequestHandler):
    """The English home page would send a German browser on by itself, but only after using up a kernel."""

    def get(self) -> None:
        accepted = self.request.headers.get("Accept-Language", "").split(",")
        language = i18n.first_known([self.get_cookie(_LANGUAGE_COOKIE) or "", *accepted])
        self.redirect(f"{_PAGES}{home_page(language)}?{self.request.query}".removesuffix("?"))


class _PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    def write(self, chunk: Any) -> None:
        if isinstance(chunk, str):
            # Voila's icon font is not used, and waiting for it holds a page up on a network without internet.
            chunk = re.sub(r'<link rel="stylesheet" href="https://[^>]*>', "", chunk)
            language = i18n.first_known(self.request.path.split("/")[-2:-1])
            chunk = chunk.replace(f'<html lang="{i18n.SOURCE}">', f'<html lang="{language}">', 1)
            chunk = chunk.replace("</head>", _SILENT_SPINNER + "</head>", 1)
        super().write(chunk)


class _App(Voila):  # type: ignore[misc]
    """Voila on given sockets, with the home page in place of its list of files."""

    sockets: list[socket.socket]
    on_listening: Callable[[], None]

    def init_handlers(self) -> list[Any]:
        handlers = [
            (path, _PageHandler if handler is TornadoVoilaHandler else handler, *more)
            for path, handler, *more in super().init_handlers()
        ]
        return [("/", _FrontDoor), *handlers]

    def listen(self) -> None:
        HTTPServer(self.app).add_sockets(self.sockets)
        self.ioloop = IOLoop.current()
        signal.signal(signal.SIGINT, self._handle_signal_stop)
        self.ioloop.add_callback(self.kernel_manager.fill)
        self.on_listening()
        self.ioloop.start()
        self.stop()

    def stop(self) -> None:
        """All work is in the browsers, so kernels are simply killed.

        Voila's orderly way interrupts those that are still starting, and ends in their tracebacks.
        """
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if any(self.connection_dir in argument for argument in child.cmdline()):
                    child.kill()
                    child.wait(5)
        shutil.rmtree(self.connection_dir, ignore_errors=True)
        os._exit(0)

    def _handle_signal_stop(self, number: int, _frame: object) -> None:
        self.ioloop.asyncio_loop.call_soon_threadsafe(self.ioloop.stop)  # type: ignore[attr-defined]


def serve(host: str, port: int | None, browser: bool) -> None:
    """Run the app until it is interrupted. Any host but this computer's own gets a token."""
    sockets = addresses.claim(host, port)
    claimed = sockets[0].getsockname()[1]
    if port is None and claimed != addresses.DEFAULT_PORT:
        _say(
            _("Port {usual} is in use, so this is port {port}.").format(
                usual=addresses.DEFAULT_PORT, port=claimed
            )
        )
    token = "" if addresses.is_local(host) else secrets.token_hex(12)
    query = f"?token={token}" if token else ""
    urls = [f"http://{address}:{claimed}/{query}" for address in addresses.reachable_at(host)]

    app = _App(config=_config(host, claimed, token))
    app.sockets = sockets
    app.initialize([])
    app.log.addFilter(lambda record: "is not trusted" not in str(record.msg))
    # Tornado mistakes Jupyter's ping settings for its own. Making them agree would cut live connections.
    logging.getLogger("tornado.general").addFilter(lambda record: "websocket_ping" not in record.getMessage())
    logging.getLogger("tornado.access").setLevel(logging.ERROR)
    app.on_listening = lambda: _announce(urls, bool(token), browser)
    app.start()


def _config(host: str, port: int, token: str) -> Config:
    config = Config()
    config.Voila.update(ip=host, port=port, token=token, root_dir=str(NOTEBOOKS), log_level=logging.WARNING)
    # Without a token, a page on another site must not reach the server under a name of its own.
    config.Voila.tornado_settings = {"allow_remote_access": bool(token)}
    config.VoilaConfiguration.multi_kernel_manager_class = KernelPool
    # This ends the kernels of tabs that vanish without a word, as those on phones do. It leaves
    # a slow device the time to load its page and connect.
    config.MappingKernelManager.update(cull_idle_timeout=120, cull_interval=10)
    config.VoilaConfiguration.kernel_spec_manager_class = OwnKernel
    config.Voila.log_format = "%(message)s"
    # Kernels that start at once can race for a TCP port. A socket file's path has a tight limit, though.
    if os.name == "posix" and len(tempfile.gettempdir()) <= _LONGEST_SOCKET_FOLDER:
        config.KernelManager.transport = "ipc"
    return config


def _announce(urls: list[str], has_token: bool, browser: bool) -> None:
    _say(_("Upstairs is running at {address}").format(address=urls[0]))
    for url in urls[1:]:
        _say(_("It is also at {address}").format(address=url))
    if has_token:
        import segno

        _say(_("Anyone on this network who has this address, with its token, can play."))
        with contextlib.suppress(UnicodeError):  # Not every console has the block characters.
            segno.make_qr(urls[0]).terminal(sys.stdout, compact=True)
    _say(_("Press Ctrl-C to stop."))
    if browser:
        threading.Thread(target=_open_browser, args=(urls[0],), daemon=True).start()


def _open_browser(url: str) -> None:
    if not webbrowser.open(url):
        _say(_("No browser could be started. Open the address above in yours."))


def _say(sentence: str) -> None:
    print(sentence, flush=True)
