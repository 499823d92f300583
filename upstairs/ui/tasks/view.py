"""What the board and the panel show of an attempt at a task."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from upstairs.art.geometry import Window
from upstairs.art.pictures import position_scene, trails, with_refusal
from upstairs.art.scene import Scene
from upstairs.engine.events import Event
from upstairs.engine.fields import Field
from upstairs.engine.moves import Roll
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import DIE_FACES, flags_on
from upstairs.engine.seats import Seat, names
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _, ngettext
from upstairs.lessons import script
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge, Judge, Mark, Quiz, Turn
from upstairs.ui.board import dice_view
from upstairs.ui.board.view import BoardView, still_board, with_picker
from upstairs.ui.tasks.attempt import (
    LAST_HINT,
    Answer,
    Attempt,
    AttemptCommand,
    JudgeAttempt,
    MarkAttempt,
    MovesAttempt,
    QuizAttempt,
    Restart,
    attempt_at,
)
from upstairs.ui.toolkit.commands import Hint, RollDice, Undo
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import note, row
from upstairs.ui.toolkit.panel import without_controls

_FLOORS_ON_A_PHONE = 10


def task_board(attempt: Attempt[Challenge], focus: Sequence[Field] = ()) -> BoardView:
    """On a small screen, a low task is shown whole, and a tall one is zoomed to the move or to `focus`."""
    scene, task = _scene(attempt), attempt.task
    agents = [figure.field for figure in (*scene.figures, *scene.fallen) if figure.seat is not None]
    about = [field for field in (*agents, *scene.flags) if scene.window.shows(field)]
    picker = attempt.open_picker
    if scene.window.last_floor - scene.window.first_floor < _FLOORS_ON_A_PHONE:
        focus = task.corners
    elif picker and scene.targets:
        focus = [*picker.focus(), *scene.flags]
    elif isinstance(attempt, MovesAttempt):
        focus = [*focus, *(picker.focus() if picker else () if focus else about)] or task.position.figures
    else:
        focus = focus or task.position.figures
    return BoardView(
        scene,
        context=about,
        events=attempt.just_happened,
        moment=(attempt, attempt.moment, attempt.verdict),
        focus=focus,
        walks=trails(attempt.just_happened),
        told=attempt.told,
        picker=attempt.open_picker,
        confirms_taps=attempt.acts_on_a_tap,
    )


def _zoomed_scene(task: Challenge, position: Position, events: Sequence[Event] = ()) -> Scene:
    """A position, zoomed to the task's `view`. The view widens if a route leaves it."""
    scene = position_scene(position, events)
    if not task.corners:
        return scene
    walked = [field for trail in scene.trails if trail.seat in (None, LEARNER) for field in trail.fields]
    return replace(scene, window=Window.around([*task.corners, *walked]))


def _scene(attempt: Attempt[Challenge]) -> Scene:
    if isinstance(attempt, MovesAttempt):
        return _moves_scene(attempt)
    if isinstance(attempt, JudgeAttempt):
        return _judge_scene(attempt)
    if isinstance(attempt, MarkAttempt):
        scene = replace(_figure_scene(attempt.task), ticks=tuple(sorted(attempt.marked)), route=attempt.route)
        return with_refusal(scene, attempt.refusal) if attempt.refusal else scene
    assert isinstance(attempt, QuizAttempt)
    quiz = attempt.task
    actions = quiz.before if attempt.verdict is Verdict.OPEN else (*quiz.before, *quiz.after)
    return _zoomed_scene(quiz, *script.perform(quiz.position, actions))


def _moves_scene(attempt: MovesAttempt) -> Scene:
    task, state = attempt.task, attempt.state
    scene = _zoomed_scene(task, state.position, attempt.events)
    scene = replace(scene, flags=tuple(field for goal in task.goals for field in goal.flags(state)))
    if attempt.verdict is not Verdict.OPEN:
        return scene
    scene = with_picker(scene, attempt.picker)
    move = attempt.best_move() if attempt.hints > 1 else None
    if move is None or isinstance(move, Roll) or scene.route or scene.refused:
        return scene
    if attempt.hints == LAST_HINT:
        return replace(scene, route=move.route, ticks=() if move.route else (move.target,))
    return replace(scene, route=move.route[:2], active=move.route[:1])


def _judge_scene(attempt: JudgeAttempt) -> Scene:
    task, scene, is_open = attempt.task, _figure_scene(attempt.task), attempt.verdict is Verdict.OPEN
    if is_open and attempt.hints < 2:
        return replace(scene, asked=(Field(task.target),))
    if task.refusal is None:
        return replace(scene, route=attempt.route())
    if is_open and attempt.hints < LAST_HINT:
        return replace(scene, route=task.refusal.route)
    return with_refusal(scene, task.refusal)


