"""What the app's own notebooks show. Unlike `upstairs.ui`, these names may change."""

from upstairs.ui.final_check import FinalCheck
from upstairs.ui.home import Home, LessonList
from upstairs.ui.puzzles.widget import Puzzles
from upstairs.ui.quick_path import QuickPath

__all__ = ["FinalCheck", "Home", "LessonList", "Puzzles", "QuickPath"]
