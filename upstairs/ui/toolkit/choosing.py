"""The controls with which several pages choose, open and share a game or a tower."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeVar

import htpy as h
from markupsafe import Markup

from upstairs.engine import links
from upstairs.engine.files import MAX_BYTES
from upstairs.engine.wording import RULE_NAMES, RULE_SUMMARIES
from upstairs.hosting import needs_login
from upstairs.i18n import _, language
from upstairs.storage.saved_files import SavedFile, SavedFiles
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.controls import Attributes, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, export_button, folded, icon, row, submit
from upstairs.ui.toolkit.opening import DeleteSaved, OpenFile, OpenLink, OpenSaved

_C = TypeVar("_C", bound=Command)


def option(
    changed: Attributes,
    name: str,
    value: str,
    chosen: str,
    picture: str,
    title: str,
    line: h.Node = "",
    disabled: bool = False,
) -> h.Node:
    """A radio button as a card. `picture` is an SVG, or empty."""
    radio = h.input(changed, type="radio", name=name, value=value, checked=value == chosen, disabled=disabled)
    words = h.span[h.strong[title], line and h.small[line]]
    return h.label(".up-option", data_key=value)[radio, Markup(picture), words]


def rule_box(flag: str, checked: bool, action: Attributes | None = None) -> h.Node:
    return checkbox([h.strong[_(RULE_NAMES[flag])], h.small[_(RULE_SUMMARIES[flag])]], checked, action, flag)


def menu_entry(ui: Controls[_C], picture: str, label: str, command: _C) -> h.Node:
    return ui.button((icon(picture), label), command, "up-menu-entry", words=label)


def upload(label: h.Node, action: Attributes, limit: int = MAX_BYTES, multiple: bool = False) -> h.Node:
    box = h.input(action, type="file", data_limit=limit, multiple=multiple)
    return h.label(".up-button.up-upload")[label, box]


def link_form(ui: Controls[OpenLink]) -> h.Node:
    """A form for pasting a link to a game or a tower, which may come from any server."""
    label = _("Paste a link to a game or tower")
    box = h.input(
        name="link", placeholder=label, aria_label=label, autocomplete="off", maxlength=links.MAX_LENGTH + 1
    )
    return h.form(".up-open", ui.on_value(OpenLink))[box, submit(_("Open a link"))]


def open_fold(ui: Controls[OpenFile | OpenLink], summary: str, *first: h.Node) -> h.Node:
    return folded(
        summary, first, row(upload(_("Upload a file"), ui.on_file(OpenFile))), link_form(ui), key="open"
    )


def saved_date(seconds: float) -> h.Node:
    """When something was saved. panel.js rewrites the date for the visitor's language and time zone."""
    when = datetime.fromtimestamp(seconds, UTC)
    return h.time(datetime=when.isoformat(), lang=language())[str(when.date())]


def saved_fold(
    ui: Controls[OpenSaved | DeleteSaved],
    heading: str,
    saved: SavedFiles,
    picture: Callable[[SavedFile], h.Node] = lambda _file: None,
    loss: Callable[[SavedFile], h.Node] = lambda _file: None,
) -> h.Node:
    """A fold that lists the saved files, except the open one. `loss` says what else deleting one costs."""
    rows = []
    for file in saved.others():
        delete = loss(file), ui.button(_("Delete for good"), DeleteSaved(file.key), "up-danger")
        opener = ui.button((picture(file), file.title), OpenSaved(file.key), words=file.title)
        date = h.small[saved_date(file.saved)]
        rows.append(h.li(data_key=file.key)[opener, folded(_("Delete"), delete, key="delete"), date])
    warning = None if saved.is_copied else aside(storage_warning())
    export = (warning, row(export_button())) if saved.is_in_browser else None
    return folded(f"{heading} ({len(rows)})", h.ul(".up-saved")[rows], export, key="saved") if rows else None


def storage_warning() -> str:
    """For where the server keeps no copy, as on Binder."""
    return _(
        "Your stars, games and towers are kept in this browser only. Another port or IP address does not see "
        "them, and Safari deletes them after seven days without a visit."
    )


def copy_box(label: str, advice: str = "", **link: h.Attribute) -> h.Node:
    """A link with a button that copies it.

    Give a whole address as `value`, or a relative one as `data_href`.
    """
    failed = _("The browser did not let the link be copied. It is selected, so copy it by hand.")
    return h.div(".up-share", data_key="share")[
        h.input(readonly=True, aria_label=label, **link),
        h.button(".up-button", type="button", data_copied=_("Copied"))[_("Copy")],
        h.small(hidden=True, data_failed=True)[failed],
        advice and h.small[advice],
    ]


def qr_code(link: str) -> h.Node:
    import segno

    picture = segno.make_qr(link).svg_inline(omitsize=True, light="#fff")
    return h.div(".up-qr", role="img", aria_label=_("The link as a QR code"))[Markup(picture)]


def share_box(page: str, fragment: str) -> h.Node:
    """A link to a page, ready to copy. It never holds the server's token, which could let others run code."""
    if links.is_link(fragment):
        advice = _(
            "This link opens only for people who are logged in to this server. "
            "Anyone else can paste it into “Open a link” in their own Upstairs."
        )
    else:
        advice = _(
            "This link opens only for people who are logged in to this server. "
            "Anyone else can add its end, from the “#” on, to this page’s address in their own Upstairs."
        )
    return copy_box(_("Link"), advice if needs_login() else "", data_href=f"{page}.ipynb#{fragment}")
