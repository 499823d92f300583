"""A wish to take a move back, and what became of it."""

from enum import StrEnum
from typing import NamedTuple


class TakeBack(NamedTuple):
    """A wish to go back to when there were only so many moves, and the seats that have yet to agree."""

    seat: int
    moves: int
    waits_for: tuple[int, ...]


class Reply(StrEnum):
    ALLOWED = "allowed"
    REFUSED = "refused"
    PLAYED_ON = "played on"
    HANDED_OVER = "handed over"


class TakeBackAnswer(NamedTuple):
    """How the last wish ended. It is kept until the seat that asked moves again."""

    seat: int
    reply: Reply
    by: int
