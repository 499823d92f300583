"""The dice widget."""

from typing import Any, assert_never

import htpy as h
import traitlets

from upstairs.engine.chance import fresh_seed
from upstairs.engine.files import quoted
from upstairs.engine.game import seeded_roll
from upstairs.engine.game_start import check_players
from upstairs.engine.integers import plain_int
from upstairs.engine.legal import IllegalMove, check_roll
from upstairs.engine.moves import Roll, parse_move
from upstairs.engine.refusals import Refusal
from upstairs.engine.rules import PLAYER_COUNTS, Rules, guard_points
from upstairs.i18n import _
from upstairs.ui.board import dice_view
from upstairs.ui.board.only_traits import OnlyTraits
from upstairs.ui.toolkit.commands import RollDice, TakeDie
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import row
from upstairs.ui.toolkit.panel import Panel
from upstairs.ui.toolkit.scripted import set_and_notify

DiceCommand = RollDice | TakeDie


class Dice(OnlyTraits, Panel[DiceCommand]):
    """A round's dice. `value` is the roll in notation, and `taken` the neutral die that was picked.

    A seed gives the rolls that a game with that seed gets.
    """

    value = traitlets.Unicode(None, allow_none=True)
    taken = traitlets.Int(None, allow_none=True)
    players = traitlets.Int(min(PLAYER_COUNTS))
    rules = traitlets.Instance(Rules, ())

    def __init__(
        self, players: int = 2, rules: Rules | None = None, seed: int | None = None, **traits: Any
    ) -> None:
        self._seed, self._rolls = fresh_seed() if seed is None else seed, 0
        super().__init__(self._apply, players=plain_int(players), rules=rules or Rules(), **traits)
        self.add_class("up-by-itself").observe(self._show_traits, ["value", "taken"])
        self._show_traits()
        self._refuse_new_attributes("value", "taken", "players", "rules")

    def roll(self) -> None:
        """Roll, as the button does."""
        self._rolls += 1
        set_and_notify(self, "value", str(seeded_roll(self._seed, self._rolls, self.rules, self.players)))

    @property
    def guard_points(self) -> int:
        """What the die that was taken leaves for a guard. 0 until one is taken."""
        return guard_points(sum(_parsed(self.value).coloured), self.taken) if self.value and self.taken else 0

    def still(self) -> h.Node:
        return super().still() if self.value else h.p[_("Roll the dice")]

    @traitlets.validate("players")
    def _as_players(self, proposal: traitlets.Bunch) -> int:
        check_players(proposal.value)
        return int(proposal.value)

    @traitlets.validate("value")
    def _as_notation(self, proposal: traitlets.Bunch) -> str | None:
        if proposal.value is None:
            return None
        roll = _parsed(proposal.value)
        # In a game whose players go out, fewer dice are rolled.
        checked = check_roll(roll, self.rules, min(max(len(roll.neutral), min(PLAYER_COUNTS)), self.players))
        if isinstance(checked, Refusal):
            raise IllegalMove(checked)
        return str(roll)

    @traitlets.validate("taken")
    def _as_die(self, proposal: traitlets.Bunch) -> object:
        if proposal.value is not None and not (self.value and proposal.value in _parsed(self.value).neutral):
            raise ValueError(_("No neutral die shows {die}.").format(die=proposal.value))
        return proposal.value

    def _apply(self, command: DiceCommand) -> None:
        match command:
            case RollDice():
                self.roll()
            case TakeDie(die):
                set_and_notify(self, "taken", die)
            case _:
                assert_never(command)

    def _show_traits(self, change: traitlets.Bunch | None = None) -> None:
        if change and change.name == "value":
            self.taken = None
        self.show(
            lambda ui: h.div(".up-card")[self._view(ui, _parsed(self.value) if self.value else Roll((), ()))]
        )

    def _view(self, ui: Controls[DiceCommand], roll: Roll) -> h.Node:
        choices = dice_view.choices(ui, sorted(roll.neutral), sum(roll.coloured), self.taken)
        return [
            h.div(".up-dice", aria_live="polite")[
                [dice_view.coloured(roll.coloured), choices] if choices else None
            ],
            row(ui.button(_("Roll the dice"), RollDice(), PRIMARY, data_repeat=True)),
        ]


def _parsed(notation: str) -> Roll:
    if isinstance(roll := parse_move(notation), Roll):
        return roll
    raise ValueError(
        _('A roll is written like "roll 3 5 / 5 2", not like {text}.').format(text=quoted(notation))
    )
