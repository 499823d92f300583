"""The table of pupils by tasks, and the rules that most of them got wrong."""

from dataclasses import replace
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from upstairs.analysis.question import Question
from upstairs.art.geometry import Window
from upstairs.art.pictures import scene_svg
from upstairs.engine.fields import Field
from upstairs.i18n import _, isolated, language
from upstairs.lessons.syllabus import Unit
from upstairs.storage.classes.table import ClassTable, HardRule, Pupil, check_score, own_word
from upstairs.ui.pages.classroom.teacher.session import DownloadTable, ShowRule, TableCommand
from upstairs.ui.tasks.course_links import rule_link
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, link, row

ScreenParts = tuple[str, h.Node, h.Node]
"""A screen's heading, the buttons beside that, and its body."""


def table_view(ui: Controls[TableCommand], table: ClassTable) -> h.Node:
    key = _(
        "A number is a task’s stars, and each dot under it is a hint. A ring marks a task that is begun, "
        "and “!” one where a pupil is stuck. A check in brackets is not finished."
    )
    rules = [_rule_card(ui, table, rule) for rule in table.hard_rules]
    return (
        h.section(".up-hard-rules", data_key="rules")[
            h.h2[_("Rules that most pupils got wrong")], h.ol[rules]
        ]
        if rules
        else None,
        _stuck(table),
        h.div(".up-class-table", tabindex=0, role="region", aria_label=_("Table"), data_key="table")[
            h.table[_head(table), h.tbody[[_row(table, pupil) for pupil in table.pupils]]]
        ],
        aside(f"{key} {own_word()}"),
        row(ui.button(_("Download as CSV"), DownloadTable()), key="download"),
    )


def rule_screen(ui: Controls[ShowRule], rule: HardRule) -> ScreenParts:
    """It is meant for the projector, so it names nobody."""
    back = ui.button(_("Back to the table"), ShowRule(""))
    if not (move := rule.example):
        return rule.title, back, rule_link(rule.topic)
    ruling = move.question.ruling(move.target)
    words = h.p[move.caption()], h.p[h.strong[ruling.heading], " ", ruling.text], h.p[rule_link(rule.topic)]
    return rule.title, back, h.div(".up-wrong-move")[_board(move.question, move.target), h.div[words]]


def _rule_card(ui: Controls[ShowRule], table: ClassTable, rule: HardRule) -> h.Node:
    move = rule.example
    words = h.span[h.strong[rule.title], h.span[table.share(rule)], h.small[move.caption()] if move else None]
    picture = _board(move.question, move.target) if move else None
    card = ui.button((picture, words), ShowRule(rule.topic), words=rule.title, class_="up-card")
    return h.li(data_key=rule.topic)[card]


@lru_cache(maxsize=16)
def _board(question: Question, target: Field) -> Markup:
    """The words beside it say all that it shows, so it has no title."""
    scene = question.scene(target)
    about = [question.figure, target, *scene.blamed, *scene.route, *scene.wrong_route]
    return Markup(scene_svg(replace(scene, targets=(), window=Window.around(about, 6, 5)), ""))


def _stuck(table: ClassTable) -> h.Node:
    stuck = sorted(filter(table.is_stuck, table.pupils), key=lambda pupil: -pupil.minutes)
    entry = _("{name} ({task}, {minutes} min)")
    entries = (
        entry.format(name=isolated(one.name), task=table.task_name(one.in_hand), minutes=one.minutes)
        for one in stuck
    )
    return (
        h.p(".up-stuck", data_key="stuck")[h.strong[_("Stuck:")], " ", "; ".join(entries)] if stuck else None
    )


def _head(table: ClassTable) -> h.Node:
    labels = _("Pupil"), _("Solved"), _("Stars"), _("Hints"), _("Final check")
    lessons = [
        h.th(".up-unit", scope="colgroup", colspan=len(unit.tasks), title=unit.title)[h.div[unit.title]]
        for unit in table.units
    ]
    tasks = [_task_head(unit, number) for unit in table.units for number in range(len(unit.tasks))]
    return h.thead[h.tr[[h.th(scope="col", rowspan=2)[label] for label in labels], lessons], h.tr[tasks]]


def _task_head(unit: Unit, index: int) -> h.Node:
    task = unit.tasks[index]
    number = link(str(index + 1), unit.page, fragment=task) if unit.page else str(index + 1)
    return h.th(scope="col", title=task, class_={"up-unit": index == 0})[number]


def _row(table: ClassTable, pupil: Pupil) -> h.Node:
    stuck_at, begun = pupil.in_hand if table.is_stuck(pupil) else "", pupil.results.tasks
    cells = (
        _cell(*pupil.at(task)[:2], task in begun, task == stuck_at, index == 0, language())
        for unit in table.units
        for index, task in enumerate(unit.tasks)
    )
    return h.tr(data_key=pupil.id, class_={"up-is-stuck": bool(stuck_at)})[
        h.th(scope="row", title=pupil.name)[h.bdi[pupil.name]],
        [h.td[count] for count in table.totals(pupil)],
        h.td[check_score(pupil.results)],
        Markup("".join(cells)),
    ]


@lru_cache(maxsize=256)
def _cell(stars: int, hints: int, is_begun: bool, is_stuck: bool, is_first: bool, _language: str) -> str:
    """A class has thousands of cells, but only a few different ones."""
    cell = h.td(class_={"up-unit": is_first, f"up-earned-{stars}": bool(stars), "up-stuck-here": is_stuck})
    if not is_begun:
        return str(cell)
    state = _("{count} of 3 stars").format(count=stars) if stars else _("Stuck") if is_stuck else _("Begun")
    label = ". ".join([state, _("Hint {number} of 3.").format(number=hints)]) if hints else state
    sign = str(stars) if stars else "!" if is_stuck else "○"
    return str(cell[h.span(role="img", aria_label=label, title=label)[sign, (h.i for _hint in range(hints))]])
