"""What a teacher does with a live class, or with hand-ins. Whatever cannot be done raises NotDone."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import assert_never

from upstairs.engine.files import check_name
from upstairs.i18n import _
from upstairs.lessons.syllabus import Unit
from upstairs.storage.classes import hand_ins
from upstairs.storage.classes.hand_ins import HandIn
from upstairs.storage.classes.live import LiveClass, open_classes
from upstairs.storage.classes.membership import class_id
from upstairs.storage.classes.table import MAX_PUPILS, ClassTable, HardRule
from upstairs.storage.database.trouble import NotDone
from upstairs.storage.rooms.room import visitor_with
from upstairs.storage.store import Store
from upstairs.ui.pages.classroom.pupil.session import Download
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.background import Polling
from upstairs.ui.toolkit.commands import Command, Note

LESSON_BOX = "lesson-"
"""In a form, the box of each lesson has this and the lesson's name."""
_POLL_SECONDS, _SLOW_POLL_SECONDS = 0.4, 1.0
_REFRESH_SECONDS = 10
"""Time passes without any change in the database, and makes pupils stuck or absent."""
_HAND_IN = f"{hand_ins.KIND}:"


class ShowRule(Command):
    """Fill the page with a rule's commonest wrong move. An empty topic leads back to the table."""

    topic: str


class DownloadTable(Command): ...


class RemovePupil(Command):
    pupil: str


class AddHandInFile(Command):
    name: str
    data: bytes


class AddHandInLink(Command):
    link: str


class RemoveHandIns(Command): ...


class ChangeClass(Command):
    form: Mapping[str, str]


class ShowTeachersLink(Command):
    shown: bool


TableCommand = ShowRule | DownloadTable
CollectingCommand = TableCommand | RemovePupil | AddHandInFile | AddHandInLink | RemoveHandIns
TeachingCommand = TableCommand | RemovePupil | ChangeClass | ShowTeachersLink


def read_class_form(form: Mapping[str, str], units: Sequence[Unit]) -> tuple[str, list[str]]:
    """A class's title and lessons. Raises ValueError for a bad form."""
    if not (lessons := [unit.name for unit in units if LESSON_BOX + unit.name in form]):
        raise ValueError(_("Pick at least one lesson."))
    return check_name(form.get("title", "")) or _("My class"), lessons


def units_of(live: LiveClass, units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.name in live.lessons]


class WithTable:
    table: ClassTable
    shown_rule: HardRule | None = None
    """It stays as it was when it was picked, so the board does not change while the class discusses it."""

    def _use_table(self, command: TableCommand, title: str, download: Download) -> None:
        if isinstance(command, ShowRule):
            self.shown_rule = next((one for one in self.table.hard_rules if one.topic == command.topic), None)
        else:
            download(title, ".csv", self.table.to_csv().encode(), "text/csv")


class Teaching(WithTable):
    """A teacher's stay in a live class."""

    def __init__(
        self, key: str, store: Store, units: Sequence[Unit], download: Download, changed: Callable[[], None]
    ) -> None:
        self.key, self.units, self.database = key, units, open_classes()
        self._store, self._download, self._changed = store, download, changed
        self.shows_link = False
        self.trouble = ""
        """Why the table is not up to date."""
        self.database.visit(key)
        self._load()
        self.polling = Polling(self.look_for_news, self.catch_up, self._pause)

    def apply(self, command: TeachingCommand) -> Note | None:
        match command:
            case ShowRule() | DownloadTable():
                self._use_table(command, self.live.title, self._download)
            case RemovePupil(pupil):
                self.database.remove_pupil(self.key, pupil)
                self._load()
            case ChangeClass(form):
                self.database.change(self.key, *read_class_form(form, self.units))
                self._load()
                return Note("good", _("The class has been changed."))
            case ShowTeachersLink(shown):
                self.shows_link = shown
            case _:
                assert_never(command)
        return None

    def look_for_news(self) -> bool:
        """Whether `catch_up` has anything to do. Any thread may call this."""
        try:
            is_due = self.trouble or time.monotonic() - self._loaded > _REFRESH_SECONDS
            return self.database.revision(self.key) != self._revision or bool(is_due)
        except NotDone as error:
            return str(error) != self.trouble

    def catch_up(self) -> None:
        try:
            self._load()
        except NotDone as error:
            self.trouble = str(error)
        self._changed()

    def _load(self) -> None:
        revision = self.database.revision(self.key)  # Ask for this first, or a change could go unnoticed.
        self.live = self.database.load(class_id(self.key))
        self.table = ClassTable(self.database.pupils(self.key), units_of(self.live, self.units))
        self._revision, self._loaded, self.trouble = revision, time.monotonic(), ""

    def _pause(self) -> float:
        is_slow = self.trouble or self.database.sql.backend.is_crowded or not self._store.is_attended
        return _SLOW_POLL_SECONDS if is_slow else _POLL_SECONDS


class Collecting(WithTable):
    """The hand-ins that a teacher has been given. They are kept in the teacher's own browser."""

    def __init__(self, store: Store, units: Sequence[Unit], download: Download) -> None:
        self._store, self._units, self._download = store, units, download
        self.refused: list[Note] = []
        """Many files can come at once, so each one that is refused has its own note."""
        self._make_table()

    def apply(self, command: CollectingCommand) -> None:
        if not isinstance(command, AddHandInFile):
            self.refused = []
        match command:
            case ShowRule() | DownloadTable():
                self._use_table(command, _("Hand-ins"), self._download)
            case AddHandInFile(name, data):
                self._add(lambda: hand_ins.read_file(data, name), name)
            case AddHandInLink(link):
                self._add(lambda: hand_ins.read_links(link), None)
            case RemovePupil(pupil):
                self._remove([key for key, one in self._stored().items() if one.id == pupil])
            case RemoveHandIns():
                self._remove(list(self._stored()))
            case _:
                assert_never(command)
        self._make_table()

    def _stored(self) -> dict[str, HandIn]:
        texts = ((key, text) for key, text in self._store.entries.items() if key.startswith(_HAND_IN))
        return {key: one for key, text in texts if (one := _stored_hand_in(text))}

    def _add(self, read: Callable[[], list[HandIn]], file: str | None) -> None:
        try:
            new = read()
            hand_ins.check_count([*self._stored().values(), *new])
        except ValueError as error:
            self.refused = list(dict.fromkeys([*self.refused, opening.failure(error, file)]))
            return
        for one in new:
            # Each text has a key of its own, so neither another tab nor an import can overwrite it.
            self._store.keep(_HAND_IN + visitor_with(one.dumps()), one.dumps())

    def _remove(self, keys: Sequence[str]) -> None:
        for key in keys:
            self._store.keep(key, None)

    def _make_table(self) -> None:
        self.table = hand_ins.table_of(self._stored().values(), self._units)


@lru_cache(maxsize=10 * MAX_PUPILS)
def _stored_hand_in(text: str) -> HandIn | None:
    with suppress(ValueError):
        return hand_ins.loads(text)
    return None
