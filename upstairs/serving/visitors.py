"""The cookie by which the server knows a browser again, and so finds its copy of that browser's work."""

import hashlib
import re
import secrets

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tornado.web import RequestHandler

from upstairs.hosting import VISITOR_VARIABLE
from upstairs.serving.pages import PAGES

_COOKIE = "upstairs-visitor"
_SECONDS = 400 * 24 * 60 * 60
"""The longest that browsers keep a cookie. Every page renews it."""


def introduce_visitor(request: RequestHandler, notebook: NotebookNode) -> None:
    """Set or renew the cookie, and tell the page's kernel who has come.

    The kernel was started before the request, so it learns this from a first cell, which no page shows.
    """
    secret = request.get_cookie(_COOKIE) or ""
    if not re.fullmatch("[0-9a-f]{64}", secret):
        secret = secrets.token_hex(32)
    # With "Strict", a link from another site would come without the cookie, and a new one would replace it.
    request.set_cookie(_COOKIE, secret, path=PAGES, max_age=_SECONDS, httponly=True, samesite="Lax")
    visitor = hashlib.sha256(secret.encode()).hexdigest()
    code = f"__import__('os').environ[{VISITOR_VARIABLE!r}] = {visitor!r}"
    notebook.cells.insert(0, new_code_cell(code))  # type: ignore[no-untyped-call]
