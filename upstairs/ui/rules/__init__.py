"""The widgets of the rules page: its diagrams and its referee."""

from upstairs.ui.rules.figures import diagrams
from upstairs.ui.rules.referee import Referee

__all__ = ["Referee", "diagrams"]
