"""Letting computers play a draft. Each tower keeps the figures of its last test."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from upstairs.analysis.simulation.report import Overview, Summary
from upstairs.analysis.simulation.run import summarise
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.session.commands import Command
from upstairs.session.editor import trials
from upstairs.session.editor.games_job import GamesJob
from upstairs.session.note import Note

_VERSIONS = 5


class ChooseTest(Command):
    form: trials.Choices


class StartTest(Command):
    form: trials.Choices


class CancelTest(Command): ...


class ShowTraffic(Command):
    on: bool


TowerTestCommand = ChooseTest | StartTest | CancelTest | ShowTraffic


class TowerTest:
    def __init__(self, tower: Layout, changed: Callable[[], None]) -> None:
        """`changed` is called while a test runs, and when it has ended."""
        self.choices: trials.Choices = trials.FIRST_CHOICES
        self.job = GamesJob(changed, self._finish)
        self.shows_traffic = True
        self._on_trial = self.tower = tower
        self._tested: list[tuple[Layout, Summary]] = []

    @property
    def summary(self) -> Summary | None:
        return next((found for one, found in reversed(self._tested) if play_alike(one, self.tower)), None)

    @property
    def traffic(self) -> dict[Field, float]:
        """What the heat map is to show. Of two towers the editor's is the second, and of more the first."""
        if not (self.shows_traffic and (summary := self.summary)):
            return {}
        return summary.reports[0 if isinstance(summary, Overview) else -1].traffic

    @property
    def is_current(self) -> bool:
        """Whether the test that began last is about the tower as it is now."""
        return play_alike(self.tower, self._on_trial)

    @property
    def versions(self) -> dict[str, Layout]:
        """The last few other towers whose test has ended, the latest first, by their keys in the form."""
        found: dict[str, Layout] = {}
        for index, (one, _summary) in reversed(list(enumerate(self._tested))):
            if len(found) < _VERSIONS and not any(play_alike(one, o) for o in (self.tower, *found.values())):
                found[f"version-{index}"] = one
        return found

    def follow(self, tower: Layout) -> bool:
        """The editor now shows this tower. True if that may change what there is to say of the test."""
        if tower is self.tower:
            return False
        matters = bool(self._tested or self.job.message or self.job.running.task)
        self.tower, self.job.message = tower, None
        return matters

    def apply(self, command: TowerTestCommand) -> None:
        match command:
            case ChooseTest(form):
                self.choices = form
            case StartTest(form):
                self.choices = form
                if not self.job.running.task:
                    self._start()
            case CancelTest():
                self.job.cancel()
            case ShowTraffic(on):
                self.shows_traffic = on
            case _:
                assert_never(command)

    def _start(self) -> None:
        try:
            plan = trials.plan(self.choices, self.tower, self.versions)
        except ValueError as error:
            self.job.message = Note("bad", str(error))
            return
        self._on_trial = self.tower
        self.job.start(partial(summarise, *plan), plan.games * len(plan.trials))

    def _finish(self, summary: Summary) -> None:
        self._tested.append((self._on_trial, summary))


def play_alike(one: Layout, other: Layout) -> bool:
    """Names and spare cards change no game."""
    return (one.tower, one.guards) == (other.tower, other.guards)
