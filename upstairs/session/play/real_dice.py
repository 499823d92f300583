"""Entering a roll of real dice, one face at a time."""

from upstairs.engine.moves import Roll
from upstairs.engine.position import Position
from upstairs.engine.rules import DIE_FACES, coloured_sides
from upstairs.session.commands import Command, TurnCommand


class PickFace(TurnCommand):
    face: int


class ClearFace(Command): ...


class EnterRoll(TurnCommand):
    """A whole roll that was typed."""

    roll: Roll


DiceCommand = PickFace | ClearFace | EnterRoll


class RollEntry:
    """The coloured dice come first, then a neutral one for each player."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.coloured = len(coloured_sides(position.rules))
        self.sides = (*coloured_sides(position.rules), *[len(DIE_FACES)] * len(position.seats_in))
        self.faces: list[int] = []

    def enter(self, command: DiceCommand) -> Roll | None:
        """Returns the roll once it is whole."""
        if isinstance(command, EnterRoll):
            return command.roll
        faces = [*self.faces, command.face] if isinstance(command, PickFace) else self.faces[:-1]
        is_whole = len(faces) == len(self.sides)
        self.faces = [] if is_whole else faces
        return Roll(tuple(faces[: self.coloured]), tuple(faces[self.coloured :])) if is_whole else None
