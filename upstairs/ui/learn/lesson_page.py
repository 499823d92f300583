"""The shell of a lesson notebook, which hands out the lesson's demonstrations and tasks."""

from collections.abc import Sequence
from typing import TypeVar

import htpy as h

from upstairs.engine import files
from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.lessons import course
from upstairs.lessons.tasks import Setup
from upstairs.ui.learn.demo import Demonstration
from upstairs.ui.learn.exercise import Exercise
from upstairs.ui.learn.odds import ExampleDice, OddsChart
from upstairs.ui.shell.page import Page
from upstairs.ui.toolkit.elements import link
from upstairs.ui.toolkit.panel import StaticPanel

T = TypeVar("T", bound=Setup)


class LessonPage(Page):
    """Show this first in a lesson's notebook."""

    def __init__(self, name: str) -> None:
        if name not in course.MODULES:
            message = _(
                "No lesson is called {name}. The lessons are: {names}. For one of your own, show Page()."
            )
            raise ValueError(message.format(name=files.quoted(str(name)), names=", ".join(course.MODULES)))
        self._number = course.MODULES.index(name)
        self._lesson = course.lesson(name)
        crumb = _("Lesson {number} of {total}").format(number=self._number + 1, total=len(course.MODULES))
        super().__init__("learn", crumb)

    @property
    def tower(self) -> Layout:
        """The layout of the lesson's first task."""
        layout = self._lesson.tasks[0].layout
        return Layout.load(layout) if isinstance(layout, str) else layout

    def demo(self, name: str) -> Demonstration:
        return Demonstration(_find(name, self._lesson.demos))

    def tasks(self, *names: str) -> Exercise:
        return Exercise(*(_find(name, self._lesson.tasks) for name in names), page=self)

    def dice(self) -> ExampleDice:
        """Dice to roll."""
        return ExampleDice()

    def odds(self) -> StaticPanel:
        """A chart of the guards' points."""
        return OddsChart()

    def footer(self) -> StaticPanel:
        """Links to the previous and the next lesson."""
        back = link(_("All lessons"), "learn", "up-button")
        onward = link(_("Next: the final check"), "check", "up-button up-primary", rel="next")
        if self._number > 0:
            before = course.lesson(course.MODULES[self._number - 1])
            back = link(
                _("Previous: {title}").format(title=_(before.title)), before.page, "up-button", rel="prev"
            )
        if self._number + 1 < len(course.MODULES):
            after = course.lesson(course.MODULES[self._number + 1])
            label = _("Next: {title}").format(title=_(after.title))
            onward = link(label, after.page, "up-button up-primary", rel="next")
        return StaticPanel(h.nav(".up-footer", aria_label=_("Lessons"))[back, onward])


def _find(name: str, among: Sequence[T]) -> T:
    by_id = {one.id: one for one in among}
    if name not in by_id:
        message = _("This lesson has nothing called {name}.").format(name=files.quoted(name))
        raise ValueError(files.suggest(message, name, by_id))
    return by_id[name]
