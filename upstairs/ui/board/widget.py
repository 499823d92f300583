"""The board widget. It shows a position and reports fields; what they mean is decided elsewhere."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import htpy as h
import traitlets
from ipywidgets import Box

from upstairs.art.pictures import layout_scene, position_scene
from upstairs.art.scene import Scene, Target
from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.position import Position
from upstairs.i18n import _
from upstairs.session.commands import Drag, Hover, Pick
from upstairs.ui.board.layers import Layers
from upstairs.ui.board.pointer import Pointer
from upstairs.ui.board.still import still_board
from upstairs.ui.board.view import BoardView
from upstairs.ui.toolkit.scripted import STYLE, set_and_notify
from upstairs.ui.toolkit.still import HasStill


class Board(HasStill, Box):  # type: ignore[misc]
    """A game, a position or a layout, which a mouse, a finger and the keyboard can point at.

    Assign `position` to redraw, and `marks` to ring fields. `selected` is the field that was last picked.
    A page gives a function in place of the subject: it gets every gesture, and the page draws with `show`.
    """

    position = traitlets.Instance(Position, allow_none=True)
    marks: traitlets.Any = traitlets.Any([])
    selected: traitlets.Any = traitlets.Any(None)

    def __init__(
        self, subject: Game | Position | Layout | Callable[[Hover | Pick | Drag], None], **traits: Any
    ) -> None:
        if not (isinstance(subject, Game | Position | Layout) or callable(subject)):
            message = _("A board shows a game, a position or a layout, not a value of the type {type}.")
            raise TypeError(message.format(type=type(subject).__name__))
        layers = Layers()
        # On a page, the panel brings the style.
        self.pointer = Pointer(layers, *((subject, "") if callable(subject) else (self._select, STYLE)))
        super().__init__([layers.building, layers.figures, self.pointer], **traits)
        self.add_class("up-board")
        if isinstance(subject, Layout):
            self._without_position = layout_scene(subject)
        elif isinstance(subject, Game | Position):
            self.position = position = subject.position if isinstance(subject, Game) else subject
            self._without_position = Scene(position.tower)
        if not callable(subject):
            self.add_class("up-by-itself").observe(self._show_traits, ["position", "marks", "selected"])
            self._show_traits()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still(self) -> h.Node:
        return still_board(self.pointer.described)

    def show(self, view: BoardView) -> None:
        self.pointer.show(view)

    @traitlets.validate("marks")
    def _as_fields(self, proposal: traitlets.Bunch) -> list[Field]:
        return list(map(Field, proposal.value.split() if isinstance(proposal.value, str) else proposal.value))

    @traitlets.validate("selected")
    def _as_field(self, proposal: traitlets.Bunch) -> Field | None:
        return None if proposal.value is None else Field(proposal.value)

    def _select(self, gesture: Hover | Pick | Drag) -> None:
        if isinstance(gesture, Pick) and gesture.field:
            set_and_notify(self, "selected", gesture.field)

    def _show_traits(self, _change: object = None) -> None:
        position = self.position
        scene = position_scene(position) if position else self._without_position
        scene = replace(
            scene, targets=tuple(map(Target, self.marks)), seat=position.player if position else 0
        )
        self.show(BoardView(replace(scene, active=(self.selected,) if self.selected else ())))
