"""The pages that stand in for a notebook: errors, a full server, logging in and out.

Jupyter's handlers render these by their templates' names. Jupyter's own templates need files that Voila
does not serve, and fail with a traceback about ``static_path``.
"""

from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

import jinja2

from upstairs.i18n import N_, _
from upstairs.serving.visitors import current_request, speaking, wanted_language
from upstairs.ui.shell.startup import icon_address, token_script, tokens_css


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


def templates() -> jinja2.Environment:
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
