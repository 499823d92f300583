"""The variants and house rules that a game is played with, and the numbers of the game."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple

from upstairs.engine.arguments import check_flag
from upstairs.i18n import N_

PLAYER_COUNTS = range(2, 5)
GUARD_COUNTS = range(4, 7)
CHIPS = 5
DIE_FACES = range(1, 7)


class RuleDescription(NamedTuple):
    """What the rest of the program needs to know about a variant or a house rule."""

    label: str
    summary: str
    changes_routes: bool
    """Whether it changes the routes through the empty building, and so needs route tables of its own."""
    is_variant: bool
    """A variant comes from the rulebook. A house rule is another way to read the rulebook."""
    needs: str | None
    """The flag of a rule without which this one has no effect."""


def _rule(
    label: str, summary: str, *, changes_routes: bool, is_variant: bool = False, needs: str | None = None
) -> bool:
    """A flag of `Rules` that is off by default, and carries its description."""
    description = RuleDescription(label, summary, changes_routes, is_variant, needs)
    return field(default=False, metadata={"description": description})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The variants and house rules. All are off by default."""

    easy: bool = _rule(
        N_("Easy variant"),
        N_("One eight-sided die replaces the two coloured dice, so guards move less."),
        changes_routes=False,
        is_variant=True,
    )
    armed: bool = _rule(
        N_("Armed guards"),
        N_("Agents may jump guards, but each guard that sees one takes one of its 5 chips."),
        changes_routes=False,
        is_variant=True,
    )
    backtracking: bool = _rule(
        N_("Backtracking"),
        N_("A move may turn back and enter fields again."),
        changes_routes=True,
    )
    exact_finish: bool = _rule(
        N_("Exact finish"),
        N_("Only a move whose last point lands on floor 21 wins."),
        changes_routes=True,
    )
    forced_escalators: bool = _rule(
        N_("Forced escalators"),
        N_("From an escalator's entry, the ride is the only step."),
        changes_routes=True,
    )
    short_sight: bool = _rule(
        N_("Short sight"),
        N_("An armed guard sees its floor only as far as its own card."),
        changes_routes=False,
        needs="armed",
    )

    def __post_init__(self) -> None:
        for flag in FLAGS:
            object.__setattr__(self, flag, check_flag(flag, getattr(self, flag)))


DESCRIPTIONS: dict[str, RuleDescription] = {one.name: one.metadata["description"] for one in fields(Rules)}
"""Each rule by the name of its flag. Every list of rules is derived from this one."""
FLAGS = tuple(DESCRIPTIONS)
ROUTE_FLAGS = tuple(flag for flag, rule in DESCRIPTIONS.items() if rule.changes_routes)


def flags_on(rules: Rules) -> list[str]:
    """The names of the variants and house rules that apply."""
    return [flag for flag in FLAGS if getattr(rules, flag)]


def idle_flags(rules: Rules) -> list[str]:
    """The rules that are on but have no effect, because a rule that they need is off."""
    on = flags_on(rules)
    return [flag for flag in on if DESCRIPTIONS[flag].needs not in (None, *on)]


def coloured_sides(rules: Rules) -> tuple[int, ...]:
    """How many sides each coloured die has."""
    return (8,) if rules.easy else (6, 6)


def guard_points(coloured_sum: int, die: int) -> int:
    """How many steps a guard must make after a player has taken this die."""
    return max(coloured_sum - die, 0)
