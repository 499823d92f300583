"""Stepping through a game: the four buttons, and the widget that has them with a slider."""

from typing import Any

import htpy as h
import traitlets

from upstairs.art.pictures import position_scene, trails
from upstairs.engine import wording
from upstairs.engine.callbacks import weakly
from upstairs.engine.game import Game, check_type
from upstairs.engine.moves import Roll
from upstairs.engine.position import Position
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.ui.board import dice_view
from upstairs.ui.board.only_traits import OnlyTraits
from upstairs.ui.board.replay import Replay, StepThrough
from upstairs.ui.board.still import still_board
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import row
from upstairs.ui.toolkit.panel import Panel


class Slide(Command):
    index: str


def step_buttons(ui: Controls[StepThrough], replay: Replay) -> h.Node:
    at_start, at_end = replay.index == 0, not replay.looking_back
    steps = (
        ("«", StepThrough("first"), _("To the start"), at_start),
        ("‹", StepThrough("back"), _("One move back"), at_start),
        ("›", StepThrough("forward"), _("One move forward"), at_end),
        ("»", StepThrough("last"), _("To the latest move"), at_end),
    )
    buttons = [
        ui.button(sign, command, aria_label=label, title=label, disabled=disabled, data_repeat=True)
        for sign, command, label, disabled in steps
    ]
    return h.div(".up-stepper")[buttons]


def told(game: Game, moves: int) -> list[str]:
    """What happened in the last so many moves and rolls: a sentence or more for each. 0 means all."""
    called = names(game.seats)
    return [" ".join(wording.narrate(event, called) for event in ply.events) for ply in game.plies[-moves:]]


def move_number(replay: Replay) -> str:
    return _("Move {number} of {total}").format(number=replay.index, total=replay.last)


class Stepper(OnlyTraits, Panel[StepThrough | Slide]):
    """`position` is the one after `index` moves and rolls, and `route` the way that the last of them went.

    At the latest move, it follows the game. Assign another `game` to show that one, from its latest move.
    """

    game = traitlets.Instance(Game)
    index = traitlets.Int().tag(sync=True)
    position = traitlets.Instance(Position, read_only=True)
    route: traitlets.Any = traitlets.Any((), read_only=True)

    def __init__(self, game: Game, **traits: Any) -> None:
        check_type(game, Game, 'Game(Layout.load("headquarters"))')
        self._replay = Replay(game)
        super().__init__(self._apply, game=game, **{"index": self._replay.last} | traits)
        self.add_class("up-by-itself").observe(self._go_to_index, "index")
        self._go_to_index()
        game.on_change(weakly(self._follow))
        self.observe(self._change_game, "game")
        self._refuse_new_attributes("game", "index")

    def still(self) -> h.Node:
        return still_board(position_scene(self.position), self.words())

    def words(self) -> h.Node:
        """The still form without its picture: the whole game."""
        return h.p[move_number(self._replay)], h.ol[[h.li[line] for line in told(self._replay.game, 0)]]

    @traitlets.validate("index")
    def _within_the_game(self, proposal: traitlets.Bunch) -> int:
        """As with a stock slider, a number past either end stands for that end."""
        return min(max(int(proposal.value), 0), self._replay.last)

    def _apply(self, command: StepThrough | Slide) -> None:
        self.index = int(command.index) if isinstance(command, Slide) else self._replay.goal(command)

    def _go_to_index(self, _change: object = None) -> None:
        self._replay.go_to(self.index)
        shown = self._replay.shown
        moved = trails(shown.plies[-1].events) if shown.plies else ()
        self.set_trait("position", shown.position)
        self.set_trait("route", moved[0].fields if moved else ())
        self.show(self._view)

    def _change_game(self, _change: object) -> None:
        self._replay.game.off_change(weakly(self._follow))
        self._replay = Replay(self.game)
        self.game.on_change(weakly(self._follow))
        self._follow()

    def _follow(self) -> None:
        self.index = self._replay.index
        self._go_to_index()

    def _view(self, ui: Controls[StepThrough | Slide]) -> h.Node:
        replay, where = self._replay, move_number(self._replay)
        game = replay.shown
        rolls = [move for move in game.history if isinstance(move, Roll)]
        slider = h.input(
            ui.on_value(Slide), type="range", max=replay.last, value=replay.index, aria_label=_("Move number")
        )
        # The words differ in length, so they stand below all that is pressed.
        return h.div(".up-card.up-stepping")[
            row(step_buttons(ui, replay), slider),
            h.div(".up-told")[
                h.div(aria_live="polite")[h.small[where], h.p[told(game, 1)]],
                dice_view.tray(Controls(), game.position, rolls[-1].coloured, None) if rolls else None,
            ],
        ]
