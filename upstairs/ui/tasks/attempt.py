"""A learner's work on one task, and keeping it in the browser's store."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from upstairs.engine import wording
from upstairs.engine.events import Event, Played
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge
from upstairs.storage.progress import Progress, StoredAttempt
from upstairs.ui.board.picker import MovePicker, PickerCommand
from upstairs.ui.toolkit.commands import Command, Hint, Hover, Note, Pick, RollDice, TurnCommand, Undo

T_co = TypeVar("T_co", bound=Challenge, covariant=True)
LAST_HINT = 3


class Answer(TurnCommand):
    entry: str


class Restart(Command): ...


MoveCommand = PickerCommand | RollDice | Undo
AttemptCommand = MoveCommand | Answer | Hint | Restart


class Attempt(ABC, Generic[T_co]):
    """Hints come in three steps: the idea, the figure, the move."""

    def __init__(self, task: T_co) -> None:
        self.task = task
        self.slips = 0
        self.most_hints = 0
        self.moment = 0
        """Counts up whenever a click on the board would mean something else."""
        self.restart()

    def restart(self) -> None:
        """Begin again. Slips and hints still count."""
        self.verdict = Verdict.OPEN
        self.message: Note | None = None
        self.entered: list[str] = []
        self.hints = 0
        self.moment += 1
        self.forget_news()

    def forget_news(self) -> None:
        self.just_happened: Sequence[Event] = ()
        self.told: str | None = None
        """What has just happened, if the figures' walks and the message do not say it."""

    def apply(self, command: AttemptCommand) -> None:
        match command:
            case Answer(entry):
                self.enter(entry)
            case Hint():
                self.hint()
            case Restart():
                self.restart()
            case _:
                self._move(command)

    @property
    def stars(self) -> int:
        """Three for a clean solution. The first hint is free, and so is a move that the rules refuse."""
        if self.verdict is not Verdict.SOLVED:
            return 0
        return min(self._stars_after(self.most_hints), 2 if self.wasteful else 3)

    @property
    def next_hint_costs(self) -> bool:
        return self._stars_after(self._next_hint) < self._stars_after(self.most_hints)

    @property
    def _next_hint(self) -> int:
        return min(self.hints + 1 if self.hints or self.task.idea else 2, LAST_HINT)

    def _stars_after(self, hints: int) -> int:
        return 1 if hints == LAST_HINT else 2 if self.slips or hints > 1 else 3

    @property
    def wasteful(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def open_picker(self) -> MovePicker | None:
        """The decision about a move that the learner faces now, if there is one."""
        return None

    @property
    def acts_on_a_tap(self) -> bool:
        """Whether one pick of the wrong field would already count."""
        return False

    def record(self) -> StoredAttempt:
        return StoredAttempt(self.slips, self.most_hints, tuple(self.entered))

    def restore(self, record: StoredAttempt) -> None:
        """Pick an attempt up again. Moves that no longer fit the task are passed over."""
        try:
            for entry in record.entered:
                self.enter(entry)
        except (ValueError, IndexError):
            self.restart()
        self.slips, self.most_hints = record.slips, record.hints
        self.forget_news()

    def enter(self, entry: str) -> None:
        """A move in notation, a marked field or an answer."""
        if self.verdict is Verdict.OPEN:
            self._take(entry)
            self.entered.append(entry)

    def hint(self) -> None:
        self.hints = self._next_hint
        self.most_hints = max(self.most_hints, self.hints)
        text = _(self.task.idea) if self.hints == 1 else self._hint()
        self.message = Note("info", text, _("Hint {number} of 3.").format(number=self.hints))

    def _move(self, command: MoveCommand) -> None:
        """A question is not answered on the board."""
        if isinstance(command, Pick) and command.field and self.verdict is Verdict.OPEN:
            self.message = Note("info", _("Answer with one of the buttons."))

    @abstractmethod
    def _take(self, entry: str) -> None: ...

    @abstractmethod
    def _hint(self) -> str:
        """The second or third hint."""

    def _solve(self, *sentences: str) -> None:
        self.verdict = Verdict.SOLVED
        self.message = Note(
            "good", " ".join(filter(None, (_(self.task.praise), *sentences))), _("Well done!")
        )

    def _fail(self, *sentences: str) -> None:
        self.verdict = Verdict.FAILED
        self.slips += 1
        self.message = Note("bad", " ".join(filter(None, sentences)), _("Not quite."))


A = TypeVar("A", bound=Attempt[Challenge])


class KeptAttempt(Generic[A]):
    """An attempt that lives in the browser's store, where every exercise and tab with its task finds it."""

    attempt: A
    _known: StoredAttempt
    """The stored record, as this object last read or wrote it."""

    def __init__(self, progress: Progress, begin: Callable[[], A]) -> None:
        """Go on with the stored attempt. `begin` makes a new attempt at the task."""
        self._progress, self._begin = progress, begin
        self._load()

    def apply(self, command: AttemptCommand) -> None:
        if isinstance(command, Hover):
            self.attempt.apply(command)
        elif self._catch_up():
            self.attempt.apply(command)
            self.save()

    def begin_again_if_solved(self) -> None:
        """Only a solved task can be tried again without the hints and slips that it has cost."""
        if self._catch_up() and self.attempt.stars:
            self.attempt = self._begin()

    def save(self) -> None:
        self._known = self.attempt.record()
        self._progress.keep(self.attempt.task, self.attempt.stars, self._known)

    def _load(self) -> None:
        self.attempt = self._begin()
        self._known = self._progress.attempt(self.attempt.task)
        self.attempt.restore(self._known)

    def _catch_up(self) -> bool:
        """Take over what was done at the task elsewhere. False if that has changed the board."""
        stored = self._progress.attempt(self.attempt.task)
        if stored.entered != self._known.entered:
            self._load()
            if not self.attempt.stars:
                text = _("You have worked on this in another tab. It goes on from there.")
                self.attempt.message = Note("info", text)
            return False
        if stored != self._known:
            self._known = stored
            self.attempt.slips, self.attempt.most_hints = stored.slips, stored.hints
        return True


def is_learners_move(event: Event) -> bool:
    return isinstance(event, Played) and event.player == LEARNER


def story(events: Sequence[Event], players: int) -> str:
    """What happened, apart from the learner's own moves."""
    called = names([Seat()] * players)
    return " ".join(wording.narrate(event, called) for event in events if not is_learners_move(event))
