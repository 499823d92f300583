"""A board with a panel beside it: the frame of the play page, the tasks and the demonstrations."""

from collections.abc import Callable

from ipywidgets import Box
from markupsafe import Markup

from upstairs.engine import turns, wording
from upstairs.engine.fields import Field
from upstairs.engine.moves import Decision, Move, Roll
from upstairs.engine.refusals import Refusal
from upstairs.i18n import _
from upstairs.ui import typed
from upstairs.ui.board import BY_KEY, Board
from upstairs.ui.bridge import Action
from upstairs.ui.guide import Guide
from upstairs.ui.panel import Panel


class _GuidedPanel(Panel):
    """The typing box comes first, so that Tab leads from the board straight to it."""

    def __init__(self, handler: Callable[[Action], None], guide: Guide) -> None:
        super().__init__(handler)
        self._guide = guide
        self.own = Markup()
        """What the stage itself shows."""

    def show(self, *parts: Markup | str) -> None:
        self.own = Markup().join(parts)
        super().show(self._guide.bar(), self.own, self._guide.fold())


class Stage(Box):  # type: ignore[misc]
    """Subclasses say what an action does and what to show. Everything is shown anew after each action.

    Keys and typed lines reach them as the clicks and buttons that they stand for. One that gives its
    picker to the guide also gets "move", with a whole move in notation.
    """

    def __init__(self, style: str) -> None:
        self._board = Board(self._handle)
        self._guide = Guide(self._board)
        self._panel = _GuidedPanel(self._handle, self._guide)
        super().__init__([self._board, self._panel])
        self._moment: object = None
        self._dice_told: int | None = None
        self.add_class("up-stage").add_class(style)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _act(self, action: Action) -> None:
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _stamp(self, moment: object) -> int:
        """A number that changes with the moment, so that a click on an older picture can be told."""
        self._panel.stamp += moment != self._moment
        self._moment = moment
        return self._panel.stamp

    def _handle(self, action: Action) -> None:
        before, stamp = self._panel.own, self._panel.stamp
        self._guide.reply = "" if action.value or action.name != "hover" else self._guide.reply
        if self._dice_told is None and action.name != "hover":
            self._dice_told = stamp
        try:
            if action.name == "guide":
                self._guide.is_open = bool(action.value)
            elif action.name == "type":
                self._type(action.form["line"][: typed.MAX_LENGTH].strip())
            elif not (action.form == BY_KEY and self._go_on()):
                self._act(action)
        finally:
            self._update()
        if action.name == "type" and self._guide.reply:
            self._board.say(self._guide.reply)
        elif action.name not in ("hover", "guide") and (before, stamp) == (
            self._panel.own,
            self._panel.stamp,
        ):
            self._panel.repeat_note()

    def _update(self) -> None:
        # Pixels go out at once, then the panel, then the pointer, which scrolls by the panel's new height.
        with self._board.pointer.hold_sync(), self._panel.hold_sync():
            self._show()
            # A page full of boards would talk as it loads, so each waits until it has been used.
            if self._dice_told not in (None, self._panel.stamp):
                self._dice_told = self._panel.stamp
                self._board.say(self._guide.dice())

    def _go_on(self) -> bool:
        """While no move is due, press the button that leads on. It never gives an answer for the user."""
        buttons = () if self._guide.picker else typed.buttons(self._panel.own)
        onward = next((button for button in buttons if button.primary and button.action != "answer"), None)
        if onward:
            self._act(Action(onward.action, onward.value))
        return onward is not None

    def _type(self, line: str) -> None:
        guide = self._guide
        buttons = [one for one in typed.buttons(self._panel.own) if one.action not in ("die", "guard")]
        rolling = line.lower() == "roll"  # It is notation, and so the same in every language.
        meant = [one for one in buttons if one.action == "roll"] if rolling else typed.named(line, buttons)
        if "?" in line:
            guide.reply = guide.answer(line)
        elif not line:
            self._go_on()
        elif len({(button.action, button.value) for button in meant}) == 1:
            self._act(Action(meant[0].action, meant[0].value))
        elif meant:
            labels = wording.listed(button.label for button in meant)
            guide.reply = _("More than one button begins like that: {labels}.").format(labels=labels)
        else:
            self._enter(Roll((), ()) if rolling else typed.read(line))

    def _enter(self, entry: Move | Field | int | Refusal) -> None:
        guide, picker = self._guide, self._guide.picker
        if isinstance(entry, Field) and picker:
            entry = picker.only_move_to(entry) or entry
        if isinstance(entry, Roll) and picker:
            entry = turns.check(picker.position, entry)
        match entry:
            case Refusal():
                guide.reply = wording.explain(entry)
            case Roll():
                self._enter_roll(entry)
            case int() if picker:
                self._act(Action("die", str(entry)))
            case int():
                guide.reply = _("There is no die to take now.")
            case Field():
                self._board.put_cursor(entry)
                self._act(Action("click", entry))
            case _ if picker:
                self._board.put_cursor(entry.target)
                self._act(Action("move", str(entry)))
            case _:
                self._enter_out_of_turn(entry)

    def _enter_roll(self, roll: Roll) -> None:
        """Dice were typed, or "roll" with no button for it."""
        due = any(button.action == "roll" for button in typed.buttons(self._panel.own))
        self._guide.reply = (
            _("These dice are not typed in. Type only: roll") if due else _("No roll is due now.")
        )

    def _enter_out_of_turn(self, move: Decision) -> None:
        """A whole move was typed while no decision is open. A click on its field gets the reason."""
        self._enter(move.target)
