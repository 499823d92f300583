"""The panel with "Test this tower" and "Find a better order". Their figures go to a `ResultsPanel`."""

from collections.abc import Callable

import htpy as h

from upstairs.analysis.simulation.report import Comparison, Summary
from upstairs.analysis.simulation.sections import headline
from upstairs.art import charts
from upstairs.art.shapes import Shape
from upstairs.i18n import _
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.order_search import OrderSearch, OrderSearchCommand
from upstairs.ui.pages.editor.results_panel import ResultsPanel
from upstairs.ui.pages.editor.simulation_form import search_form, tower_test_form
from upstairs.ui.pages.editor.tower_test import ShowTraffic, TowerTest, TowerTestCommand
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, note
from upstairs.ui.toolkit.panel import Panel


class SimulationPanel(Panel[TowerTestCommand | OrderSearchCommand]):
    """`redraw` is called when the draft or the `overlay` may have changed."""

    def __init__(self, draft: Draft, drafts: DraftStore, redraw: Callable[[], None]) -> None:
        self._draft, self._redraw = draft, redraw
        self.test = TowerTest(draft, drafts, self._changed)
        self.search = OrderSearch(draft, drafts, self.test, self._changed)
        self.results = ResultsPanel(self.test, self.search, redraw)
        self._drawn: Summary | None = None
        super().__init__(self._apply)
        self.add_class("up-simulation")
        self.refresh()

    def refresh(self) -> None:
        self.show(self._view)
        self.results.refresh()

    def follow(self) -> bool:
        """Take up the draft's tower. True if the panel needs a `refresh`."""
        return self.test.follow() | self.search.follow()

    @property
    def overlay(self) -> list[Shape]:
        """The heat map for the editor's tower. It gives way to a finding."""
        layout, shares = self.test.tower, self.test.traffic
        return (
            charts.traffic(layout.tower, shares, layout.guards) if shares and not self._draft.marked else []
        )

    def close(self) -> None:
        self.test.job.cancel()
        self.search.job.cancel()
        super().close()

    def _apply(self, command: TowerTestCommand | OrderSearchCommand) -> None:
        if isinstance(command, TowerTestCommand):
            self.test.apply(command)
        else:
            self.search.apply(command)
        if isinstance(command, ShowTraffic):
            self._draft.let_go()
            self._redraw()
        self.refresh()

    def _changed(self) -> None:
        with self.reporting():
            self.refresh()
            if not self.test.job.running.task and self.test.summary is not self._drawn:
                self._drawn = self.test.summary
                self._redraw()

    def _view(self, ui: Controls[TowerTestCommand | OrderSearchCommand]) -> h.Node:
        test, search, switch = self.test, self.search, None
        if test.summary:
            label = _("Show what percentage of the agents pass each field")
            if isinstance(test.summary, Comparison):
                label = _("Show what percentage of B’s agents pass each field")
            switch = checkbox(label, test.shows_traffic, ui.on_tick(ShowTraffic))
        return [
            folded(
                _("Test this tower"),
                aside(_("Computers play it, to show how long and fair games are.")),
                tower_test_form(ui, test),
                _status(test.job.message or _about_test(test), _("Read the report"), "test"),
                switch,
                key="test",
            ),
            folded(
                _("Find a better order"),
                aside(_("Computers try other orders for up to a minute, with the test’s players and rules.")),
                search_form(ui, search),
                _status(search.job.message or _about_search(search), _("See the orders"), "search"),
                key="search",
            ),
        ]


def _status(message: Note | None, label: str, part: str) -> h.Node:
    button = h.button(".up-button", type="button", data_reveal=f".up-results [data-key={part}] h2")[label]
    return note(message, button if message and message.kind == "good" else None)


def _about_test(test: TowerTest) -> Note | None:
    if test.job.running.task:
        changed = _("The tower has changed. This test is still about the tower as it was.")
        return None if test.is_current else Note("info", changed)
    if summary := test.summary:
        return Note("good", "" if summary.reports[2:] else headline(summary.reports), _("The test is done."))
    put_away = _("The tower has changed since the test, so its figures are put away. Undo brings them back.")
    return Note("info", put_away) if test.is_put_away else None


def _about_search(search: OrderSearch) -> Note | None:
    if search.job.running.task:
        return None
    if found := search.found:
        return Note("good", found.verdict, _("The search is done."))
    put_away = _(
        "The cards have changed since the search, so its orders are put away. Undo brings them back."
    )
    return Note("info", put_away) if search.is_put_away else None
