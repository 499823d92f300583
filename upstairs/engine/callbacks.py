"""Functions to call when something has changed."""

import inspect
import weakref
from collections.abc import Callable


class Callbacks:
    """They are held weakly, so that a game never keeps its listeners alive."""

    def __init__(self) -> None:
        self._held: list[weakref.ref[Callable[[], object]]] = []

    def add(self, callback: Callable[[], object]) -> None:
        self._held.append(
            weakref.WeakMethod(callback) if inspect.ismethod(callback) else weakref.ref(callback)
        )

    def call(self) -> None:
        self._held = [held for held in self._held if held() is not None]
        for held in tuple(self._held):
            if (callback := held()) is not None:
                callback()
