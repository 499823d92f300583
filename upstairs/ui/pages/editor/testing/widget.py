"""The panel with the forms of the test and the search, and the wide panel for their results."""

from collections.abc import Callable

from upstairs.analysis.simulation.findings import finding_text
from upstairs.analysis.simulation.report import Summary
from upstairs.art import charts
from upstairs.art.shapes import Shape
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.testing.session import (
    DownloadFigures,
    Format,
    OrderSearch,
    OrderSearchCommand,
    Part,
    ResultsCommand,
    ShowTraffic,
    TowerTest,
    TowerTestCommand,
    UseOrder,
)
from upstairs.ui.pages.editor.testing.view import forms, result_section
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
        self.show(lambda ui: forms(ui, self.test, self.search))
        self.results.refresh()

    def follow(self) -> bool:
        """Catch up with the draft's tower. True if the panel needs a `refresh`."""
        return self.test.follow() | self.search.follow()

    @property
    def overlay(self) -> list[Shape]:
        """The heat map for the editor's tower. It is hidden while a finding is marked."""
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


class ResultsPanel(Panel[ResultsCommand]):
    def __init__(self, test: TowerTest, search: OrderSearch, redraw: Callable[[], None]) -> None:
        self._test, self._search, self._redraw = test, search, redraw
        self._shown: object = None
        super().__init__(self._apply)
        self.add_class("up-results")

    def refresh(self) -> None:
        """A report is long, so it is written only when it changes."""
        state = [(summary, self._test.tower) for summary in self._parts.values()]
        if state != self._shown:
            self._shown = state
            parts, tower = self._parts.items(), self._test.tower
            self.show(lambda ui: [result_section(ui, part, one, tower) for part, one in parts])

    @property
    def _parts(self) -> dict[Part, Summary]:
        both: dict[Part, Summary | None] = {"search": self._search.found, "test": self._test.summary}
        return {part: summary for part, summary in both.items() if summary}

    def _apply(self, command: ResultsCommand) -> None:
        if isinstance(command, DownloadFigures):
            name = f"{self._test.tower.name} {command.part}"
            self.download(name, *_as_file(self._parts[command.part], command.kind))
            return
        if isinstance(command, UseOrder):
            self._search.apply(command)
        else:
            self._search.draft.mark(command.finding.fields, finding_text(command.finding)[0])
        self._redraw()


def _as_file(summary: Summary, kind: Format) -> tuple[str, bytes, str]:
    if kind == "csv":
        return ".csv", summary.to_csv().encode(), "text/csv"
    return ".json", summary.to_json().encode(), "application/json"
