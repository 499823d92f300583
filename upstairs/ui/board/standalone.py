"""`Board`, `Dice` and `Stepper`: the widgets that users put together in their own notebooks."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, assert_never

import htpy as h
import traitlets

from upstairs.art.pictures import layout_scene, position_scene, trails
from upstairs.art.scene import Scene, Target
from upstairs.engine.arguments import check_type, plain_int
from upstairs.engine.callbacks import weakly
from upstairs.engine.chance import fresh_seed
from upstairs.engine.fields import Field
from upstairs.engine.files import quoted
from upstairs.engine.game import Game, seeded_roll
from upstairs.engine.game_start import check_players
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.legal import IllegalMove, check_roll
from upstairs.engine.moves import Roll, parse_move
from upstairs.engine.position import Position
from upstairs.engine.refusals import Refusal
from upstairs.engine.rules import PLAYER_COUNTS, Rules, guard_points
from upstairs.i18n import _
from upstairs.ui.board import dice_view
from upstairs.ui.board.replay import Replay, StepThrough
from upstairs.ui.board.view import BoardView, move_number, step_buttons, still_board, told, window_of
from upstairs.ui.board.widget import GestureBoard
from upstairs.ui.toolkit.commands import Command, Drag, Hover, Pick, RollDice, TakeDie
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import row
from upstairs.ui.toolkit.panel import Panel
from upstairs.ui.toolkit.scripted import set_and_notify, style_to_send


class OnlyTraits(traitlets.HasTraits):
    """A widget that refuses what it would otherwise accept and ignore, such as ``board.game = other``.

    Once it is made, it takes no new public attribute. Make this the widget's first base class, and
    call `_refuse_new_attributes` at the end of `__init__`.
    """

    _assignable: tuple[str, ...] = ()

    def _refuse_new_attributes(self, *assignable: str) -> None:
        """The error will name the `assignable` traits. A user's subclass may still add what it needs."""
        if type(self).__module__.startswith("upstairs."):
            self._assignable = assignable

    def __setattr__(self, name: str, value: object) -> None:
        if self._assignable and not (name.startswith("_") or name in vars(self) or hasattr(type(self), name)):
            message = _("{widget} has no trait named {name}. You can assign these: {traits}.")
            raise AttributeError(
                message.format(widget=type(self).__name__, name=name, traits=", ".join(self._assignable))
            )
        super().__setattr__(name, value)


class WholeNumber(traitlets.Int[Any, Any]):
    """A trait that takes numpy's integers and arrays of one too."""

    def validate(self, obj: Any, value: Any) -> Any:
        return super().validate(obj, plain_int(value))


_DRAWN = ("position", "marks", "selected", "figure", "route", "view")


class Board(OnlyTraits, GestureBoard):
    """A game, a position or a layout, which a mouse, a finger and the keyboard can point at.

    Assign `position` to redraw, and `marks` to ring fields. `selected` is the field that was last picked.
    `figure` is the field of the figure that the marks are for, `route` is numbered step by step, and `view`
    names corners of the part to show, such as "a1-h8".
    """

    position = traitlets.Instance(Position, allow_none=True)
    marks: traitlets.Any = traitlets.Any([])
    selected: traitlets.Any = traitlets.Any(None)
    figure: traitlets.Any = traitlets.Any(None)
    route: traitlets.Any = traitlets.Any([])
    view = traitlets.Unicode()

    def __init__(self, subject: Game | Position | LayoutLike, **traits: Any) -> None:
        if not isinstance(subject, Game | Position | Layout | str | os.PathLike):
            message = _("A board shows a game, a position or a layout, not a value of the type {type}.")
            raise TypeError(message.format(type=type(subject).__name__))
        subject = subject if isinstance(subject, Game | Position) else as_layout(subject)
        self._shots: dict[Field, int] = {}
        super().__init__(self._select, style_to_send(), **traits)
        if isinstance(subject, Layout):
            self._without_position = layout_scene(subject)
        else:
            self.position = position = subject.position if isinstance(subject, Game) else subject
            self._without_position = Scene(position.tower)
        self.add_class("up-by-itself").observe(self._show_traits, _DRAWN)
        self._show_traits()
        self._refuse_new_attributes(*_DRAWN)

    @traitlets.validate("marks")
    def _as_marks(self, proposal: traitlets.Bunch) -> list[Field]:
        """If the marks are the engine's routes, they also say how many shots each move draws.

        That can change while the fields stay the same, and then no observer would redraw the board.
        """
        fields, routes = _fields(proposal.value), proposal.value if isinstance(proposal.value, dict) else {}
        shots = {field: len(way.shooters) for field, way in routes.items() if getattr(way, "shooters", ())}
        before, self._shots = self._shots, shots
        if shots != before and fields == self.marks:
            self._show_traits()
        return fields

    @traitlets.validate("route")
    def _as_fields(self, proposal: traitlets.Bunch) -> list[Field]:
        return _fields(proposal.value)

    @traitlets.validate("selected", "figure")
    def _as_field(self, proposal: traitlets.Bunch) -> Field | None:
        return None if proposal.value is None else Field(proposal.value)

    @traitlets.validate("view")
    def _as_corners(self, proposal: traitlets.Bunch) -> str:
        window_of(proposal.value)
        return str(proposal.value)

    def _select(self, gesture: Hover | Pick | Drag) -> None:
        if isinstance(gesture, Pick) and gesture.field:
            set_and_notify(self, "selected", gesture.field)

    def _show_traits(self, _change: object = None) -> None:
        position, figure = self.position, self.figure
        scene = replace(
            position_scene(position) if position else self._without_position,
            window=window_of(self.view, [*filter(None, [figure]), *self.route]),
            seat=position.player if position else 0,
            active=tuple(filter(None, [figure or self.selected])),
            targets=tuple(Target(field, self._shots.get(field, 0)) for field in self.marks),
            route=tuple(self.route),
        )
        owner = figure or next(reversed(self.route), None)
        if position and owner in position.figures:
            scene = replace(scene, seat=position.agents.index(owner) if owner in position.agents else None)
        if position and figure in position.figures:
            scene = replace(scene, blocked=position.mover(figure).blocked_shafts)
        self.show(BoardView(scene))


