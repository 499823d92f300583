"""Noting the wrong move that an attempt has just shown, and its causes, for a teacher's table."""

from functools import lru_cache

from upstairs.engine.fields import Field
from upstairs.engine.position import Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge
from upstairs.lessons.topics import BROKEN_BY, TITLES
from upstairs.storage.learners import OwnEntries
from upstairs.storage.mistakes import Mistake, keep_mistake
from upstairs.storage.store import Store
from upstairs.ui.tasks.attempt import Attempt, JudgeAttempt, MarkAttempt

_STRAY_STEPS = 3
"""A tap that is more steps than this out of reach was a slip of the finger, and says nothing about a rule."""


def note_wrong_move(store: Store, attempt: Attempt[Challenge]) -> None:
    """Noting the same move again changes nothing."""
    if attempt.task.id and (mistake := _mistake_in(attempt)):
        keep_mistake(OwnEntries(store), attempt.task.id, mistake, _tower_text(attempt.task))


def _mistake_in(attempt: Attempt[Challenge]) -> Mistake | None:
    if isinstance(attempt, JudgeAttempt) and attempt.verdict is Verdict.FAILED:
        task = attempt.task
        # No rule has refused a legal move, so the cause is the first rule that the task is about.
        taught = [topic for topic in task.teaches if topic in TITLES][:1]
        topics = _broken(task.refusal) if task.refusal else taught
        move = task.origin, task.points, Field(task.target)
        return Mistake.at(task.position, _tower_text(task), topics, *move) if topics else None
    if isinstance(attempt, MarkAttempt) and attempt.refusal:
        marking = attempt.task
        return _refused(marking, marking.position, marking.origin, marking.points, attempt.refusal)
    if (picker := attempt.open_picker) and (refusal := picker.refusal):
        # A typed move may name another figure or die than the one that is picked.
        figure = refusal.route[0] if refusal.route else picker.figure
        points = refusal.points or picker.die or picker.position.guard_points
        return _refused(attempt.task, picker.position, figure, points, refusal) if figure and points else None
    return None


def _refused(
    task: Challenge, position: Position, figure: Field, points: int, refusal: Refusal
) -> Mistake | None:
    is_stray = refusal.reason is Reason.NO_CONNECTION or len(refusal.route) - 1 > points + _STRAY_STEPS
    if is_stray or not refusal.target or refusal.target is figure or not _broken(refusal):
        return None
    return Mistake.at(position, _tower_text(task), _broken(refusal), figure, points, refusal.target)


def _broken(refusal: Refusal) -> list[str]:
    return [BROKEN_BY[cause.reason] for cause in refusal.causes if cause.reason in BROKEN_BY]


@lru_cache(maxsize=32)
def _tower_text(task: Challenge) -> str:
    return task.tower.dumps()
