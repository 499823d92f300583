"""What a page under Voila needs before any widget appears, or if none ever does."""

from pathlib import Path
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from upstairs.i18n import LANGUAGES, _, in_language, language

_UI = Path(__file__).parents[1]


def tokens_css() -> Markup:
    return _read("toolkit/tokens.css")


def icon_address() -> str:
    return f"data:image/svg+xml,{quote(str(_read('shell/icon.svg')))}"


def token_script() -> Markup:
    """A script that takes the token out of the address bar."""
    return Markup(h.script[_read("shell/token.js")])


def startup_html() -> Markup:
    """A loading picture, notices for an old browser and a stalled load, and the scripts that go with them."""
    opening = h.div(".up-opening", role="status", lang=language(), data_icon=icon_address())[
        h.header(aria_hidden="true")["Upstairs"], h.div[[h.i] * 6], h.p[_("Loading…")]
    ]
    notice = h.div(".up-stalled", role="alert", lang=language(), hidden=True)[
        h.p[_("This page has not loaded. What this browser has saved is not affected.")],
        h.button(type="button")[_("Reload")],
    ]
    style = h.style[tokens_css(), _read("shell/startup.css")]
    # Each script stands alone, so that an old browser that cannot read one of them still runs the others.
    scripts = [
        h.script[_read(f"shell/{name}.js")] for name in ("too_old", "polyfills/static/entry-1", "startup")
    ]
    too_old = h.div(".up-too-old", role="alert", hidden=True)[map(_too_old, LANGUAGES)]
    return Markup(h.fragment[token_script(), style, too_old, opening, notice, scripts])


def _too_old(code: str) -> h.Node:
    """The script chooses among the languages, since an old browser may never get to its translated page."""
    with in_language(code):
        return h.div(lang=code, hidden=True)[
            h.h1[_("This browser is too old for Upstairs")],
            h.p[_("Update it, or use another device.")],
            h.p[_("You need at least Safari 16.4 (iOS 16.4), Chrome 111 or Firefox 121.")],
        ]


def _read(path: str) -> Markup:
    return Markup((_UI / path).read_text(encoding="utf-8"))
