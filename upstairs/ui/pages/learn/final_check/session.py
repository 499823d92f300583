"""The state of the final check: its questions, and the one answer that each of them gets."""

from upstairs.engine.chance import fresh_seed
from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.lessons import exam
from upstairs.lessons.exam import Remedy
from upstairs.lessons.script import Verdict
from upstairs.storage.checks import LATEST, Check, best_result, keep_check, read_check
from upstairs.storage.learners import OwnEntries
from upstairs.storage.practice import Practice
from upstairs.storage.store import Store
from upstairs.ui.tasks.attempt import AttemptCommand, attempt_at
from upstairs.ui.toolkit.commands import Hover, Note, TurnCommand
from upstairs.ui.toolkit.towers.session import ChooseTower, TowerChooser, TowerCommand

SHUFFLED = "shuffled"
"""The chooser's key for a check that has no tower of its own."""


class NextQuestion(TurnCommand): ...


class CheckAgain(TurnCommand): ...


CheckCommand = AttemptCommand | NextQuestion | CheckAgain | TowerCommand


class CheckSession:
    """All tabs work on the same check, so a second tab gives no second try."""

    def __init__(self, store: Store, seed: int | None) -> None:
        self._store, self._own = store, OwnEntries(store)
        self.towers = TowerChooser(store, "check", lambda: [self.tower])
        self.message: Note | None = None
        self._begin(Check(fresh_seed() if seed is None else seed))

    def _begin(self, check: Check) -> None:
        self._seed, self.answers, self.index = check.seed, check.answers, len(check.answers)
        self.tower: Layout | None = check.tower
        self.topics = exam.topics(check.seed)
        self._topic = self.topics[min(self.index, len(self.topics) - 1)]
        self.attempt = attempt_at(exam.question(check.seed, self._topic, check.tower))
        answered = zip(self.topics, self.answers, strict=True) if self.is_over else ()
        missed = (topic for topic, answer in answered if answer == "0")
        self.to_repeat = [
            exam.remedy(topic, exam.question(check.seed, topic, check.tower)) for topic in missed
        ]
        """Once the check is over, the rule and the task for each wrong answer."""

    @property
    def is_over(self) -> bool:
        return self.index == len(self.topics)

    @property
    def can_change_tower(self) -> bool:
        """Not in the middle of a check, which would wipe out its wrong answers."""
        return self.is_over or not self.answers

    @property
    def why_elsewhere(self) -> str:
        """Empty, unless the current question is not on the check's tower."""
        is_elsewhere = self.tower != self.attempt.task.layout
        return exam.why_elsewhere(self._topic, self.tower) if self.tower and is_elsewhere else ""

    @property
    def remedy(self) -> Remedy:
        """The rule and the task to look at again if the current question is answered wrongly."""
        return exam.remedy(self._topic, self.attempt.task)

    @property
    def most_right(self) -> int:
        """The number of right answers in the best check that was finished."""
        return best_result(self._own).count("1")

    @property
    def _check(self) -> Check:
        return Check(self._seed, self.answers, self.tower)

    def resume(self) -> None:
        if stored := read_check(self._own.get(LATEST)):
            self._begin(stored)
        else:
            if self._own.has(LATEST):
                self._store.set_aside_damaged(self._own.key(LATEST))
            keep_check(self._own, self._check)
        self.towers.resume()

    def apply(self, command: CheckCommand) -> None:
        if isinstance(command, Hover):
            return
        self.message = None
        stored = read_check(self._own.get(LATEST))
        if stored and stored != self._check:
            self._begin(stored)
            self.message = Note("info", _("You have worked on this in another tab. It goes on from there."))
            return
        match command:
            case NextQuestion():
                self._begin(self._check)
            case CheckAgain():
                self._begin(Check(fresh_seed(), tower=self.tower))
            case _ if isinstance(command, TowerCommand):
                self._choose(command)
            case _:
                self.attempt.apply(command)
                if self.attempt.entered and len(self.answers) == self.index:
                    self.answers += "1" if self.attempt.verdict is Verdict.SOLVED else "0"
                    if self.attempt.verdict is Verdict.FAILED:
                        Practice(self._own).add_rule(self._topic)
        keep_check(self._own, self._check)

    def _choose(self, command: TowerCommand) -> None:
        key = SHUFFLED if command == ChooseTower(SHUFFLED) else self.towers.apply(command)
        if key and self.can_change_tower:
            tower = None if key == SHUFFLED else self.towers.layout(key)
            self._begin(Check(fresh_seed() if self.is_over else self._seed, tower=tower))
