"""Upstairs: secret agents race up a tower of nine cards while everyone moves the guards."""

from upstairs.engine.cards import LayoutError
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules
from upstairs.engine.seats import Seat
from upstairs.engine.turns import IllegalMove

__all__ = ["Game", "IllegalMove", "Layout", "LayoutError", "Rules", "Seat"]
