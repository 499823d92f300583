"""The panel "Test this tower"."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import htpy as h

from upstairs.art import heat
from upstairs.art.shapes import Shape
from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.session.commands import Command
from upstairs.session.editor.tower_test import CancelTest, ShowTraffic, TowerTest, TowerTestCommand
from upstairs.session.note import Note
from upstairs.ui.editor.simulation_form import form
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, note, row
from upstairs.ui.toolkit.panel import Panel

if TYPE_CHECKING:
    from upstairs.analysis.simulation.report import Summary


class DownloadFindings(Command): ...


class SimulationPanel(Panel[TowerTestCommand | DownloadFindings]):
    """`redraw` is called when the `overlay` may have changed."""

    def __init__(self, tower: Layout, redraw: Callable[[], None]) -> None:
        self.test, self._redraw = TowerTest(tower, self._changed), redraw
        self._written: tuple[Summary, str, h.Node] | None = None
        super().__init__(self._apply)
        self.add_class("up-simulation")
        self.refresh()

    def refresh(self) -> None:
        self.show(self._view)

    @property
    def overlay(self) -> list[Shape]:
        """The heat map for the editor's tower."""
        test = self.test
        if not (test.shows_traffic and test.summary):
            return []
        return heat.traffic(test.tower.tower, test.summary.reports[-1].traffic, test.tower.guards)

    def close(self) -> None:
        self.test.apply(CancelTest())
        super().close()

    def _apply(self, command: TowerTestCommand | DownloadFindings) -> None:
        if not isinstance(command, DownloadFindings):
            self.test.apply(command)
        elif summary := self.test.summary:
            self.download(
                f"{self.test.tower.name} test", ".json", summary.to_json().encode(), "application/json"
            )
        self.refresh()
        self._redraw()

    def _changed(self) -> None:
        with self.reporting():
            self.refresh()
            if not self.test.running.task:
                self._redraw()

    def _view(self, ui: Controls[TowerTestCommand | DownloadFindings]) -> h.Node:
        test, figures = self.test, None
        status = None
        if test.running.task and not test.is_current:
            status = Note("info", _("The tower has changed. This test is still about the tower as it was."))
        elif test.earlier and not (test.summary or test.running.task):
            status = Note(
                "info",
                _(
                    "The tower has changed since the test, so its figures are put away. "
                    "Undo brings them back."
                ),
            )
        if test.summary:
            label = _("Show what percentage of the agents pass each field")
            if len(test.summary.reports) > 1:
                label = _("Show what percentage of B’s agents pass each field")
            headline, report = self._write(test.summary)
            status = status if test.running.task else Note("good", headline, _("The test is done."))
            switch = checkbox(label, test.shows_traffic, ui.on_tick(ShowTraffic))
            figures = row(ui.button(_("Download as JSON"), DownloadFindings()), switch, key="uses"), report
        about = aside(_("Computers play it, to show how long and fair games are."))
        return folded(
            _("Test this tower"), about, form(ui, test), note(test.message or status), figures, key="test"
        )

    def _write(self, summary: Summary) -> tuple[str, h.Node]:
        """The headline and the report. They are written once, and their modules load only then."""
        from upstairs.analysis.simulation.report_wording import headline
        from upstairs.ui.editor.report import report_html

        if self._written is None or self._written[0] is not summary:
            self._written = summary, headline(summary.reports), report_html(summary)
        return self._written[1:]
