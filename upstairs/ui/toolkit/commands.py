"""The commands that several pages share, and the `Note` with which a session answers.

A command is something that a user asks for. Those that only one page takes are defined beside its session. A
session names the union of the commands that it takes, and ends its `match` with `assert_never`.
A view can offer only commands of that union. So a command that nothing handles is a type error.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, dataclass_transform

from upstairs.engine.fields import Field
from upstairs.engine.moves import Decision
from upstairs.engine.rules import FLAGS, Rules
from upstairs.engine.tower import Fields


@dataclass_transform(frozen_default=True)
class Command:
    """Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class TurnCommand(Command):
    """A command that makes sense only in the position that its sender saw.

    It is ignored once the game has moved on.
    """


class Hover(Command):
    field: Field | None


class Pick(Command):
    """A click, a tap, or Enter on the cursor. `field` is None if it was outside the tower.

    A figure that is dragged picks twice: where it is taken up, and where it is put down.
    """

    field: Field | None
    by: Literal["mouse", "finger", "key", "drag"] = "mouse"
    while_walking: bool = False
    """Whether the figure of the last move was still being animated."""


class Drag(Command):
    """A drag across the board.

    The path has its first field, one field for each floor that it crosses, and its last field. It is empty if
    either end is outside the tower.
    """

    path: Fields
    dropped: bool = False


class TakeDie(TurnCommand):
    die: int


class ChooseGuard(TurnCommand):
    guard: Field


class EnterMove(TurnCommand):
    """A whole move that was typed."""

    move: Decision


class ConfirmMove(TurnCommand): ...


class RollDice(TurnCommand): ...


class Hint(Command): ...


class ToggleZoom(Command): ...


class Undo(Command): ...


class Redo(Command): ...


def ticked_rules(form: Mapping[str, str], prefix: str = "") -> Rules:
    """The rules of a form that has a box for each flag."""
    return Rules(**{flag: prefix + flag in form for flag in FLAGS})


class Note(NamedTuple):
    """A message beside the board."""

    kind: Literal["news", "info", "good", "bad"]
    text: str
    heading: str = ""
