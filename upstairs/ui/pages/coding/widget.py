"""The notebook's `check`, and the panel that each call of it shows."""

from collections.abc import Callable

import htpy as h
from markupsafe import Markup

from upstairs.art.pictures import scene_svg
from upstairs.engine.wording import listed
from upstairs.i18n import _
from upstairs.lessons.coding.hints import GUIDANCE
from upstairs.lessons.coding.steps import STEPS
from upstairs.storage.progress import Progress
from upstairs.ui.board.view import described, still_picture
from upstairs.ui.pages.coding.session import CodingCommand, CodingSession
from upstairs.ui.pages.coding.view import help_offered, verdict
from upstairs.ui.shell.page import Page
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.panel import Panel


class CheckPanel(Panel[CodingCommand]):
    def __init__(self, session: CodingSession, page: Page) -> None:
        super().__init__(self._apply)
        self.session = session
        self.show(self._view)
        # After "Run All Cells", the browser sends its stored entries only once the last cell has run.
        page.on_open(self._record)

    def still(self) -> h.Node:
        return verdict(self.session, still_picture)

    def _record(self, _fragment: str) -> None:
        self.session.record()
        self.show(self._view)

    def _apply(self, command: CodingCommand) -> None:
        self.session.apply(command)
        self.show(self._view)

    def _view(self, ui: Controls[CodingCommand]) -> h.Node:
        report = verdict(self.session, lambda scene: Markup(scene_svg(scene, described(scene))))
        return h.div(".up-card.up-coding", data_task=self.session.step.id)[
            report, help_offered(ui, self.session)
        ]


class Checker:
    """Call it with a function of "Code the rules". The function's name says which step it is.

    Each check draws fresh positions, unless there is a `seed`.
    """

    def __init__(self, page: Page, seed: int | None = None) -> None:
        self._page, self._seed = page, seed
        self._passed: dict[str, object] = {}

    def __call__(self, function: Callable[..., object]) -> CheckPanel:
        name = getattr(function, "__name__", "")
        step = next((step for step in STEPS if step.function == name), None)
        if step is None or not callable(function):
            message = _("Give check one of the functions {names}, without calling it: check(walks).")
            raise ValueError(message.format(names=listed(step.function for step in STEPS)))
        self._passed.pop(name, None)
        unchecked = [earlier for earlier in GUIDANCE[name].builds_on if earlier not in self._passed]
        session = CodingSession(step, function, unchecked, Progress(self._page.store), self._seed)
        if session.has_passed:
            self._passed[name] = function
        return CheckPanel(session, self._page)

    def passed(self, *functions: Callable[..., object]) -> bool:
        """Whether these functions have passed. If not, it says so, for a cell that has to wait for them."""
        waiting = [one.__name__ for one in functions if self._passed.get(one.__name__) is not one]
        if waiting:
            print(_("Run this cell again when you have finished {names}.").format(names=listed(waiting)))
        return not waiting
