"""What a page under Voila needs before any widget appears, or if none ever does."""

from pathlib import Path
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from upstairs.i18n import _, language

_UI = Path(__file__).parents[1]


def tokens_css() -> Markup:
    return _read("toolkit/tokens.css")


def icon_address() -> str:
    return f"data:image/svg+xml,{quote(str(_read('shell/icon.svg')))}"


def token_script() -> Markup:
    """A script that takes the token out of the address bar."""
    return Markup(h.script[_read("shell/token.js")])


def startup_html() -> Markup:
    """A loading picture, a notice in case loading stalls, and the script that later ends the kernel."""
    opening = h.div(".up-opening", role="status", lang=language(), data_icon=icon_address())[
        h.header(aria_hidden="true")["Upstairs"], h.div[[h.i] * 6], h.p[_("Loading…")]
    ]
    notice = h.div(".up-stalled", role="alert", lang=language(), hidden=True)[
        h.p[_("This page has not loaded. What this browser has saved is not affected.")],
        h.button(type="button")[_("Reload")],
    ]
    style = h.style[tokens_css(), _read("shell/startup.css")]
    return Markup(h.fragment[token_script(), style, opening, notice, h.script[_read("shell/startup.js")]])


def _read(path: str) -> Markup:
    return Markup((_UI / path).read_text(encoding="utf-8"))
