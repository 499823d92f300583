"""The screens on which a pupil says who they are, joins a class, or hands in."""

import htpy as h

from upstairs.i18n import _, isolated
from upstairs.lessons.own_lessons import TaskName
from upstairs.lessons.syllabus import Unit
from upstairs.storage.classes.live import LiveClass
from upstairs.storage.classes.membership import class_of
from upstairs.storage.learners import MAX_NAME, learners_in
from upstairs.storage.progress import Progress
from upstairs.ui.pages.classroom.pupil.session import (
    ChangeLearner,
    ClaimWork,
    ClassPlace,
    DownloadHandIn,
    GiveName,
    LeaveClass,
    PupilCommand,
    PupilSession,
    RemoveLearner,
)
from upstairs.ui.pages.classroom.session import ClassCommand, ClassSession, Screen, ShowScreen
from upstairs.ui.pages.classroom.teacher.session import units_of
from upstairs.ui.tasks.course_links import meter
from upstairs.ui.toolkit.choosing import copy_box
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, folded, link, row, submit


def pupil_screen(ui: Controls[ClassCommand], session: ClassSession) -> tuple[str, h.Node]:
    """The heading and the body."""
    now = session.pupil
    if now.newcomer:
        heading, body = _("Whose stars are these?"), _whose_work(ui, now)
    elif now.invited_to:
        heading, body = now.invited_to.title, _joining(ui, now, now.invited_to)
    elif session.screen is Screen.HAND_IN:
        heading, body = _("Hand in your work"), _handing_in(ui, now)
    else:
        heading, body = _("Who is learning?"), _learners(ui, now)
    return heading, h.div(".up-card.up-class-card", data_key=heading)[body]


def own_class(ui: Controls[ClassCommand], session: ClassSession, place: ClassPlace) -> h.Node:
    progress = Progress(session.store)
    lessons = [_lesson(unit, progress) for unit in units_of(place.live, session.units)]
    check = link(h.span[h.strong[_("The final check")]], "check", "up-card up-entry")
    leaving = _(
        "If you leave the class, it deletes your name and your results. Your stars stay in this browser."
    )
    return (
        h.h2[h.bdi[place.live.title]],
        row(
            h.span[_("You are in this class as {name}.").format(name=isolated(place.name))],
            ui.button(_("I am someone else"), ShowScreen(Screen.JOIN, place.live.id)),
        ),
        h.ol(".up-lessons")[lessons, h.li[check]],
        folded(
            _("What your teacher sees"),
            h.p[_seen_by_teacher(is_live=True)],
            h.p[leaving],
            row(ui.button(_("Leave the class"), LeaveClass(), "up-danger")),
            key="seen",
        ),
    )


def _lesson(unit: Unit, progress: Progress) -> h.Node:
    solved = meter(progress, list(map(TaskName, unit.tasks))) if unit.tasks else None
    return h.li[link(h.span[h.strong[h.bdi[unit.title]], solved], unit.page, "up-card up-entry")]


def _seen_by_teacher(is_live: bool) -> str:
    always = _(
        "Your teacher sees your name, your stars, hints and wrong moves at each task, and your final check. "
        "Your games, towers and puzzles stay private."
    )
    live = _("While you are in the class, your teacher also sees which task you are at, and for how long.")
    return f"{always} {live}" if is_live else always


def _name_form(ui: Controls[GiveName], action: str, name: str = "") -> h.Node:
    label = _("Your name")
    box = h.input(
        name="name", value=name, placeholder=label, aria_label=label, maxlength=MAX_NAME, required=True,
        autocomplete="off",
    )  # fmt: skip
    return h.form(".up-open", ui.on_value(GiveName))[box, submit(action, PRIMARY)]


def _joining(ui: Controls[GiveName], now: PupilSession, live: LiveClass) -> h.Node:
    is_in = class_of(now.own) == live.id
    moving = _("You can be in one class at a time. Your earlier class will get no more results.")
    return (
        h.p[_("Give a name that your teacher knows you by. You need no account.")],
        _name_form(ui, _("Join the class"), "" if is_in else now.own.name),
        h.p[_seen_by_teacher(is_live=True)],
        aside(moving) if class_of(now.own) and not is_in else None,
    )


def _whose_work(ui: Controls[ClaimWork], now: PupilSession) -> h.Node:
    name, other = isolated(now.newcomer), isolated(now.own.name)
    if other:
        question = _("The stars in this browser are kept for {other}. Is that you, {name}?")
        claim = _("Yes, change my name")
    else:
        question = _("Someone has already worked on tasks in this browser. Was that you, {name}?")
        claim = _("Yes, they are my stars")
    return (
        h.p[question.format(name=name, other=other)],
        row(ui.button(claim, ClaimWork(True)), ui.button(_("No, start afresh"), ClaimWork(False))),
        aside(_("If you start afresh, those stars are kept for their owner.")),
    )


def _handing_in(ui: Controls[ClassCommand], now: PupilSession) -> h.Node:
    if not now.own.name:
        return h.p[_seen_by_teacher(is_live=False)], _name_form(ui, _("Go on"))
    how = _(
        "Or send this link, which your teacher pastes into their class page. It holds your results so far."
    )
    return (
        h.p[_("You are handing in as {name}.").format(name=isolated(now.own.name))],
        h.p[_seen_by_teacher(is_live=False)],
        row(
            ui.button(_("Download the file"), DownloadHandIn(), PRIMARY),
            ui.button(_("I am someone else"), ShowScreen(Screen.LEARNERS)),
        ),
        copy_box(_("Link"), how, data_href=f"class.ipynb#{now.hand_in.fragment()}"),
    )


def _learners(ui: Controls[PupilCommand], now: PupilSession) -> h.Node:
    known = learners_in(now.store.entries)
    rows = [
        _learner(ui, learner, known[learner] or _("Without a name"), learner == now.own.learner)
        for learner in sorted(known, key=lambda one: known[one].casefold())
    ]
    return (
        h.p[_("Everyone who learns in this browser has their own stars. Games and towers are shared.")],
        h.ul(".up-saved")[rows] if rows[1:] or now.own.name else None,
        _name_form(ui, _("Go on")),
    )


def _learner(ui: Controls[PupilCommand], learner: str, name: str, is_current: bool) -> h.Node:
    remove = ui.button(_("Delete their stars for good"), RemoveLearner(learner), "up-danger")
    return h.li(data_key=learner)[
        ui.button(h.bdi[name], ChangeLearner(learner), words=name, pressed=is_current),
        None if is_current else folded(_("Delete"), remove, key="delete"),
    ]
