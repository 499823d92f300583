"""Upstairs: secret agents race up a tower of nine cards while everyone moves the guards."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Game", "IllegalMove", "Layout", "LayoutError", "Rules", "Seat"]

if TYPE_CHECKING:
    from upstairs.engine.cards import LayoutError
    from upstairs.engine.game import Game
    from upstairs.engine.layout import Layout
    from upstairs.engine.rules import Rules
    from upstairs.engine.seats import Seat
    from upstairs.engine.turns import IllegalMove
else:
    # The engine loads on first use, so that the command is ready for Ctrl-C before it.
    _MODULES = {
        "Game": "game",
        "IllegalMove": "turns",
        "Layout": "layout",
        "LayoutError": "cards",
        "Rules": "rules",
        "Seat": "seats",
    }

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"upstairs.engine.{_MODULES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
