"""The class page: its first screen, and the choice among the others."""

import htpy as h

from upstairs.i18n import _
from upstairs.ui.pages.classroom.pupil import view as pupil
from upstairs.ui.pages.classroom.session import (
    ClassCommand,
    ClassSession,
    EnterClassCode,
    ForgetClass,
    Screen,
    ShowScreen,
)
from upstairs.ui.pages.classroom.teacher import view as teacher
from upstairs.ui.pages.classroom.teacher.session import Collecting, Teaching
from upstairs.ui.pages.classroom.teacher.table_view import rule_screen
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, note, row, submit


def class_page(ui: Controls[ClassCommand], session: ClassSession) -> h.Node:
    now, screen = session.teacher, session.screen
    is_rule = now is not None and now.shown_rule is not None
    if now and now.shown_rule:
        heading, buttons, body = rule_screen(ui, now.shown_rule)
    elif isinstance(now, Teaching):
        heading, buttons, body = teacher.live_screen(ui, session, now)
    elif isinstance(now, Collecting):
        heading, buttons, body = teacher.hand_ins_screen(ui, now)
    elif screen is Screen.START:
        heading, buttons, body = _("Learn in a class"), None, _start(ui, session)
    else:
        buttons = ui.button(_("Back"), ShowScreen(Screen.START))
        if screen is Screen.NEW_CLASS:
            heading, body = _("Open a class"), teacher.new_class(ui, session)
        else:
            heading, body = pupil.pupil_screen(ui, session)
    return h.div(".up-class.up-wide" if now else ".up-class")[
        h.header[h.h1(aria_live="polite")[h.bdi[heading]], row(buttons)],
        note(session.message),
        h.div(".up-class-body", data_key=f"{screen} {is_rule}")[body],
    ]


def _start(ui: Controls[ClassCommand], session: ClassSession) -> h.Node:
    place = session.pupil.place
    return (
        pupil.own_class(ui, session, place) if place else None,
        h.div(".up-lessons")[_for_pupils(ui, session), _for_teachers(ui, session)],
    )


def _for_pupils(ui: Controls[ClassCommand], session: ClassSession) -> h.Node:
    label, is_in = _("The class’s code"), session.pupil.place is not None
    box = h.input(
        name="code", placeholder=label, aria_label=label, autocomplete="off", autocapitalize="characters",
        maxlength=20, required=True,
    )  # fmt: skip
    form = h.form(".up-open", ui.on_value(EnterClassCode))[box, submit(_("Join"), "" if is_in else PRIMARY)]
    return h.section(".up-card.up-class-card")[
        h.h2[_("For pupils")],
        h.p[_("Type the code that your teacher shows you.")] if session.is_live and not is_in else None,
        form if session.is_live else h.p[_("Give your teacher your results as a file or as a link.")],
        row(
            ui.button(_("Hand in your work"), ShowScreen(Screen.HAND_IN), "" if session.is_live else PRIMARY),
            ui.button(_("Change who is learning"), ShowScreen(Screen.LEARNERS)),
        ),
    ]


def _for_teachers(ui: Controls[ClassCommand], session: ClassSession) -> h.Node:
    only_hand_ins = _(
        "Visitors can run code on this server, so it keeps no live class. For one, start Upstairs with "
        "“upstairs --host 0.0.0.0”."
    )
    return h.section(".up-card.up-class-card")[
        h.h2[_("For teachers")],
        h.p[_("See who is stuck, and which rules your pupils get wrong.")],
        [_taught(ui, one, title) for one, title in session.taught.items()],
        row(
            ui.button(_("Open a class"), ShowScreen(Screen.NEW_CLASS)) if session.is_live else None,
            ui.button(_("Collect hand-ins"), ShowScreen(Screen.HAND_INS)),
        ),
        None if session.is_live else aside(only_hand_ins),
    ]


def _taught(ui: Controls[ShowScreen | ForgetClass], class_id: str, title: str | None) -> h.Node:
    if title is None:
        gone = h.span[_("One of your classes is not on this server.")]
        return row(gone, ui.button(_("Forget it"), ForgetClass(class_id)))
    return row(ui.button(h.bdi[title], ShowScreen(Screen.TABLE, class_id), "up-answer", words=title))
