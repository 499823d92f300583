"""Answering a request for a notebook's page."""

from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote, urlsplit

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tornado.web import HTTPError, RequestHandler
from voila.tornado.handler import TornadoVoilaHandler

from upstairs import i18n
from upstairs.resources import NOTEBOOKS, home_page, pages_in
from upstairs.serving.visitors import speaking, wanted_language
from upstairs.session.learn.own_lessons import first_heading
from upstairs.ui.shell.startup import startup_html

PAGES = "/voila/render/"
_NAVIGATION = (
    'import upstairs.i18n, upstairs.ui; upstairs.i18n.set_language("{language}"); upstairs.ui.Page()'
)
"""For a user's notebook that shows no `Page`. It would have no way back, and count as stalled."""


class HomeRedirect(JupyterHandler):
    """Stands in for Voila's list of files."""

    @allow_unauthenticated
    def get(self) -> None:
        _redirect(self, home_page(wanted_language(self)))


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """Runs a notebook, unless the visitor is better served by its translation."""

    _visitor_left = False

    async def get(self, path: str) -> None:
        notebooks = pages_in(Path(self.contents_manager.root_dir))
        name = path.rpartition("/")[2]
        lesson_list = path.removesuffix(name) + "learn.ipynb"
        if (
            path not in notebooks
            and lesson_list in notebooks
            and name in {Path(one).name for one in notebooks}
        ):
            _redirect(self, lesson_list)  # The switch of language, on a user's page that has no translation.
            return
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
        try:
            await super().get(path)
        except HTTPError as error:
            if error.status_code == HTTPStatus.BAD_REQUEST:  # Jupyter's answer to a file that is no notebook.
                raise HTTPError(HTTPStatus.UNPROCESSABLE_ENTITY) from None
            raise
        # Voila runs a notebook to its end, even if nobody is there any more to end its kernel.
        if self._visitor_left:
            await self.kernel_manager.end_page(self)

    def on_connection_close(self) -> None:
        self._visitor_left = True
        super().on_connection_close()


def prepare_notebook(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """Voila's prelaunch hook. It gives our template the page's title and language."""
    language = i18n.first_known([cwd])
    if not (NOTEBOOKS / Path(request.path_args[0]).name).is_file():
        # A user's copy of a page still has the original's title.
        texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
        notebook.metadata.title = first_heading(texts) or Path(request.path_args[0]).stem
        if not any("Page(" in cell.source for cell in notebook.cells if cell.cell_type == "code"):
            notebook.cells.insert(0, new_code_cell(_NAVIGATION.format(language=language)))  # type: ignore[no-untyped-call]
    with speaking(language):
        notebook.metadata.upstairs = {"language": language, "startup": str(startup_html())}


def _redirect(request: RequestHandler, notebook: str) -> None:
    """The browser itself keeps what follows the "#"."""
    request.redirect(f"{PAGES}{quote(notebook)}?{request.request.query}".removesuffix("?"))
