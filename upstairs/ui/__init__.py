"""Widgets for anyone's notebook. Each is imported when first asked for, so a page loads only its own."""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "Board": "board.widget",
    "Dice": "board.dice",
    "Editor": "editor.widget",
    "Exercise": "learn.exercise",
    "LessonPage": "learn.lesson_page",
    "Page": "shell.page",
    "Play": "play.widget",
    "Stepper": "board.stepper",
    "TowerEditor": "editor.widget",
}
__all__ = ["Board", "Dice", "Editor", "Exercise", "LessonPage", "Page", "Play", "Stepper", "TowerEditor"]

if TYPE_CHECKING:
    from upstairs.ui.board.dice import Dice
    from upstairs.ui.board.stepper import Stepper
    from upstairs.ui.board.widget import Board
    from upstairs.ui.editor.widget import Editor, TowerEditor
    from upstairs.ui.learn.exercise import Exercise
    from upstairs.ui.learn.lesson_page import LessonPage
    from upstairs.ui.play.widget import Play
    from upstairs.ui.shell.page import Page
else:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__():
        return __all__
