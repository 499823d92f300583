"""The state and the commands of the editor's test and of its search for a better order."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal, assert_never

from upstairs.analysis.simulation.findings import Finding
from upstairs.analysis.simulation.labels import same_cards, with_card_names
from upstairs.analysis.simulation.orders import find_order
from upstairs.analysis.simulation.report import AIMS, Arrangements, Overview, Report, Summary, summary_of
from upstairs.analysis.simulation.run import summarise
from upstairs.analysis.simulation.trial import DEFAULT_BOT
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.storage.store import Store
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.file_menu.session import read_seed
from upstairs.ui.pages.editor.result_store import SEARCH, TEST, is_about, play_alike
from upstairs.ui.pages.editor.testing import trials
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.games_job import GamesJob

_VERSIONS = 5
_FIRST_AIM = next(iter(AIMS))
Part = Literal["search", "test"]
Format = Literal["csv", "json"]


class ChooseTest(Command):
    form: trials.Choices


class StartTest(Command):
    form: trials.Choices


class CancelTest(Command): ...


class ShowTraffic(Command):
    on: bool


TowerTestCommand = ChooseTest | StartTest | CancelTest | ShowTraffic


class ChooseSearch(Command):
    form: trials.Choices


class StartSearch(Command):
    form: trials.Choices


class CancelSearch(Command): ...


class UseOrder(Command):
    row: int


OrderSearchCommand = ChooseSearch | StartSearch | CancelSearch | UseOrder


class DownloadFigures(Command):
    part: Part
    kind: Format


class ShowFinding(Command):
    finding: Finding


ResultsCommand = DownloadFigures | ShowFinding | UseOrder


class RememberedForm:
    """A form's choices, which each tab stores for itself so that they survive a reload."""

    def __init__(self, store: Store, name: str, origin: int | None, first: Mapping[str, str]) -> None:
        self._store, self._key, self._first = store, f"tab:{name}-form:{origin or 0}", first

    def read(self) -> Mapping[str, str]:
        """The stored choices, or the defaults if none can be read. An unticked box has no entry."""
        try:
            form: dict[str, str] = json.loads(self._store.get(self._key))
            "".join([*form, *form.values()]).encode()  # This fails unless all of them are valid text.
        except (ValueError, TypeError, AttributeError, RecursionError):
            return self._first
        return {name: value for name, value in self._first.items() if value != "on"} | form

    def keep(self, form: Mapping[str, str]) -> None:
        self._store.keep(self._key, json.dumps(dict(form)))


class TowerTest:
    """Lets computers play the draft. Each tower keeps the figures of its last test."""

    def __init__(self, draft: Draft, drafts: DraftStore, changed: Callable[[], None]) -> None:
        """`changed` is called while a test runs, and when it has ended."""
        self._draft, self._drafts, self._results = draft, drafts, drafts.results
        self._form = RememberedForm(drafts.store, TEST, drafts.origin, trials.FIRST_CHOICES)
        self.job = GamesJob(changed, self._finish)
        self.shows_traffic = True
        self._on_trial = self.tower = draft.layout
        self._draft_on_trial = ""
        self.summary: Summary | None = None
        """The figures of the tower's last test, under the names that it has now."""
        self._source: object = None
        """The stored result and the tower that `summary` was made from."""

    @property
    def choices(self) -> trials.Choices:
        return self._form.read()

    @property
    def traffic(self) -> dict[Field, float]:
        """The heat map's shares. The editor's tower is the second of two reports, or the first of more."""
        if not (self.shows_traffic and (summary := self.summary)):
            return {}
        return summary.reports[0 if isinstance(summary, Overview) else -1].traffic

    @property
    def is_current(self) -> bool:
        """Whether the test that began last is about the tower as it is now."""
        return play_alike(self.tower, self._on_trial)

    @property
    def versions(self) -> list[Layout]:
        """The last few other towers that were tested in this editor, the oldest first."""
        found: list[Layout] = []
        for entry in self._results.all(TEST):
            is_new = not any(is_about(entry, one) for one in (self.tower, *found))
            if is_new and entry.origin == self._results.origin:
                found.append(entry.tower)
        return found[:_VERSIONS][::-1]

    @property
    def is_put_away(self) -> bool:
        """Whether Undo leads to a tower that has been tested."""
        return self._results.has_any(TEST, self._draft.history.earlier)

    def follow(self) -> bool:
        """Catch up with the draft's tower, and load its figures. True if the panel may have to change."""
        before, is_other = self.summary, self._draft.layout is not self.tower
        matters = is_other and bool(self.job.message or self.job.running.task or self._results.all(TEST))
        if is_other:
            self.tower, self.job.message = self._draft.layout, None
        found = self._results.find(TEST, self.tower)
        if (source := (found and found[0], self.tower)) != self._source:
            self._source = source
            self.summary = _renamed_test(found[1], found[0].tower, self.tower) if found else None
        return matters or self.summary is not before

    def apply(self, command: TowerTestCommand) -> None:
        match command:
            case ChooseTest(form):
                self._form.keep(form)
            case StartTest(form):
                self._form.keep(form)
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
        self._on_trial, self._draft_on_trial = self.tower, self._drafts.current_key
        self.job.start(partial(summarise, *plan), plan.games * len(plan.trials))

    def _finish(self, summary: Summary) -> None:
        self._results.add(TEST, self._on_trial, self._draft_on_trial, summary, self.job.report_no_room)
        self.follow()


