"""The figures of the editor's test and search, below it and as wide as it."""

from collections.abc import Callable
from typing import Literal

import htpy as h

from upstairs.analysis.simulation.findings import Finding, finding_text
from upstairs.analysis.simulation.report import Summary
from upstairs.analysis.simulation.report_html import as_html
from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.ui.pages.editor.order_search import OrderSearch, UseOrder
from upstairs.ui.pages.editor.result_store import play_alike
from upstairs.ui.pages.editor.tower_test import TowerTest
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import row
from upstairs.ui.toolkit.panel import Panel

Part = Literal["search", "test"]
Format = Literal["csv", "json"]
_EDITOR = ".up-editing"


class DownloadFigures(Command):
    part: Part
    kind: Format


class ShowFinding(Command):
    finding: Finding


ResultsCommand = DownloadFigures | ShowFinding | UseOrder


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
            self.show(lambda ui: [self._section(ui, part, one) for part, one in self._parts.items()])

    @property
    def _parts(self) -> dict[Part, Summary]:
        both: dict[Part, Summary | None] = {"search": self._search.found, "test": self._test.summary}
        return {part: summary for part, summary in both.items() if summary}

    def _apply(self, command: ResultsCommand) -> None:
        if isinstance(command, DownloadFigures):
            name = f"{self._test.tower.name} {command.part}"
            self.download(name, *as_file(self._parts[command.part], command.kind))
            return
        if isinstance(command, UseOrder):
            self._search.apply(command)
        else:
            self._search.draft.mark(command.finding.fields, finding_text(command.finding)[0])
        self._redraw()

    def _section(self, ui: Controls[ResultsCommand], part: Part, summary: Summary) -> h.Node:
        def show(layout: Layout, finding: Finding) -> h.Node:
            if not play_alike(layout, self._test.tower):
                return None
            return ui.button(_("Show on the tower"), ShowFinding(finding), data_reveal=_EDITOR)

        def use(index: int) -> h.Node:
            is_used = summary.reports[index].trial.layout.grid == self._test.tower.grid
            return ui.button(_("Use this order"), UseOrder(index), pressed=is_used, data_reveal=_EDITOR)

        title = h.h2(tabindex=-1)[_("The test’s report") if part == "test" else _("Other orders")]
        files = [ui.button(label, DownloadFigures(part, kind)) for kind, label in download_labels().items()]
        return h.section(data_key=part)[row(title, files), as_html(summary.sections(), show, use)]


def download_labels() -> dict[Format, str]:
    return {"csv": _("Download each game as CSV"), "json": _("Download as JSON")}


def as_file(summary: Summary, kind: Format) -> tuple[str, bytes, str]:
    if kind == "csv":
        return ".csv", summary.to_csv().encode(), "text/csv"
    return ".json", summary.to_json().encode(), "application/json"
