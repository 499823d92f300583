"""The board of the pages, alone and with the panel that a game, a task and the referee have beside it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

import htpy as h
from ipywidgets import Box
from markupsafe import Markup

from upstairs.engine import turns, wording
from upstairs.engine.fields import Field
from upstairs.engine.moves import Decision, Move, Roll
from upstairs.engine.refusals import Refusal
from upstairs.i18n import _
from upstairs.ui.board import text_view
from upstairs.ui.board.canvas import Layers
from upstairs.ui.board.pointer import Pointer
from upstairs.ui.board.text_view import ShowTextView, TypeLine
from upstairs.ui.board.view import BoardView, still_board
from upstairs.ui.toolkit.commands import Command, Drag, EnterMove, Hover, Note, Pick, RollDice, TakeDie
from upstairs.ui.toolkit.controls import Button, Controls
from upstairs.ui.toolkit.panel import HasStill, Panel, without_controls

C = TypeVar("C", bound=Command)


class GestureBoard(HasStill, Box):  # type: ignore[misc]
    """A board that draws the view it is shown, and reports each gesture without knowing what it means."""

    def __init__(
        self, on_gesture: Callable[[Hover | Pick | Drag], None], style: str = "", **traits: Any
    ) -> None:
        """A board needs the `style` sheet only if no panel beside it brings that."""
        layers = Layers()
        self.pointer = Pointer(layers, on_gesture, style)
        super().__init__([layers.building, layers.figures, self.pointer], **traits)
        self.add_class("up-board")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still(self) -> h.Node:
        return still_board(self.pointer.described)

    def show(self, view: BoardView) -> None:
        self.pointer.show(view)


class BoardWithPanel(HasStill, Box, Generic[C]):  # type: ignore[misc]
    """A board and a panel. Each command goes to `_apply`, then both views are shown, then `_follow_up` runs.

    Keys and typed lines reach a subclass as the commands that they stand for. A subclass whose view has a
    picker must handle the picker's commands.
    """

    def __init__(self, *styles: str, **traits: Any) -> None:
        self._board = GestureBoard(self._on_gesture)
        self._panel: Panel[C | TypeLine | ShowTextView] = Panel(self._handle)
        self._text_is_shown = False
        self._reply = ""
        """The answer to the last typed line, if the panel itself does not answer it."""
        self._own_html = Markup()
        self._dice_told: int | None = None
        super().__init__([self._board, self._panel], **traits)
        for style in ("up-with-panel", *styles):
            self.add_class(style)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still(self) -> h.Node:
        return without_controls(self._own_html), self._board.still()

    def _apply(self, command: C | Hover | Pick) -> None:
        raise NotImplementedError

    def _board_view(self) -> BoardView:
        raise NotImplementedError

    def _panel_view(self, ui: Controls[C]) -> h.Node:
        raise NotImplementedError

    def _follow_up(self) -> None:
        """Do whatever follows from the new state, such as saving it."""

    def _typed_roll(self, roll: Roll) -> C | None:
        """The command for dice that the user has typed, or None if dice cannot be typed now."""
        return None

    def _typed_move(self, move: Decision) -> C | Pick:
        """The command for a typed move.

        If no move is due, it is a pick, to which the page answers why not.
        """
        return cast(C, EnterMove(move)) if self._board.pointer.view.picker else Pick(move.target)

    def _on_gesture(self, gesture: Hover | Pick | Drag) -> None:
        assert not isinstance(gesture, Drag), "No view of these lets anything drag."
        self._handle(gesture)

    def _handle(self, command: C | Hover | Pick | TypeLine | ShowTextView) -> None:
        before = self._own_html, self._panel.stamp
        if command != Hover(None):
            self._reply = ""
        if self._dice_told is None and not isinstance(command, Hover):
            self._dice_told = self._panel.stamp
        try:
            if isinstance(command, ShowTextView):
                self._text_is_shown = command.shown
            elif isinstance(command, TypeLine):
                self._type(command.line[: text_view.MAX_LENGTH].strip())
            elif not (isinstance(command, Pick) and command.by == "key" and self._go_on()):
                self._apply(command)
        finally:
            self._update()
        if isinstance(command, TypeLine) and self._reply:
            self._board.pointer.say(self._reply)
        elif not isinstance(command, Hover | ShowTextView) and before == (self._own_html, self._panel.stamp):
            self._panel.repeat_note()

    def _update(self) -> None:
        pointer = self._board.pointer
        # The order matters. The canvas is sent at once, then the panel, and the pointer last, because it
        # needs the panel's new height to scroll.
        with pointer.hold_sync(), self._panel.hold_sync():
            self._board.show(self._board_view())
            self._panel.stamp = pointer.stamp
            self._panel.show(self._whole_view)
            # Announce the dice only on a board that has been used. Otherwise every board on a page would
            # speak as it loads.
            if self._dice_told not in (None, pointer.stamp):
                self._dice_told = pointer.stamp
                pointer.say(text_view.dice(pointer.view))
        self._follow_up()

    def _whole_view(self, ui: Controls[C | TypeLine | ShowTextView]) -> h.Node:
        """The typing box comes first, so that Tab leads from the board straight to it."""
        pointer, self._own_html = self._board.pointer, Markup(h.fragment[self._panel_view(ui)])
        return (
            text_view.bar(ui, pointer, self._reply),
            self._own_html,
            text_view.fold(ui, pointer, self._text_is_shown),
        )

    @property
    def _buttons(self) -> list[Button]:
        return self._panel.controls.buttons

    def _press(self, button: Button) -> None:
        self._apply(cast(C, button.command))

    def _go_on(self) -> bool:
        """Press the main button if no move is due. Returns whether a button was pressed."""
        onward = [] if self._board.pointer.view.picker else [one for one in self._buttons if one.leads_on]
        if onward:
            self._press(onward[0])
        return bool(onward)

    def _type(self, line: str) -> None:
        labels = text_view.labels_meant(line, [button.words for button in self._buttons])
        rolling = line.lower() == "roll"  # "roll" is notation, so it is the same in every language.
        meant = [
            one for one in self._buttons if (one.command == RollDice() if rolling else one.words in labels)
        ]
        if "?" in line:
            self._reply = text_view.answer(self._board.pointer, line)
        elif not line:
            self._go_on()
        elif len({button.command for button in meant}) == 1:
            self._press(meant[0])
        elif meant:
            listed = wording.listed(button.words for button in meant)
            self._reply = _("More than one button begins like that: {labels}.").format(labels=listed)
        else:
            self._enter(Roll((), ()) if rolling else text_view.read_line(line))

    def _enter(self, entry: Move | Field | int | Refusal | Note) -> None:
        pointer, picker = self._board.pointer, self._board.pointer.view.picker
        if isinstance(entry, Field) and picker:
            entry = picker.only_move_to(entry) or entry
        if isinstance(entry, Roll) and picker:
            entry = turns.check(picker.position, entry)
        match entry:
            case Note():
                self._reply = entry.text
            case Refusal():
                self._reply = wording.explain(entry)
            case Roll() if command := self._typed_roll(entry):
                self._apply(command)
            case Roll() if any(button.command == RollDice() for button in self._buttons):
                self._reply = _("These dice are not typed in. Type only: roll")
            case Roll():
                self._reply = _("No roll is due now.")
            case int() if picker:
                self._apply(cast(C, TakeDie(entry)))
            case int():
                self._reply = _("There is no die to take now.")
            case Field():
                pointer.put_cursor(entry)
                self._apply(Pick(entry))
            case _:
                pointer.put_cursor(entry.target)
                self._apply(self._typed_move(entry))
