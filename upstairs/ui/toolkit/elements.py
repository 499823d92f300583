"""Icons and other pieces of HTML that many views share. htpy escapes strings, so users' text stays text."""

from collections.abc import Iterable
from functools import cache

import htpy as h
from markupsafe import Markup

from upstairs.i18n import _
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import Attributes

_PATHS = {
    "stairs": "M3 20h4.5v-5H12v-5h4.5V5H21",
    "escalators": "M3 20h5L18 10h3M4 13l8-8M7 5h5v5",
    "lifts": "M5 2.5h14v19H5zM9 10l3-3.5 3 3.5m-6 4 3 3.5 3-3.5",
    "erase": "m8 20-5-5L14 4l7 7-9 9zm0-10 7 7m-3 3h9",
    "reverse": "M3 14 14 3M9 3h5v5m7 2L10 21m5 0h-5v-5",
    "swap": "M3 3h7v9H3zm11 9h7v9h-7zm0-8h4v4m-2-2 2 2 2-2M10 20H6v-4m-2 2 2-2 2 2",
    "guards": "m5 5 7-3 7 3-2 3H7zm3 3v2a4 4 0 0 0 8 0V8M4 22c0-4 3-5 8-5s8 1 8 5",
    "turn": "M20 13a8 8 0 1 1-2-6.3M19 2v5h-5",
    "mirror": "M12 3v18M8 7 3 17h5zm8 0 5 10h-5z",
    "duplicate": "M9 8h11v13H9zM5 16H4V3h11v1",
    "clear": "M5 7V3h4m6 0h4v4m0 10v4h-4m-6 0H5v-4m0-6v2m14-2v2",
    "put-in": "M10 7V3h10v18H10v-4m-7-5h12m-3-3 3 3-3 3",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6m4-6v6",
    "shuffle": "M3 7h4l8 10h6M3 17h4l8-10h6m-3-3 3 3-3 3m0 4 3 3-3 3",
    "previous": "m15 5-7 7 7 7",
    "next": "m9 5 7 7-7 7",
    "play": "M7 4v16l13-8z",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
    "picture": "M3 4h18v16H3zm0 13 6-6 5 5 3-3 4 4M16 8.5h.1",
    "camera": "M3 7h4l2-3h6l2 3h4v13H3zm13 6a4 4 0 1 1-8 0 4 4 0 0 1 8 0z",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "undo": "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "hint": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    "new": "M12 5v14M5 12h14",
    "download": "M12 4v11m-5-5 5 5 5-5M5 20h14",
    "upload": "M12 15V4M7 9l5-5 5 5M5 20h14",
    "link": "m9 15 6-6M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
    "friends": "M12 8a3 3 0 1 1-6 0 3 3 0 0 1 6 0zM2 20c0-7 14-7 14 0m0-15a3 3 0 0 1 0 6m3 4c2 1 3 3 3 5",
    "zoom": "M17 10A7 7 0 1 1 3 10a7 7 0 0 1 14 0zm-2 5 6 6M7 10h6m-3-3v6",
    "tower": "M6 21V5h12v16zM6 10h12M6 15h12M12 5V2",
    "die": "M4 4h16v16H4zm4.5 4.5h.1M12 12h.1m3.4 3.5h.1",
    "flag": "M6 21V4h12l-3 4 3 4H6",
    "pencil": "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
    "scales": "M12 4v16m-4 0h8M5 7h14M5 7l-3 7a3 3 0 0 0 6 0zm14 0-3 7a3 3 0 0 0 6 0z",
}


@cache
def icon(name: str) -> h.Node:
    """A line drawing in the colour of the text around it.

    Screen readers skip it, so its button also needs words or an `aria_label`.
    """
    return Markup(h.svg(".up-icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_PATHS[name])])


def link(label: h.Node, page: str, style: str = "", fragment: str = "", **attributes: h.Attribute) -> h.Node:
    """A link to another notebook. It is relative, so it works under any base URL and in JupyterLab."""
    return h.a(class_=style, href=f"{page}.ipynb" + (f"#{fragment}" if fragment else ""), **attributes)[label]


def submit(label: str, style: str = "") -> h.Node:
    return h.button(class_=["up-button", style], type="submit")[label]


def export_button() -> h.Node:
    """A button that downloads everything that the browser has stored."""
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
    """A drop-down menu. Pressing one of its buttons closes it, unless that button is a toggle."""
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
    # News is not read aloud, because the board has already announced each of its moves.
    box = h.div(f".up-note.up-{message.kind}", aria_live="off" if message.kind == "news" else None)
    return place[box[h.p[heading, message.text], extra]]
