"""Widgets for anyone's notebook, and the shells of the app's own pages."""

from upstairs.ui.editor import Editor
from upstairs.ui.exercise import Exercise
from upstairs.ui.lesson_page import LessonPage
from upstairs.ui.page import Page
from upstairs.ui.play.widget import Play

__all__ = ["Editor", "Exercise", "LessonPage", "Page", "Play"]
