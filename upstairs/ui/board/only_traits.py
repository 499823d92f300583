"""Refusing what a widget would otherwise accept and ignore, such as ``board.game = other``."""

from typing import Any

import traitlets

from upstairs.i18n import _


class OnlyTraits(traitlets.HasTraits):
    """A widget that takes no unknown keyword and, once it is made, no new public attribute.

    Make it the widget's first base class, and call `_refuse_new_attributes` at the end of `__init__`.
    """

    _assignable: tuple[str, ...] = ()

    def __init__(self, *arguments: Any, **traits: Any) -> None:
        for name in traits:
            if not self.has_trait(name):
                message = _("{widget} takes no argument named {name}.")
                raise TypeError(message.format(widget=type(self).__name__, name=name))
        super().__init__(*arguments, **traits)

    def _refuse_new_attributes(self, *assignable: str) -> None:
        """The error will name the `assignable` traits. A user's subclass may still add what it needs."""
        if type(self).__module__.startswith("upstairs."):
            self._assignable = assignable

    def __setattr__(self, name: str, value: object) -> None:
        if self._assignable and not (name.startswith("_") or name in vars(self) or hasattr(type(self), name)):
            message = _("{widget} has no trait named {name}. You can assign these: {traits}.")
            raise AttributeError(
                message.format(widget=type(self).__name__, name=name, traits=", ".join(self._assignable))
            )
        super().__setattr__(name, value)
