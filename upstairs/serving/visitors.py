"""Who is asking, and in which language they are answered."""

from collections.abc import Iterator
from contextlib import contextmanager

from jupyter_server import CallContext
from jupyter_server.base.handlers import JupyterHandler
from tornado.web import RequestHandler

from upstairs import i18n

_LANGUAGE_COOKIE = "upstairs-language"
"""The switch in the navigation sets it."""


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
    """Use a visitor's language in place of the terminal's. It is the whole process's, so await nothing."""
    before = i18n.language()
    i18n.set_language(language)
    try:
        yield
    finally:
        i18n.set_language(before)
