"""Which of several tasks the learner is working on, and saving the attempts, the stars and that place."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from upstairs.i18n import _
from upstairs.lessons.tasks import Challenge
from upstairs.storage.progress import Progress, StoredAttempt
from upstairs.storage.store import Store
from upstairs.ui.tasks.attempt import Attempt, AttemptCommand, attempt_at
from upstairs.ui.tasks.wrong_moves import note_wrong_move
from upstairs.ui.toolkit.commands import Command, Hover, Note

_LAST_USED = "tab:exercise"
"""The exercise that this tab worked on last. A task's id would not do, since the path shares its tasks."""


class GoToTask(Command):
    index: int


ExerciseCommand = AttemptCommand | GoToTask


A = TypeVar("A", bound=Attempt[Challenge])


class KeptAttempt(Generic[A]):
    """An attempt that is saved in the browser's store, so that all pages and tabs with its task share it."""

    attempt: A
    _known: StoredAttempt
    """The stored record, as this object last read or wrote it."""

    def __init__(self, progress: Progress, begin: Callable[[], A]) -> None:
        """Go on with the stored attempt. `begin` makes a new attempt at the task."""
        self._progress, self._begin = progress, begin
        self._load()

    def apply(self, command: AttemptCommand) -> None:
        if isinstance(command, Hover):
            self.attempt.apply(command)
        elif self._catch_up():
            self.attempt.apply(command)
            self.save()

    def begin_again_if_solved(self) -> None:
        """Start afresh, with no hints or slips counted. That is allowed only once the task is solved."""
        if self._catch_up() and self.attempt.stars:
            self.attempt = self._begin()

    def save(self) -> None:
        self._known = self.attempt.record()
        self._progress.keep(self.attempt.task, self.attempt.stars, self._known)

    def _load(self) -> None:
        self.attempt = self._begin()
        self._known = self._progress.attempt(self.attempt.task)
        self.attempt.restore(self._known)

    def _catch_up(self) -> bool:
        """Load what was done at this task elsewhere. Return False if that has changed the board."""
        stored = self._progress.attempt(self.attempt.task)
        if stored.entered != self._known.entered:
            self._load()
            if not self.attempt.stars:
                text = _("You have worked on this in another tab. It goes on from there.")
                self.attempt.message = Note("info", text)
            return False
        if stored != self._known:
            self._known = stored
            self.attempt.slips, self.attempt.most_hints = stored.slips, stored.hints
        return True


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
        """Go to the task with that id, or else to the bookmarked one, or else to the first unsolved one.

        Return True if the page should scroll to these tasks.
        """
        ids, in_hand = [task.id for task in self.tasks], self.progress.bookmark(self.tasks)
        unsolved = [task.id for task in self.tasks if not self.progress.stars(task)]
        wanted = next(one for one in (asked or None, in_hand, *unsolved, ids[0]) if one in ids)
        self._go_to(ids.index(wanted))
        if wanted != in_hand:
            self._kept.begin_again_if_solved()
        if wanted == asked:
            self._kept.save()
            self._save_place()
        return asked in ids if asked else any(ids) and self.store.get(_LAST_USED) == self._name

    def apply(self, command: ExerciseCommand) -> None:
        with self.store.batch():
            if isinstance(command, GoToTask):
                self._go_to(command.index)
                self._kept.begin_again_if_solved()
                self._kept.save()
            else:
                self._kept.apply(command)
            if not isinstance(command, Hover):
                note_wrong_move(self.store, self.attempt)
                self._save_place()

    def _save_place(self) -> None:
        self.progress.set_bookmark(self.tasks, self.attempt.task)
        self.store.keep(_LAST_USED, self._name)

    @property
    def _name(self) -> str:
        return f"{self.tasks[0].id}:{self.tasks[-1].id}"

    def _go_to(self, index: int) -> None:
        self.index, self._kept = index, KeptAttempt(self.progress, partial(attempt_at, self.tasks[index]))
