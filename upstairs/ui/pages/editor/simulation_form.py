"""The forms of "Test this tower" and "Find a better order"."""

from collections.abc import Iterable
from typing import Any, TypeVar

import htpy as h

from upstairs import bots
from upstairs.analysis.simulation.labels import earlier_label
from upstairs.analysis.simulation.report import AIMS
from upstairs.analysis.simulation.trial import DEFAULT_GAMES, DEFAULT_ROUNDS
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _, number, percent, shown_name
from upstairs.ui.pages.editor.order_search import (
    CancelSearch,
    ChooseSearch,
    OrderSearch,
    OrderSearchCommand,
    StartSearch,
)
from upstairs.ui.pages.editor.tower_test import CancelTest, ChooseTest, StartTest, TowerTest, TowerTestCommand
from upstairs.ui.pages.editor.trials import EARLIER, OTHER_RULES, SEVERAL, version_key
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import checkbox, folded, select, submit
from upstairs.ui.toolkit.games_job import GamesJob
from upstairs.ui.toolkit.opening import bundled

_C = TypeVar("_C", bound=Command)
_GAMES = (50, DEFAULT_GAMES, 1000, 5000)
_LIMITS = (30, 50, DEFAULT_ROUNDS, 300)


def tower_test_form(ui: Controls[TowerTestCommand], test: TowerTest) -> h.Node:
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


def search_form(ui: Controls[OrderSearchCommand], search: OrderSearch) -> h.Node:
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
    """One button starts and cancels, so that it keeps the focus."""
    done, total = job.progress
    bar = h.div[
        h.progress(value=done, max=total, aria_label=_("Games played")),
        h.small[count or percent(done / total)],
    ]
    return h.div(".up-simulation-run")[(ui.button(_("Cancel"), cancel), bar) if job.running.task else start]


def _numbers(values: Iterable[int]) -> list[tuple[str, str]]:
    return [(str(value), number(value)) for value in values]
