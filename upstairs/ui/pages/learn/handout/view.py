"""Tasks and examples on paper: to be filled in by a pupil, or with the answers for the teacher."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from upstairs.art.paper import paper_svg
from upstairs.art.pictures import with_refusal
from upstairs.art.scene import Scene
from upstairs.engine import wording
from upstairs.engine.events import Event, Played
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, Move, Roll, parse_move
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _, ngettext
from upstairs.lessons import script, solver
from upstairs.lessons.ask import Ask
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.tasks import Challenge, Judge, Mark, Task, Turn
from upstairs.lessons.typed_numbers import written
from upstairs.ui.board import dice_view
from upstairs.ui.board.view import described
from upstairs.ui.pages.learn.example import in_reach
from upstairs.ui.tasks.attempt import attempt_at
from upstairs.ui.tasks.rich_text import rich
from upstairs.ui.tasks.view import (
    chips_row,
    figure_scene,
    on_the_table,
    points_of,
    rule_tags,
    task_board,
    zoomed_scene,
)

TASK_NUMBER = "<data></data>"
"""Stands for a task's number, which is known only when the whole page is put together."""
_MILLIMETRES_PER_UNIT = 0.175
_NARROWEST_MILLIMETRES = 52
_TALLEST_MILLIMETRES = 112


class _Printed(NamedTuple):
    scene: Scene | None
    given: h.Node
    """The dice or the points that the task is about."""
    answer: h.Node
    """The place for the answer, or the answer itself."""


def page_head(answers: bool) -> h.Node:
    if answers:
        return h.header[h.strong(".up-solution")[_("Teacher’s copy, with the answers")]]
    key = _("In each turn, take one of the white dice. An arrow leads to the dice of the next turn.")
    return h.header[_blank(_("Name:")), _blank(_("Date:"))], h.p(".up-key")[key]


def card(scene: Scene | None, words: h.Node, below: h.Node = None, kind: str = "") -> h.Node:
    """A board with its words. Only very tall boards have smaller fields. As many cards share a row as fit."""
    if scene is None:
        return h.section(class_=["up-sheet", kind])[h.div[words, below]]
    frame = scene.window.frame
    width = frame.width * min(_MILLIMETRES_PER_UNIT, _TALLEST_MILLIMETRES / frame.height)
    style = f"--board: {width:.0f}mm; flex-basis: {max(width, _NARROWEST_MILLIMETRES):.0f}mm"
    return h.section(class_=["up-sheet", kind], style=style)[
        h.div[words, below], Markup(paper_svg(scene, described(scene)))
    ]


def task_card(task: Challenge, answers: bool) -> h.Node:
    match task:
        case Task():
            printed = _moves(task, answers)
        case Mark():
            printed = _mark(task, answers)
        case Judge():
            printed = _judge(task, answers)
        case _:
            assert isinstance(task, Ask)
            printed = _ask(task, answers)
    number = h.b[Markup.escape(_("Task {number}")).format(number=Markup(TASK_NUMBER))]
    prompt = h.p(".up-task")[number, " ", rich(_(task.prompt)), " ", rule_tags(task)]
    praise = h.p(".up-solution")[rich(_(task.praise))] if answers and task.praise else None
    return card(printed.scene, (prompt, printed.given), (printed.answer, praise), "up-to-do")


