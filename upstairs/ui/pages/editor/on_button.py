"""A slow step of a notebook, which runs when a button is pressed and not when its cell runs."""

from collections.abc import Callable
from typing import Any

import htpy as h

from upstairs.analysis.simulation.report import Summary
from upstairs.analysis.simulation.report_html import as_html
from upstairs.engine.files import quoted
from upstairs.i18n import _
from upstairs.ui.pages.editor.testing.view import start_or_cancel
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import note
from upstairs.ui.toolkit.games_job import GamesJob
from upstairs.ui.toolkit.panel import Panel


class StartGames(Command): ...


class CancelGames(Command): ...


class OnButton(Panel[StartGames | CancelGames]):
    """``OnButton("Test", lambda **how: simulate(tower, **how))`` shows progress, and then the report."""

    def __init__(self, label: str, play: Callable[..., Summary], **traits: Any) -> None:
        if not callable(play):
            raise TypeError(_("A button needs a function, such as: lambda **how: simulate(tower, **how)"))
        self._label, self._play = label, play
        self._job = GamesJob(self._changed, self._finish)
        self._result: Summary | None = None
        self._report: h.Node = None
        super().__init__(self._apply, **traits)
        self.show(self._view)

    @property
    def result(self) -> Summary:
        """What the function returned last. Raises ValueError before that."""
        if self._result is None:
            raise ValueError(
                _("Press {button} first, and wait for its result.").format(button=quoted(self._label))
            )
        return self._result

    def still(self) -> h.Node:
        return h.p[h.kbd[self._label]]

    def close(self) -> None:
        self._job.cancel()
        super().close()

    def _apply(self, command: StartGames | CancelGames) -> None:
        self._job.start(self._play) if isinstance(command, StartGames) else self._job.cancel()
        self.show(self._view)

    def _finish(self, result: Summary) -> None:
        self._result, self._report = result, as_html(result.sections())
        self._job.message = Note("good", _("The games are over."))

    def _changed(self) -> None:
        with self.reporting():
            self.show(self._view)

    def _view(self, ui: Controls[StartGames | CancelGames]) -> h.Node:
        start = ui.button(self._label, StartGames(), PRIMARY)
        report = None if self._job.running.task else self._report
        return h.div(".up-card")[
            start_or_cancel(ui, self._job, start, CancelGames()), note(self._job.message), report
        ]
