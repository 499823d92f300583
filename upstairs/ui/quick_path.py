"""The ten-minute path: a sentence and a task at a time, then a first game."""

from markupsafe import Markup

from upstairs.i18n import _
from upstairs.lessons import path
from upstairs.ui.exercise import Exercise
from upstairs.ui.markup import Child, link, tag
from upstairs.ui.page import Page
from upstairs.ui.play.lobby import FIRST_GAME


class QuickPath(Exercise):
    def __init__(self, page: Page) -> None:
        self._stations = path.stations()
        super().__init__(*(station.task for station in self._stations), page=page)
        self.add_class("up-alone")

    def _introduction(self) -> Markup:
        return tag("p.up-rule", _(self._stations[self._index].rule), aria_live="polite")

    def _way_on(self) -> Child:
        return link(_("Play your first game"), "play", "up-button.up-primary", FIRST_GAME)
