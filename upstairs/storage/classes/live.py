"""A class that pupils report to, as a value. Pages can import this without loading SQLAlchemy."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from upstairs import hosting
from upstairs.i18n import _
from upstairs.storage.database.trouble import NotDone

if TYPE_CHECKING:
    from upstairs.storage.classes.database import ClassDatabase

MAX_CLASSES = 1_000
MAX_CLASSES_A_DAY = 10
"""For each browser."""
KEPT_DAYS = 365
STAY_SECONDS = 30
"""A pupil's page says this often that the pupil is still at a task."""


class ClassError(NotDone): ...


class NoSuchClass(ClassError):
    def __init__(self) -> None:
        super().__init__(_("This server has no such class. It was deleted, or the link is not whole."))


class NotInClass(ClassError):
    def __init__(self) -> None:
        super().__init__(_("You are no longer in the class, so your teacher does not see your stars."))


class LiveClass(NamedTuple):
    """What anyone with the class's code may know."""

    id: str
    code: str
    title: str
    lessons: tuple[str, ...]
    """The names of their notebooks."""


def open_classes() -> ClassDatabase:
    """The server's classes. Raises ClassError where visitors can run code, and so could read them all."""
    if not hosting.shields_database():
        raise ClassError(_("Live classes work only where Upstairs is served by the command “upstairs”."))
    from upstairs.storage.classes.database import ClassDatabase
    from upstairs.storage.rooms.database import open_database

    return ClassDatabase(open_database(hosting.database_url()))
