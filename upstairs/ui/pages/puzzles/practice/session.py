"""The own puzzle or the question that is being practised. Only the first try at it counts."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from upstairs.engine.chance import fresh_seed
from upstairs.i18n import _
from upstairs.lessons.rule_questions import question
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge
from upstairs.storage.learners import OwnEntries
from upstairs.storage.practice import Practice, is_rule
from upstairs.storage.progress import StoredAttempt
from upstairs.storage.store import Store
from upstairs.ui.pages.puzzles.practice.attempt import OwnPuzzleAttempt
from upstairs.ui.tasks.attempt import Attempt, AttemptCommand, attempt_at
from upstairs.ui.toolkit.commands import Command, Hover

_IN_THIS_TAB = "tab:practice"


class Practise(Command):
    name: str


class Sitting:
    """One go at an item. It has all that it needs, so it stays on the board when the item retires."""

    def __init__(self, name: str, game: str, seed: int) -> None:
        """A puzzle is made of its game, and a question of its seed. Raises ValueError if that fails."""
        self.name, self.game, self.seed = name, game, seed
        self.attempt: Attempt[Challenge] = (
            attempt_at(question(seed, name)) if is_rule(name) else OwnPuzzleAttempt(game)
        )

    @property
    def is_missed(self) -> bool:
        """The first hint is free, as in every task."""
        return self.attempt.slips > 0 or self.attempt.most_hints > 1

    @property
    def is_decided(self) -> bool:
        return self.is_missed or self.attempt.verdict is Verdict.SOLVED


class PracticeSession:
    def __init__(self, store: Store, today: Callable[[], date]) -> None:
        self._own, self._today = OwnEntries(store), today
        self.list = Practice(self._own)
        self.sitting: Sitting | None = None

    @property
    def due(self) -> list[str]:
        return self.list.due(self._today())

    @property
    def days_left(self) -> dict[str, int]:
        """For all that has not retired, how long it is until it is due."""
        return {name: item.days_left(self._today()) for name, item in self.list.waiting.items()}

    @property
    def following(self) -> str | None:
        """The next item that is due. After the last one, it starts over."""
        due, sitting = self.due, self.sitting
        if sitting and sitting.name in due:
            index = due.index(sitting.name)
            due = [*due[index + 1 :], *due[:index], *([sitting.name] if sitting.is_decided else [])]
        return next(iter(due), None)

    def resume(self) -> None:
        """Go on with what this tab was practising, if anything."""
        self.list.set_aside_if_damaged()
        with suppress(ValueError, RecursionError):
            match json.loads(self._own.get(_IN_THIS_TAB)):
                case [str(name), str(game), int(seed), int(slips), int(hints), list(entered)]:
                    self.sitting = Sitting(name, game, seed)
                    self.sitting.attempt.restore(StoredAttempt(slips, hints, tuple(map(str, entered))))

    def take_what_is_due(self) -> None:
        """Stay with an item that is due and still open, or else take the first."""
        if not (self.sitting and self.sitting.name in self.due and not self.sitting.is_decided):
            self.take(next(iter(self.due), ""))

    def take(self, name: str) -> None:
        """If that item has retired meanwhile, or cannot be set up, take the first that is due."""
        self.sitting, waiting = None, self.list.waiting
        for wanted in filter(waiting.__contains__, dict.fromkeys([name, *self.due])):
            try:
                self.sitting = Sitting(wanted, waiting[wanted].game, fresh_seed())
                break
            except ValueError:
                self.list.retire(wanted)
                self._own.store.warn(_("One of your own puzzles is damaged, and has been left out."))
        self._save()

    def leave(self) -> None:
        self.sitting = None
        self._save()

    def apply(self, command: AttemptCommand) -> None:
        if sitting := self.sitting:
            was_decided = sitting.is_decided
            sitting.attempt.apply(command)
            if sitting.is_decided and not was_decided:
                self.list.settle(sitting.name, not sitting.is_missed, self._today())
            if not isinstance(command, Hover):
                self._save()

    def _save(self) -> None:
        one = self.sitting
        text = json.dumps([one.name, one.game, one.seed, *one.attempt.record()]) if one else None
        self._own.keep(_IN_THIS_TAB, text)
