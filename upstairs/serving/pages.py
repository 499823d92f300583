"""Answering a request in the visitor's language, with a notebook's page or with a message in its place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

import htpy as h
import jinja2
from jupyter_server import CallContext
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from nbconvert.filters.markdown_mistune import IPythonRenderer
from nbformat import NotebookNode
from tornado.web import HTTPError, RequestHandler
from voila.exporter import VoilaMarkdownRenderer
from voila.tornado.handler import TornadoVoilaHandler

from upstairs import i18n
from upstairs.i18n import N_, _
from upstairs.lessons.own_lessons import first_heading, is_bundled, is_served
from upstairs.resources import NOTEBOOKS, home_page, pages_in
from upstairs.serving.own_notebooks import damage, picture_data, use_own_kernel
from upstairs.ui.shell.startup import icon_address, startup_html, token_script, tokens_css

_LANGUAGE_COOKIE = "upstairs-language"
"""The switch in the navigation sets it."""
_NO_FILE = re.compile("https?:|data:|//", re.IGNORECASE)


def current_request() -> JupyterHandler:
    """The request that is being answered, for hooks and templates that are not given it."""
    request: JupyterHandler = CallContext.get(CallContext.JUPYTER_HANDLER)
    return request


def wanted_language(request: RequestHandler) -> str:
    """The language that the visitor has chosen, or else their browser's."""
    accepted = request.request.headers.get("Accept-Language", "").split(",")
    return i18n.first_known([request.get_cookie(_LANGUAGE_COOKIE) or "", *accepted])


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a visitor's language instead of the terminal's.

    The language applies to the whole process, so the block must not await anything.
    """
    before = i18n.language()
    i18n.set_language(language)
    try:
        yield
    finally:
        i18n.set_language(before)


PAGES = "/voila/render/"


class HomeRedirect(JupyterHandler):
    """Sends a visitor to the home page, where Voila would list the files."""

    @allow_unauthenticated
    def get(self) -> None:
        _redirect(self, home_page(wanted_language(self)))


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """Runs a notebook, unless the visitor is better served by its translation."""

    _visitor_left = False

    async def get(self, path: str) -> None:
        if _is_embedded_elsewhere(self):
            raise HTTPError(HTTPStatus.FORBIDDEN)
        folder, name = Path(self.contents_manager.root_dir), path.rpartition("/")[2]
        # This also keeps folders and invalid file names from Voila, which would answer them with a traceback.
        if not is_served(folder, path):
            lesson_list = path.removesuffix(name) + "learn.ipynb"
            twins = (page for page in pages_in(folder) if Path(page).name == name)
            if not (is_served(folder, lesson_list) and any(is_served(folder, twin) for twin in twins)):
                raise HTTPError(HTTPStatus.NOT_FOUND)
            # The visitor has switched the language on a user's lesson that has no translation.
            _redirect(self, lesson_list)
            return
        if folder != NOTEBOOKS and (cause := damage(folder / path)):
            message = _("The notebook {path} cannot be read: {cause}")
            self.log.error(message.format(path=folder / path, cause=cause))
            raise HTTPError(HTTPStatus.UNPROCESSABLE_ENTITY)
        # Redirect to the translation here, since page.js can do so only after using up a kernel. Links from
        # our own pages are left to page.js. Otherwise, where cookies are blocked, the switch to English
        # would lead straight back.
        translation = f"{wanted_language(self)}/{path}"
        from_our_page = urlsplit(self.request.headers.get("Referer", "")).netloc == self.request.host
        if not from_our_page and is_served(folder, translation):
            _redirect(self, translation)
            return
        try:
            await super().get(path)
        except HTTPError as error:
            if error.status_code == HTTPStatus.BAD_REQUEST:  # Jupyter's answer to a file that is no notebook.
                raise HTTPError(HTTPStatus.UNPROCESSABLE_ENTITY) from None
            if error.status_code == HTTPStatus.INTERNAL_SERVER_ERROR:
                self.log.error(
                    "%s: %s", path, error
                )  # The error page says that the terminal shows the cause.
            raise
        # Voila runs a notebook to its end, even if nobody is there any more to end its kernel.
        if self._visitor_left:
            await self.kernel_manager.end_page(self)

    def on_connection_close(self) -> None:
        self._visitor_left = True
        super().on_connection_close()


def prepare_notebook(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """Voila's prelaunch hook. It picks the kernel, and gives our template the page's title and language."""
    language = i18n.first_known([cwd])
    use_own_kernel(notebook)
    if not is_bundled(request.path_args[0]):
        # A user's copy of a page still has the original's title.
        texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
        notebook.metadata.title = first_heading(texts) or Path(request.path_args[0]).stem
    with speaking(language):
        notebook.metadata.upstairs = {"language": language, "startup": str(startup_html())}


class MarkdownRenderer(VoilaMarkdownRenderer):  # type: ignore[misc]
    """Puts a lesson's pictures into its page, since the server hands out no files."""

    def image(self, text: str, url: str, title: str | None = None) -> str:
        folder, page = Path(self.contents_manager.root_dir), current_request().path_args[0]
        if url.startswith("attachment:"):
            name = unquote(url.removeprefix("attachment:"))
            source = f"attachment:{name}" if self.attachments.get(name) else None
        else:
            source = url if _NO_FILE.match(url) else picture_data(folder, page, url)
        if source:
            return IPythonRenderer.image(self, text, source, title)  # Voila's would look for a file again.
        with speaking(i18n.first_known([Path(page).parent.name])):
            message = _("The picture {name} was not found in the folder of notebooks.")
        return str(h.em[message.format(name=unquote(url))])


