"""The result of checking one function, the help that the reader has asked for, and the stars."""

from collections.abc import Callable, Sequence
from typing import assert_never

from upstairs.lessons.coding import checker, inspecting
from upstairs.lessons.coding.steps import CodingStep
from upstairs.storage.progress import Progress
from upstairs.ui.toolkit.commands import Command, Hint

SOLUTION = 3
"""The solution counts as the third and last hint, as it does in a lesson's tasks."""


class ShowSolution(Command): ...


CodingCommand = Hint | ShowSolution


class CodingSession:
    """One run of a step's cell. Trying costs nothing, since that is how code gets written."""

    def __init__(
        self,
        step: CodingStep,
        function: Callable[..., object],
        unchecked: Sequence[str],
        progress: Progress,
        seed: int | None,
    ) -> None:
        self.step, self._progress = step, progress
        self.unchecked = unchecked
        """The functions that this one builds on, and that have not passed."""
        self.examined = None if inspecting.is_unwritten(function) else checker.examine(step, function, seed)
        self.pitfalls = list(inspecting.pitfalls(function))

    @property
    def has_passed(self) -> bool:
        return self.examined is not None and self.examined.miss is None

    @property
    def hints(self) -> int:
        return self._progress.attempt(self.step).hints

    @property
    def stars(self) -> int:
        return self._progress.stars(self.step)

    def record(self) -> None:
        """Store the result. A miss that may be an earlier function's fault is not counted."""
        attempt = self._progress.attempt(self.step)
        if self.has_passed:
            self._progress.keep(self.step, min(3, 4 - attempt.hints), attempt)
        elif self.examined and not self.unchecked:
            self._progress.keep(self.step, 0, attempt._replace(slips=attempt.slips + 1))

    def apply(self, command: CodingCommand) -> None:
        attempt = self._progress.attempt(self.step)
        match command:
            case Hint():
                hints = max(attempt.hints, min(attempt.hints + 1, SOLUTION - 1))
            case ShowSolution():
                hints = SOLUTION
            case _:
                assert_never(command)
        self._progress.keep(self.step, 0, attempt._replace(hints=hints))
