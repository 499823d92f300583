"""All that a teacher can set a class: the course, the coding steps and their own lessons, with tasks' ids."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from upstairs.i18n import SOURCE, _, language
from upstairs.lessons import course, path
from upstairs.lessons.coding import steps
from upstairs.lessons.own_lessons import OwnLesson, own_lessons

_PATH = "start"
_MAX_OTHER_TASKS = 200


class Unit(NamedTuple):
    name: str
    """Its notebook's name without the suffix, which is the same in all languages."""
    title: str
    tasks: tuple[str, ...]
    page: str
    """Where a link to it leads. Empty if this server does not have it."""


def all_units() -> list[Unit]:
    bundled = [
        (_PATH, _("Playing in ten minutes"), [step.task.id for step in path.steps()]),
        *(
            (lesson.page, _(lesson.title), [task.id for task in lesson.tasks])
            for lesson in (*course.lessons(), course.lesson(course.CHAPTER))
        ),
        (steps.PAGE, _(steps.TITLE), [step.id for step in steps.STEPS]),
    ]
    own = (
        Unit(PurePosixPath(one.path).stem, one.title, tuple(task.id for task in one.tasks), own_page(one))
        for one in own_lessons()
        if not one.is_damaged
    )
    return [*(Unit(name, title, tuple(tasks), name) for name, title, tasks in bundled), *own]


def units_with(tasks: Iterable[str], units: Sequence[Unit]) -> list[Unit]:
    """The lessons that have any of these tasks. The commonest tasks that none has make a last unit."""
    counts = Counter(tasks)
    found = [unit for unit in units if unit.name != _PATH and not counts.keys().isdisjoint(unit.tasks)]
    known = {task for unit in found for task in unit.tasks}
    others = sorted([task for task, _count in counts.most_common() if task not in known][:_MAX_OTHER_TASKS])
    return [*found, Unit("", _("Other tasks"), tuple(others), "")] if others else found


def own_page(lesson: OwnLesson) -> str:
    """Where a link to a user's own lesson leads. It is relative to the folder of the reader's language."""
    place = lesson.path if language() == SOURCE else f"../{lesson.path}".replace(f"../{language()}/", "")
    return quote(place.removesuffix(".ipynb"))
