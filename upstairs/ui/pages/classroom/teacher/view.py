"""The teacher's screens: opening a class, its invitation and settings, and collecting hand-ins."""

from collections.abc import Collection, Sequence

import htpy as h

from upstairs import hosting
from upstairs.engine import files
from upstairs.i18n import _, isolated, ngettext
from upstairs.lessons.coding import steps
from upstairs.lessons.syllabus import Unit
from upstairs.storage.classes import hand_ins
from upstairs.storage.classes.live import KEPT_DAYS
from upstairs.storage.classes.table import ClassTable
from upstairs.ui.pages.classroom.session import (
    ClassCommand,
    ClassSession,
    DeleteClass,
    ForgetClass,
    OpenClass,
    Screen,
    ShowScreen,
)
from upstairs.ui.pages.classroom.teacher.session import (
    LESSON_BOX,
    AddHandInFile,
    AddHandInLink,
    ChangeClass,
    Collecting,
    RemoveHandIns,
    RemovePupil,
    ShowTeachersLink,
    Teaching,
)
from upstairs.ui.pages.classroom.teacher.table_view import ScreenParts, table_view
from upstairs.ui.shell.invitation import served_address
from upstairs.ui.toolkit.choosing import copy_box, qr_code, upload
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import PRIMARY, Attributes, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, note, row, submit


def new_class(ui: Controls[OpenClass], session: ClassSession) -> h.Node:
    kept = _("A class is kept for at least {days} days after its last use, or until you delete it.")
    form = _class_form(ui.on_form(OpenClass), session.units, "", (), _("Open the class"))
    return h.div(".up-card.up-class-card")[form, aside(kept.format(days=KEPT_DAYS))]


def live_screen(ui: Controls[ClassCommand], session: ClassSession, now: Teaching) -> ScreenParts:
    screens = {Screen.TABLE: _("Table"), Screen.INVITATION: _("Invitation"), Screen.SETTINGS: _("Settings")}
    buttons = [
        ui.button(label, ShowScreen(screen, now.live.id), pressed=screen is session.screen)
        for screen, label in screens.items()
    ]
    if session.screen is Screen.INVITATION:
        body = _invitation(session, now)
    elif session.screen is Screen.SETTINGS:
        body = _settings(ui, session, now)
    elif now.table.pupils:
        body = table_view(ui, now.table)
    else:
        body = h.p[_("Nobody has joined yet. Show your pupils the invitation.")]
    trouble = note(Note("bad", now.trouble, _("The table is not up to date.")) if now.trouble else None)
    return now.live.title, (buttons, ui.button(_("Back"), ShowScreen(Screen.START))), (trouble, body)


def hand_ins_screen(ui: Controls[ClassCommand], now: Collecting) -> ScreenParts:
    label = _("Paste a pupil’s link")
    box = h.input(
        name="link", placeholder=label, aria_label=label, autocomplete="off", maxlength=files.MAX_BYTES + 1,
        required=True, data_key=len(now.table.pupils),
    )  # fmt: skip
    buttons = (
        upload(_("Add files"), ui.on_file(AddHandInFile), hand_ins.MAX_BYTES, multiple=True),
        h.form(".up-open", ui.on_value(AddHandInLink))[box, submit(_("Add"))],
        ui.button(_("Back"), ShowScreen(Screen.START)),
    )
    how = _(
        "Pupils press “Hand in your work” on their class page, and give you the file or the link. "
        "Files from “Export my work” will do too. What you add is kept with your own work."
    )
    remove_all = row(ui.button(_("Remove all hand-ins"), RemoveHandIns(), "up-danger"))
    removal = folded(_("Remove hand-ins"), _pupil_list(ui, now.table), remove_all, key="remove")
    refused = h.div(role="status", data_key="refused")[[note(one) for one in now.refused]]
    body = (table_view(ui, now.table), removal) if now.table.pupils else h.p[how]
    return _("Hand-ins"), buttons, (refused, body)


