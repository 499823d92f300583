"""The forms of "Test this tower" and "Find a better order", their messages, and their results."""

from collections.abc import Iterable
from typing import Any, TypeVar

import htpy as h

from upstairs import bots
from upstairs.analysis.simulation.findings import TEST_GAMES, Finding
from upstairs.analysis.simulation.labels import earlier_label
from upstairs.analysis.simulation.report import AIMS, Comparison, Summary
from upstairs.analysis.simulation.report_html import as_html
from upstairs.analysis.simulation.sections import headline
from upstairs.analysis.simulation.trial import DEFAULT_ROUNDS
from upstairs.engine.layout import Layout
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _, number, percent, shown_name
from upstairs.ui.pages.editor.result_store import play_alike
from upstairs.ui.pages.editor.testing.session import (
    CancelSearch,
    CancelTest,
    ChooseSearch,
    ChooseTest,
    DownloadFigures,
    OrderSearch,
    OrderSearchCommand,
    Part,
    ResultsCommand,
    ShowFinding,
    ShowTraffic,
    StartSearch,
    StartTest,
    TowerTest,
    TowerTestCommand,
    UseOrder,
)
from upstairs.ui.pages.editor.testing.trials import EARLIER, OTHER_RULES, SEVERAL, version_key
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, note, row, select, submit
from upstairs.ui.toolkit.games_job import GamesJob
from upstairs.ui.toolkit.opening import bundled

_C = TypeVar("_C", bound=Command)
_GAMES = (50, 200, TEST_GAMES, 1000, 5000)
_LIMITS = (30, 50, DEFAULT_ROUNDS, 300)
_EDITOR = ".up-editing"


def forms(
    ui: Controls[TowerTestCommand | OrderSearchCommand], test: TowerTest, search: OrderSearch
) -> h.Node:
    switch = None
    if test.summary:
        label = _("Show what percentage of the agents pass each field")
        if isinstance(test.summary, Comparison):
            label = _("Show what percentage of B’s agents pass each field")
        switch = checkbox(label, test.shows_traffic, ui.on_tick(ShowTraffic))
    return [
        folded(
            _("Test this tower"),
            aside(_("Computers play it, to show how long and fair games are.")),
            _test_form(ui, test),
            _status(test.job.message or _about_test(test), _("Read the report"), "test"),
            switch,
            key="test",
        ),
        folded(
            _("Find a better order"),
            aside(_("Computers try other orders for up to a minute, with the test’s players and rules.")),
            _search_form(ui, search),
            _status(search.job.message or _about_search(search), _("See the orders"), "search"),
            key="search",
        ),
    ]


def result_section(ui: Controls[ResultsCommand], part: Part, summary: Summary, tower: Layout) -> h.Node:
    """A report with its buttons. `tower` is the one that the editor shows now."""

    def show(layout: Layout, finding: Finding) -> h.Node:
        if not play_alike(layout, tower):
            return None
        return ui.button(_("Show on the tower"), ShowFinding(finding), data_reveal=_EDITOR)

    def use(index: int) -> h.Node:
        is_used = summary.reports[index].trial.layout.grid == tower.grid
        return ui.button(_("Use this order"), UseOrder(index), pressed=is_used, data_reveal=_EDITOR)

    title = h.h2(tabindex=-1)[_("The test’s report") if part == "test" else _("Other orders")]
    files = [
        ui.button(_("Download each game as CSV"), DownloadFigures(part, "csv")),
        ui.button(_("Download as JSON"), DownloadFigures(part, "json")),
    ]
    return h.section(data_key=part)[row(title, files), as_html(summary.sections(), show, use)]