class OrderSearch:
    """Searches for a better order of the draft's cards, and puts one that it has found into the draft."""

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
        """The stored result and the tower that `found` was made from."""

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
        """Take over the draft that the page has opened with. The stored pins have its names already."""
        self._tower = self.draft.layout

    def follow(self) -> bool:
        """Catch up with the draft's tower, and load its orders. True if the panel may have to change."""
        before, old, self._tower = self.found, self._tower, self.draft.layout
        matters = old is not self._tower and bool(self.job.message or self._results.all(SEARCH))
        if old is not self._tower:
            self.job.message = None
            self._move_pins(same_cards(old, self._tower))
        stored = self._results.find(SEARCH, self._tower)
        if (source := (stored and stored[0], self._tower)) != self._source:
            self._source, summary = source, stored and stored[1]
            self.found = _renamed_search(summary, self._tower) if isinstance(summary, Arrangements) else None
        return matters or self.found is not before or old.grid != self._tower.grid

    def _move_pins(self, names: Mapping[str, str]) -> None:
        """Keep each pin on its card when cards are renamed. `names` maps old names to new ones."""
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


def _renamed_test(summary: Summary, tested: Layout, tower: Layout) -> Summary:
    """A test's result under the names of `tower`, which plays like the `tested` one.

    Earlier versions in a comparison get the new names too.
    """
    names = same_cards(tested, tower)

    def renamed(report: Report, version: int | None) -> Report:
        layout = report.trial.layout
        if version is None:
            return report
        if version == 0:
            return _with_layout(tower, report)
        name = tower.name if layout.name == tested.name else layout.name
        return _with_layout(replace(with_card_names(layout, names), name=name), report)

    return summary_of(list(map(renamed, summary.reports, summary.versions or (0,))), summary.versions)


def _renamed_search(found: Arrangements, tower: Layout) -> Arrangements:
    """A search's result under the names of `tower`, which has the same nine cards in any order."""
    names = same_cards(found.rows[0].trial.layout, tower)

    def in_order_of(layout: Layout) -> Layout:
        left, order = list(tower.tower.names), []
        for old, card in zip(layout.tower.names, layout.tower.cards, strict=True):
            alike = [name for name in left if tower.cards[name] == card]
            order.append(names[old] if names.get(old) in alike else _unclaimed(alike, names))
            left.remove(order[-1])
        return replace(tower, grid=tuple(tuple(order[first : first + 3]) for first in (0, 3, 6)))

    rows = tuple(_with_layout(in_order_of(report.trial.layout), report) for report in found.rows)
    return replace(found, rows=rows, pinned=tuple(names.get(name, name) for name in found.pinned))


def _unclaimed(alike: list[str], names: dict[str, str]) -> str:
    """Of several equal cards, prefer one that no old name maps to.

    This is needed when a card lay in the tower twice, and one of the two has been replaced by a copy.
    """
    return min(alike, key=lambda name: name in names.values())


def _with_layout(layout: Layout, report: Report) -> Report:
    if layout == report.trial.layout:
        return report
    return replace(report, trial=replace(report.trial, layout=layout))