def _class_form(
    action: Attributes, units: Sequence[Unit], title: str, picked: Collection[str], label: str
) -> h.Node:
    boxes = [
        checkbox(_lesson_label(unit), unit.name in picked, name=LESSON_BOX + unit.name) for unit in units
    ]
    name = h.input(name="title", value=title, placeholder=_("My class"), maxlength=files.MAX_NAME)
    return h.form(".up-form", action)[
        h.label(".up-field")[_("Name"), name],
        h.fieldset[h.legend[_("Lessons")], h.div(".up-class-lessons")[boxes]],
        row(submit(label, PRIMARY)),
    ]


def _lesson_label(unit: Unit) -> h.Node:
    elsewhere = _("It needs JupyterLab, and counts once a pupil imports their work here.")
    return h.bdi[unit.title], h.small[elsewhere] if unit.name == steps.PAGE else None


def _link(session: ClassSession, fragment: str) -> tuple[str, h.Node]:
    """A whole link to the class page, and its QR code if other devices can follow it."""
    address = served_address(session.store.play_page.replace("play.ipynb", "class.ipynb"), fragment)
    return address.geturl(), None if hosting.is_local(address.hostname or "") else qr_code(address.geturl())


def _invitation(session: ClassSession, now: Teaching) -> h.Node:
    """It is meant for the projector, so it shows no names and no results."""
    (link, picture), code, count = (
        _link(session, f"class={now.live.id}"),
        now.live.code,
        len(now.table.pupils),
    )
    only_here = _(
        "This link works only on this computer. To let pupils’ devices in, start Upstairs with "
        "“upstairs --host 0.0.0.0”. The class will still be there."
    )
    joined = ngettext("{count} pupil has joined.", "{count} pupils have joined.", count)
    return h.div(".up-class-invitation")[
        picture,
        h.div[
            h.p[_("Scan the picture, or type this code under “Learn”, “Join or teach a class”.")]
            if picture
            else h.p(".up-advice", data_warns=True)[only_here],
            h.strong(".up-code", translate="no")[f"{code[:3]} {code[3:]}"],
            h.p(role="status")[joined.format(count=count)],
            copy_box(_("Invitation"), value=link),
        ],
    ]


def _settings(ui: Controls[ClassCommand], session: ClassSession, now: Teaching) -> h.Node:
    live, shown = now.live, now.shows_link
    link, picture = _link(session, f"teach={now.key}") if shown else ("", None)
    secret = _("Keep this link from your pupils: whoever has it sees the table, and can delete the class.")
    forgetting = _("Do this on a shared computer. Afterwards only your own link leads back to the table.")
    deleting = _("This deletes every pupil’s name and results from the server. Pupils keep their stars.")
    form = _class_form(ui.on_form(ChangeClass), now.units, live.title, live.lessons, _("Save"))
    return h.div(".up-class-settings")[
        h.div(".up-card.up-class-card")[form],
        h.div(".up-card.up-class-card")[
            row(ui.button(_("Teach on another device"), ShowTeachersLink(not shown), pressed=shown)),
            h.div(".up-class-card")[h.p[secret], picture, copy_box(_("Your own link"), value=link)]
            if shown
            else None,
            folded(_("Remove a pupil"), _pupil_list(ui, now.table), key="pupils")
            if now.table.pupils
            else None,
            folded(
                _("Forget the class in this browser"),
                h.p[forgetting],
                row(ui.button(_("Forget it"), ForgetClass(live.id), "up-danger")),
                key="forget",
            ),
            folded(
                _("Delete the class"),
                h.p[deleting],
                row(ui.button(_("Delete for good"), DeleteClass(live.id), "up-danger")),
                key="delete",
            ),
        ],
    ]


def _pupil_list(ui: Controls[RemovePupil], table: ClassTable) -> h.Node:
    def entry(pupil: str, name: str) -> h.Node:
        label = _("Remove {name} for good").format(name=isolated(name))
        confirm = ui.button(label, RemovePupil(pupil), "up-danger")
        return h.li(data_key=pupil)[h.bdi[name], folded(_("Delete"), confirm, key="delete")]

    return h.ul(".up-saved.up-class-pupils")[[entry(pupil.id, pupil.name) for pupil in table.pupils]]
