"""The ten-minute path: a sentence and a task at a time, then a first game."""

import htpy as h

from upstairs.i18n import _
from upstairs.lessons import path
from upstairs.ui.shell.page import Page
from upstairs.ui.tasks.session import ExerciseCommand
from upstairs.ui.tasks.tiles import first_game_link
from upstairs.ui.tasks.widget import Exercise
from upstairs.ui.toolkit.controls import Controls


class QuickPath(Exercise):
    def __init__(self, page: Page) -> None:
        self._steps = path.steps()
        super().__init__(*(step.task for step in self._steps), page=page)
        self.add_class("up-alone")

    def _introduction(self, index: int) -> h.Node:
        return h.p(".up-rule", aria_live="polite")[_(self._steps[index].rule)]

    def _way_on(self, ui: Controls[ExerciseCommand]) -> h.Node:
        return first_game_link()
