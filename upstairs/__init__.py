"""Upstairs: secret agents race up a tower of nine cards while everyone moves the guards."""

from typing import TYPE_CHECKING

from upstairs.exports import on_first_use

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
    __getattr__ = on_first_use(
        __name__,
        {
            "Game": "engine.game",
            "IllegalMove": "engine.turns",
            "Layout": "engine.layout",
            "LayoutError": "engine.cards",
            "Rules": "engine.rules",
            "Seat": "engine.seats",
        },
    )

    def __dir__():
        return sorted({*globals(), *__all__})
