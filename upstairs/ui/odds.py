"""For the dice lesson: dice to roll, and a chart of what they leave for the guards."""

from collections import Counter
from itertools import product

from markupsafe import Markup

from upstairs.engine.chance import Chance
from upstairs.engine.position import MAX_POINTS
from upstairs.engine.rules import DIE_FACES, Rules, coloured_sides, guard_points
from upstairs.i18n import _
from upstairs.ui import dice
from upstairs.ui.bridge import Action
from upstairs.ui.markup import button, checkbox, row, tag
from upstairs.ui.panel import Panel


def guard_odds(rules: Rules) -> list[float]:
    """For 0 to 11 points, the chance that a die drawn blind leaves them to a guard."""
    rolls = list(product(DIE_FACES, *(range(1, sides + 1) for sides in coloured_sides(rules))))
    counts = Counter(guard_points(sum(coloured), die) for die, *coloured in rolls)
    return [counts[points] / len(rolls) for points in range(MAX_POINTS + 1)]


class OddsChart(Panel):
    """The guards' points with two d6, beside those with the d8."""

    def __init__(self) -> None:
        super().__init__(lambda _action: None)
        odds = {
            _("Two coloured dice"): guard_odds(Rules()),
            _("One eight-sided die (easy variant)"): guard_odds(Rules(easy=True)),
        }
        tallest = max(map(max, odds.values()))
        caption = tag("p", _("Points left for a guard if you took a die blind, in per cent of turns"))
        self.show(
            tag("div.up-card", caption, tag("div.up-charts", (_chart(*one, tallest) for one in odds.items())))
        )


def _chart(title: str, chances: list[float], tallest: float) -> Markup:
    bars = (
        tag(
            "li",
            tag("small", f"{chance * 100:.0f}" if chance >= 0.005 or not chance else "<1"),
            tag("i", style=f"height: {chance / tallest * 110:.0f}px"),
            tag("b", str(points)),
        )
        for points, chance in enumerate(chances)
    )
    return tag("figure", tag("figcaption", title), tag("ol.up-bars", bars), tag("small", _("guard points")))


class DiceCup(Panel):
    """Roll a round's dice for three players, as often as you like."""

    def __init__(self) -> None:
        super().__init__(self._act)
        self._easy = False
        self._chance = Chance(None, "cup")
        self._act(Action("roll"))

    def _act(self, action: Action) -> None:
        if action.name == "easy":
            self._easy = bool(action.value)
        faces = [self._chance.die(sides) for sides in coloured_sides(Rules(easy=self._easy))]
        neutral = sorted(self._chance.die(len(DIE_FACES)) for _player in range(3))
        shown = (tag("span.up-button.up-choice", dice.worked(value, sum(faces))) for value in neutral)
        self.show(
            tag(
                "div.up-card",
                tag("div.up-dice", dice.coloured(faces), shown, aria_live="polite"),
                row(
                    button(_("Roll for three players"), "roll", style="up-primary", data_repeat=True),
                    checkbox(_("Eight-sided die (easy variant)"), self._easy, data_action="easy"),
                ),
            )
        )
