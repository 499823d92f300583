"""The widget that runs tasks, one after another on one board."""

import warnings
from collections.abc import Sequence
from typing import Any

import htpy as h
import traitlets

from upstairs.engine.files import quoted
from upstairs.engine.slips import check_kind, list_of
from upstairs.hosting import under_voila
from upstairs.i18n import _
from upstairs.lessons import course, typed_numbers
from upstairs.lessons.script import Verdict
from upstairs.lessons.solver import SearchGaveUp, why_unsolvable
from upstairs.lessons.tasks import Challenge, Task
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.shell.page import Page, store_of
from upstairs.ui.tasks.attempt import Answer, NumberAttempt
from upstairs.ui.tasks.session import ExerciseCommand, ExerciseSession, GoToTask
from upstairs.ui.tasks.view import head, task_board, task_steps, task_still, turn
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import note


class Exercise(BoardWithPanel[ExerciseCommand]):
    """Put tasks on a board. With a page, their `stars` are kept, and it opens at the first unsolved one.

    A task that cannot be solved raises ValueError. One that is too large to tell gives a warning.
    """

    stars: traitlets.List[int] = traitlets.List(read_only=True)

    def __init__(self, *tasks: Challenge, page: Page | None = None, **traits: Any) -> None:
        _check_tasks(tasks)
        check_kind("page", page, Page | None, 'Page("learn")')
        self._doubts = [_check_solvable(number, task) for number, task in enumerate(tasks, 1)]
        for doubt in filter(None, self._doubts):
            warnings.warn(doubt, stacklevel=2)
        self._session = ExerciseSession(tasks, store_of(page))
        super().__init__("up-exercise", **traits)
        self._update()
        if page:
            page.on_open(self._resume)

    @property
    def tasks(self) -> Sequence[Challenge]:
        return self._session.tasks

    def still(self) -> h.Node:
        tasks = enumerate(self._session.tasks)
        return [task_still(task, self._count(index), self._introduction(index)) for index, task in tasks]

    def _numbered(self) -> Sequence[Challenge]:
        """All tasks that "Task 2 of 7" counts. This widget may show only some of them."""
        return self._session.tasks

    def _number(self, index: int) -> int:
        tasks, numbered = self._session.tasks, self._numbered()
        return 1 + (index if numbered is tasks else numbered.index(tasks[index]))

    def _count(self, index: int) -> str:
        return _("Task {number} of {total}").format(number=self._number(index), total=len(self._numbered()))

    def _resume(self, fragment: str) -> None:
        is_wanted = self._session.resume(fragment)
        self._update()
        if is_wanted:
            self._panel.scroll_here()

    def _apply(self, command: ExerciseCommand) -> None:
        self._session.apply(command)

    def _type(self, line: str) -> None:
        """A number that is typed on the board answers a question that asks for one."""
        attempt = self._session.attempt
        is_asked = isinstance(attempt, NumberAttempt) and attempt.verdict is Verdict.OPEN
        if is_asked and typed_numbers.readings(line):
            self._apply(Answer(line))
        else:
            super()._type(line)

    def _follow_up(self) -> None:
        (self.remove_class if self._session.attempt.task.agents else self.add_class)("up-no-board")
        self._session.attempt.forget_news()
        self.set_trait("stars", self._session.stars)

    def _board_view(self) -> BoardView:
        return task_board(self._session.attempt)

    def _panel_view(self, ui: Controls[ExerciseCommand]) -> h.Node:
        attempt, index, earned = self._session.attempt, self._session.index, self._session.stars
        steps = task_steps(ui, self._count(index), list(map(self._number, range(len(earned)))), earned, index)
        onward = (
            ui.button(_("Next task"), GoToTask(index + 1), PRIMARY)
            if earned[index + 1 :]
            else self._way_on(ui)
        )
        again = ui.button(_("Play again"), GoToTask(index))
        # Voila hides a cell's warnings, so show the warning in the panel.
        doubt = note(Note("info", self._doubts[index])) if self._doubts[index] and under_voila() else None
        return head(attempt.task, steps, (doubt, self._introduction(index))), turn(ui, attempt, onward, again)

    def _introduction(self, index: int) -> h.Node:
        """A subclass may return text to show above the task's prompt."""
        return None

    def _way_on(self, ui: Controls[ExerciseCommand]) -> h.Node:
        """The button or sentence to show once the last task is solved."""
        if 0 in (earned := self._session.stars):
            return ui.button(_("Go to an unsolved task"), GoToTask(earned.index(0)), PRIMARY)
        return h.strong[_("All done here. Read on below.")]


def _check_tasks(tasks: Sequence[Challenge]) -> None:
    if not tasks:
        raise ValueError(_("An exercise needs at least one task."))
    list_of("Exercise", tasks, Challenge, "Exercise(first_task, second_task, page=page)")
    by_id: dict[str, Challenge] = {}
    for task in tasks:
        if task.id and by_id.setdefault(task.id, task) is not task:
            message = _("Two tasks have the id {id}, and would share their stars. Give each its own.")
            raise ValueError(message.format(id=quoted(task.id)))


def _check_solvable(number: int, task: Challenge) -> str:
    """Raise ValueError if the task cannot be solved. Return a warning if the search gives up, or else ""."""
    if not isinstance(task, Task) or course.has_task(task):  # The test suite checks the course's tasks.
        return ""
    try:
        cause = why_unsolvable(task)
    except SearchGaveUp as error:
        return _("It is not known whether task {number} can be solved. {cause}").format(
            number=number, cause=error
        )
    if cause:
        raise ValueError(_("Task {number} cannot be solved. {cause}").format(number=number, cause=cause))
    return ""
