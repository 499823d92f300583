"""What a page under Voila needs even if no widget ever appears: a notice, and an end to its kernel."""

from pathlib import Path

import htpy as h
from markupsafe import Markup

from upstairs.i18n import _, language


def startup_html() -> Markup:
    style, code = (Path(__file__).with_suffix(kind).read_text(encoding="utf-8") for kind in (".css", ".js"))
    notice = h.div(".up-stalled", role="alert", lang=language(), hidden=True)[
        h.p[_("This page has not loaded. Your work is safe in this browser.")],
        h.button(type="button")[_("Reload")],
    ]
    return Markup(h.fragment[h.style[Markup(style)], notice, h.script[Markup(code)]])
