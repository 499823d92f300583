"""What every stage has for the keyboard and for screen readers: the typing box, the text view, the keys."""

import re
from itertools import groupby

from markupsafe import Markup

from upstairs.art.scene import Target
from upstairs.engine import wording
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.engine.position import Phase
from upstairs.engine.refusals import Refusal
from upstairs.i18n import N_, _
from upstairs.ui import typed, words
from upstairs.ui.board import KEYS_IN_SHORT, Board
from upstairs.ui.markup import Child, tag, terms
from upstairs.ui.picker import Picker

CURSOR_KEYS = (
    (N_("Arrow keys"), N_("Move the cursor.")),
    (N_("Home, End"), N_("Go to either end of the floor.")),
    (N_("Page Up, Page Down"), N_("Follow the stairs, the escalator or the lift.")),
    (N_("Full stop, comma"), N_("Go to the next or the previous figure.")),
)
_KEYS = (
    (N_("Space, Shift+Space"), N_("Go to the next or the previous target or highlighted field.")),
    (N_("Enter key"), N_("Pick the field. When no move is due: roll, or go on.")),
    (N_("Letters, digits"), N_("Begin to type a move.")),
    (N_("Tab, Escape"), N_("Go on to the buttons, and back to the board.")),
)
_LINES = (
    ("c4", N_("Pick the field c4.")),
    ("5", N_("Take the 5.")),
    ("5 c4", N_("Take the 5 and move to c4.")),
    ("f21 h19", N_("Move the guard on f21 to h19.")),
    ("?", N_("Describe the position.")),
    ("??", N_("List the legal moves.")),
    ("?c4, ?12", N_("Describe a field or a floor.")),
)


class Guide:
    """Its stage tells it which decision is open."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.picker: Picker | None = None
        self.is_open = False
        self.reply = ""
        """The answer to the last typed line, if the stage itself has none."""

    def bar(self) -> Markup:
        """The typing box, and a line about the field under the cursor."""
        label = _("Type a move, such as 5 c4")
        box = tag(
            "input",
            name="line",
            placeholder=label,
            aria_label=label,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            maxlength=typed.MAX_LENGTH,
        )
        line = self.reply or self._board.under_cursor()
        return tag(
            "form.up-typed",
            box,
            tag("p", line),
            tag("small", _(KEYS_IN_SHORT)),
            data_action="type",
            data_key="typed",
        )

    def fold(self) -> Markup:
        """The text view and the list of keys. They are written only while they are open."""
        return tag(
            "details.up-fold.up-guide",
            tag("summary", _("Keys and text view")),
            self._contents() if self.is_open else None,
            data_toggle="guide",
            data_key="guide",
            open=self.is_open,
        )

    def answer(self, question: str) -> str:
        """The reply to a typed line with a question mark."""
        board, about = self._board, question.replace("?", "").strip()
        if not about:
            return " ".join(self._moves()) if question.count("?") > 1 else self._position()
        if re.fullmatch("[0-9]{1,3}", about):
            return words.floor(board.described, int(about), board.names)
        field = typed.read(about)
        if isinstance(field, Field):
            board.put_cursor(field)
            return words.field(board.described, field, board.names)
        if isinstance(field, Refusal) and field.text != about:
            return wording.explain(field)
        return _("A question mark asks about a field or a floor, as in ?c4 or ?12.")

    def dice(self) -> str:
        """The dice or the points that the open decision is about."""
        position = self.picker.position if self.picker else None
        if position is None or position.phase is not Phase.AGENT:
            return ""
        dice = _("Dice to take: {dice}.").format(dice=wording.listed(position.dice))
        coloured = _("The coloured sum is {sum}.").format(sum=position.coloured_sum)
        return f"{dice} {coloured}" if position.coloured_sum else dice

    def _position(self) -> str:
        return f"{words.position(self._board.described, self._board.names)} {self.dice()}".strip()

    def _moves(self) -> list[str]:
        picker, shown = self.picker, self._board.described.targets
        if picker is None:
            reach = _("Fields in reach: {fields}.").format(fields=words.targets(shown))
            return [reach if shown else _("There are no moves to list now.")]
        if not picker.guided:
            return [_("Here the moves are not shown: finding them is the task.")]
        lines = []
        for choice, moves in groupby(picker.moves, _choice):
            fields = words.targets([Target(move.target, move.hits, picker.is_fatal(move)) for move in moves])
            lines.append(choice.format(fields=fields))
        return lines

    def _contents(self) -> Child:
        board = self._board
        parts = {
            _("The position"): [self._position()],
            _("The legal moves"): self._moves(),
            _("The field under the cursor"): [board.under_cursor()],
            _("The building"): words.building(board.described),
        }
        return (
            terms((_(keys), _(use)) for keys, use in (*CURSOR_KEYS, *_KEYS)),
            tag("h3", _("What you can type")),
            terms((line, _(use)) for line, use in _LINES),
            tag("p", _("The first word of any button presses it: roll, undo, hint, yes.")),
            ((tag("h3", title), (tag("p", line) for line in lines)) for title, lines in parts.items()),
        )


def _choice(move: Decision) -> str:
    """The sentence for all moves with this one's die or guard. Its fields are still to be filled in."""
    if isinstance(move, AgentMove):
        return _("With the {die}: {fields}.").format(die=move.die, fields="{fields}")
    if isinstance(move, GuardMove):
        return _("The guard on {guard} can go to: {fields}.").format(guard=move.origin, fields="{fields}")
    return _("Start fields: {fields}.")
