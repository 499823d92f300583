"""The pages that teach: the frame of a lesson's notebook, and the ten-minute path."""

from collections.abc import Sequence
from itertools import chain

import htpy as h

from upstairs.engine import files
from upstairs.engine.layout import Layout
from upstairs.engine.position import Position, arrange
from upstairs.engine.rules import Rules
from upstairs.engine.slips import check_kind, list_of
from upstairs.i18n import _
from upstairs.lessons import course, path
from upstairs.lessons.tasks import Challenge
from upstairs.ui.shell.page import Page
from upstairs.ui.shell.reading import ReadingPage
from upstairs.ui.tasks.course_links import first_game_link
from upstairs.ui.tasks.session import ExerciseCommand
from upstairs.ui.tasks.widget import Exercise
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import link
from upstairs.ui.toolkit.panel import StaticPanel


class LessonTasks(Exercise):
    """Some of a lesson's tasks, which are numbered through the whole lesson."""

    def __init__(self, tasks: Sequence[Challenge], of_lesson: Sequence[Challenge], page: Page) -> None:
        self._of_lesson = of_lesson
        super().__init__(*tasks, page=page)

    def _numbered(self) -> Sequence[Challenge]:
        return self._of_lesson


class LessonPage(ReadingPage):
    """The navigation of a lesson, which also hands out its tower and tasks. Show it first in the notebook."""

    def __init__(self, name: str) -> None:
        names = (*course.MODULES, course.CHAPTER)
        if name not in names:
            message = _(
                "No lesson is called {name}. The lessons are: {names}. For one of your own, show Page()."
            )
            raise ValueError(message.format(name=files.quoted(str(name)), names=", ".join(names)))
        self._number = names.index(name)
        self._lesson = course.lesson(name)
        crumb = _("Lesson {number} of {total}").format(number=self._number + 1, total=len(course.MODULES))
        super().__init__("learn", _("After the rules") if name == course.CHAPTER else crumb)

    def still(self) -> h.Node:
        return super().still(), h.p[h.em[_("These are still pictures. Run all cells to move on the boards.")]]

    @property
    def tower(self) -> Layout:
        """The layout of the lesson's first task."""
        return self._lesson.tasks[0].tower

    def position(
        self, agents: Sequence[str | None], guards: Sequence[str] = (), rules: Rules | None = None
    ) -> Position:
        """Figures on the lesson's tower. Unlike a game, it needs only one agent."""
        check_kind("rules", rules, Rules | None, "Rules(armed=True)")
        return arrange(self.tower.tower, rules or Rules(), agents, guards)

    def tasks(self, *names: str) -> Exercise:
        list_of("lesson.tasks", names, str, 'lesson.tasks("lifts-ride", "lifts-price")')
        tasks = list(map(self.task, names))
        is_of_lesson = all(task in self._lesson.tasks for task in tasks)
        return LessonTasks(tasks, self._lesson.tasks if is_of_lesson else tasks, self)

    def task(self, name: str) -> Challenge:
        """The task with this id, from this lesson or another. It prints as the code that makes it."""
        check_kind("lesson.task", name, str, 'lesson.task("lifts-ride")')
        known = []
        for lesson in chain([self._lesson], map(course.lesson, (*course.MODULES, course.CHAPTER))):
            for task in lesson.tasks:
                if task.id == name:
                    return task
                known.append(task.id)
        message = _("No task is called {name}. This lesson has: {names}.").format(
            name=files.quoted(name), names=", ".join(task.id for task in self._lesson.tasks)
        )
        raise ValueError(files.suggest(message, name, known))

    def footer(self) -> StaticPanel:
        """Links to the previous and the next lesson."""
        back = link(_("All lessons"), "learn", "up-button")
        onward = link(_("Next: the final check"), "check", "up-button up-primary", rel="next")
        if self._number == len(course.MODULES):
            onward = link(_("Play a game"), "play", "up-button up-primary")
        elif self._number > 0:
            before = course.lesson(course.MODULES[self._number - 1])
            back = link(
                _("Previous: {title}").format(title=_(before.title)), before.page, "up-button", rel="prev"
            )
        if self._number + 1 < len(course.MODULES):
            after = course.lesson(course.MODULES[self._number + 1])
            label = _("Next: {title}").format(title=_(after.title))
            onward = link(label, after.page, "up-button up-primary", rel="next")
        return StaticPanel(h.nav(".up-footer", aria_label=_("Lessons"))[back, onward])


class QuickPath(Exercise):
    """The ten-minute path. Each task comes with the rule that it needs, and a first game follows."""

    def __init__(self, page: Page) -> None:
        self._steps = path.steps()
        super().__init__(*(step.task for step in self._steps), page=page)
        self.add_class("up-alone")

    def _introduction(self, index: int) -> h.Node:
        return h.p(".up-rule", aria_live="polite")[_(self._steps[index].rule)]

    def _way_on(self, ui: Controls[ExerciseCommand]) -> h.Node:
        return first_game_link()
