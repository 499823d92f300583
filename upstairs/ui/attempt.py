"""A learner's work on one task. Like the picker, it knows no widget."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from markupsafe import Markup

from upstairs.art.geometry import Window
from upstairs.art.pictures import position_scene
from upstairs.art.scene import Scene, Trail
from upstairs.engine import wording
from upstairs.engine.events import Event, Played
from upstairs.engine.fields import Field
from upstairs.engine.position import Position
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge, Setup
from upstairs.ui import dice
from upstairs.ui.markup import Note, row, tag
from upstairs.ui.picker import Picker

T_co = TypeVar("T_co", bound=Challenge, covariant=True)
LAST_HINT = 3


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
        self.walks: Sequence[Trail] = ()
        self.told: str | None = None
        """What has just happened, if the walks and the message do not say it."""
        self.moment += 1

    @property
    def stars(self) -> int:
        """Three for a clean solution. The first hint is free, and so is a move that the rules refuse."""
        if self.verdict is not Verdict.SOLVED:
            return 0
        if self.most_hints == LAST_HINT:
            return 1
        return 2 if self.slips or self.most_hints > 1 or self.wasteful else 3

    @property
    def wasteful(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def open_picker(self) -> Picker | None:
        """The decision about a move that the learner faces now, if there is one."""
        return None

    @property
    def acts_on_a_tap(self) -> bool:
        """Whether one pick of the wrong field would already count."""
        return False

    def notes(self) -> list[str]:
        """The attempt as text: its slips and hints, then all that has been entered."""
        return [str(self.slips), str(self.most_hints), *self.entered]

    def restore(self, notes: Sequence[str]) -> None:
        """Pick an attempt up again. Notes that no longer fit the task are passed over."""
        try:
            slips, most_hints, *entered = notes
            for entry in entered:
                self.enter(entry)
            self.slips, self.most_hints, self.walks, self.told = int(slips), int(most_hints), (), None
        except (ValueError, IndexError):
            self.restart()

    def press(self, name: str, value: str) -> None:
        """One of the buttons in `controls`."""
        self.enter(value)

    def enter(self, entry: str) -> None:
        """A move in notation, a marked field or an answer."""
        if self.verdict is Verdict.OPEN:
            self._take(entry)
            self.entered.append(entry)

    def hint(self) -> None:
        self.hints = min(self.hints + 1 if self.hints or self.task.idea else 2, LAST_HINT)
        self.most_hints = max(self.most_hints, self.hints)
        text = _(self.task.idea) if self.hints == 1 else self._hint()
        self.message = Note("info", text, _("Hint {number} of 3.").format(number=self.hints))

    def point(self, field: Field, by_mouse: bool) -> None:
        """A click or tap on the board."""
        if self.verdict is Verdict.OPEN:
            self.message = Note("info", _("Answer with one of the buttons."))

    def hover(self, field: Field | None) -> None:
        """The mouse has come to a field."""

    def focus(self) -> Sequence[Field]:
        """The fields that a phone should have in view."""
        return ()

    @abstractmethod
    def _take(self, entry: str) -> None: ...

    @abstractmethod
    def controls(self) -> Markup: ...

    @abstractmethod
    def scene(self) -> Scene: ...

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


def setup_scene(setup: Setup, position: Position, events: Sequence[Event] = ()) -> Scene:
    """A position, zoomed as a task or demonstration asks. The view widens for a route that leaves it."""
    scene = position_scene(position, events)
    if not setup.corners:
        return scene
    walked = [field for trail in scene.trails if trail.seat in (None, LEARNER) for field in trail.fields]
    return replace(scene, window=Window.around([*setup.corners, *walked]))


def story(events: Sequence[Event], players: int) -> str:
    """What happened, apart from the learner's own moves."""
    called = names([Seat()] * players)
    told = (event for event in events if not (isinstance(event, Played) and event.player == LEARNER))
    return " ".join(wording.narrate(event, called) for event in told)


def chips_row(position: Position) -> Markup:
    """Everyone's chips, when the guards are armed."""
    if not position.rules.armed:
        return Markup()
    called = (_("You"), *names([Seat()] * len(position.agents))[1:])
    counts = (
        tag("span", tag("small", name), " ", dice.chips(n))
        for name, n in zip(called, position.chips, strict=True)
    )
    return row(tag("small", _("Chips:")), counts, key="chips")
