"""What the app's own notebooks show. Users hold copies of those, so these names stay."""

from upstairs.ui.learn.final_check import FinalCheck
from upstairs.ui.learn.lesson_list import LessonList
from upstairs.ui.learn.quick_path import QuickPath
from upstairs.ui.puzzles.widget import Puzzles
from upstairs.ui.shell.home import Home

__all__ = ["FinalCheck", "Home", "LessonList", "Puzzles", "QuickPath"]
