"""Reading widgets in a German that shows which words came from the catalogue."""

import gettext
import re
from html import unescape

from ipycanvas import Canvas

from scripts import catalogue
from upstairs.resources import NOTEBOOKS
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.toolkit.panel import Panel
from upstairs.ui.toolkit.scripted import ScriptedWidget

IN_EVERY_LANGUAGE = {"Upstairs", "UPSTAIRS", "English", "Deutsch", "CSV", "PDF", "PNG", "SVG"}
"""The game, the language switch, and kinds of file."""


class Bracketed(gettext.GNUTranslations):
    """German. A text that the catalogue does not know stays bare."""

    def _parse(self, file):
        super()._parse(file)
        worded = {key: text for key, text in self._catalog.items() if key and re.search("[a-z]", text)}
        self._catalog |= {key: f"⟦{text}⟧" for key, text in worded.items()}


class Reader:
    """Collects the text of every widget: what is shown, drawn and said."""

    def __init__(self, monkeypatch):
        self.widgets, self.texts = [], set()
        with catalogue.source(NOTEBOOKS.parent, "de").with_suffix(".mo").open("rb") as file:
            bracketed = Bracketed(file)
        monkeypatch.setattr(gettext, "translation", lambda *_arguments: bracketed)
        monkeypatch.setattr(Canvas, "fill_text", lambda _canvas, text, *_at, **_how: self.texts.add(text))
        monkeypatch.setattr(ScriptedWidget, "send", lambda _widget, message, buffers=None: self.hear(message))
        for kind in (Panel, BoardWithPanel):
            monkeypatch.setattr(kind, "__init__", self._noting(kind.__init__))

    def _noting(self, create):
        def noted(widget, *arguments, **options):
            create(widget, *arguments, **options)
            self.widgets.append(widget)

        return noted

    def hear(self, message):
        self.texts |= {message.get("say") or "", *message.get("banner", {}).values()}

    def of_kind(self, kind):
        return [widget for widget in self.widgets if isinstance(widget, kind)]

    def read(self, *panels):
        for html in (panel.html for panel in panels):
            self.texts |= set(re.findall(r'(?:aria-label|title|placeholder|alt|data-copied)="([^"]*)"', html))
            self.texts |= set(
                re.findall(r'<input(?![^>]*(?:checkbox|radio|hidden))[^>]*value="([^"]*)"', html)
            )
            self.texts |= set(re.split(r"<[^>]*>", html))

    def bare_words(self):
        found = set()
        for text in map(unescape, self.texts):
            while (outer := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
                text = outer
            found |= set(re.findall(r"[^\W\d]{3,}", text))
        return " ".join(sorted(found - IN_EVERY_LANGUAGE))
