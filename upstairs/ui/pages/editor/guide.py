"""Instructions that stay in view while one works in the editor."""

from collections.abc import Sequence
from typing import Any

import htpy as h
from ipywidgets import Box

from upstairs.i18n import _
from upstairs.storage.store import Store
from upstairs.ui.pages.editor.widget import TowerEditor
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import icon
from upstairs.ui.toolkit.panel import HasStill, Panel


class TurnStep(Command):
    by: int


class GuideStep:
    """The step that a guide shows. Each tab stores its own, and a new tab begins at the latest one."""

    def __init__(self, store: Store, origin: int | None, count: int) -> None:
        self._store, self._key, self._count = store, f"guide:{origin or 0}", count
        self.index = 0

    def resume(self) -> None:
        stored = self._store.get(f"tab:{self._key}") or self._store.get(self._key)
        self.index = next((index for index in range(self._count) if str(index) == stored), 0)
        self._store.keep(f"tab:{self._key}", str(self.index))

    def turn(self, by: int) -> None:
        self.index += by
        with self._store.batch():
            for key in (self._key, f"tab:{self._key}"):
                self._store.keep(key, str(self.index))


class Guide(HasStill, Box):  # type: ignore[misc]
    """An editor below a bar that shows one of the `steps` at a time. If it has a page, the step is kept."""

    def __init__(self, editor: TowerEditor, steps: Sequence[str], **traits: Any) -> None:
        if isinstance(steps, str) or not steps:
            raise ValueError(_("A guide needs a list of steps."))
        self._editor, self._steps = editor, list(steps)
        self._step = GuideStep(editor.session.drafts.store, editor.session.drafts.origin, len(self._steps))
        self._bar = Panel(self._apply).add_class("up-guide")
        super().__init__([self._bar, editor], **traits)
        self.add_class("up-guided")
        self._bar.show(self._view)
        if editor.page:
            editor.page.on_open(self._resume)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still(self) -> h.Node:
        return h.ol[[h.li[step] for step in self._steps]], self._editor.still()

    def _resume(self, _fragment: str) -> None:
        self._step.resume()
        self._bar.show(self._view)

    def _apply(self, command: TurnStep) -> None:
        self._step.turn(command.by)
        self._bar.show(self._view)

    def _view(self, ui: Controls[TurnStep]) -> h.Node:
        index, count = self._step.index, len(self._steps)
        place = _("Step {number} of {count}.").format(number=index + 1, count=count)
        return [
            ui.button(icon("previous"), TurnStep(-1), aria_label=_("Previous step"), disabled=index == 0),
            h.p(role="status", tabindex=0)[h.strong[place], " ", self._steps[index]],
            ui.button(icon("next"), TurnStep(1), aria_label=_("Next step"), disabled=index == count - 1),
        ]
