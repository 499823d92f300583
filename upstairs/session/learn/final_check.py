"""The final check: one try at each question."""

import re

from upstairs.engine.chance import fresh_seed
from upstairs.lessons import exam
from upstairs.lessons.script import Verdict
from upstairs.session.commands import TurnCommand
from upstairs.session.learn.attempt import AttemptCommand
from upstairs.session.learn.exercise import attempt_at
from upstairs.session.storage.store import Store

_KEY = "check"
"""Holds the seed, then a 1 for each right answer and a 0 for each wrong one."""
_BEST = "check:best"
"""The best of the checks before that one."""


def best_result(store: Store) -> str:
    """The answers of the best check that was finished, or ""."""
    found = (re.fullmatch(r"\d+ ([01]{10})", store.get(key)) for key in (_KEY, _BEST))
    return max((stored[1] for stored in found if stored), key=lambda answers: answers.count("1"), default="")


class NextQuestion(TurnCommand): ...


class CheckAgain(TurnCommand): ...


CheckCommand = AttemptCommand | NextQuestion | CheckAgain


class CheckSession:
    def __init__(self, store: Store, seed: int | None) -> None:
        self._store = store
        self._begin(fresh_seed() if seed is None else seed, "")

    def _begin(self, seed: int, answers: str) -> None:
        self._seed, self.answers, self.index = seed, answers, len(answers)
        self.topics = exam.topics(seed)
        self.attempt = attempt_at(exam.question(seed, self.topics[min(self.index, len(self.topics) - 1)]))

    @property
    def is_over(self) -> bool:
        return self.index == len(self.topics)

    def resume(self) -> None:
        if stored := re.fullmatch(r"(\d{1,20}) ([01]{0,10})", self._store.get(_KEY)):
            self._begin(int(stored[1]), stored[2])
        self._save()

    def apply(self, command: CheckCommand) -> None:
        match command:
            case NextQuestion():
                self._begin(self._seed, self.answers)
            case CheckAgain():
                if best_result(self._store) == self.answers:
                    self._store.keep(_BEST, self._store.get(_KEY))
                self._begin(fresh_seed(), "")
            case _:
                self.attempt.apply(command)
                if self.attempt.entered:
                    self.answers = self.answers[: self.index] + str(
                        int(self.attempt.verdict is Verdict.SOLVED)
                    )
        self._save()

    def _save(self) -> None:
        self._store.keep(_KEY, f"{self._seed} {self.answers}")
