"""Tasks in a row: which one is in hand, and keeping the stars and the place."""

from collections.abc import Sequence

from upstairs.i18n import _
from upstairs.lessons.tasks import Challenge, Judge, Mark, Quiz, Task
from upstairs.session.commands import Command, Hover
from upstairs.session.learn.attempt import Attempt, AttemptCommand
from upstairs.session.learn.moves import MovesAttempt
from upstairs.session.learn.questions import JudgeAttempt, MarkAttempt, QuizAttempt
from upstairs.session.storage.progress import Progress
from upstairs.session.storage.store import Store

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

    def resume(self, asked: str) -> bool:
        """Go to the task with that id, or else to the one in hand. True if the page should scroll to it."""
        ids, (name, record) = [task.id for task in self.tasks], self.progress.bookmark(self.tasks)
        unsolved = [task.id for task in self.tasks if not self.progress.stars(task)]
        wanted = next(one for one in (asked, name, *unsolved, ids[0]) if one in ids)
        self._go_to(ids.index(wanted), record if wanted == name else None)
        if wanted == asked:
            self._save()
        return (asked or self.store.get(_LAST_USED)) in {*ids} - {""}

    def apply(self, command: ExerciseCommand) -> None:
        if isinstance(command, GoToTask):
            self._go_to(command.index)
        else:
            self.attempt.apply(command)
        if not isinstance(command, Hover):
            self._save()

    def _save(self) -> None:
        with self.store.batch():
            self.progress.keep(self.attempt.task, self.attempt.stars, self.attempt.record())
            self.progress.set_bookmark(self.tasks, self.attempt.task, self.attempt.record())
            self.store.keep(_LAST_USED, self.attempt.task.id)

    def _go_to(self, index: int, record: list[str] | None = None) -> None:
        """Without a record, the last attempt goes on with its hints and slips, unless it was a success."""
        self.index, self.attempt = index, attempt_at(task := self.tasks[index])
        self.attempt.restore(record or self.progress.attempt(task))
        if self.attempt.stars and not record:
            self.attempt = attempt_at(task)
