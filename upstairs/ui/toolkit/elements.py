"""Pieces of HTML that many views share. htpy escapes every plain string, so users' text stays text."""

from collections.abc import Iterable

import htpy as h

from upstairs.i18n import _
from upstairs.ui.toolkit.controls import Attributes
from upstairs.ui.toolkit.icons import icon
from upstairs.ui.toolkit.note import Note


def link(label: h.Node, page: str, style: str = "", fragment: str = "", **attributes: h.Attribute) -> h.Node:
    """A link to another notebook. It is relative, so it works under any base URL and in JupyterLab."""
    return h.a(class_=style, href=f"{page}.ipynb" + (f"#{fragment}" if fragment else ""), **attributes)[label]


def submit(label: str, style: str = "") -> h.Node:
    return h.button(class_=["up-button", style], type="submit")[label]


def export_button() -> h.Node:
    """Downloads all that the browser has stored."""
    return h.button(".up-button", type="button", data_export=True)[_("Export my work")]


def checkbox(
    label: h.Node, checked: bool, action: Attributes | None = None, name: str | None = None
) -> h.Node:
    return h.label(".up-check")[
        h.input(action or {}, type="checkbox", checked=checked, name=name), h.span[label]
    ]


def select(
    choices: Iterable[tuple[str, str]],
    chosen: str,
    action: Attributes | None = None,
    **attributes: h.Attribute,
) -> h.Node:
    """A drop-down list of (value, label) pairs."""
    options = [h.option(value=value, selected=value == chosen)[label] for value, label in choices]
    return h.select(action or {}, **attributes)[options]


def row(*children: h.Node, key: str | None = None) -> h.Node:
    return h.div(".up-row", data_key=key)[children]


def folded(summary: str, *children: h.Node, key: str, opened: bool = False) -> h.Node:
    return h.details(".up-fold", data_key=key, open=opened)[h.summary[summary], children]


def menu(label: str, *entries: h.Node, key: str, worded: bool = False) -> h.Node:
    """A list that drops down to the left. A button closes it, unless that button is a switch."""
    opener = h.summary(".up-button", aria_label=None if worded else label, title=None if worded else label)
    return h.details(".up-menu", data_key=key)[opener[icon("menu"), worded and label], h.div[entries]]


def aside(text: str) -> h.Node:
    """A paragraph in small print."""
    return h.p[h.small[text]]


def terms(entries: Iterable[tuple[str, str]]) -> h.Node:
    """A list of terms, each with its meaning."""
    return h.dl(".up-meanings")[[(h.dt[term], h.dd[meaning]) for term, meaning in entries]]


def badge(seat: int) -> h.Node:
    """A player's number, in their colour and shape."""
    return h.span(f".up-badge.up-seat{seat}")[seat + 1]


def stars(count: int) -> h.Node:
    label = _("{count} of 3 stars").format(count=count)
    return h.span(".up-stars", role="img", aria_label=label)["★" * count + "☆" * (3 - count)]


def note(message: Note | None, *extra: h.Node) -> h.Node:
    """The place for a message. It stays in the page when empty, so that screen readers hear it change."""
    place = h.div(".up-notes", role="status", data_key="notes")
    if message is None:
        return place
    heading = (h.strong[message.heading], " ") if message.heading else None
    # News repeats moves that the board has announced one by one.
    box = h.div(f".up-note.up-{message.kind}", aria_live="off" if message.kind == "news" else None)
    return place[box[h.p[heading, message.text], extra]]
