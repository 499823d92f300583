"""Letting computers play a draft. Each tower keeps the figures of its last test."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, assert_never

from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.session.background import Background
from upstairs.session.commands import Command
from upstairs.session.editor import trials
from upstairs.session.note import Note

if TYPE_CHECKING:
    from upstairs.analysis.simulation.report import Summary

_MOST_JOBS = 4
"""A server may have a whole class to look after."""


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
        self.running = Background(changed)
        self.games_played = (0, 0)
        """So many, of so many."""
        self.message: Note | None = None
        self.shows_traffic = True
        self._on_trial = self.tower = tower
        self._tested: list[tuple[Layout, Summary]] = []
        self._cancelled = Event()

    @property
    def summary(self) -> Summary | None:
        return next((found for one, found in reversed(self._tested) if _play_alike(one, self.tower)), None)

    @property
    def is_current(self) -> bool:
        """Whether the test that began last is about the tower as it is now."""
        return _play_alike(self.tower, self._on_trial)

    @property
    def earlier(self) -> Layout | None:
        """The last other tower whose test has ended."""
        return next((one for one, _found in reversed(self._tested) if not _play_alike(one, self.tower)), None)

    def follow(self, tower: Layout) -> bool:
        """The editor now shows this tower. True if that may change what there is to say of the test."""
        if tower is self.tower:
            return False
        matters = bool(self._tested or self.message or self.running.task)
        self.tower, self.message = tower, None
        return matters

    def apply(self, command: TowerTestCommand) -> None:
        match command:
            case ChooseTest(form):
                self.choices = form
            case StartTest(form):
                self.choices = form
                if not self.running.task:
                    self._start()
            case CancelTest():
                self._cancelled.set()
            case ShowTraffic(on):
                self.shows_traffic = on
            case _:
                assert_never(command)

    def _start(self) -> None:
        try:
            order = trials.order(self.choices, self.tower, self.earlier)
        except ValueError as error:
            self.message = Note("bad", str(error))
            return
        self._on_trial, self.games_played = self.tower, (0, order.games * len(order.trials))
        self.message = None
        self._cancelled.clear()
        self.running.start(partial(self._play, order), self._finish, self._fail, has_progress=True)

    def _play(self, order: trials.Order) -> Summary | None:
        """Processes play the games, and this waits for them in a thread."""
        from upstairs.analysis import simulation
        from upstairs.analysis.simulation import workers

        def count(done: int, total: int) -> None:
            self.games_played = done, total

        (first, *second), games, seed = order
        run = partial(simulation.compare, first, second[0]) if second else partial(simulation.simulate, first)
        try:
            return run(
                games, seed, jobs=min(workers.cores(), _MOST_JOBS), progress=count, cancel=self._cancelled
            )
        except CancelledError:
            return None

    def _finish(self, summary: Summary | None) -> None:
        if summary:
            self._tested.append((self._on_trial, summary))
        else:
            self.message = Note("info", _("The test was cancelled."))

    def _fail(self, error: Exception) -> None:
        logging.getLogger("upstairs").error("A test of a tower failed.", exc_info=error)
        cause = f"{type(error).__name__}: {error}"
        self.message = Note("bad", cause, _("The test failed, but your tower is as it was."))


def _play_alike(one: Layout, other: Layout) -> bool:
    """Names and spare cards change no game."""
    return (one.tower, one.guards) == (other.tower, other.guards)
