"""What the board and the panel show of an attempt at a task."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from upstairs.art.pictures import position_scene, trails, with_refusal
from upstairs.art.scene import Scene
from upstairs.engine.events import Event
from upstairs.engine.fields import FIELDS, Field
from upstairs.engine.moves import Roll
from upstairs.engine.position import Phase, Position
from upstairs.engine.refusals import Refusal
from upstairs.engine.rules import DIE_FACES, GUARD_COUNTS, flags_on
from upstairs.engine.seats import Seat, names
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _, ngettext
from upstairs.lessons import script, typed_numbers
from upstairs.lessons.ask import Ask
from upstairs.lessons.goals import LEARNER, State
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge, Judge, Mark, Task, Turn
from upstairs.ui.board import dice_view
from upstairs.ui.board.view import BoardView, still_board, window_of, with_picker
from upstairs.ui.tasks.attempt import (
    LAST_HINT,
    Answer,
    Attempt,
    AttemptCommand,
    JudgeAttempt,
    MarkAttempt,
    MovesAttempt,
    Restart,
    attempt_at,
)
from upstairs.ui.tasks.rich_text import plain, rich
from upstairs.ui.tasks.session import GoToTask
from upstairs.ui.toolkit.commands import Hint, RollDice, Undo
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import menu, note, row, stars, submit
from upstairs.ui.toolkit.panel import without_controls

_FLOORS_ON_A_PHONE = 10
_DOTS_IN_A_ROW = 4


def task_board(attempt: Attempt[Challenge], focus: Sequence[Field] = ()) -> BoardView:
    """On a small screen, a low task is shown whole, and a tall one is zoomed to the move or to `focus`."""
    scene, task = _scene(attempt), attempt.task
    agents = [figure.field for figure in (*scene.figures, *scene.fallen) if figure.seat is not None]
    about = [field for field in (*agents, *scene.flags) if scene.window.shows(field)]
    picker = attempt.open_picker
    if scene.window.last_floor - scene.window.first_floor < _FLOORS_ON_A_PHONE:
        focus = [field for field in (*FIELDS, *task.corners) if scene.window.shows(field)]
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


def zoomed_scene(
    task: Challenge, position: Position, events: Sequence[Event] = (), also: Sequence[Field] = ()
) -> Scene:
    """A position in the task's `view`, which follows the task's subject, the routes walked, and `also`."""
    scene = position_scene(position, events)
    if not task.corners:
        return scene
    walked = [field for trail in scene.trails if trail.seat in (None, LEARNER) for field in trail.fields]
    return replace(scene, window=window_of(task.view, _subject(task)).widened([*walked, *also]))


def _subject(task: Challenge) -> list[Field]:
    """The fields without which a task cannot be understood or solved."""
    position = task.position
    match task:
        case Mark():
            routes = position.routes(task.origin, task.points).values()
            return [task.origin, *(field for route in routes for field in route.fields)]
        case Judge(refusal=None):
            return list(position.routes(task.origin, task.points)[Field(task.target)].fields)
        case Judge(refusal=Refusal(causes=causes)):
            blamed = [field for cause in causes for field in (*cause.route, *cause.figures)]
            return [task.origin, Field(task.target), *blamed]
        case Ask() if len(position.guards) in GUARD_COUNTS and not (task.before or task.after):
            if all(map(window_of(task.view).shows, position.guards)):
                return []  # The question is about how the guards are set up.
    goals = task.goals if isinstance(task, Task) else ()
    flags = [field for goal in goals for field in goal.flags(State(position))]
    return [*filter(None, [position.agents[LEARNER]]), *flags]


def _scene(attempt: Attempt[Challenge]) -> Scene:
    if isinstance(attempt, MovesAttempt):
        return _moves_scene(attempt)
    if isinstance(attempt, JudgeAttempt):
        return _judge_scene(attempt)
    if isinstance(attempt, MarkAttempt):
        scene = replace(figure_scene(attempt.task), ticks=tuple(sorted(attempt.marked)), route=attempt.route)
        return with_refusal(scene, attempt.refusal) if attempt.refusal else scene
    assert isinstance(attempt.task, Ask)
    return zoomed_scene(attempt.task, *attempt.task.played(with_after=attempt.verdict is not Verdict.OPEN))


def _moves_scene(attempt: MovesAttempt) -> Scene:
    task, state = attempt.task, attempt.state
    moves = attempt.picker.moves if attempt.open_picker and task.corners else ()
    in_reach = [field for move in moves for field in (*move.route, move.target)]
    scene = zoomed_scene(task, state.position, attempt.events, in_reach)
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
    task, scene, is_open = attempt.task, figure_scene(attempt.task), attempt.verdict is Verdict.OPEN
    if is_open and attempt.hints < 2:
        return replace(scene, asked=(Field(task.target),))
    if task.refusal is None:
        return replace(scene, route=attempt.route())
    if is_open and attempt.hints < LAST_HINT:
        return replace(scene, route=task.refusal.route)
    return with_refusal(scene, task.refusal)


def figure_scene(task: Mark | Judge) -> Scene:
    position = task.position
    return replace(
        zoomed_scene(task, position),
        seat=position.agents.index(task.origin) if task.origin in position.agents else None,
        active=(task.origin,),
        blocked=position.mover(task.origin).blocked_shafts,
    )


def head(task: Challenge, steps: h.Node, introduction: h.Node = None) -> h.Node:
    """A task's prompt, with the variants and house rules that apply."""
    return h.section(".up-head", data_key="head", data_task=task.id)[
        h.div(".up-steps")[steps],
        introduction,
        h.p(".up-task", aria_live="polite")[rich(_(task.prompt)), " ", rule_tags(task)],
    ]


