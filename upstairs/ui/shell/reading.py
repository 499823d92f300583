"""Pages that are mostly text and pictures, and can be read before their widgets have loaded."""

import htpy as h
from IPython.display import display_html
from markupsafe import Markup

from upstairs.hosting import under_voila
from upstairs.ui.shell.page import Page
from upstairs.ui.toolkit.scripted import STYLE


class ReadingPage(Page):
    def __init__(self, section: str = "", crumb: str = "") -> None:
        super().__init__(section, "" if under_voila() else crumb)
        if under_voila():
            # Send the style sheet now. Text and examples appear well before the widgets that would bring it.
            head = h.div(".up.up-reading")[h.style[Markup(STYLE)], h.p(".up-crumb")[crumb] if crumb else None]
            display_html(str(head), raw=True)  # type: ignore[no-untyped-call]
