"""A widget's still form: plain HTML that a saved notebook shows where no kernel runs."""

from html import escape
from html.parser import HTMLParser
from typing import Any

import htpy as h
from markupsafe import Markup

from upstairs.hosting import under_voila

_KEPT = {"a", "b", "div", "dd", "dl", "dt", "em", "figcaption", "figure", "h1", "h2", "h3", "li", "ol", "p"}
_KEPT |= {"small", "strong", "table", "td", "th", "tr", "ul"}
_DROPPED = {"button", "details", "form", "label", "script", "select", "style", "svg", "textarea"}
_WITHOUT_END = {"br", "hr", "img", "input"}
_ONLY_WHEN_LIVE = {"up-banner", "up-nav", "up-stars", "guards", "prompt"}
"""Classes and keys of what makes no sense without its controls."""
_CHOICES = {"up-answer", "up-choice"}


class HasStill:
    """Goes before a widget's other base classes. Its output gets `still()` beside the live view."""

    def still(self) -> h.Node:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)  # type: ignore[misc]
        if bundle and not under_voila():
            data = bundle[0] if isinstance(bundle, tuple) else bundle
            data["text/html"] = str(h.div(".up-still")[self.still()])
        return bundle


def without_controls(html: str) -> Markup:
    """A panel's words, which need no style sheet. Dice and the answers to choose from stand in brackets."""
    reader = _Words()
    reader.feed(html)
    return Markup(" ".join("".join(reader.parts).split()))


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._ends: list[str | None] = []
        """For each open element what closes it, or None if its content is left out."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _WITHOUT_END:
            start, end = ("", None) if None in self._ends else _stand_in(tag, dict(attrs))
            self.parts.append(start)
            self._ends.append(end)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _WITHOUT_END:
            self.parts.append(self._ends.pop() or "")

    def handle_data(self, data: str) -> None:
        if None not in self._ends:
            self.parts.append(escape(data, quote=False))


def _stand_in(tag: str, attributes: dict[str, str | None]) -> tuple[str, str | None]:
    classes = set((attributes.get("class") or "").split())
    if classes & _CHOICES:
        return " [", "] "
    if tag in _DROPPED or {*classes, attributes.get("data-key")} & _ONLY_WHEN_LIVE or "hidden" in attributes:
        return "", None
    if attributes.get("role") == "img":
        return f" <kbd>{escape(attributes.get('aria-label') or '')}</kbd> ", None
    if tag == "a":
        return f' <a href="{escape(attributes.get("href") or "")}">', "</a> "
    return (f" <{tag}>", f"</{tag}>") if tag in _KEPT else (" ", " ")
