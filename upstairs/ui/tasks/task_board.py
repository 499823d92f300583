"""What the board shows of an attempt at a task."""

from collections.abc import Sequence
from dataclasses import replace

from upstairs.art.geometry import Window
from upstairs.art.pictures import position_scene, trails, with_refusal
from upstairs.art.scene import Scene
from upstairs.engine.events import Event
from upstairs.engine.fields import Field
from upstairs.engine.moves import Roll
from upstairs.engine.position import Position
from upstairs.lessons import script
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge, Judge, Mark, Setup
from upstairs.ui.board.view import BoardView, with_picker
from upstairs.ui.tasks.attempt import LAST_HINT, Attempt
from upstairs.ui.tasks.move_attempt import MovesAttempt
from upstairs.ui.tasks.question_attempts import JudgeAttempt, MarkAttempt, QuizAttempt

_FLOORS_ON_A_PHONE = 10


def task_board(attempt: Attempt[Challenge], focus: Sequence[Field] = ()) -> BoardView:
    """A board with little room shows all of a small task, and of a tall one the move in hand or the focus."""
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


def setup_scene(setup: Setup, position: Position, events: Sequence[Event] = ()) -> Scene:
    """A position, zoomed as a task or demonstration asks. The view widens for a route that leaves it."""
    scene = position_scene(position, events)
    if not setup.corners:
        return scene
    walked = [field for trail in scene.trails if trail.seat in (None, LEARNER) for field in trail.fields]
    return replace(scene, window=Window.around([*setup.corners, *walked]))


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
    return setup_scene(quiz, *script.perform(quiz.position, actions))


def _moves_scene(attempt: MovesAttempt) -> Scene:
    task, state = attempt.task, attempt.state
    scene = setup_scene(task, state.position, attempt.events)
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
        setup_scene(task, position),
        seat=position.agents.index(task.origin) if task.origin in position.agents else None,
        active=(task.origin,),
        blocked=position.mover(task.origin).blocked_shafts,
    )
