"""The course: one module of tasks for each lesson notebook."""

from importlib import import_module

from upstairs.lessons.tasks import Lesson

MODULES = (
    "tower",
    "stairs",
    "escalators",
    "lifts",
    "jumping",
    "dice",
    "traps",
    "whole_round",
    "variants",
    "house_rules",
)
"""The lessons on the rules."""
CHAPTER = "playing_well"
"""The chapter that follows the final check."""


def lesson(module: str) -> Lesson:
    """One lesson. Each is imported only when a page needs it."""
    found: Lesson = import_module(f"{__name__}.{module}").LESSON
    return found


def lessons() -> list[Lesson]:
    return [lesson(module) for module in MODULES]
