"""What a pupil does on the class page. What cannot be done raises NotDone, or for a name ValueError."""

from collections.abc import Callable
from typing import NamedTuple, assert_never

from upstairs.i18n import _, isolated
from upstairs.storage import learners
from upstairs.storage.classes.hand_ins import HandIn
from upstairs.storage.classes.live import LiveClass, NotInClass, open_classes
from upstairs.storage.classes.membership import CLASS, class_of, make_pupil_id, pupil_id
from upstairs.storage.classes.results import results_of
from upstairs.storage.learners import OwnEntries
from upstairs.storage.store import Store
from upstairs.ui.toolkit.commands import Command, Note

Download = Callable[[str, str, bytes, str], None]
"""Takes a file's stem, its suffix, its bytes and its media type."""


class GiveName(Command):
    name: str


class ClaimWork(Command):
    """The answer to whether the stars in this browser are those of the one who has just given their name."""

    is_own: bool


class ChangeLearner(Command):
    learner: str


class RemoveLearner(Command):
    learner: str


class LeaveClass(Command): ...


class DownloadHandIn(Command): ...


PupilCommand = GiveName | ClaimWork | ChangeLearner | RemoveLearner | LeaveClass | DownloadHandIn


class ClassPlace(NamedTuple):
    """The class that a learner is in, and the name that its teacher sees."""

    live: LiveClass
    name: str


class PupilSession:
    def __init__(self, store: Store, download: Download, named: Callable[[], None]) -> None:
        """`named` hears when it is settled who is learning."""
        self.store, self.own = store, OwnEntries(store)
        self._download, self._named = download, named
        self.place: ClassPlace | None = None
        self.invited_to: LiveClass | None = None
        """The class that giving a name will join."""
        self.newcomer = ""
        """The name of someone who has yet to say whether the stars here are theirs."""

    @property
    def hand_in(self) -> HandIn:
        return HandIn(self.own.name, pupil_id(self.own), results_of(self.own))

    def find_place(self) -> None:
        self.place = None
        if joined := class_of(self.own):
            try:
                name = open_classes().name_in(joined, pupil_id(self.own))
            except NotInClass as error:
                self.own.keep(CLASS, None)
                self.store.warn(str(error))
            else:
                self.place = ClassPlace(open_classes().load(joined), name)

    def apply(self, command: PupilCommand) -> Note | None:
        match command:
            case GiveName(typed):
                name = learners.read_name(typed)
                if not self.own.has_work or learners.find(self.store, name):
                    return self._go_on_as(name, owns_work=False)
                self.newcomer = name
            case ClaimWork(is_own):
                return self._go_on_as(self.newcomer, is_own)
            case ChangeLearner(learner):
                learners.change_to(self.store, learner)
                return self._welcome()
            case RemoveLearner(learner):
                learners.remove_learner(self.store, learner)
            case LeaveClass():
                open_classes().leave(class_of(self.own), pupil_id(self.own))
                self.own.keep(CLASS, None)
                self.place = None
                return Note("good", _("You have left the class, and it has deleted your results."))
            case DownloadHandIn():
                data = self.hand_in.dumps().encode()
                self._download(f"{self.own.name} upstairs", ".json", data, "application/json")
            case _:
                assert_never(command)
        return None

    def _go_on_as(self, name: str, owns_work: bool) -> Note | None:
        self.newcomer = ""
        learners.change_to_name(self.store, name, owns_work)
        if self.invited_to:
            self._join(self.invited_to.id)
        elif owns_work and class_of(self.own):
            self._join(class_of(self.own))  # This tells the class the new name.
        return self._welcome()

    def _join(self, class_id: str) -> None:
        open_classes().join(class_id, make_pupil_id(self.own), self.own.name, results_of(self.own))
        self.own.keep(CLASS, class_id)

    def _welcome(self) -> Note | None:
        has_joined = self.invited_to is not None
        self._named()
        text = _("{name} is learning here.").format(name=isolated(self.own.name))
        return Note("good", text) if self.own.name and not has_joined else None