def _is_embedded_elsewhere(request: RequestHandler) -> bool:
    """Whether a browser wants a page as another site's picture, frame or script, or only prefetches it.

    Nobody would see such a page, but it would take a kernel. Browsers send these headers to localhost. On
    other hosts the token protects the pages, since the login cookie is not sent with such requests.
    """
    headers = request.request.headers
    is_whole_tab = headers.get("Sec-Fetch-Dest", "document") == "document"
    is_ours = headers.get("Sec-Fetch-Site") == "same-origin"
    return "prefetch" in headers.get("Sec-Purpose", "") or not (is_whole_tab or is_ours)


def _redirect(request: RequestHandler, notebook: str) -> None:
    """Redirect to a notebook, with the same query. The browser itself keeps what follows the "#"."""
    request.redirect(f"{PAGES}{quote(notebook)}?{request.request.query}".removesuffix("?"))


class Message(NamedTuple):
    heading: str
    text: str
    action: str = N_("Go to the home page")


_NOT_FOUND = Message(N_("There is no such page"), N_("The address may be mistyped, or cut short."))
_DAMAGED = Message(N_("This notebook cannot be read"), N_("This file is damaged, or is no notebook."))
_REFUSED = Message(
    N_("This request was refused"), N_("Open Upstairs at the address that its terminal shows.")
)
_FAILED = Message(
    N_("Something went wrong"),
    N_("What this browser has saved is not affected. The terminal in which Upstairs runs shows the cause."),
)
_FULL = Message(
    N_("Upstairs is full"),
    N_("Too many pages are open on this server. Close any that you do not need, or wait a little."),
    N_("Try again"),
)
_LOGIN = Message(
    N_("This server needs its token"),
    N_(
        "Scan the QR code of whoever started Upstairs, or enter the token: it follows “token=” in their "
        "address."
    ),
    N_("Log in"),
)
_WRONG_TOKEN = _LOGIN._replace(heading=N_("That is not this server’s token"))
_LOGGED_OUT = Message(N_("You are logged out"), N_("Your work stays in this browser."), N_("Log in"))


def message_templates() -> jinja2.Environment:
    """The pages for errors, a full server, and logging in and out, which Jupyter's handlers render by name.

    Jupyter's own templates need files that Voila does not serve, and fail with an error in ``static_path``.
    """
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates" / "messages")
    environment = jinja2.Environment(loader=loader, autoescape=True)
    environment.globals.update(
        FULL=_FULL,
        LOGIN=_LOGIN,
        WRONG_TOKEN=_WRONG_TOKEN,
        LOGGED_OUT=_LOGGED_OUT,
        TOKEN_LABEL=N_("Token"),
        error_message=_error_message,
        visitor_language=_visitor_language,
        translate=_translate,
        token_script=token_script,
        tokens_css=tokens_css,
        icon_address=icon_address,
    )
    return environment


def _error_message(status: int) -> Message:
    if status == HTTPStatus.NOT_FOUND:
        return _NOT_FOUND
    if status == HTTPStatus.UNPROCESSABLE_ENTITY:
        return _DAMAGED
    return _REFUSED if status < HTTPStatus.INTERNAL_SERVER_ERROR else _FAILED


def _visitor_language() -> str:
    return wanted_language(current_request())


def _translate(text: str) -> str:
    with speaking(_visitor_language()):
        return _(text)
