"""Searching for a better order of a draft's cards, and trying the orders that were found."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import assert_never

from upstairs.analysis.simulation.labels import same_cards
from upstairs.analysis.simulation.orders import find_order
from upstairs.analysis.simulation.report import AIMS, Arrangements
from upstairs.analysis.simulation.trial import DEFAULT_BOT
from upstairs.i18n import _
from upstairs.ui.pages.editor import trials
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_files import read_seed
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.remembered import RememberedForm
from upstairs.ui.pages.editor.renaming import renamed_search
from upstairs.ui.pages.editor.result_store import SEARCH
from upstairs.ui.pages.editor.tower_test import TowerTest
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.games_job import GamesJob

_FIRST_AIM = next(iter(AIMS))


class ChooseSearch(Command):
    form: trials.Choices


class StartSearch(Command):
    form: trials.Choices


class CancelSearch(Command): ...


class UseOrder(Command):
    row: int


OrderSearchCommand = ChooseSearch | StartSearch | CancelSearch | UseOrder


class OrderSearch:
    def __init__(
        self, draft: Draft, drafts: DraftStore, test: TowerTest, changed: Callable[[], None]
    ) -> None:
        """The search takes its players and rules from the form of the test."""
        self.draft, self._drafts, self._results, self._test = draft, drafts, drafts.results, test
        self._form = RememberedForm(drafts.store, SEARCH, drafts.origin, {"aim": _FIRST_AIM})
        self.job = GamesJob(changed, self._finish)
        self._tower, self._searched_draft = draft.layout, ""
        self.found: Arrangements | None = None
        """The orders of the last search with these nine cards and guards, under the names they have now."""
        self._source: object = None
        """The stored result and the tower that those were made of."""

    @property
    def choices(self) -> trials.Choices:
        return self._form.read()

    @property
    def pinned(self) -> list[str]:
        choices = self.choices
        return [name for name in self.draft.layout.tower.names if f"pin-{name}" in choices]

    @property
    def is_put_away(self) -> bool:
        """Whether Undo leads to cards whose orders have been searched."""
        return self._results.has_any(SEARCH, self.draft.history.earlier)

    def resume(self) -> None:
        """The stored pins already have the names of the draft that the page has opened with."""
        self._tower = self.draft.layout

    def follow(self) -> bool:
        """Take up the draft's tower and its stored orders. True if there may be something new to say."""
        before, old, self._tower = self.found, self._tower, self.draft.layout
        matters = old is not self._tower and bool(self.job.message or self._results.all(SEARCH))
        if old is not self._tower:
            self.job.message = None
            self._move_pins(same_cards(old, self._tower))
        stored = self._results.find(SEARCH, self._tower)
        if (source := (stored and stored[0], self._tower)) != self._source:
            self._source, summary = source, stored and stored[1]
            self.found = renamed_search(summary, self._tower) if isinstance(summary, Arrangements) else None
        return matters or self.found is not before or old.grid != self._tower.grid

    def _move_pins(self, names: Mapping[str, str]) -> None:
        """A pin stays on its card when that is renamed, and a card gets none by taking another's name."""
        keys, choices = {f"pin-{old}": f"pin-{new}" for old, new in names.items()}, self.choices
        stale = set(keys.values()) - set(keys)
        moved = {keys.get(key, key): value for key, value in choices.items() if key not in stale}
        if moved != choices:
            self._form.keep(moved)

    def apply(self, command: OrderSearchCommand) -> None:
        match command:
            case ChooseSearch(form):
                self._form.keep(form)
            case StartSearch(form):
                self._form.keep(form)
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
        aim = next((aim for aim in AIMS if aim == self.choices["aim"]), _FIRST_AIM)
        try:
            trial, seed = trials.own_trial(conditions, self.draft.layout), read_seed(conditions["seed"])
        except ValueError as error:
            self.job.message = Note("bad", str(error))
        else:
            self._searched_draft = self._drafts.current_key
            self.job.start(partial(find_order, trial, aim, self.pinned, seed))

    def _finish(self, found: Arrangements) -> None:
        searched = found.rows[0].trial.layout
        self._results.add(SEARCH, searched, self._searched_draft, found, self.job.report_no_room)
        self.follow()

    def _use(self, found: Arrangements, row: int) -> None:
        with self.draft.changing():
            self.draft.history.edit(replace(self.draft.layout, grid=found.rows[row].trial.layout.grid))
            self.draft.message = Note("good", _("The cards now lie in this order. Undo takes that back."))
