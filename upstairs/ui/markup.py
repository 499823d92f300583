"""Small pieces of HTML. Plain strings are always escaped, so users' text stays text."""

import os
from collections.abc import Iterable
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from upstairs.engine.files import MAX_BYTES
from upstairs.engine.links import MAX_LENGTH
from upstairs.i18n import _

Child = str | Iterable["Child"] | None
Attribute = str | int | bool | None
_VOID = ("input", "br")
SERVER_VARIABLE = "UPSTAIRS_SERVER"
"""Our server sets this to "open" or "token" in its kernels' environment. Jupyter's servers have a token."""


def join(*children: Child) -> Markup:
    return Markup().join(child if isinstance(child, str) else join(*child) for child in children if child)


def tag(selector: str, /, *children: Child, **attributes: Attribute) -> Markup:
    """``tag("p.note", "text", data_key="a")``. An attribute that is None or False is left out."""
    name, *classes = selector.split(".")
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(value)}"'
        for key, value in ({"class": " ".join(filter(None, classes)) or None} | attributes).items()
        if value is not None and value is not False
    )
    return Markup(f"<{name}{written}>" if name in _VOID else f"<{name}{written}>{join(*children)}</{name}>")


def button(
    label: Child, action: str, value: str | int = "", style: str = "", **attributes: Attribute
) -> Markup:
    return tag(
        f"button.up-button.{style}", label, type="button", data_action=action, value=value, **attributes
    )


def link(label: Child, page: str, style: str = "", fragment: str = "", **attributes: Attribute) -> Markup:
    """A link to another notebook. It is relative, so it works under any base URL and in JupyterLab."""
    return tag(f"a.{style}", label, href=f"{page}.ipynb" + (f"#{fragment}" if fragment else ""), **attributes)


def checkbox(label: Child, checked: bool, **attributes: Attribute) -> Markup:
    return tag(
        "label.up-check", tag("input", type="checkbox", checked=checked, **attributes), tag("span", label)
    )


def select(choices: Iterable[tuple[str, str]], chosen: str, **attributes: Attribute) -> Markup:
    """A drop-down list of (value, label) pairs."""
    options = (tag("option", label, value=value, selected=value == chosen) for value, label in choices)
    return tag("select", options, **attributes)


def upload(label: str, action: str, limit: int = MAX_BYTES) -> Markup:
    return tag(
        "label.up-button.up-upload",
        label,
        tag("input", type="file", data_action=action, data_limit=limit),
    )


def share_box(page: str, fragment: str) -> Markup:
    """A whole link to a page, with a button that copies it. It never has the token, which may run code."""
    box = tag("input", readonly=True, data_href=f"{page}.ipynb#{fragment}", aria_label=_("Link"))
    copy = tag("button.up-button", _("Copy"), type="button", data_copied=_("Copied"))
    if os.environ.get(SERVER_VARIABLE) == "open":
        advice = None
    elif fragment.startswith(("game=", "layout=")):
        advice = _(
            "This link opens only for people who are logged in to this server. "
            "Anyone else can paste it into “Open a link” in their own Upstairs."
        )
    else:
        advice = _(
            "This link opens only for people who are logged in to this server. "
            "Anyone else can add its end, from the “#” on, to this page’s address in their own Upstairs."
        )
    return tag("div.up-share", box, copy, advice and tag("small", advice), data_key="share")


def link_form(action: str) -> Markup:
    """A box for a link that was made on any server. The action's form has it under "link"."""
    label = _("Paste a link to a game or tower")
    box = tag(
        "input",
        name="link",
        placeholder=label,
        aria_label=label,
        autocomplete="off",
        maxlength=MAX_LENGTH + 1,
    )
    return tag(
        "form.up-open", box, tag("button.up-button", _("Open a link"), type="submit"), data_action=action
    )


def row(*children: Child, key: str | None = None) -> Markup:
    return tag("div.up-row", *children, data_key=key)


def folded(summary: str, *children: Child, key: str, opened: bool = False) -> Markup:
    return tag("details.up-fold", tag("summary", summary), *children, data_key=key, open=opened)


def terms(entries: Iterable[tuple[str, str]]) -> Markup:
    """A list of terms, each with its meaning."""
    return tag("dl.up-meanings", ((tag("dt", term), tag("dd", meaning)) for term, meaning in entries))


def badge(seat: int) -> Markup:
    """A player's number, in their colour and shape."""
    return tag(f"span.up-badge.up-seat{seat}", str(seat + 1))


def stars(count: int) -> Markup:
    label = _("{count} of 3 stars").format(count=count)
    return tag("span.up-stars", "★" * count + "☆" * (3 - count), role="img", aria_label=label)


class Note(NamedTuple):
    """A message beside the board."""

    kind: Literal["news", "info", "good", "bad"]
    text: str
    heading: str = ""


def note(message: Note | None, *extra: Child) -> Markup:
    """The place for a message. It stays in the page when empty, so that screen readers hear it change."""
    if message is None:
        return tag("div.up-notes", role="status", data_key="notes")
    heading = [tag("strong", message.heading), " "] if message.heading else None
    # News repeats moves that the board has announced one by one.
    live = "off" if message.kind == "news" else None
    box = tag(f"div.up-note.up-{message.kind}", tag("p", heading, message.text), *extra, aria_live=live)
    return tag("div.up-notes", box, role="status", data_key="notes")