def task_steps(
    ui: Controls[GoToTask], count: str, numbers: Sequence[int], earned: Sequence[int], index: int
) -> h.Node:
    """Which task this is, its stars, and a dot that leads to each task.

    If there are too many dots for one row on a phone, they go into a menu, and bars show the progress.
    """
    dots = [
        ui.button(
            "✓" if earned[other] else str(number),
            GoToTask(other),
            "up-dot up-done" if earned[other] else "up-dot",
            aria_label=_("Task {number}").format(number=number),
            title=_("Solved") if earned[other] else None,
            aria_current=other == index and "step",
        )
        for other, number in enumerate(numbers)
    ]
    if len(dots) <= _DOTS_IN_A_ROW:
        return h.small[count], stars(earned[index]), h.span(".up-dots")[dots if dots[1:] else None]
    bars = [h.i(class_={"up-right": bool(won), "up-now": other == index}) for other, won in enumerate(earned)]
    progress = h.div(".up-answers", aria_hidden="true")[bars]
    return menu(count, *dots, key="tasks", worded=True), stars(earned[index]), progress


def rule_tags(task: Challenge) -> h.Node:
    return [h.span(".up-tag")[_(RULE_NAMES[flag])] for flag in flags_on(task.rules)]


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
    message = attempt.message and attempt.message._replace(text=rich(attempt.message.text))
    return h.section(".up-turn", data_key="turn", data_verdict=attempt.verdict.name.lower())[
        answering(ui, attempt), note(message), row(buttons[attempt.verdict], key=attempt.verdict.name)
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
            return row(points_of(task), done, key="mark")
        case Judge():
            labels = {"yes": _("Yes, legal"), "no": _("No, not legal")}
            answers = [ui.button(label, Answer(entry), "up-answer") for entry, label in labels.items()]
            return row(points_of(task), row(answers), key="judge")
    assert isinstance(task, Ask)
    return on_the_table(task), _choices(ui, task) if task.choices else _number_box(ui, task)


def on_the_table(task: Ask) -> h.Node:
    """The dice and the chips at the moment when the question is asked."""
    if not task.agents:
        return None
    position, _events = task.played(with_after=False)
    dice = dice_view.tray(Controls(), position, script.coloured_dice(task.before), None, worked_out=False)
    return dice, chips_row(position)


def _choices(ui: Controls[Answer], task: Ask) -> h.Node:
    """Browsers leave a formula out of a button's name, so such a button is named in plain words as well."""
    buttons = []
    for index, label in enumerate(map(_, task.labels)):
        name = None if (words := plain(label)) == label else words
        shown = h.span[rich(label)] if name else label
        buttons.append(ui.button(shown, Answer(str(index)), "up-answer", aria_label=name))
    return row(buttons, key="choices")


def _number_box(ui: Controls[Answer], task: Ask) -> h.Node:
    # A phone's keypad for numbers has no slash and no per cent sign, so this asks for the whole keyboard.
    box = h.input(name="number", autocomplete="off", spellcheck="false", maxlength=typed_numbers.MAX_LENGTH)
    # With its own key, each question gets a new box, and not the last one with its half-typed text.
    return h.form(".up-row.up-number-box", ui.on_value(Answer), data_key=f"number-{id(task)}")[
        h.label[_("Your answer:"), box], submit(_("Check"), PRIMARY)
    ]


def _moving(ui: Controls[AttemptCommand], attempt: MovesAttempt) -> h.Node:
    turns, begun, position = attempt.task.turns, attempt.state.turns_begun, attempt.state.position
    if attempt.verdict is not Verdict.OPEN:
        return chips_row(position)
    if position.phase is Phase.ROLL:
        return row(ui.button(_("Roll the dice"), RollDice(), PRIMARY), key="roll")
    coming = [turn.dice for turn in turns[begun:] if isinstance(turn, Turn) and turn.dice]
    later = [h.span(".up-later")[map(dice_view.die, dice)] for dice in coming]
    prompt = h.p(".up-prompt")[attempt.picker.prompt()] if attempt.shows_prompt else None
    return (
        h.div(".up-live", aria_live="polite", data_key="prompt")[prompt],
        dice_view.tray(ui, position, script.coloured_dice(turns[:begun]), attempt.picker),
        row(h.small[_("Then you get")], later, key="later") if later else None,
        chips_row(position),
    )


def points_of(task: Mark | Judge) -> h.Node:
    if task.origin in task.position.agents and task.points in DIE_FACES:
        return dice_view.die(task.points)
    return h.strong[ngettext("{points} point", "{points} points", task.points).format(points=task.points)]


def chips_row(position: Position) -> h.Node:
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
    words = without_controls(str(panel))
    return still_board(task_board(attempt).scene, words) if task.agents else words
