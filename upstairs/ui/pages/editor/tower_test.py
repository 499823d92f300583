"""Letting computers play a draft. Each tower keeps the figures of its last test."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from upstairs.analysis.simulation.report import Overview, Summary
from upstairs.analysis.simulation.run import summarise
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.ui.pages.editor import trials
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.remembered import RememberedForm
from upstairs.ui.pages.editor.renaming import renamed_test
from upstairs.ui.pages.editor.result_store import TEST, is_about, play_alike
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.games_job import GamesJob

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
        """The stored result and the tower that the summary was made of."""

    @property
    def choices(self) -> trials.Choices:
        return self._form.read()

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
        """Take up the draft's tower and its stored figures. True if there may be something new to say."""
        before, is_other = self.summary, self._draft.layout is not self.tower
        matters = is_other and bool(self.job.message or self.job.running.task or self._results.all(TEST))
        if is_other:
            self.tower, self.job.message = self._draft.layout, None
        found = self._results.find(TEST, self.tower)
        if (source := (found and found[0], self.tower)) != self._source:
            self._source = source
            self.summary = renamed_test(found[1], found[0].tower, self.tower) if found else None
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
