"""What the rules notebook shows. Users hold copies of it, so these names stay."""

from upstairs.ui.referee.diagrams import diagrams
from upstairs.ui.referee.widget import Referee
from upstairs.ui.shell.reading import ReadingPage

__all__ = ["ReadingPage", "Referee", "diagrams"]
