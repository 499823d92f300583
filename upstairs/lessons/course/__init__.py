"""The course: one module of tasks for each lesson notebook."""

import sys
from importlib import import_module

from upstairs.lessons.tasks import Challenge, Lesson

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
"""The modules of the lessons on the rules, in the order of the course."""
CHAPTER = "playing_well"
"""The chapter that follows the final check."""


def lesson(module: str) -> Lesson:
    """One lesson. Each is imported only when a page needs it."""
    found: Lesson = import_module(f"{__name__}.{module}").LESSON
    return found


def has_task(task: Challenge) -> bool:
    """Whether this is one of the course's own tasks, and not a copy. No lesson is imported to find out."""
    imported = (sys.modules.get(f"{__name__}.{module}") for module in (*MODULES, CHAPTER))
    return any(task in module.LESSON.tasks for module in imported if module)


def lessons() -> list[Lesson]:
    return [lesson(module) for module in MODULES]
