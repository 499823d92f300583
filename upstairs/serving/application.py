"""The web application: Voila's settings and handlers, with what Voila alone lacks beside Jupyter Server.

This counts on more of Voila than its manual promises, so pyproject.toml pins it: on `init_settings`,
`template_paths` and `static_paths`, on its exporter, on its handlers' addresses, and on the blocks of its
template.
"""

import logging
import mimetypes
import os
import tempfile
from pathlib import Path
from typing import Any

import jinja2
import voila
import zmq
from jupyter_server.base.handlers import FileFindHandler, Template404
from nbformat import NotebookNode
from tornado.web import Application, RedirectHandler, RequestHandler
from traitlets.config import Config
from voila import notebook_renderer
from voila.app import Voila
from voila.exporter import VoilaExporter
from voila.tornado.handler import TornadoVoilaHandler

from upstairs.i18n import _
from upstairs.serving.addresses import cookie_secret
from upstairs.serving.jupyterlab_copy import OwnKernel
from upstairs.serving.kernels import KernelPool
from upstairs.serving.pages import (
    PAGES,
    HomeRedirect,
    MarkdownRenderer,
    PageHandler,
    message_templates,
    prepare_notebook,
)
from upstairs.serving.visitors import introduce_visitor

_SCRIPTS = f"/voila/static/{voila.__version__}"
"""Voila's scripts keep their names from release to release. This address lets them be cached for good."""
_EXTENSIONS = "/voila/labextensions/"
"""These scripts have their content's hash in their names."""
_KEPT_FROM_VOILA = ("/api/kernels/", "/voila/api/shutdown/", "/voila/api/themes/", _EXTENSIONS)
_LONGEST_SOCKET_FOLDER = 30
_NO_NEWS = ("is not trusted", "expired login cookie", "restart failed")


def _keep_templates_compiled(folder: str) -> None:
    """Voila would compile its templates anew for each page. No setting leads to their Jinja environment."""

    class Exporter(VoilaExporter):  # type: ignore[misc]
        def _create_environment(self) -> jinja2.Environment:
            environment: jinja2.Environment = super()._create_environment()
            environment.bytecode_cache = jinja2.FileSystemBytecodeCache(folder)
            return environment

    notebook_renderer.VoilaExporter = Exporter


def make_application(token: str, max_pages: int, kernel_folder: str, notebooks: Path) -> Application:
    app = Voila(config=_config(token, max_pages, notebooks))
    _keep_templates_compiled(kernel_folder)
    # Read no voila.json. One that was meant for another app could override our settings, even the token.
    app.config_file_paths = []
    app.initialize([])
    app.connection_dir = kernel_folder
    app.template_paths.insert(0, str(Path(__file__).parent / "templates" / "notebook"))
    _quieten(app.log)
    _mend_media_types()
    settings = app.init_settings() | {
        # Without a token, a page on another site must not reach the server under a name of its own.
        "allow_remote_access": bool(token),
        "cookie_secret": cookie_secret(token),
        "compress_response": True,
        "websocket_compression_options": {},
        "static_immutable_cache": [_SCRIPTS, _EXTENSIONS],
        "default_handler_class": Template404,
        "jinja2_env": message_templates(),
        "voila_jinja2_env": message_templates(),
        # Log no requests. Tornado would report a full server as an error, and print the token.
        "log_function": lambda _request: None,
    }
    return Application(_routes(app, token), **settings)


def _config(token: str, max_pages: int, notebooks: Path) -> Config:
    config = Config()
    config.Voila.update(
        token=token, root_dir=str(notebooks), log_level=logging.WARNING, log_format="%(message)s"
    )
    config.VoilaConfiguration.update(
        multi_kernel_manager_class=KernelPool,
        kernel_spec_manager_class=OwnKernel,
        prelaunch_hook=_before_running,
        attempt_fix_notebook=False,  # Voila would look for the kernel that the notebook names.
        page_config_hook=lambda page_config, **_context: page_config | {"fullStaticUrl": _SCRIPTS},
        allow_template_override="NO",
        allow_theme_override="NO",
    )
    config.VoilaExporter.markdown_renderer_class = MarkdownRenderer
    config.VoilaExecutor.cell_error_instruction = _("To see the cause, run the notebook in “upstairs lab”.")
    # Don't send the login cookie with another site's pictures and frames. Only Chrome does this by default.
    config.IdentityProvider.cookie_options = {"samesite": "Lax"}
    config.KernelPool.max_pages = max_pages
    # This ends the kernels of tabs that vanish without a word, as those on phones do. It leaves
    # a slow device the time to load its page and connect.
    config.MappingKernelManager.update(cull_idle_timeout=120, cull_interval=10, cull_busy=True)
    # A restarted kernel has none of its page's widgets, and would only take up a place.
    config.KernelRestarter.restart_limit = 0
    # Prefer socket files, because kernels that start together can race for a TCP port. But the path of a
    # socket file must be short.
    if os.name == "posix" and len(tempfile.gettempdir()) <= _LONGEST_SOCKET_FOLDER:
        config.KernelManager.transport = "ipc"
    elif zmq.has("curve") and hasattr(KernelPool, "transport_encryption"):
        # This is the case on Windows and macOS. Without encryption, each kernel prints a warning.
        config.MappingKernelManager.transport_encryption = "auto"
    return config


def _before_running(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    prepare_notebook(request, notebook, cwd)
    introduce_visitor(request, notebook)


def _routes(app: Voila, token: str) -> list[Any]:
    """Our routes, and those of Voila's that we keep.

    Its handlers of files give bare error pages, and its list of files is of no use here.
    """
    voilas = app.init_handlers()
    [page_options] = [route[2] for route in voilas if route[1] is TornadoVoilaHandler]
    login = (
        app.identity_provider.get_handlers() if token else [("/log(?:in|out)", RedirectHandler, {"url": "/"})]
    )
    return [
        ("/(?:voila/?|voila/tree/?|voila/render/?)?", HomeRedirect),
        (f"{PAGES}(.*)", PageHandler, page_options),
        (
            f"(?:{_SCRIPTS}|/voila/static|/voila/templates/lab/static)/(.*)",
            FileFindHandler,
            {"path": app.static_paths},
        ),
        *login,
        *(route for route in voilas if route[0].startswith(_KEPT_FROM_VOILA)),
    ]


def _mend_media_types() -> None:
    """Some Windows registries call these files plain text, and a browser then refuses to use them."""
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")


def _quieten(voila_log: logging.Logger) -> None:
    """Don't warn in the terminal of a wrong address, a missing token, or a tab from before a restart."""
    voila_log.addFilter(lambda record: not any(words in str(record.msg) for words in _NO_NEWS))
    for name in ("tornado.general", "tornado.application"):
        logging.getLogger(name).addFilter(
            lambda record: record.levelno >= logging.ERROR or "ping timeout" in str(record.msg)
        )
