"""Which screen of the class page is shown. It hands other commands to the pupil's or the teacher's part."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import StrEnum, auto
from typing import assert_never

from upstairs import hosting
from upstairs.i18n import _
from upstairs.lessons.syllabus import all_units
from upstairs.storage.classes import hand_ins, membership
from upstairs.storage.classes.live import NoSuchClass, open_classes
from upstairs.storage.classes.membership import class_id, class_of, make_pupil_id, teachers_keys
from upstairs.storage.database.trouble import NotDone
from upstairs.storage.rooms.browser import browser_of
from upstairs.storage.rooms.room import fresh_secret
from upstairs.storage.store import Store
from upstairs.ui.pages.classroom.pupil.session import Download, PupilCommand, PupilSession
from upstairs.ui.pages.classroom.teacher.session import (
    AddHandInLink,
    Collecting,
    CollectingCommand,
    Teaching,
    TeachingCommand,
    read_class_form,
)
from upstairs.ui.toolkit.commands import Command, Note

WHO_IS_LEARNING = "who-is-learning"
"""The fragment of the address that leads to the choice of a learner."""
_IN_THIS_TAB = "tab:class"


class Screen(StrEnum):
    START = auto()
    JOIN = auto()
    LEARNERS = auto()
    HAND_IN = auto()
    NEW_CLASS = auto()
    HAND_INS = auto()
    TABLE = auto()
    INVITATION = auto()
    SETTINGS = auto()


class ShowScreen(Command):
    screen: Screen
    class_id: str = ""
    """The class that is to be joined or taught."""


class EnterClassCode(Command):
    code: str


class OpenClass(Command):
    form: Mapping[str, str]


class ForgetClass(Command):
    """Give up the right to a class's table in this browser."""

    class_id: str


class DeleteClass(Command):
    class_id: str


ScreenCommand = ShowScreen | EnterClassCode | OpenClass | ForgetClass | DeleteClass
ClassCommand = ScreenCommand | PupilCommand | TeachingCommand | CollectingCommand


class ClassSession:
    def __init__(self, store: Store, download: Download, changed: Callable[[], None]) -> None:
        """`changed` hears of news from a live class."""
        self.store, self.units = store, all_units()
        self._download, self._changed = download, changed
        self.is_live = hosting.shields_database()
        """Whether this server has live classes. Hand-ins work everywhere."""
        self.screen = Screen.START
        self.message: Note | None = None
        self.pupil = PupilSession(store, download, self._named)
        self.teacher: Teaching | Collecting | None = None
        self.taught: dict[str, str | None] = {}
        """The title of each class that this browser has a key to. None if the class is not on this server."""

    def open(self, fragment: str) -> None:
        """Follow a link, or else go back to this tab's screen."""
        kind, _sign, value = fragment.partition("=")
        screen, _space, last_class = self.store.get(_IN_THIS_TAB).partition(" ")
        with self._telling():
            if kind == "class":
                self._invite(value)
            elif kind == "teach":
                self._teach(value)
            elif kind == hand_ins.KIND:
                self._show(Screen.HAND_INS)
                self.apply(AddHandInLink(fragment))
            elif fragment == WHO_IS_LEARNING:
                self._show(Screen.LEARNERS)
            elif screen in list(Screen) and screen != Screen.LEARNERS:
                self._show(Screen(screen), last_class)
            else:
                self._show(Screen.START)
        if self.message:  # The first screen is shown in place of the one that has failed.
            with suppress(NotDone):
                self._show(Screen.START)

    def apply(self, command: ClassCommand) -> None:
        with self._telling():
            if isinstance(command, ScreenCommand):
                self._go(command)
            elif isinstance(command, PupilCommand):
                self.message = self.pupil.apply(command)
            elif isinstance(self.teacher, Teaching) and isinstance(command, TeachingCommand):
                self.message = self.teacher.apply(command)
            elif isinstance(self.teacher, Collecting) and isinstance(command, CollectingCommand):
                self.teacher.apply(command)

    def close(self) -> None:
        if isinstance(self.teacher, Teaching):
            self.teacher.polling.stop()
        self.teacher = None

    @contextmanager
    def _telling(self) -> Iterator[None]:
        self.message = None
        try:
            with self.store.batch():
                yield
        except (NotDone, ValueError) as error:
            self.message = Note("bad", str(error))

    def _go(self, command: ScreenCommand) -> None:
        match command:
            case ShowScreen(screen, wanted):
                self._show(screen, wanted)
            case EnterClassCode(code):
                self._invite(open_classes().find(code, browser_of(self.store)))
            case OpenClass(form):
                key = fresh_secret()
                open_classes().create(key, *read_class_form(form, self.units), browser_of(self.store))
                membership.keep_teachers_key(self.store, key)
                self._show(Screen.INVITATION, class_id(key))
            case ForgetClass(wanted):
                membership.forget_teachers_key(self.store, wanted)
                self._show(Screen.START)
            case DeleteClass(wanted):
                open_classes().delete(self._key_to(wanted))
                self._go(ForgetClass(wanted))
                self.message = Note("good", _("The class and all its results have been deleted."))
            case _:
                assert_never(command)

    def _invite(self, wanted: str) -> None:
        if not membership.ID.fullmatch(wanted):
            raise NoSuchClass
        self._show(Screen.START if class_of(self.pupil.own) == wanted else Screen.JOIN, wanted)
        if self.screen is Screen.START and not self.pupil.place:  # The teacher has removed this pupil.
            self._show(Screen.JOIN, wanted)

    def _teach(self, key: str) -> None:
        open_classes().load(class_id(key))
        membership.keep_teachers_key(self.store, key)
        self._show(Screen.TABLE, class_id(key))

    def _key_to(self, wanted: str) -> str:
        if not (key := teachers_keys(self.store).get(wanted)):
            raise ValueError(_("Only the teacher can see a class’s table."))
        return key

    def _named(self) -> None:
        self._show(Screen.HAND_IN if self.screen is Screen.HAND_IN else Screen.START)

    def _show(self, screen: Screen, wanted: str = "") -> None:
        """If the screen's class cannot be read, the page stays where it is."""
        invited_to = open_classes().load(wanted) if screen is Screen.JOIN else None
        if screen in (Screen.TABLE, Screen.INVITATION, Screen.SETTINGS):
            self._enter_class(self._key_to(wanted))
        else:
            self.close()
        if screen is Screen.HAND_INS:
            self.teacher = Collecting(self.store, self.units, self._download)
        if screen is Screen.HAND_IN and self.pupil.own.name:
            make_pupil_id(self.pupil.own)
        self.screen, self.pupil.invited_to, self.pupil.newcomer = screen, invited_to, ""
        self.store.keep(_IN_THIS_TAB, None if screen is Screen.START else f"{screen} {wanted}")
        if screen is Screen.START and self.is_live:
            self.pupil.find_place()
            self.taught = {one: _title_of(one) for one in teachers_keys(self.store)}

    def _enter_class(self, key: str) -> None:
        if not (isinstance(self.teacher, Teaching) and self.teacher.key == key):
            entered = Teaching(key, self.store, self.units, self._download, self._changed)
            self.close()
            self.teacher = entered
        self.teacher.shows_link = False


def _title_of(wanted: str) -> str | None:
    try:
        return open_classes().load(wanted).title
    except NoSuchClass:
        return None
