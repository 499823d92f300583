"""Functions to call when something has changed."""

import inspect
import weakref
from collections.abc import Callable
from dataclasses import dataclass

Callback = Callable[[], object]


@dataclass(frozen=True)
class _WeakCallback:
    reference: weakref.ref[Callback]

    def __call__(self) -> None:
        if (callback := self.reference()) is not None:
            callback()


def weakly(callback: Callback) -> Callback:
    """Wrap a widget's callback, so that listening to a game does not keep the widget alive."""
    is_method = inspect.ismethod(callback)
    return _WeakCallback(weakref.WeakMethod(callback) if is_method else weakref.ref(callback))


class Callbacks:
    """Holds each callback until it is removed. One made by `weakly` also goes when its owner does."""

    def __init__(self) -> None:
        self._held: list[Callback] = []

    def add(self, callback: Callback) -> None:
        self._held.append(callback)

    def remove(self, callback: Callback) -> None:
        self._held = [held for held in self._held if held != callback]

    def call(self) -> None:
        self._held = [held for held in self._held if not _is_gone(held)]
        for callback in tuple(self._held):
            if callback in self._held:  # An earlier callback may just have removed it.
                callback()


def _is_gone(callback: Callback) -> bool:
    return isinstance(callback, _WeakCallback) and callback.reference() is None
