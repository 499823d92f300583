"""The test panel's form, and the trials that a filled-in form stands for."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from upstairs import bots
from upstairs.analysis.trial import DEFAULT_BOT, DEFAULT_GAMES, DEFAULT_ROUNDS, DEFAULT_SEED, Trial
from upstairs.engine.layout import Layout
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _, number, shown_name
from upstairs.ui.editor.library import bundled, read_seed
from upstairs.ui.markup import Child, checkbox, folded, select, tag

Choices = Mapping[str, str]
FIRST_CHOICES = {
    "games": str(DEFAULT_GAMES),
    "players": str(min(PLAYER_COUNTS)),
    "against": "",
    "bot": DEFAULT_BOT,
    "guards": "",
    "limit": str(DEFAULT_ROUNDS),
    "seed": str(DEFAULT_SEED),
    "lot": "on",
}
_OTHER_RULES, _EARLIER = "other-rules", "earlier-tower"
_GAMES = (50, DEFAULT_GAMES, 1000, 5000)
_LIMITS = (30, 50, DEFAULT_ROUNDS, 300)


class Order(NamedTuple):
    """One trial to simulate, or two to compare."""

    trials: tuple[Trial, ...]
    games: int
    seed: int


def order(choices: Choices, layout: Layout, earlier: Layout | None) -> Order:
    """Raises ValueError with the reason if the games cannot be played."""
    own = Trial(
        layout,
        players=int(choices["players"]),
        rules=_rules(choices, "a"),
        guards=int(choices["guards"]) if choices["guards"] else None,
        bot=choices["bot"],
        max_rounds=int(choices["limit"]),
        starts_by_lot="lot" in choices,
    )
    trials: tuple[Trial, ...] = (own,)
    other = earlier if choices["against"] == _EARLIER else bundled().get(choices["against"])
    if choices["against"] == _EARLIER and not earlier:
        raise ValueError(_("No other tower has been tested yet."))
    try:
        if choices["against"] == _OTHER_RULES:
            trials = (own, replace(own, rules=_rules(choices, "b")))
        elif other:
            trials = (replace(own, layout=other), own)
    except ValueError as error:
        raise ValueError(_("The comparison cannot be made. {cause}").format(cause=error)) from None
    if trials == (own, own) and choices["against"] == _OTHER_RULES:
        raise ValueError(_("Both sets of rules are the same. Tick a rule in one of them."))
    return Order(trials, int(choices["games"]), read_seed(choices["seed"]))


def form(choices: Choices, has_earlier: bool, last_row: Child) -> Markup:
    def menu(label: str, name: str, options: Iterable[tuple[str, str]]) -> Markup:
        return tag(
            "label.up-lab-field", label, select(options, choices[name], name=name, data_action="choose")
        )

    rivals = [("", _("Nothing")), (_OTHER_RULES, _("Other rules"))]
    rivals += [(name, shown_name(layout.name)) for name, layout in bundled().items()]
    rivals += [(_EARLIER, _("The tower tested before"))] if has_earlier else []
    seed = tag("input", name="seed", value=choices["seed"], inputmode="numeric", autocomplete="off")
    two_sets = choices["against"] == _OTHER_RULES
    return tag(
        "form.up-form",
        tag(
            "div.up-lab-fields",
            menu(_("Games"), "games", _numbers(_GAMES)),
            menu(_("Players"), "players", _numbers(PLAYER_COUNTS)),
        ),
        menu(_("Compare with"), "against", rivals),
        tag(
            "div",
            _rule_boxes(choices, "a", _("Rules of A")) if two_sets else None,
            _rule_boxes(choices, "b", _("Rules of B")) if two_sets else None,
            data_key="two-sets",
        ),
        folded(
            _("Rules and more settings"),
            tag("div", None if two_sets else _rule_boxes(choices, "a", _("Rules"))),
            tag(
                "div.up-lab-fields",
                menu(_("Computer player"), "bot", ((name, _(bots.LABELS[name])) for name in bots.NAMES)),
                menu(_("Guards"), "guards", [("", _("As drawn")), *_numbers(GUARD_COUNTS)]),
                menu(_("Round limit"), "limit", _numbers(_LIMITS)),
                tag("label.up-lab-field", _("Seed"), seed),
            ),
            checkbox(_("Draw the start fields by lot"), "lot" in choices, name="lot"),
            key="settings",
        ),
        last_row,
        data_action="run",
    )


def _numbers(values: Iterable[int]) -> list[tuple[str, str]]:
    return [(str(value), number(value)) for value in values]


def _rules(choices: Choices, side: str) -> Rules:
    return Rules(**{flag: f"{side}-{flag}" in choices for flag in FLAGS})


def _rule_boxes(choices: Choices, side: str, title: str) -> Markup:
    boxes = (checkbox(_(RULE_NAMES[f]), f"{side}-{f}" in choices, name=f"{side}-{f}") for f in FLAGS)
    return tag("fieldset", tag("legend", title), tag("div.up-lab-rules", boxes))
