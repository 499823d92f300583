"""Answering a request for a notebook's page."""

from urllib.parse import urlsplit

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from nbformat import NotebookNode
from tornado.web import HTTPError, RequestHandler
from voila.tornado.handler import TornadoVoilaHandler

from upstairs import i18n
from upstairs.resources import NOTEBOOKS, home_page
from upstairs.serving.visitors import speaking, wanted_language
from upstairs.ui.shell.startup import startup_html

PAGES = "/voila/render/"


class HomeRedirect(JupyterHandler):
    """Stands in for Voila's list of files."""

    @allow_unauthenticated
    def get(self) -> None:
        _redirect(self, home_page(wanted_language(self)))


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """Runs a notebook, unless the visitor is better served by its translation."""

    _visitor_left = False

    async def get(self, path: str) -> None:
        notebooks = _notebooks()
        # Voila answers a folder, or a name that the system refuses, with a traceback.
        if path not in notebooks:
            raise HTTPError(404)
        # page.js would send the browser on as well, but only after using up a kernel. A link on our own
        # pages is left to it: where cookies are blocked, the switch to English would lead back.
        translation = f"{wanted_language(self)}/{path}"
        from_our_page = urlsplit(self.request.headers.get("Referer", "")).netloc == self.request.host
        if translation in notebooks and not from_our_page:
            _redirect(self, translation)
            return
        await super().get(path)
        # Voila runs a notebook to its end, even if nobody is there any more to end its kernel.
        if self._visitor_left:
            await self.kernel_manager.end_page(self)

    def on_connection_close(self) -> None:
        self._visitor_left = True
        super().on_connection_close()


def prepare_notebook(_request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """Voila's prelaunch hook. It gives our template what depends on the notebook's language."""
    language = i18n.first_known([cwd])
    with speaking(language):
        notebook.metadata.upstairs = {"language": language, "startup": str(startup_html())}


def _notebooks() -> set[str]:
    return {path.relative_to(NOTEBOOKS).as_posix() for path in NOTEBOOKS.rglob("*.ipynb")}


def _redirect(request: RequestHandler, notebook: str) -> None:
    """The browser itself keeps what follows the "#"."""
    request.redirect(f"{PAGES}{notebook}?{request.request.query}".removesuffix("?"))
