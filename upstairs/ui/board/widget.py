"""The board widget. It shows a position and reports fields; what they mean is decided elsewhere."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import htpy as h
import traitlets
from ipywidgets import Box

from upstairs.art.geometry import Window
from upstairs.art.pictures import layout_scene, position_scene
from upstairs.art.scene import Scene, Target
from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.position import Position
from upstairs.i18n import _
from upstairs.ui.board.layers import Layers
from upstairs.ui.board.only_traits import OnlyTraits
from upstairs.ui.board.pointer import Pointer
from upstairs.ui.board.still import still_board
from upstairs.ui.board.view import BoardView
from upstairs.ui.toolkit.commands import Drag, Hover, Pick
from upstairs.ui.toolkit.scripted import set_and_notify, style_to_send
from upstairs.ui.toolkit.still import HasStill

_DRAWN = ("position", "marks", "selected", "figure", "route", "view")


class Board(OnlyTraits, HasStill, Box):  # type: ignore[misc]
    """A game, a position or a layout, which a mouse, a finger and the keyboard can point at.

    Assign `position` to redraw, and `marks` to ring fields. `selected` is the field that was last picked.
    `figure` is the field of the figure that the marks are for, `route` is numbered step by step, and `view`
    names corners of the part to show, such as "a1-h8".
    A page gives a function in place of the subject: it gets every gesture, and the page draws with `show`.
    """

    position = traitlets.Instance(Position, allow_none=True)
    marks: traitlets.Any = traitlets.Any([])
    selected: traitlets.Any = traitlets.Any(None)
    figure: traitlets.Any = traitlets.Any(None)
    route: traitlets.Any = traitlets.Any([])
    view = traitlets.Unicode()

    def __init__(
        self, subject: Game | Position | Layout | Callable[[Hover | Pick | Drag], None], **traits: Any
    ) -> None:
        if not (isinstance(subject, Game | Position | Layout) or callable(subject)):
            message = _("A board shows a game, a position or a layout, not a value of the type {type}.")
            raise TypeError(message.format(type=type(subject).__name__))
        self._shots: dict[Field, int] = {}
        layers = Layers()
        # On a page, the panel brings the style.
        self.pointer = Pointer(
            layers, *((subject, "") if callable(subject) else (self._select, style_to_send()))
        )
        super().__init__([layers.building, layers.figures, self.pointer], **traits)
        self.add_class("up-board")
        if isinstance(subject, Layout):
            self._without_position = layout_scene(subject)
        elif isinstance(subject, Game | Position):
            self.position = position = subject.position if isinstance(subject, Game) else subject
            self._without_position = Scene(position.tower)
        if not callable(subject):
            self.add_class("up-by-itself").observe(self._show_traits, _DRAWN)
            self._show_traits()
        self._refuse_new_attributes(*_DRAWN)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still(self) -> h.Node:
        return still_board(self.pointer.described)

    def show(self, view: BoardView) -> None:
        self.pointer.show(view)

    @traitlets.validate("marks")
    def _as_marks(self, proposal: traitlets.Bunch) -> list[Field]:
        """The engine's routes also say what each move costs, which can change while the fields stay."""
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
            window=window_of(self.view),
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


def window_of(view: str) -> Window:
    """The part of the tower between corners such as "a1-h8". With none, all of it."""
    return Window.around(map(Field, view.split("-"))) if view else Window()
