"""The four kinds of move, and their notation. Two moves are equal when their notation is."""

import re
from dataclasses import dataclass, field

from upstairs.engine.fields import Field
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.tower import Fields


@dataclass(frozen=True, kw_only=True, repr=False, slots=True)
class _Move:
    route: Fields = field(default=(), compare=False)
    """The start, then the field after each step. Empty when no figure walks."""
    hits: int = field(default=0, compare=False)
    """How many shots armed guards fire: at the moving agent, or from the moved guard."""

    def __repr__(self) -> str:
        return f"<{self}>"


@dataclass(frozen=True, repr=False, slots=True)
class Place(_Move):
    target: Field

    def __str__(self) -> str:
        return f"place {self.target}"


@dataclass(frozen=True, repr=False, slots=True)
class Roll(_Move):
    coloured: tuple[int, ...]
    neutral: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(["roll", *map(str, self.coloured), "/", *map(str, self.neutral)])


@dataclass(frozen=True, repr=False, slots=True)
class AgentMove(_Move):
    die: int
    target: Field
    shooters: Fields = field(default=(), compare=False, kw_only=True)

    def __str__(self) -> str:
        return f"agent {self.die} {self.target}"


@dataclass(frozen=True, repr=False, slots=True)
class GuardMove(_Move):
    origin: Field
    target: Field

    def __str__(self) -> str:
        return f"guard {self.origin} {self.target}"


Decision = Place | AgentMove | GuardMove
Move = Decision | Roll

_MAX_NOTATION = 200
_NUMBERS = r"((?: [0-9]{1,3})*)"


def parse_move(text: str) -> Move | Refusal:
    """The move that a notation names, legal or not, or why it names none."""
    short = text[:_MAX_NOTATION]
    words = short.lower().replace("/", " / ").replace(",", " ").split() if short == text else []
    if roll := re.fullmatch(f"roll{_NUMBERS} /{_NUMBERS}", " ".join(words)):
        return Roll(tuple(map(int, roll[1].split())), tuple(map(int, roll[2].split())))
    match words:
        case ["place", target]:
            names = [target]
        case ["agent", die, target] if re.fullmatch("[0-9]{1,3}", die):
            names = [target]
        case ["guard", origin, target]:
            names = [origin, target]
        case _:
            return Refusal(Reason.NOTATION, text=short)
    fields = []
    for name in names:
        try:
            fields.append(Field(name))
        except ValueError:
            return Refusal(Reason.NO_SUCH_FIELD, text=name)
    if words[0] == "agent":
        return AgentMove(int(words[1]), fields[0])
    return Place(*fields) if words[0] == "place" else GuardMove(*fields)
