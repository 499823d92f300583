"""The trials that the filled-in form of "Test this tower" stands for."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from upstairs.analysis.simulation.findings import TEST_GAMES
from upstairs.analysis.simulation.trial import DEFAULT_BOT, DEFAULT_ROUNDS, DEFAULT_SEED, Trial
from upstairs.engine.layout import Layout
from upstairs.engine.rules import FLAGS, PLAYER_COUNTS
from upstairs.i18n import _
from upstairs.ui.pages.editor.file_menu.session import read_seed
from upstairs.ui.toolkit.commands import ticked_rules
from upstairs.ui.toolkit.opening import bundled

Choices = Mapping[str, str]
FIRST_CHOICES = {
    "games": str(TEST_GAMES),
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
    versions: tuple[int | None, ...]
    """Which version of the editor's tower each trial has. See `Summary.versions`."""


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


def plan(choices: Choices, layout: Layout, versions: Sequence[Layout]) -> TestPlan:
    """`versions` were tested before, the oldest first. Raises ValueError if the games cannot be played."""
    own, against = own_trial(choices, layout), choices["against"]
    if against == EARLIER and not versions:
        raise ValueError(_("No other tower has been tested yet."))
    try:
        trials, numbers = zip(*_compared(choices, own, versions), strict=True)
    except ValueError as error:
        raise ValueError(_("The comparison cannot be made. {cause}").format(cause=error)) from None
    if against == OTHER_RULES and trials == (own, own):
        raise ValueError(_("Both sets of rules are the same. Tick a rule in one of them."))
    if against == SEVERAL and len(trials) < 3:
        raise ValueError(_("Tick at least two towers or rules to compare with."))
    return TestPlan(trials, int(choices["games"]), read_seed(choices["seed"]), numbers)


def version_key(layout: Layout) -> str:
    """The form's key for a tower that was tested before. It does not change when others are added."""
    return f"version-{zlib.crc32(layout.dumps().encode())}"


def _compared(choices: Choices, own: Trial, versions: Sequence[Layout]) -> list[tuple[Trial, int | None]]:
    """Each trial, with the number of its tower's version."""
    against = choices["against"]
    if against == OTHER_RULES:
        return [(own, 0), (replace(own, rules=ticked_rules(choices, "b-")), 0)]
    if against == SEVERAL:
        towers: list[tuple[str, Layout, int | None]] = [
            *((version_key(one), one, number) for number, one in enumerate(versions, 1)),
            *((key, one, None) for key, one in bundled().items()),
        ]
        flags = [flag for flag in FLAGS if f"switch-{flag}" in choices]
        rules = [replace(own.rules, **{flag: not getattr(own.rules, flag)}) for flag in flags]
        return [
            (own, 0),
            *((replace(own, layout=one), number) for key, one, number in towers if f"tower-{key}" in choices),
            *((replace(own, rules=one), 0) for one in rules),
        ]
    if against == EARLIER:
        return [(replace(own, layout=versions[-1]), len(versions)), (own, 0)]
    other = bundled().get(against)
    return [(replace(own, layout=other), None), (own, 0)] if other else [(own, 0)]
