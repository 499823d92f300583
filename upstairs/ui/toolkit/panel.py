"""Panels, and still forms.

A panel is one widget whose HTML is updated in place, however many buttons it has. A widget's still form is
the plain HTML that a saved notebook shows where no kernel runs.
"""

import re
from collections.abc import Callable
from html import escape
from html.parser import HTMLParser
from typing import Any, Generic, Never, TypeVar, cast

import htpy as h
import traitlets
from markupsafe import Markup

from upstairs.hosting import under_voila
from upstairs.i18n import _
from upstairs.ui.toolkit.commands import Command, TurnCommand
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.keywords import ChecksKeywords
from upstairs.ui.toolkit.scripted import BrowserEvent, ScriptedWidget, script, style_to_send

_KEPT = {"a", "b", "div", "dd", "dl", "dt", "em", "figcaption", "figure", "h1", "h2", "h3", "li", "ol", "p"}
_KEPT |= {"small", "strong", "table", "td", "th", "tr", "ul"}
_DROPPED = {"button", "details", "form", "label", "script", "select", "style", "svg", "textarea"}
_WITHOUT_END = {"br", "hr", "img", "input"}
_ONLY_WHEN_LIVE = {"up-banner", "up-nav", "up-stars", "guards", "prompt"}
"""The classes and keys of elements that are left out of a still form, since they need a kernel."""
_CHOICES = {"up-answer", "up-choice"}


class HasStill(ChecksKeywords):
    """Adds `still()` to a widget's output. List it before the widget's other base classes."""

    def still(self) -> h.Node:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)  # type: ignore[misc]
        if bundle and not under_voila():
            data = bundle[0] if isinstance(bundle, tuple) else bundle
            data["text/html"] = str(h.div(".up-still")[self.still()])
        return bundle


def without_controls(html: str) -> Markup:
    """Reduce a panel's HTML to text that needs no style sheet.

    Dice and answers to choose from are put in brackets.
    """
    reader = _Words()
    reader.feed(html)
    # Without their style, links that stand side by side would read as one.
    return Markup(" ".join("".join(reader.parts).split()).replace("</a> <a ", "</a> · <a "))


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._ends: list[str | None] = []
        """For each open element, the text that will close it, or None if its content is left out."""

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
    if tag == "math":  # Notebook viewers strip its tags, which would turn a sixth into "16".
        return escape(attributes.get("alttext") or ""), None
    if tag == "a":
        return f' <a href="{escape(attributes.get("href") or "")}">', "</a> "
    return (f" <{tag}>", f"</{tag}>") if tag in _KEPT else (" ", " ")


C = TypeVar("C", bound=Command)


class Panel(HasStill, ScriptedWidget, Generic[C]):
    """Shows a view, and passes the commands from that view's controls to `apply`."""

    _esm = script("toolkit/typing.js", "toolkit/panel.js")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, apply: Callable[[C], None], **traits: Any) -> None:
        self._hand_on, self._css = apply, style_to_send()
        self.controls: Controls[C] = Controls()
        super().__init__(**traits)

    def __del__(self) -> None:
        if self.comm:  # If the constructor failed, there is nothing to close.
            self.close()

    def show(self, view: Callable[[Controls[C]], h.Node]) -> None:
        controls: Controls[C] = Controls()
        self.html, self.controls = str(h.fragment[view(controls)]), controls

    def still(self) -> h.Node:
        return without_controls(self.html)

    def repeat_note(self) -> None:
        """Have screen readers read the message again. By themselves they read it only when it changes."""
        self.send({"repeat": True})

    def scroll_here(self) -> None:
        self.send({"scroll": True})

    def visit(self, page: str, fragment: str) -> None:
        """Send the browser to another notebook."""
        self.send({"visit": f"{page}.ipynb#{fragment}"})

    def download(self, stem: str, suffix: str, data: bytes, media_type: str) -> None:
        """Let the browser download a file.

        The stem may be a user's text, and is made safe for a file name.
        """
        name = re.sub(r"[\W_]+", "-", stem.lower()).strip("-")[:60] or "upstairs"
        advice = _("This server has no HTTPS, so your browser may ask first. To get {file}, choose “Keep”.")
        if_held = {"text": advice.format(file=name + suffix), "close": _("Close")}
        self.send({"download": name + suffix, "type": media_type, "if_held": if_held}, [data])

    def _on_event(self, event: BrowserEvent) -> None:
        command = self.controls.command(event)
        if command and not (event.stale and isinstance(command, TurnCommand)):
            self._hand_on(cast(C, command))


class StaticPanel(Panel[Never]):
    """A panel without controls. Give `still` if its text alone does not make a good still form."""

    def __init__(self, content: h.Node = None, still: Callable[[], h.Node] | None = None) -> None:
        super().__init__(lambda _command: None)
        self._still = still or super().still
        self.write(content)

    def still(self) -> h.Node:
        return self._still()

    def write(self, content: h.Node) -> None:
        self.show(lambda _ui: content)
