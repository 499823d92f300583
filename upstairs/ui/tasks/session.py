"""Tasks in a row: which one is in hand, and keeping the stars and the place."""

from collections.abc import Sequence
from functools import partial

from upstairs.i18n import _
from upstairs.lessons.tasks import Challenge, Judge, Mark, Quiz, Task
from upstairs.storage.progress import Progress
from upstairs.storage.store import Store
from upstairs.ui.tasks.attempt import Attempt, AttemptCommand, KeptAttempt
from upstairs.ui.tasks.move_attempt import MovesAttempt
from upstairs.ui.tasks.question_attempts import JudgeAttempt, MarkAttempt, QuizAttempt
from upstairs.ui.toolkit.commands import Command, Hover

_LAST_USED = "tab:task"


class GoToTask(Command):
    index: int


ExerciseCommand = AttemptCommand | GoToTask


def attempt_at(task: Challenge) -> Attempt[Challenge]:
    match task:
        case Task():
            return MovesAttempt(task)
        case Mark():
            return MarkAttempt(task)
        case Judge():
            return JudgeAttempt(task)
        case Quiz():
            return QuizAttempt(task)
    raise TypeError(_("An exercise is made of tasks, and {thing} is none.").format(thing=repr(task)))


class ExerciseSession:
    def __init__(self, tasks: Sequence[Challenge], store: Store) -> None:
        self.tasks, self.store, self.progress = tasks, store, Progress(store)
        self._go_to(0)

    @property
    def stars(self) -> list[int]:
        return list(map(self.progress.stars, self.tasks))

    @property
    def attempt(self) -> Attempt[Challenge]:
        return self._kept.attempt

    def resume(self, asked: str) -> bool:
        """Go to the task with that id, or else to the one in hand. True if the page should scroll to it."""
        ids, in_hand = [task.id for task in self.tasks], self.progress.bookmark(self.tasks)
        unsolved = [task.id for task in self.tasks if not self.progress.stars(task)]
        wanted = next(one for one in (asked or None, in_hand, *unsolved, ids[0]) if one in ids)
        self._go_to(ids.index(wanted))
        if wanted != in_hand:
            self._kept.begin_again_if_solved()
        if wanted == asked:
            self._kept.save()
            self._save_place()
        return (asked or self.store.get(_LAST_USED)) in {*ids} - {""}

    def apply(self, command: ExerciseCommand) -> None:
        with self.store.batch():
            if isinstance(command, GoToTask):
                self._go_to(command.index)
                self._kept.begin_again_if_solved()
                self._kept.save()
            else:
                self._kept.apply(command)
            if not isinstance(command, Hover):
                self._save_place()

    def _save_place(self) -> None:
        self.progress.set_bookmark(self.tasks, self.attempt.task)
        self.store.keep(_LAST_USED, self.attempt.task.id)

    def _go_to(self, index: int) -> None:
        self.index, self._kept = index, KeptAttempt(self.progress, partial(attempt_at, self.tasks[index]))
