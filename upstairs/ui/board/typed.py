"""What a typed line means: a move in notation or in short, a die, a field, or one of the buttons."""

import re
from collections.abc import Sequence

from upstairs.engine.fields import Field
from upstairs.engine.moves import Move, Place, parse_move
from upstairs.engine.refusals import Refusal
from upstairs.i18n import _
from upstairs.ui.toolkit.note import Note

MAX_LENGTH = 100
_FIELD = r"([a-z]) ?([0-9]{1,3})"
_JOINT = r"[ ,:>→–-]*"
_SHORT_FORMS = (
    (rf"(?:agent)? ?([0-9]{{1,2}}){_JOINT}{_FIELD}", "agent {} {}{}"),
    (rf"(?:guard)? ?{_FIELD}{_JOINT}{_FIELD}", "guard {}{} {}{}"),
    (r"(?:roll)?([0-9 ,]*)/([0-9 ,]*)", "roll {} / {}"),
)
_SHORTEST_BEGINNING = 3


def read(text: str) -> Move | Field | int | Refusal | Note:
    """A whole move, a field to pick or a die to take. Whether it is legal is the engine's to say."""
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


def named(text: str, labels: Sequence[str]) -> list[str]:
    """The labels that a text may mean: by all their words, by the first ones, or by their beginning."""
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
