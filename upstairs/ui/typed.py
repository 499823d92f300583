"""What a typed line means: a move in notation or in short, a die, a field, or one of the buttons."""

import re
from collections.abc import Sequence
from html import unescape
from typing import NamedTuple

from upstairs.engine.fields import Field
from upstairs.engine.moves import Move, Place, parse_move
from upstairs.engine.refusals import Refusal

MAX_LENGTH = 100
_FIELD = r"([a-z]) ?([0-9]{1,3})"
_JOINT = r"[ ,:>→–-]*"
_SHORT_FORMS = (
    (rf"(?:agent)? ?([0-9]{{1,2}}){_JOINT}{_FIELD}", "agent {} {}{}"),
    (rf"(?:guard)? ?{_FIELD}{_JOINT}{_FIELD}", "guard {}{} {}{}"),
    (r"(?:roll)?([0-9 ,]*)/([0-9 ,]*)", "roll {} / {}"),
)
_SHORTEST_BEGINNING = 3


def read(text: str) -> Move | Field | int | Refusal:
    """A whole move, a field to pick or a die to take. Whether it is legal is the engine's to say."""
    line = " ".join(text.lower().split())
    if re.fullmatch("[0-9]{1,2}", line):
        return int(line)
    if field := re.fullmatch(rf"(?:agent |guard )?{_FIELD}", line):
        place = parse_move(f"place {field[1]}{field[2]}")
        return place.target if isinstance(place, Place) else place
    for form, notation in _SHORT_FORMS:
        if found := re.fullmatch(form, line):
            parts = [" ".join(part) for part in found.groups()] if "/" in line else found.groups()
            return parse_move(notation.format(*parts))
    return parse_move(text)


class Button(NamedTuple):
    label: str
    action: str
    value: str
    primary: bool


def buttons(html: str) -> list[Button]:
    """The enabled buttons in what `markup` has written."""
    found = []
    for written, inner in re.findall(r"<button([^>]*)>(.*?)</button>", html, re.DOTALL):
        table = {name: unescape(value) for name, value in re.findall(r'([\w-]+)="([^"]*)"', written)}
        if "data-action" in table and "disabled" not in table:
            label = table.get("aria-label") or " ".join(unescape(re.sub("<[^>]*>", " ", inner)).split())
            primary = "up-primary" in table.get("class", "").split()
            found.append(Button(label, table["data-action"], table.get("value", ""), primary))
    return found


def named(text: str, among: Sequence[Button]) -> list[Button]:
    """The buttons that a text may mean: by their whole label, by its first words, or by its beginning."""
    wanted = _plain(text)
    labelled = [(_plain(button.label), button) for button in among] if wanted else []
    return (
        [button for label, button in labelled if label == wanted]
        or [button for label, button in labelled if label.startswith(f"{wanted} ")]
        or [b for label, b in labelled if label.startswith(wanted) and len(wanted) >= _SHORTEST_BEGINNING]
    )


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))
