"""The puzzle that the learner is working on, and the filter that chooses the next one."""

from collections.abc import Callable
from datetime import date
from functools import partial

from upstairs.i18n import _
from upstairs.lessons.puzzles import LEVELS, THEMES, Puzzle, of_the_day, puzzles
from upstairs.storage.progress import Progress
from upstairs.storage.store import Store
from upstairs.ui.pages.puzzles.attempt import PuzzleAttempt
from upstairs.ui.pages.puzzles.practice.session import PracticeSession, Practise
from upstairs.ui.tasks.attempt import AttemptCommand
from upstairs.ui.tasks.session import KeptAttempt
from upstairs.ui.toolkit.commands import Command, Hover, Note
from upstairs.ui.toolkit.opening import OF_THE_DAY, TO_PRACTISE

_KEY = "puzzles"
"""The store's entry with the date of the last visit, its puzzle, and the filter's theme and level."""
_IN_THIS_TAB = "tab:puzzle"


class TakePuzzle(Command):
    id: str


class SolveAgain(Command): ...


class SetTheme(Command):
    theme: str


class SetLevel(Command):
    level: str


PuzzleCommand = AttemptCommand | TakePuzzle | SolveAgain | SetTheme | SetLevel | Practise


class PuzzleSession:
    """An empty `theme` or `level` lets every puzzle through the filter.

    While something is being practised, that is on the board in place of the puzzle.
    """

    def __init__(self, store: Store, today: Callable[[], date]) -> None:
        self.progress, self._store, self._today = Progress(store), store, today
        self.practice = PracticeSession(store, today)
        self.theme = self.level = ""
        self._take(self.daily)

    @property
    def attempt(self) -> PuzzleAttempt:
        return self._kept.attempt

    @property
    def in_view(self) -> Puzzle | None:
        return None if self.practice.sitting else self.attempt.puzzle

    @property
    def daily(self) -> Puzzle:
        return of_the_day(self._today())

    def matches(self) -> list[Puzzle]:
        every = puzzles().values()
        return [one for one in every if self.theme in ("", one.theme) and self.level in ("", str(one.level))]

    def next_unsolved(self) -> Puzzle | None:
        """The next unsolved puzzle that passes the filter. After the last one, it starts over."""
        after = self.attempt.puzzle
        waiting = [one for one in self.matches() if one is not self.in_view and not self.progress.stars(one)]
        return min(waiting, key=lambda one: (one.number - after.number) % len(puzzles()), default=None)

    def resume(self, asked: str) -> None:
        """Go to what the address asks for, or else to what this tab was working on."""
        self._resume_puzzle("" if asked == TO_PRACTISE else asked)
        if asked in ("", TO_PRACTISE):
            self.practice.resume()
        else:
            self.practice.leave()
        if asked == TO_PRACTISE:
            self.practice.take_what_is_due()

    def _resume_puzzle(self, asked: str) -> None:
        """Go to the puzzle with that id, or else this tab's, today's last, or the puzzle of the day."""
        asked = self.daily.id if asked == OF_THE_DAY else asked
        day, in_hand, theme, level, *_more = [*self._store.get(_KEY).split("|"), "", "", ""]
        self.theme, self.level = theme if theme in THEMES else "", level if level in map(str, LEVELS) else ""
        wishes = asked, self._store.get(_IN_THIS_TAB), in_hand if day == str(self._today()) else ""
        self._take(next(filter(None, map(puzzles().get, wishes)), self.daily))
        if asked and asked not in puzzles():
            if self.progress.stars(self.attempt.puzzle):
                self.theme, self.level = (self.theme, self.level) if self.next_unsolved() else ("", "")
                self._take(self.next_unsolved() or self.attempt.puzzle)
            self.attempt.message = Note("info", _("No puzzle has this address, so here is another."))
        self._save_choice()

    def apply(self, command: PuzzleCommand) -> None:
        with self._store.batch():
            self._apply(command)

    def _apply(self, command: PuzzleCommand) -> None:
        match command:
            case Practise(name):
                self.practice.take(name)
            case TakePuzzle(name):
                self.practice.leave()
                self._take(puzzles()[name])
            case SetTheme(theme):
                self.theme = theme
            case SetLevel(level):
                self.level = level
            case SolveAgain():
                self._kept.begin_again_if_solved()
                self._kept.save()
            case _ if self.practice.sitting:
                self.practice.apply(command)
            case _:
                self._kept.apply(command)
        if not isinstance(command, Hover):
            self._save_choice()

    def _take(self, puzzle: Puzzle) -> None:
        self._kept = KeptAttempt(self.progress, partial(PuzzleAttempt, puzzle))

    def _save_choice(self) -> None:
        in_hand = self.attempt.puzzle.id
        self._store.keep(_KEY, "|".join([str(self._today()), in_hand, self.theme, self.level]))
        self._store.keep(_IN_THIS_TAB, in_hand)