def _test_form(ui: Controls[TowerTestCommand], test: TowerTest) -> h.Node:
    def menu(label: str, name: str, options: Iterable[tuple[str, str]]) -> h.Node:
        return h.label(".up-simulation-field")[label, select(options, choices[name], choose, name=name)]

    def boxes(title: str, prefix: str, labels: Iterable[tuple[str, str]]) -> h.Node:
        ticks = [checkbox(text, prefix + key in choices, choose, prefix + key) for key, text in labels]
        return h.fieldset[h.legend[title], h.div(".up-simulation-rules")[ticks]]

    choices, choose, versions = test.choices, ui.on_form(ChooseTest), test.versions
    rules = [(flag, _(RULE_NAMES[flag])) for flag in FLAGS]
    towers = [(name, shown_name(layout.name)) for name, layout in bundled().items()]
    rivals = [("", _("Nothing")), (OTHER_RULES, _("Other rules")), *towers]
    rivals += [(EARLIER, _("The tower tested before"))] if versions else []
    more: h.Node = None
    if two_sets := choices["against"] == OTHER_RULES:
        more = boxes(_("Rules of A"), "a-", rules), boxes(_("Rules of B"), "b-", rules)
    elif choices["against"] == SEVERAL:
        tested = [(version_key(one), earlier_label(one, test.tower, n)) for n, one in enumerate(versions, 1)]
        more = [
            boxes(_("The bundled towers"), "tower-", towers),
            boxes(_("This tower with one rule switched"), "switch-", rules),
            boxes(_("Towers tested before"), "tower-", tested) if tested else None,
        ]
    seed = h.input(choose, name="seed", value=choices["seed"], inputmode="numeric", autocomplete="off")
    done, total = map(number, test.job.progress)
    count = _("Games played: {done} of {total}").format(done=done, total=total)
    return h.form(".up-form", ui.on_form(StartTest))[
        h.div(".up-simulation-fields")[
            menu(_("Games"), "games", _numbers(_GAMES)),
            menu(_("Players"), "players", _numbers(PLAYER_COUNTS)),
        ],
        menu(_("Compare with"), "against", [*rivals, (SEVERAL, _("Several towers or rules"))]),
        h.div(data_key=choices["against"])[more],
        folded(
            _("Rules and more settings"),
            h.div[None if two_sets else boxes(_("Rules"), "a-", rules)],
            h.div(".up-simulation-fields")[
                menu(_("Computer player"), "bot", ((name, _(bots.LABELS[name])) for name in bots.NAMES)),
                menu(_("Guards"), "guards", [("", _("As drawn")), *_numbers(GUARD_COUNTS)]),
                menu(_("Round limit"), "limit", _numbers(_LIMITS)),
                h.label(".up-simulation-field")[_("Seed"), seed],
            ],
            checkbox(_("Draw the start fields by lot"), "lot" in choices, choose, "lot"),
            key="settings",
        ),
        start_or_cancel(ui, test.job, submit(_("Start the test"), PRIMARY), CancelTest(), count),
    ]


def _search_form(ui: Controls[OrderSearchCommand], search: OrderSearch) -> h.Node:
    choose, aims = ui.on_form(ChooseSearch), [(aim, _(one.words)) for aim, one in AIMS.items()]
    names, pinned = dict.fromkeys(search.draft.layout.tower.names), search.pinned
    pins = [checkbox(shown_name(name), name in pinned, choose, f"pin-{name}") for name in names]
    return h.form(".up-form", ui.on_form(StartSearch))[
        h.label(".up-simulation-field")[_("Aim"), select(aims, search.choices["aim"], choose, name="aim")],
        h.fieldset[h.legend[_("Pin cards to their places")], h.div(".up-pins")[pins]],
        start_or_cancel(ui, search.job, submit(_("Start the search"), PRIMARY), CancelSearch()),
    ]


def start_or_cancel(
    ui: Controls[_C], job: GamesJob[Any], start: h.Node, cancel: _C, count: str = ""
) -> h.Node:
    """The Cancel button takes the place of the start button, so that the focus stays there."""
    done, total = job.progress
    bar = h.div[
        h.progress(value=done, max=total, aria_label=_("Games played")),
        h.small[count or percent(done / total)],
    ]
    return h.div(".up-simulation-run")[(ui.button(_("Cancel"), cancel), bar) if job.running.task else start]


def _numbers(values: Iterable[int]) -> list[tuple[str, str]]:
    return [(str(value), number(value)) for value in values]


def _status(message: Note | None, label: str, part: str) -> h.Node:
    button = h.button(".up-button", type="button", data_reveal=f".up-results [data-key={part}] h2")[label]
    return note(message, button if message and message.kind == "good" else None)


def _about_test(test: TowerTest) -> Note | None:
    if test.job.running.task:
        changed = _("The tower has changed. This test is still about the tower as it was.")
        return None if test.is_current else Note("info", changed)
    if summary := test.summary:
        return Note("good", "" if summary.reports[2:] else headline(summary.reports), _("The test is done."))
    put_away = _("The tower has changed since the test, so its figures are put away. Undo brings them back.")
    return Note("info", put_away) if test.is_put_away else None


def _about_search(search: OrderSearch) -> Note | None:
    if search.job.running.task:
        return None
    if found := search.found:
        return Note("good", found.verdict, _("The search is done."))
    put_away = _(
        "The cards have changed since the search, so its orders are put away. Undo brings them back."
    )
    return Note("info", put_away) if search.is_put_away else None
