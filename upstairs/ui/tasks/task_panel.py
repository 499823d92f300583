"""What the panel shows of an attempt at a task."""

import htpy as h

from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import DIE_FACES, flags_on
from upstairs.engine.seats import Seat, names
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _, ngettext
from upstairs.lessons import script
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge, Judge, Mark, Quiz, Turn
from upstairs.ui.board import dice_view
from upstairs.ui.tasks.attempt import Answer, Attempt, AttemptCommand, Restart
from upstairs.ui.tasks.move_attempt import MovesAttempt
from upstairs.ui.toolkit.commands import Hint, RollDice, Undo
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import note, row


def head(task: Challenge, steps: h.Node, introduction: h.Node = None) -> h.Node:
    """A task's prompt, with the variants and house rules that apply."""
    rules = [h.span(".up-tag")[_(RULE_NAMES[flag])] for flag in flags_on(task.position.rules)]
    return h.section(".up-head", data_key="head", data_task=task.id)[
        h.div(".up-steps")[steps],
        introduction,
        h.p(".up-task", aria_live="polite")[_(task.prompt), " ", rules],
    ]


def turn(ui: Controls[AttemptCommand], attempt: Attempt[Challenge], *when_solved: h.Node) -> h.Node:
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
