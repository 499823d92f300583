"""The trials that the filled-in form of "Test this tower" stands for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from upstairs.analysis.simulation.trial import DEFAULT_BOT, DEFAULT_GAMES, DEFAULT_ROUNDS, DEFAULT_SEED, Trial
from upstairs.engine.layout import Layout
from upstairs.engine.rules import FLAGS, PLAYER_COUNTS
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
OTHER_RULES, EARLIER, SEVERAL = "other-rules", "earlier-tower", "several"


class TestPlan(NamedTuple):
    """One trial to simulate, or several to compare."""

    trials: tuple[Trial, ...]
    games: int
    seed: int


def own_trial(choices: Choices, layout: Layout) -> Trial:
    return Trial(
        layout,
        players=int(choices["players"]),
        rules=ticked_rules(choices, "a-"),
        guards=int(choices["guards"]) if choices["guards"] else None,
        bot=choices["bot"],
        max_rounds=int(choices["limit"]),
        starts_by_lot="lot" in choices,
    )


def plan(choices: Choices, layout: Layout, versions: Mapping[str, Layout]) -> TestPlan:
    """Raises ValueError with the reason if the games cannot be played."""
    own, against = own_trial(choices, layout), choices["against"]
    if against == EARLIER and not versions:
        raise ValueError(_("No other tower has been tested yet."))
    try:
        trials = _compared(choices, own, versions)
    except ValueError as error:
        raise ValueError(_("The comparison cannot be made. {cause}").format(cause=error)) from None
    if against == OTHER_RULES and trials == (own, own):
        raise ValueError(_("Both sets of rules are the same. Tick a rule in one of them."))
    if against == SEVERAL and len(trials) < 3:
        raise ValueError(_("Tick at least two towers or rules to compare with."))
    return TestPlan(trials, int(choices["games"]), read_seed(choices["seed"]))


def _compared(choices: Choices, own: Trial, versions: Mapping[str, Layout]) -> tuple[Trial, ...]:
    against = choices["against"]
    if against == OTHER_RULES:
        return own, replace(own, rules=ticked_rules(choices, "b-"))
    if against == SEVERAL:
        towers = [one for key, one in {**versions, **bundled()}.items() if f"tower-{key}" in choices]
        flags = [flag for flag in FLAGS if f"switch-{flag}" in choices]
        rules = [replace(own.rules, **{flag: not getattr(own.rules, flag)}) for flag in flags]
        return own, *(replace(own, layout=one) for one in towers), *(replace(own, rules=one) for one in rules)
    other = next(iter(versions.values())) if against == EARLIER else bundled().get(against)
    return (replace(own, layout=other), own) if other else (own,)
