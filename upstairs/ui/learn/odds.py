"""For the dice lesson: dice to roll, and a chart of what they leave for the guards."""

from collections import Counter
from itertools import product

import htpy as h

from upstairs.engine.moves import Roll
from upstairs.engine.position import MAX_POINTS
from upstairs.engine.rules import DIE_FACES, Rules, coloured_sides, guard_points
from upstairs.i18n import _
from upstairs.session.commands import RollDice
from upstairs.ui.board import dice_view
from upstairs.ui.board.dice import Dice, DiceCommand, SetEasy
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import checkbox, row
from upstairs.ui.toolkit.panel import StaticPanel


def guard_odds(rules: Rules) -> list[float]:
    """For 0 to 11 points, the chance that a die drawn blind leaves them to a guard."""
    rolls = list(product(DIE_FACES, *(range(1, sides + 1) for sides in coloured_sides(rules))))
    counts = Counter(guard_points(sum(coloured), die) for die, *coloured in rolls)
    return [counts[points] / len(rolls) for points in range(MAX_POINTS + 1)]


class OddsChart(StaticPanel):
    """The guards' points with two d6, beside those with the d8."""

    def __init__(self) -> None:
        odds = {
            _("Two coloured dice"): guard_odds(Rules()),
            _("One eight-sided die (easy variant)"): guard_odds(Rules(easy=True)),
        }
        charts = [_chart(title, chances, max(map(max, odds.values()))) for title, chances in odds.items()]
        caption = _("Points left for a guard if you took a die blind, in per cent of turns")
        super().__init__(h.div(".up-card")[h.p[caption], h.div(".up-charts")[charts]])


def _chart(title: str, chances: list[float], tallest: float) -> h.Node:
    bars = [
        h.li[
            h.small[f"{chance * 100:.0f}" if chance >= 0.005 or not chance else "<1"],
            h.i(style=f"height: {chance / tallest * 110:.0f}px"),
            h.b[points],
        ]
        for points, chance in enumerate(chances)
    ]
    return h.figure[h.figcaption[title], h.ol(".up-bars")[bars], h.small[_("guard points")]]


class ExampleDice(Dice):
    """Roll a round's dice for three players, as often as you like. None is taken."""

    def __init__(self) -> None:
        super().__init__(players=3)
        self.roll()

    def _view(self, ui: Controls[DiceCommand], roll: Roll) -> h.Node:
        shown = [
            h.span(".up-button.up-choice")[dice_view.worked(die, sum(roll.coloured))]
            for die in sorted(roll.neutral)
        ]
        return h.div(".up-dice", aria_live="polite")[dice_view.coloured(roll.coloured), shown], row(
            ui.button(_("Roll for three players"), RollDice(), PRIMARY, data_repeat=True),
            checkbox(_("Eight-sided die (easy variant)"), self.rules.easy, ui.on_tick(SetEasy)),
        )
