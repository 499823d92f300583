"""A board for the keyboard and for screen readers: the typing box, what its lines mean, and the text view."""

import re
from collections.abc import Sequence
from itertools import groupby

import htpy as h

from upstairs.art.scene import Target
from upstairs.engine import turns, wording
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Move, Place, parse_move
from upstairs.engine.position import Phase
from upstairs.engine.refusals import Refusal
from upstairs.engine.seats import names
from upstairs.i18n import N_, _
from upstairs.ui.board import scene_text
from upstairs.ui.board.pointer import KEYS_IN_SHORT, Pointer
from upstairs.ui.board.view import BoardView
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import terms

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


class TypeLine(Command):
    line: str


class ShowTextView(Command):
    shown: bool


def bar(ui: Controls[TypeLine], pointer: Pointer, reply: str) -> h.Node:
    """The typing box. Below it is the reply, or else a description of the field under the cursor."""
    label = _("Type a move, such as 5 c4")
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return h.form(".up-typed", ui.on_value(TypeLine), data_key="typed")[
        h.input(plain, name="line", placeholder=label, aria_label=label, maxlength=MAX_LENGTH),
        h.p[reply or pointer.under_cursor()],
        h.small[_(KEYS_IN_SHORT)],
    ]


def fold(ui: Controls[ShowTextView], pointer: Pointer, shown: bool) -> h.Node:
    """The text view and the list of keys. Their HTML is made only while the fold is open."""
    return h.details(".up-fold.up-text-view", ui.on_tick(ShowTextView), data_key="text", open=shown)[
        h.summary[_("Keys and text view")], _contents(pointer) if shown else None
    ]


def answer(pointer: Pointer, question: str) -> str:
    """The reply to a typed line with a question mark."""
    view, about = pointer.view, question.replace("?", "").strip()
    if not about:
        return " ".join(_moves(view)) if question.count("?") > 1 else _position(view)
    if re.fullmatch("[0-9]{1,3}", about):
        return scene_text.floor(view.scene, int(about), names(view.seats))
    field = read_line(about)
    if isinstance(field, Field):
        pointer.put_cursor(field)
        return scene_text.field(view.scene, field, names(view.seats))
    if isinstance(field, Refusal) and field.text != about:
        return wording.explain(field)
    return _("A question mark asks about a field or a floor, as in ?c4 or ?12.")


def dice(view: BoardView) -> str:
    """The dice that the player can choose from, in words. It is empty unless an agent is to move."""
    position = view.picker.position if view.picker else None
    if position is None or position.phase is not Phase.AGENT:
        return ""
    neutral = _("Dice to take: {dice}.").format(dice=wording.listed(position.dice))
    coloured = _("The coloured sum is {sum}.").format(sum=position.coloured_sum)
    return f"{neutral} {coloured}" if position.coloured_sum else neutral


def _position(view: BoardView) -> str:
    return f"{scene_text.position(view.scene, names(view.seats))} {dice(view)}".strip()


def _moves(view: BoardView) -> list[str]:
    picker, shown = view.picker, view.scene.targets
    if picker is None:
        reach = _("Fields in reach: {fields}.").format(fields=scene_text.targets(shown))
        return [reach if shown else _("There are no moves to list now.")]
    if not picker.guided:
        return [_("Here the moves are not shown: finding them is the task.")]
    lines = []
    for choice, moves in groupby(picker.moves, _choice):
        targets = [Target(move.target, move.hits, turns.is_fatal(picker.position, move)) for move in moves]
        lines.append(choice.format(fields=scene_text.targets(targets)))
    return lines


def _contents(pointer: Pointer) -> h.Node:
    parts = {
        _("The position"): [_position(pointer.view)],
        _("The legal moves"): _moves(pointer.view),
        _("The field under the cursor"): [pointer.under_cursor()],
        _("The building"): scene_text.building(pointer.view.scene),
    }
    return (
        terms((_(keys), _(use)) for keys, use in (*CURSOR_KEYS, *_KEYS)),
        h.h3[_("What you can type")],
        terms((line, _(use)) for line, use in _LINES),
        h.p[_("The first word of any button presses it: roll, undo, hint, yes.")],
        [(h.h3[title], [h.p[line] for line in lines]) for title, lines in parts.items()],
    )


def _choice(move: Decision) -> str:
    """The sentence that lists all moves with this move's die or guard. The caller fills in `{fields}`."""
    if isinstance(move, AgentMove):
        return _("With the {die}: {fields}.").format(die=move.die, fields="{fields}")
    if isinstance(move, GuardMove):
        return _("The guard on {guard} can go to: {fields}.").format(guard=move.origin, fields="{fields}")
    return _("Start fields: {fields}.")


MAX_LENGTH = 100
_FIELD = r"([a-z]) ?([0-9]{1,3})"
_JOINT = r"[ ,:>→–-]*"
_SHORT_FORMS = (
    (rf"(?:agent)? ?([0-9]{{1,2}}){_JOINT}{_FIELD}", "agent {} {}{}"),
    (rf"(?:guard)? ?{_FIELD}{_JOINT}{_FIELD}", "guard {}{} {}{}"),
    (r"(?:roll)?([0-9 ,]*)/([0-9 ,]*)", "roll {} / {}"),
)
_SHORTEST_BEGINNING = 3


def read_line(text: str) -> Move | Field | int | Refusal | Note:
    """Read a typed line as a whole move, a field to pick or a die to take.

    The engine decides later whether that is legal.
    """
    line = " ".join(text.lower().split())
    if re.fullmatch("[0-9]{1,2}", line):
        return int(line)
    if field := re.fullmatch(rf"(?:agent |guard )?{_FIELD}", line):
        place = parse_move(f"place {field[1]}{field[2]}")
        return place.target if isinstance(place, Place) else place
    if sum_ := re.match(r"(?:roll)? ?(1[0-2]) ?/", line):
        cause = _("{number} could be the sum or two faces. Type each coloured die, as in: 6 5 / 5 2")
        return Note("bad", cause.format(number=sum_[1]))
    for form, notation in _SHORT_FORMS:
        if found := re.fullmatch(form, line):
            parts = [" ".join(part) for part in found.groups()] if "/" in line else found.groups()
            return parse_move(notation.format(*parts))
    return parse_move(text)


def labels_meant(text: str, labels: Sequence[str]) -> list[str]:
    """The button labels that a typed text may stand for.

    A match of the whole label is preferred, then one of its first words, and then one of its first letters.
    """
    wanted = _plain(text)
    plain = {label: _plain(label) for label in labels} if wanted else {}
    return (
        [label for label, words in plain.items() if words == wanted]
        or [label for label, words in plain.items() if words.startswith(f"{wanted} ")]
        or [
            label for label in plain if plain[label].startswith(wanted) and len(wanted) >= _SHORTEST_BEGINNING
        ]
    )


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))
