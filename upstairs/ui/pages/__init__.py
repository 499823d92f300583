"""One folder for each page of the app. These are the widgets that only the app's own notebooks show."""

from typing import TYPE_CHECKING

from upstairs.exports import on_first_use

__all__ = [
    "Checker",
    "Classroom",
    "FinalCheck",
    "Home",
    "LessonList",
    "Puzzles",
    "QuickPath",
    "Referee",
    "Welcome",
    "diagrams",
]

if TYPE_CHECKING:
    from upstairs.ui.pages.classroom.widget import Classroom
    from upstairs.ui.pages.coding.widget import Checker
    from upstairs.ui.pages.home.welcome import Welcome
    from upstairs.ui.pages.home.widget import Home
    from upstairs.ui.pages.learn.final_check.widget import FinalCheck
    from upstairs.ui.pages.learn.lesson_list import LessonList
    from upstairs.ui.pages.learn.widget import QuickPath
    from upstairs.ui.pages.puzzles.widget import Puzzles
    from upstairs.ui.pages.referee.diagrams import diagrams
    from upstairs.ui.pages.referee.widget import Referee
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "Checker": "coding.widget",
            "Classroom": "classroom.widget",
            "FinalCheck": "learn.final_check.widget",
            "Home": "home.widget",
            "LessonList": "learn.lesson_list",
            "Puzzles": "puzzles.widget",
            "QuickPath": "learn.widget",
            "Referee": "referee.widget",
            "Welcome": "home.welcome",
            "diagrams": "referee.diagrams",
        },
    )

    def __dir__():
        return __all__