def _figure_scene(task: Mark | Judge) -> Scene:
    position = task.position
    return replace(
        _zoomed_scene(task, position),
        seat=position.agents.index(task.origin) if task.origin in position.agents else None,
        active=(task.origin,),
        blocked=position.mover(task.origin).blocked_shafts,
    )


def head(task: Challenge, steps: h.Node, introduction: h.Node = None) -> h.Node:
    """A task's prompt, with the variants and house rules that apply."""
    rules = [h.span(".up-tag")[_(RULE_NAMES[flag])] for flag in flags_on(task.position.rules)]
    return h.section(".up-head", data_key="head", data_task=task.id)[
        h.div(".up-steps")[steps],
        introduction,
        h.p(".up-task", aria_live="polite")[_(task.prompt), " ", rules],
    ]


def turn(ui: Controls[AttemptCommand], attempt: Attempt[Challenge], *when_solved: h.Node) -> h.Node:
    """The controls for solving the task, the latest message, and the buttons that suit the verdict."""
    undo = ui.button(_("Undo"), Undo()) if attempt.can_undo else None
    buttons = {
        Verdict.OPEN: (
            ui.button(_("Hint (costs a star)") if attempt.next_hint_costs else _("Hint"), Hint()),
            undo,
            ui.button(_("Start over"), Restart()) if undo else None,
        ),
        Verdict.FAILED: (ui.button(_("Try again"), Restart(), PRIMARY), undo),
        Verdict.SOLVED: when_solved,
    }
    return h.section(".up-turn", data_key="turn", data_verdict=attempt.verdict.name.lower())[
        answering(ui, attempt), note(attempt.message), row(buttons[attempt.verdict], key=attempt.verdict.name)
    ]


def answering(ui: Controls[AttemptCommand], attempt: Attempt[Challenge]) -> h.Node:
    """The dice or the buttons that the task is solved with."""
    if isinstance(attempt, MovesAttempt):
        return _moving(ui, attempt)
    match task := attempt.task:
        case _ if attempt.verdict is not Verdict.OPEN:
            return None
        case Mark():
            done = ui.button(_("That’s all of them"), Answer("done"), "up-primary up-decides")
            return row(_points(task), done, key="mark")
        case Judge():
            labels = {"yes": _("Yes, legal"), "no": _("No, not legal")}
            answers = [ui.button(label, Answer(entry), "up-answer") for entry, label in labels.items()]
            return row(_points(task), answers, key="judge")
    assert isinstance(task, Quiz)
    position, _events = script.perform(task.position, task.before)
    answers = [
        ui.button(_(choice.label), Answer(str(i)), "up-answer") for i, choice in enumerate(task.choices)
    ]
    dice = dice_view.tray(ui, position, script.coloured_dice(task.before), None, worked_out=False)
    return dice, _chips(position), row(answers, key="quiz")


def _moving(ui: Controls[AttemptCommand], attempt: MovesAttempt) -> h.Node:
    turns, begun, position = attempt.task.turns, attempt.state.turns_begun, attempt.state.position
    if attempt.verdict is not Verdict.OPEN:
        return _chips(position)
    if position.phase is Phase.ROLL:
        return row(ui.button(_("Roll the dice"), RollDice(), PRIMARY), key="roll")
    coming = [turn.dice for turn in turns[begun:] if isinstance(turn, Turn) and turn.dice]
    later = [h.span(".up-later")[map(dice_view.die, dice)] for dice in coming]
    prompt = h.p(".up-prompt")[attempt.picker.prompt()] if attempt.shows_prompt else None
    return (
        h.div(".up-live", aria_live="polite", data_key="prompt")[prompt],
        dice_view.tray(ui, position, script.coloured_dice(turns[:begun]), attempt.picker),
        row(h.small[_("Then you get")], later, key="later") if later else None,
        _chips(position),
    )


def _points(task: Mark | Judge) -> h.Node:
    if task.origin in task.position.agents and task.points in DIE_FACES:
        return dice_view.die(task.points)
    return h.strong[ngettext("{points} point", "{points} points", task.points).format(points=task.points)]


def _chips(position: Position) -> h.Node:
    """Everyone's chips, when the guards are armed."""
    if not position.rules.armed:
        return None
    called = (_("You"), *names([Seat()] * len(position.agents))[1:])
    counts = [
        h.span[h.small[name], " ", dice_view.chips(n)] for name, n in zip(called, position.chips, strict=True)
    ]
    return row(h.small[_("Chips:")], counts, key="chips")


def task_still(task: Challenge, title: str, introduction: h.Node = None) -> h.Node:
    """A task as a saved notebook shows it: before the first move, so that it gives nothing away."""
    attempt = attempt_at(task)
    panel = h.fragment[head(task, h.strong[title], introduction), answering(Controls(), attempt)]
    return still_board(task_board(attempt).scene, without_controls(str(panel)))