def _fields(names: str | Iterable[str]) -> list[Field]:
    return list(map(Field, names.split() if isinstance(names, str) else names))


DiceCommand = RollDice | TakeDie


class Dice(OnlyTraits, Panel[DiceCommand]):
    """A round's dice. `value` is the roll in notation, and `taken` the neutral die that was picked.

    A seed gives the rolls that a game with that seed gets.
    """

    value = traitlets.Unicode(None, allow_none=True)
    taken = WholeNumber(None, allow_none=True)
    players = WholeNumber(min(PLAYER_COUNTS))
    rules = traitlets.Instance(Rules, ())

    def __init__(
        self, players: int = 2, rules: Rules | None = None, seed: int | None = None, **traits: Any
    ) -> None:
        self._seed, self._rolls = fresh_seed() if seed is None else seed, 0
        super().__init__(self._apply, players=players, rules=rules or Rules(), **traits)
        self.add_class("up-by-itself").observe(self._show_traits, ["value", "taken"])
        self._show_traits()
        self._refuse_new_attributes("value", "taken", "players", "rules")

    def roll(self) -> None:
        """Roll, as the button does."""
        self._rolls += 1
        set_and_notify(self, "value", str(seeded_roll(self._seed, self._rolls, self.rules, self.players)))

    @property
    def guard_points(self) -> int:
        """The guard's points that go with the die that was taken, or 0 until one is taken."""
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


class Slide(Command):
    index: str


class Stepper(OnlyTraits, Panel[StepThrough | Slide]):
    """`position` is the one after `index` moves and rolls, and `route` the way that the last of them went.

    At the latest move, it follows the game. Assign another `game` to show that one, from its latest move.
    """

    game = traitlets.Instance(Game)
    index = WholeNumber().tag(sync=True)
    position = traitlets.Instance(Position, read_only=True)
    route: traitlets.Any = traitlets.Any((), read_only=True)

    def __init__(self, game: Game, **traits: Any) -> None:
        check_type(game, Game, 'Game("headquarters")')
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
        """The text of the still form, which tells the whole game."""
        return h.p[move_number(self._replay)], h.ol[[h.li[line] for line in told(self._replay.game, 0)]]

    @traitlets.validate("index")
    def _within_the_game(self, proposal: traitlets.Bunch) -> int:
        """As with an ipywidgets slider, a number out of range is moved to the nearest end."""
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
        # The text comes last, so that its changing length never moves the buttons.
        return h.div(".up-card.up-stepping")[
            row(step_buttons(ui, replay), slider),
            h.div(".up-told")[
                h.div(aria_live="polite")[h.small[where], h.p[told(game, 1)]],
                dice_view.tray(Controls(), game.position, rolls[-1].coloured, None) if rolls else None,
            ],
        ]
