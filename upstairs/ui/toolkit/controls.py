"""Controls that stand for commands. The browser can ask only for what a view has offered."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import htpy as h

from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.scripted import BrowserEvent

C_contra = TypeVar("C_contra", bound=Command, contravariant=True)
Attributes = dict[str, h.Attribute]
PRIMARY = "up-primary"
"""The style of the main button, which takes the user to the next step."""


class Button(NamedTuple):
    """An enabled button. A user can also press it by typing its `words`."""

    words: str
    action: str
    value: str
    command: Command
    leads_on: bool


class Controls(Generic[C_contra]):
    """The controls that a view has put on the page. In the HTML, `data-action` names the command's class."""

    def __init__(self) -> None:
        self.buttons: list[Button] = []
        self._inputs: dict[str, Callable[[BrowserEvent], C_contra]] = {}

    def command(self, event: BrowserEvent) -> Command | None:
        """The command that an event stands for, or None if its control is no longer on the page."""
        for button in self.buttons:
            if (button.action, button.value) == (event.action, event.value):
                return button.command
        return self._inputs[event.action](event) if event.action in self._inputs else None

    def button(
        self,
        label: h.Node,
        command: C_contra,
        style: str = "",
        *,
        words: str = "",
        pressed: bool | None = None,
        **attributes: h.Attribute,
    ) -> h.Node:
        """A button that sends the command.

        Give `words` if it has neither a text label nor an `aria_label`.
        """
        action, value = type(command).__name__, " ".join(map(str, vars(command).values()))
        words = words or str(attributes.get("aria_label") or (label if isinstance(label, str) else ""))
        attributes["class_"] = attributes.get("class_", ["up-button", style])
        attributes["aria_pressed"] = None if pressed is None else str(pressed).lower()

        def shown() -> h.Node:  # htpy calls this only if the button is really put on the page.
            if not attributes.get("disabled"):
                self.buttons.append(Button(words, action, value, command, style == PRIMARY))
            return h.button(type="button", data_action=action, value=value, **attributes)[label]

        return shown

    def on_value(self, make: Callable[[str], C_contra]) -> Attributes:
        """The attributes for a text box, a list or a slider, or for a form with one box."""
        return self._offer(make, lambda event: make(event.value))

    def on_tick(self, make: Callable[[bool], C_contra]) -> Attributes:
        return self._offer(make, lambda event: make(bool(event.value)))

    def on_form(self, make: Callable[[Mapping[str, str]], C_contra]) -> Attributes:
        """The attributes for a form, or for a control that submits its whole form whenever it changes."""
        return self._offer(make, lambda event: make(event.form))

    def on_file(self, make: Callable[[str, bytes], C_contra]) -> Attributes:
        return self._offer(make, lambda event: make(event.value, event.data))

    def _offer(self, make: Callable[..., C_contra], read: Callable[[BrowserEvent], C_contra]) -> Attributes:
        action = "-".join([make.func.__name__, *make.args]) if isinstance(make, partial) else make.__name__
        self._inputs[action] = read
        return {"data-action": action}
