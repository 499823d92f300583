"""The trials that the filled-in form of "Test this tower" stands for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from upstairs.analysis.simulation.trial import DEFAULT_BOT, DEFAULT_GAMES, DEFAULT_ROUNDS, DEFAULT_SEED, Trial
from upstairs.engine.layout import Layout
from upstairs.engine.rules import PLAYER_COUNTS
from upstairs.i18n import _
from upstairs.session.editor.files import read_seed
from upstairs.session.opening import bundled
from upstairs.session.play.setup import ticked_rules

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
OTHER_RULES, EARLIER = "other-rules", "earlier-tower"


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
        rules=ticked_rules(choices, "a-"),
        guards=int(choices["guards"]) if choices["guards"] else None,
        bot=choices["bot"],
        max_rounds=int(choices["limit"]),
        starts_by_lot="lot" in choices,
    )
    trials: tuple[Trial, ...] = (own,)
    other = earlier if choices["against"] == EARLIER else bundled().get(choices["against"])
    if choices["against"] == EARLIER and not earlier:
        raise ValueError(_("No other tower has been tested yet."))
    try:
        if choices["against"] == OTHER_RULES:
            trials = (own, replace(own, rules=ticked_rules(choices, "b-")))
        elif other:
            trials = (replace(own, layout=other), own)
    except ValueError as error:
        raise ValueError(_("The comparison cannot be made. {cause}").format(cause=error)) from None
    if trials == (own, own) and choices["against"] == OTHER_RULES:
        raise ValueError(_("Both sets of rules are the same. Tick a rule in one of them."))
    return Order(trials, int(choices["games"]), read_seed(choices["seed"]))
