"""Text and controls: one widget whose HTML is updated in place, however many buttons it has."""

import re
from collections.abc import Callable
from typing import Any, Generic, Never, TypeVar, cast

import htpy as h
import traitlets

from upstairs.ui.toolkit.commands import Command, TurnCommand
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.scripted import BrowserEvent, ScriptedWidget, script, style_to_send
from upstairs.ui.toolkit.still import HasStill, without_controls

C = TypeVar("C", bound=Command)


class Panel(HasStill, ScriptedWidget, Generic[C]):
    """It shows a view, and hands the commands of that view's controls to `apply`."""

    _esm = script("toolkit/typing.js", "toolkit/panel.js")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, apply: Callable[[C], None], **traits: Any) -> None:
        self._hand_on, self._css = apply, style_to_send()
        self.controls: Controls[C] = Controls()
        super().__init__(**traits)

    def __del__(self) -> None:
        if self.comm:  # One that could not be made has nothing to close.
            self.close()

    def show(self, view: Callable[[Controls[C]], h.Node]) -> None:
        controls: Controls[C] = Controls()
        self.html, self.controls = str(h.fragment[view(controls)]), controls

    def still(self) -> h.Node:
        return without_controls(self.html)

    def repeat_note(self) -> None:
        """Have screen readers read the message again. Its live region is silent while it stays the same."""
        self.send({"repeat": True})

    def scroll_here(self) -> None:
        self.send({"scroll": True})

    def visit(self, page: str, fragment: str) -> None:
        """Send the browser to another notebook."""
        self.send({"visit": f"{page}.ipynb#{fragment}"})

    def download(self, stem: str, suffix: str, data: bytes, media_type: str) -> None:
        """Hand the user a file. The stem may be anyone's text."""
        name = re.sub(r"[\W_]+", "-", stem.lower()).strip("-")[:60] or "upstairs"
        self.send({"download": name + suffix, "type": media_type}, [data])

    def _on_event(self, event: BrowserEvent) -> None:
        command = self.controls.command(event)
        if command and not (event.stale and isinstance(command, TurnCommand)):
            self._hand_on(cast(C, command))


class StaticPanel(Panel[Never]):
    """A panel without controls. `still` makes its still form, if its words alone will not do."""

    def __init__(self, content: h.Node = None, still: Callable[[], h.Node] | None = None) -> None:
        super().__init__(lambda _command: None)
        self._still = still or super().still
        self.write(content)

    def still(self) -> h.Node:
        return self._still()

    def write(self, content: h.Node) -> None:
        self.show(lambda _ui: content)
