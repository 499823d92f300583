"""Widgets for anyone's notebook. Each is imported when first asked for, so a page loads only its own."""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "BarChart": "learn.bar_chart",
    "Board": "board.widget",
    "Dice": "board.dice",
    "Editor": "editor.widget",
    "Example": "learn.example",
    "Exercise": "learn.exercise",
    "Guide": "editor.guide",
    "LessonPage": "learn.lesson_page",
    "OnButton": "editor.on_button",
    "Page": "shell.page",
    "Play": "play.widget",
    "Sandbox": "learn.sandbox",
    "Stepper": "board.stepper",
    "TowerEditor": "editor.widget",
    "side_by_side": "learn.example",
}
__all__ = [
    "BarChart",
    "Board",
    "Dice",
    "Editor",
    "Example",
    "Exercise",
    "Guide",
    "LessonPage",
    "OnButton",
    "Page",
    "Play",
    "Sandbox",
    "Stepper",
    "TowerEditor",
    "side_by_side",
]

if TYPE_CHECKING:
    from upstairs.ui.board.dice import Dice
    from upstairs.ui.board.stepper import Stepper
    from upstairs.ui.board.widget import Board
    from upstairs.ui.editor.guide import Guide
    from upstairs.ui.editor.on_button import OnButton
    from upstairs.ui.editor.widget import Editor, TowerEditor
    from upstairs.ui.learn.bar_chart import BarChart
    from upstairs.ui.learn.example import Example, side_by_side
    from upstairs.ui.learn.exercise import Exercise
    from upstairs.ui.learn.lesson_page import LessonPage
    from upstairs.ui.learn.sandbox import Sandbox
    from upstairs.ui.play.widget import Play
    from upstairs.ui.shell.page import Page
else:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__():
        return __all__
