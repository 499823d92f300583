"""Searching for a better order of a draft's cards, and trying the orders that were found."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import assert_never

from upstairs.analysis.simulation.aims import AIMS
from upstairs.analysis.simulation.orders import find_order
from upstairs.analysis.simulation.report import Arrangements
from upstairs.analysis.simulation.trial import DEFAULT_BOT
from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.session.commands import Command
from upstairs.session.editor import trials
from upstairs.session.editor.draft import Draft
from upstairs.session.editor.files import read_seed
from upstairs.session.editor.games_job import GamesJob
from upstairs.session.editor.tower_test import TowerTest
from upstairs.session.note import Note


class ChooseSearch(Command):
    form: trials.Choices


class StartSearch(Command):
    form: trials.Choices


class CancelSearch(Command): ...


class UseOrder(Command):
    row: int


OrderSearchCommand = ChooseSearch | StartSearch | CancelSearch | UseOrder


class OrderSearch:
    def __init__(self, draft: Draft, test: TowerTest, changed: Callable[[], None]) -> None:
        """The search takes its players and rules from the form of the test."""
        self.draft, self._test = draft, test
        self.choices: trials.Choices = {"aim": next(iter(AIMS))}
        self.job = GamesJob(changed, self._finish)
        self.last: Arrangements | None = None

    @property
    def found(self) -> Arrangements | None:
        """The last search's orders, for as long as the draft has the same nine cards and guards."""
        return (
            self.last
            if self.last and _deck(self.last.rows[0].trial.layout) == _deck(self.draft.layout)
            else None
        )

    @property
    def pinned(self) -> list[str]:
        return [name for name in self.draft.layout.tower.names if f"pin-{name}" in self.choices]

    def apply(self, command: OrderSearchCommand) -> None:
        match command:
            case ChooseSearch(form):
                self.choices = form
            case StartSearch(form):
                self.choices = form
                if not self.job.running.task:
                    self._start()
            case CancelSearch():
                self.job.cancel()
            case UseOrder(row):
                if found := self.found:
                    self._use(found, row)
            case _:
                assert_never(command)

    def _start(self) -> None:
        conditions = {**self._test.choices, "bot": DEFAULT_BOT}  # The expert would need hours.
        aim = next(aim for aim in AIMS if aim == self.choices["aim"])
        try:
            trial, seed = trials.own_trial(conditions, self.draft.layout), read_seed(conditions["seed"])
        except ValueError as error:
            self.job.message = Note("bad", str(error))
        else:
            self.job.start(partial(find_order, trial, aim, self.pinned, seed))

    def _finish(self, found: Arrangements) -> None:
        self.last = found

    def _use(self, found: Arrangements, row: int) -> None:
        with self.draft.changing():
            self.draft.history.edit(replace(self.draft.layout, grid=found.rows[row].trial.layout.grid))
            self.draft.message = Note("good", _("The cards now lie in this order. Undo takes that back."))


def _deck(layout: Layout) -> object:
    names = sorted(layout.tower.names)
    return names, [layout.cards[name] for name in names], layout.guards