def _moves(task: Task, answers: bool) -> _Printed:
    start = script.start(task)[-1].state
    try:
        line = solver.solve(task) or []
    except solver.SearchGaveUp:
        line = []
    events = _events_of(task, line)
    # The pupil's board, too, must have room for the whole solution.
    solved = zoomed_scene(task, start.position, events)
    flags = tuple(field for goal in task.goals for field in goal.flags(start))
    scene = replace(solved, flags=flags, fallen=(), trails=())
    given = h.div(".up-row")[map(_dealt, task.turns)], chips_row(start.position)
    if not answers:
        on_screen = task_board(attempt_at(task)).scene  # A prompt may speak of its rings.
        ringed = replace(scene, targets=on_screen.targets, seat=on_screen.seat)
        return _Printed(ringed, given, _blank(_("Your moves:")))
    if not line:
        return _Printed(
            scene, given, _solution(_("This task has too many ways of playing it to find a solution."))
        )
    called = (_("You"), *names([Seat()] * len(task.agents))[1:])
    steps = [
        h.li[None if event.player == LEARNER else f"{called[event.player]}: ", _way(event.move)]
        for event in events
        if isinstance(event, Played) and not isinstance(event.move, Roll)
    ]
    told = h.div(".up-solution")[_("One solution:"), h.ol[steps]]
    return _Printed(replace(scene, foreseen=solved.trails), given, told)


def _events_of(task: Task, line: Sequence[Move]) -> list[Event]:
    state, events = script.start(task)[-1].state, []
    for move in line:
        happenings = script.advance(task, state, move)
        events += [event for happening in happenings for event in happening.events]
        state = happenings[-1].state
    return events


def _way(move: Move) -> str:
    assert not isinstance(move, Roll)
    if not move.route:
        return _("Start on {target}.").format(target=move.target)
    route = " → ".join(move.route)
    return route if isinstance(move, AgentMove) else _("Guard: {route}").format(route=route)


def _dealt(turn: Turn | str) -> h.Node:
    """The dice of one turn."""
    dealt = parse_move(turn) if isinstance(turn, str) else turn
    assert isinstance(dealt, Turn | Roll)
    if isinstance(dealt, Turn) and dealt.guard:
        text = ngettext("Guard: {points} point", "Guard: {points} points", dealt.guard)
        return h.span(".up-dealt")[text.format(points=dealt.guard)]
    neutral = dealt.dice if isinstance(dealt, Turn) else dealt.neutral
    coloured = dice_view.coloured(dealt.coloured) if dealt.coloured else None
    return h.div(".up-dealt")[coloured, map(dice_view.die, neutral)]


def _mark(task: Mark, answers: bool) -> _Printed:
    scene, given = figure_scene(task), h.div(".up-row")[points_of(task)]
    if not answers:
        return _Printed(scene, given, None)
    fields = solver.solve(task)
    return _Printed(replace(scene, ticks=tuple(fields)), given, _solution(in_reach(task.origin, fields)))


def _judge(task: Judge, answers: bool) -> _Printed:
    scene, target = figure_scene(task), Field(task.target)
    right = int(task.refusal is not None) if answers else None
    given = h.div(".up-row")[points_of(task), _boxes([_("Yes"), _("No")], right)]
    if not answers:
        return _Printed(replace(scene, asked=(target,)), given, _blank(_("Why?")))
    if task.refusal:
        return _Printed(with_refusal(scene, task.refusal), given, _solution(wording.explain(task.refusal)))
    route = task.position.routes(task.origin, task.points)[target].fields
    return _Printed(replace(scene, route=route), given, _solution(" → ".join(route)))


def _ask(task: Ask, answers: bool) -> _Printed:
    scene = zoomed_scene(task, *task.played(with_after=False)) if task.agents else None
    if task.choices:
        answer = _boxes([rich(_(label)) for label in task.labels], task.right_choice if answers else None)
    elif answers:
        margin = f" ± {written(task.margin)}" if task.margin else ""
        answer = _solution(_("The answer is: {answer}").format(answer=task.answer_in_words + margin))
    else:
        answer = _blank(_("Your answer:"))
    return _Printed(scene, on_the_table(task), answer)


def _boxes(labels: Sequence[h.Node], ticked: int | None) -> h.Node:
    return h.div(".up-boxes")[
        (
            h.label[h.input(type="checkbox", checked=index == ticked), h.span[label]]
            for index, label in enumerate(labels)
        )
    ]


def _blank(label: str) -> h.Node:
    return h.p(".up-blank")[label]


def _solution(text: str) -> h.Node:
    return h.p(".up-solution")[text]
