"""The panel "Test this tower". Its figures show only while the tower is the one that they are about."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from markupsafe import Markup

from upstairs.art import charts
from upstairs.art.shapes import Shape
from upstairs.engine.layout import Layout
from upstairs.i18n import _, number
from upstairs.ui.bridge import Action, log
from upstairs.ui.editor import lab_form
from upstairs.ui.markup import Child, Note, button, checkbox, folded, note, row, tag
from upstairs.ui.panel import Panel

if TYPE_CHECKING:
    from upstairs.analysis.report import Findings
    from upstairs.ui.editor.lab_run import Run

_REFRESH = 0.2


class Lab(Panel):
    """`redraw` is called when the `overlay` may have changed."""

    def __init__(self, tower: Layout, redraw: Callable[[], None]) -> None:
        super().__init__(self._act)
        self.add_class("up-lab")
        self._tower, self._redraw = tower, redraw
        self._choices: lab_form.Choices = lab_form.FIRST_CHOICES
        self._run: Run | None = None
        self._watching: asyncio.Task[None] | None = None
        self._tested: list[Layout] = []
        """The towers whose tests have ended, the latest last."""
        self._findings: Findings | None = None
        self._headline, self._figures = "", Markup()
        self._on_trial = tower
        """The tower of the run, or else of the findings."""
        self._message: Note | None = None
        self._heat = True
        self._show()

    def follow(self, tower: Layout) -> None:
        """The editor now shows this tower."""
        if tower is not self._tower:
            self._tower, self._message = tower, None
            self._show()

    @property
    def overlay(self) -> list[Shape]:
        """The heat map for the editor's tower."""
        if not (self._heat and self._findings and self._is_current):
            return []
        return list(charts.heat(self._findings.reports[-1].traffic))

    def close(self) -> None:
        if run := getattr(self, "_run", None):
            run.cancel()
        super().close()

    @property
    def _is_current(self) -> bool:
        return _play_alike(self._tower, self._on_trial)

    @property
    def _earlier(self) -> Layout | None:
        return next((one for one in reversed(self._tested) if not _play_alike(one, self._tower)), None)

    def _act(self, action: Action) -> None:
        self._choices = action.form or self._choices
        if action.name == "run" and not self._run:
            self._start()
        elif action.name == "cancel" and self._run:
            self._run.cancel()
        elif action.name == "heat":
            self._heat = bool(action.value)
        elif action.name == "download" and self._findings:
            data = self._findings.to_json().encode()
            self.download(f"{self._on_trial.name} test", ".json", data, "application/json")
        self._show()
        self._redraw()

    def _start(self) -> None:
        from upstairs.ui.editor.lab_run import Run

        try:
            order = lab_form.order(self._choices, self._tower, self._earlier)
        except ValueError as error:
            self._message = Note("bad", str(error))
            return
        self._run, self._on_trial = Run(order), self._tower
        self._findings = self._message = None
        try:
            self._watching = asyncio.get_running_loop().create_task(self._watch(self._run))
        except RuntimeError:  # A plain script has no event loop, and no page to keep alive.
            self._run.has_ended(patience=None)
            self._finish(self._run)

    async def _watch(self, run: Run) -> None:
        with self.guard():
            while not run.has_ended():
                self._show()
                await asyncio.sleep(_REFRESH)
            self._finish(run)
            self._show()
            self._redraw()

    def _finish(self, run: Run) -> None:
        from upstairs.analysis.report_wording import headline
        from upstairs.ui.report import report_html

        self._run, self._findings = None, run.findings
        if run.findings:
            self._tested.append(self._on_trial)
            self._headline, self._figures = headline(run.findings.reports), report_html(run.findings)
        elif run.failure:
            log.error("A test of a tower failed.", exc_info=run.failure)
            cause = f"{type(run.failure).__name__}: {run.failure}"
            self._message = Note("bad", cause, _("The test failed, but your tower is as it was."))
        else:
            self._message = Note("info", _("The test was cancelled."))

    def _show(self) -> None:
        figures: Child = None
        if self._findings and self._is_current:
            label = _("Show what percentage of the agents pass each field")
            if len(self._findings.reports) > 1:
                label = _("Show what percentage of B’s agents pass each field")
            switch = checkbox(label, self._heat, data_action="heat", value="on")
            figures = [row(button(_("Download as JSON"), "download"), switch, key="uses"), self._figures]
        self.show(
            folded(
                _("Test this tower"),
                tag("p", tag("small", _("Computers play it, to show how long and fair games are."))),
                lab_form.form(self._choices, self._earlier is not None, self._run_row()),
                note(self._message or self._status()),
                figures,
                key="lab",
            )
        )

    def _run_row(self) -> Markup:
        """One button starts and cancels, so that it keeps the focus."""
        if not (run := self._run):
            return tag(
                "div.up-lab-run", tag("button.up-button.up-primary", _("Start the test"), type="submit")
            )
        count = _("Games played: {done} of {total}").format(done=number(run.done), total=number(run.total))
        bar = tag("progress", value=run.done, max=run.total, aria_label=_("Games played"))
        return tag("div.up-lab-run", button(_("Cancel"), "cancel"), tag("div", bar, tag("small", count)))

    def _status(self) -> Note | None:
        if self._run and not self._is_current:
            return Note("info", _("The tower has changed. This test is still about the tower as it was."))
        if self._findings and not self._is_current:
            text = _(
                "The tower has changed since the test, so its figures are put away. Undo brings them back."
            )
            return Note("info", text)
        return Note("good", self._headline, _("The test is done.")) if self._findings else None


def _play_alike(one: Layout, other: Layout) -> bool:
    """Names and spare cards change no game."""
    return (one.tower, one.guards) == (other.tower, other.guards)
