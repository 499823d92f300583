"""Running the app: claiming a port, telling the user where it is, and cleaning up at the end."""

import asyncio
import contextlib
import gc
import hashlib
import os
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.web import Application

from upstairs.bots.calling import ONE_THREAD
from upstairs.hosting import ADDRESS_VARIABLE, DATABASE_VARIABLE, SERVER_VARIABLE, is_local
from upstairs.i18n import SOURCE, _
from upstairs.lessons.own_lessons import is_served
from upstairs.resources import NOTEBOOKS, home_page, pages_in
from upstairs.serving import addresses, instances, jupyterlab_copy, kernels
from upstairs.serving.addresses import kept_token
from upstairs.serving.application import make_application

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
"""A terminal that is closed sends SIGHUP, or SIGBREAK on Windows."""
_LARGEST_REQUEST = 100_000
"""In bytes. Only the login form and a leaving page post anything, and Tornado would buffer 100 MB."""


def serve(
    host: str,
    port: int | None,
    max_pages: int | None,
    browser: bool,
    folder: Path | None = None,
    new_token: bool = False,
) -> None:
    """Run the app until it is interrupted, or open the one that is running already."""
    kernels.check_max_pages(max_pages)
    notebooks = _own_copy(folder.absolute()) if folder else NOTEBOOKS
    options = _given_options(host, max_pages, folder)
    if running := instances.running_instance(port, options, new_token):
        _open_running(running, browser)
        return
    instance, sockets, where_work_is = instances.begin_instance(host, port, options)
    for sentence in where_work_is:
        _say(sentence)
    if new_token:
        kept_token(renew=True)
    run(instance, sockets, notebooks, max_pages, browser)


def run(
    instance: instances.Instance,
    sockets: list[socket.socket],
    notebooks: Path,
    max_pages: int | None,
    browser: bool,
) -> None:
    """Answer on the sockets until a signal comes, and then end the process."""
    files = kernels.raise_file_limit()
    max_pages = max_pages or kernels.pages_that_fit(kernels.total_memory(), files)
    token = kept_token() if instance.has_token else ""
    urls = _with_token(instance.urls, token)
    os.environ[SERVER_VARIABLE] = "token" if token else "open"
    os.environ[ADDRESS_VARIABLE] = urls[0]
    os.environ.update(ONE_THREAD)

    with tempfile.TemporaryDirectory(prefix="upstairs", ignore_cleanup_errors=True) as kernel_folder:
        application = make_application(token, max_pages, kernel_folder, notebooks)
        gc.freeze()  # What has been imported stays, so no page need wait while it is searched for garbage.
        # Don't use asyncio.run, which at the end would cancel the pages that are still loading, each with a
        # traceback.
        asyncio.new_event_loop().run_until_complete(
            _listen(application, sockets, lambda: _announce(urls, not is_local(instance.host), browser))
        )
    os._exit(0)  # A normal exit would wait for the sockets of the killed kernels.


def _given_options(host: str, max_pages: int | None, folder: Path | None) -> dict[str, str]:
    """The options that a running server must have too, if it is to be opened instead of a new one."""
    database = os.environ.get(DATABASE_VARIABLE)
    options = {
        "--host": host.lower() != "localhost" and (host or "::"),
        "--max-pages": max_pages,
        "--folder": folder and folder.resolve(),
        # Keep only a hash, since the options are written to a file and this one may hold a password.
        "--database": database and hashlib.sha256(os.fsencode(database)).hexdigest(),
    }
    return {name: str(value) for name, value in options.items() if value}


def _with_token(urls: list[str], token: str) -> list[str]:
    return [f"{url}?token={token}" if token else url for url in urls]


def _open_running(instance: instances.Instance, browser: bool) -> None:
    url = _with_token(instance.urls, kept_token() if instance.has_token else "")[0]
    _say(_("Upstairs is already running at {address}").format(address=url))
    if folder := instance.options.get("--folder"):
        _say(_("It serves the notebooks in {folder}").format(folder=folder))
    if browser:
        _open_browser(url)


def _own_copy(folder: Path) -> Path:
    """Check the user's folder of notebooks, and bring it up to date.

    The list of lessons links to every page of this release, so a copy from an earlier one would have dead
    links.
    """
    if not {jupyterlab_copy.RECORD, home_page(SOURCE)} & _names_in(folder):
        message = _("{folder} holds no copy of the notebooks. Make one with: upstairs lab --folder FOLDER")
        raise addresses.CannotServe(message.format(folder=folder))
    changes = jupyterlab_copy.Changes([], [], [], {})
    if (folder / jupyterlab_copy.RECORD).is_file():
        changes = jupyterlab_copy.copy_notebooks(folder)
    _say(jupyterlab_copy.describe(folder, changes))
    if unserved := [page for page in sorted(pages_in(folder)) if not is_served(folder, page)]:
        message = _("These notebooks are not served, because no Page was found in them: {names}")
        _say(message.format(names=", ".join(unserved)))
    return folder


def _names_in(folder: Path) -> set[str]:
    try:
        return {path.name for path in folder.iterdir()}
    except OSError as error:
        message = _("The folder {folder} cannot be read: {cause}.")
        raise addresses.CannotServe(message.format(folder=folder, cause=error.strerror)) from None


async def _listen(
    application: Application, sockets: list[socket.socket], announce: Callable[[], None]
) -> None:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
        # Under nohup the server is meant to outlive its terminal.
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda _number, _frame: loop.call_soon_threadsafe(stopped.set))
    HTTPServer(application, max_body_size=_LARGEST_REQUEST).add_sockets(sockets)
    pool = application.settings["kernel_manager"]
    pool.fill()
    try:
        announce()
        await stopped.wait()
    finally:
        pool.kill_all()


def _announce(urls: list[str], is_on_network: bool, browser: bool) -> None:
    _say(_("Upstairs is running at {address}").format(address=urls[0]))
    for url in urls[1:]:
        _say(_("It is also at {address}").format(address=url))
    if is_on_network:
        import segno

        _say(_("Anyone on this network who has this address, with its token, can play."))
        _say(_("The token stays the same at the next start. --new-token makes another."))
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
