"""The form of "Test this tower"."""

from collections.abc import Iterable

import htpy as h

from upstairs import bots
from upstairs.analysis.simulation.trial import DEFAULT_GAMES, DEFAULT_ROUNDS
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _, number, shown_name
from upstairs.session.editor.tower_test import CancelTest, ChooseTest, StartTest, TowerTest, TowerTestCommand
from upstairs.session.editor.trials import EARLIER, OTHER_RULES, Choices
from upstairs.session.opening import bundled
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import checkbox, folded, select, submit

_GAMES = (50, DEFAULT_GAMES, 1000, 5000)
_LIMITS = (30, 50, DEFAULT_ROUNDS, 300)


def form(ui: Controls[TowerTestCommand], test: TowerTest) -> h.Node:
    def menu(label: str, name: str, options: Iterable[tuple[str, str]]) -> h.Node:
        return h.label(".up-simulation-field")[
            label, select(options, choices[name], ui.on_form(ChooseTest), name=name)
        ]

    choices, two_sets = test.choices, test.choices["against"] == OTHER_RULES
    rivals = [("", _("Nothing")), (OTHER_RULES, _("Other rules"))]
    rivals += [(name, shown_name(layout.name)) for name, layout in bundled().items()]
    rivals += [(EARLIER, _("The tower tested before"))] if test.earlier else []
    seed = h.input(name="seed", value=choices["seed"], inputmode="numeric", autocomplete="off")
    both = _rule_boxes(choices, "a", _("Rules of A")), _rule_boxes(choices, "b", _("Rules of B"))
    return h.form(".up-form", ui.on_form(StartTest))[
        h.div(".up-simulation-fields")[
            menu(_("Games"), "games", _numbers(_GAMES)),
            menu(_("Players"), "players", _numbers(PLAYER_COUNTS)),
        ],
        menu(_("Compare with"), "against", rivals),
        h.div(data_key="two-sets")[both if two_sets else None],
        folded(
            _("Rules and more settings"),
            h.div[None if two_sets else _rule_boxes(choices, "a", _("Rules"))],
            h.div(".up-simulation-fields")[
                menu(_("Computer player"), "bot", ((name, _(bots.LABELS[name])) for name in bots.NAMES)),
                menu(_("Guards"), "guards", [("", _("As drawn")), *_numbers(GUARD_COUNTS)]),
                menu(_("Round limit"), "limit", _numbers(_LIMITS)),
                h.label(".up-simulation-field")[_("Seed"), seed],
            ],
            checkbox(_("Draw the start fields by lot"), "lot" in choices, name="lot"),
            key="settings",
        ),
        # One button starts and cancels, so that it keeps the focus.
        h.div(".up-simulation-run")[
            _progress(ui, test) if test.running.task else submit(_("Start the test"), PRIMARY)
        ],
    ]


def _progress(ui: Controls[CancelTest], test: TowerTest) -> h.Node:
    done, total = test.games_played
    count = _("Games played: {done} of {total}").format(done=number(done), total=number(total))
    bar = h.progress(value=done, max=total, aria_label=_("Games played"))
    return ui.button(_("Cancel"), CancelTest()), h.div[bar, h.small[count]]


def _numbers(values: Iterable[int]) -> list[tuple[str, str]]:
    return [(str(value), number(value)) for value in values]


def _rule_boxes(choices: Choices, side: str, title: str) -> h.Node:
    boxes = [checkbox(_(RULE_NAMES[f]), f"{side}-{f}" in choices, name=f"{side}-{f}") for f in FLAGS]
    return h.fieldset[h.legend[title], h.div(".up-simulation-rules")[boxes]]
