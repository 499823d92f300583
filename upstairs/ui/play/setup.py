"""Setting up a game: the form, and the game that a filled-in form stands for."""

from collections.abc import Mapping

from markupsafe import Markup

from upstairs import bots, resources
from upstairs.engine.chance import Chance
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.seats import Seat
from upstairs.engine.wording import RULE_NAMES, RULE_SUMMARIES
from upstairs.i18n import _, shown_name
from upstairs.ui.markup import checkbox, folded, select, tag

HUMAN = "human"
OWN_TOWER = "own"
QUICK_START = {"seat0": HUMAN, "seat1": "runner", "tower": "headquarters", "guards": "4"}
_VARIANTS = ("easy", "armed")


def bot_label(name: str) -> str:
    return _("Computer: {bot}").format(bot=_(bots.LABELS[name]))


class GameSetup:
    """The towers on offer, and the choices that were last made."""

    def __init__(self) -> None:
        self.towers = {name: Layout.load(name) for name in resources.bundled_layouts()}
        self.choices: Mapping[str, str] = QUICK_START

    @property
    def layout(self) -> Layout:
        return self.towers[self.choices["tower"]]

    def offer(self, layout: Layout) -> None:
        """Add the user's own tower, and choose it."""
        self.towers[OWN_TOWER] = layout
        self.choices = {**self.choices, "tower": OWN_TOWER, "guards": str(len(layout.guards) or 4)}

    def new_game(self, choices: Mapping[str, str], seed: int | None = None) -> Game:
        """The chosen game. The start player is drawn by lot, and the seats keep their order from there."""
        kinds = [(seat, choices.get(f"seat{seat}")) for seat in range(max(PLAYER_COUNTS))]
        seats = [
            Seat(choices.get(f"name{i}", ""), None if kind == HUMAN else kind) for i, kind in kinds if kind
        ]
        first = Chance(seed, "lot").below(len(seats) or 1)
        rules = Rules(**{flag: flag in choices for flag in RULE_NAMES})
        layout = self.towers[choices["tower"]]
        if "shuffle" in choices:
            layout = layout.shuffled(seed, rules)
        return Game(
            layout, rules=rules, seed=seed, guards=int(choices["guards"]), seats=seats[first:] + seats[:first]
        )

    def form(self, coached: bool) -> Markup:
        choices = self.choices
        towers = [(key, shown_name(layout.name) or _("Your tower")) for key, layout in self.towers.items()]
        guards = [(str(count), str(count)) for count in GUARD_COUNTS]
        tower = select(towers, choices["tower"], name="tower", data_action="choose", data_key=len(towers))
        return tag(
            "form.up-form",
            tag(
                "fieldset",
                tag("legend", _("Players")),
                map(self._seat, range(max(PLAYER_COUNTS))),
                tag(
                    "small",
                    _(
                        "The runner only heads for the roof. The club player also blocks and traps, "
                        "and the expert plans ahead."
                    ),
                ),
            ),
            checkbox(_("Coach: hints, and a warning before a blunder"), coached, name="coach"),
            tag("label.up-field", _("Tower"), tower),
            checkbox(_("Shuffle its cards"), "shuffle" in choices, name="shuffle"),
            tag("label.up-field", _("Guards"), select(guards, choices["guards"], name="guards")),
            tag("fieldset", tag("legend", _("Variants")), map(self._rule, _VARIANTS)),
            folded(_("House rules"), (self._rule(f) for f in RULE_NAMES if f not in _VARIANTS), key="house"),
            tag("button.up-button.up-primary", _("Start this game"), type="submit"),
            data_action="start",
        )

    def _seat(self, seat: int) -> Markup:
        kinds = [(HUMAN, _("Human")), *((name, bot_label(name)) for name in bots.NAMES)]
        if seat >= min(PLAYER_COUNTS):
            kinds.insert(0, ("", _("Nobody")))
        label = _("Player {number}").format(number=seat + 1)
        name = tag(
            "input",
            name=f"name{seat}",
            value=self.choices.get(f"name{seat}", ""),
            maxlength=24,
            placeholder=_("Name"),
            aria_label=_("Name of player {number}").format(number=seat + 1),
        )
        kind = select(kinds, self.choices.get(f"seat{seat}", ""), name=f"seat{seat}", aria_label=label)
        return tag("div.up-seat", kind, name)

    def _rule(self, flag: str) -> Markup:
        label = [tag("strong", _(RULE_NAMES[flag])), tag("small", _(RULE_SUMMARIES[flag]))]
        return checkbox(label, flag in self.choices, name=flag)
