"""Widgets for anyone's notebook. Each is imported when first asked for, so a page loads only its own."""

from typing import TYPE_CHECKING

from upstairs.exports import on_first_use

__all__ = [
    "BarChart",
    "Board",
    "Dice",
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
    from upstairs.ui.board.standalone import Board, Dice, Stepper
    from upstairs.ui.pages.editor.guide import Guide
    from upstairs.ui.pages.editor.on_button import OnButton
    from upstairs.ui.pages.editor.widget import TowerEditor
    from upstairs.ui.pages.learn.example import Example, side_by_side
    from upstairs.ui.pages.learn.sandbox import BarChart, Sandbox
    from upstairs.ui.pages.learn.widget import LessonPage
    from upstairs.ui.pages.play.widget import Play
    from upstairs.ui.shell.page import Page
    from upstairs.ui.tasks.widget import Exercise
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "BarChart": "pages.learn.sandbox",
            "Board": "board.standalone",
            "Dice": "board.standalone",
            "Example": "pages.learn.example",
            "Exercise": "tasks.widget",
            "Guide": "pages.editor.guide",
            "LessonPage": "pages.learn.widget",
            "OnButton": "pages.editor.on_button",
            "Page": "shell.page",
            "Play": "pages.play.widget",
            "Sandbox": "pages.learn.sandbox",
            "Stepper": "board.standalone",
            "TowerEditor": "pages.editor.widget",
            "side_by_side": "pages.learn.example",
        },
    )

    def __dir__():
        return __all__
