"""Serving the notebooks: as an app with Voila, or in JupyterLab."""

import ipaddress
import secrets
from typing import Any

from tornado.web import RedirectHandler, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from upstairs.resources import NOTEBOOKS

HOME = "/voila/render/home.ipynb"


class App(Voila):  # type: ignore[misc]
    """Voila, with the home page in place of its list of files."""

    def init_handlers(self) -> list[Any]:
        return [("/", RedirectHandler, {"url": HOME, "permanent": False}), *super().init_handlers()]


def _set_xsrf_cookie(req: RequestHandler, **_more: object) -> None:
    # Without this cookie a closing page may not shut its kernel down, and every visit leaks one.
    _cookie = req.xsrf_token


def is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def serve(host: str, port: int, browser: bool) -> None:
    """Run the app until it is interrupted. Any host but this computer's own gets a token."""
    config = Config()
    config.Voila.update(log_format="%(message)s", ip=host, port=port, open_browser=browser, root_dir=str(NOTEBOOKS))
    if not is_local(host):
        config.Voila.token = secrets.token_urlsafe(18)
    config.VoilaConfiguration.prelaunch_hook = _set_xsrf_cookie
    config.MappingKernelManager.update(cull_idle_timeout=300, cull_interval=60)
    app = App(config=config)
    app.initialize([])
    app.start()
