"""What one viewer has of a game: the moment in view, the move that is being picked, and the coach."""

from dataclasses import replace
from typing import assert_never

from upstairs.engine.moves import Decision, Roll
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import DIE_FACES, coloured_sides
from upstairs.i18n import _
from upstairs.ui.board.picker import MovePicker, PickerCommand
from upstairs.ui.board.replay import GoToMove, Replay, StepThrough
from upstairs.ui.pages.play.coach.session import CoachCommand, Coaching
from upstairs.ui.pages.play.shared_game import SharedGame
from upstairs.ui.toolkit.commands import (
    Command,
    EnterMove,
    Hover,
    Note,
    Pick,
    Redo,
    RollDice,
    TurnCommand,
    Undo,
)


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


class ComputerStep(TurnCommand): ...


class SetAutoPlay(Command):
    on: bool


class SetRealDice(Command):
    on: bool


class SetCoach(Command):
    on: bool


_OwnCommand = RollDice | Undo | Redo | ComputerStep | StepThrough | GoToMove
_Setting = SetAutoPlay | SetRealDice | SetCoach
ViewerCommand = PickerCommand | CoachCommand | DiceCommand | _OwnCommand | _Setting


class GameViewer:
    def __init__(self, shared: SharedGame, coached: bool = False) -> None:
        self.shared, self.game, self.seating = shared, shared.game, shared.seating
        self.replay = Replay(self.game)
        self.coached = coached
        self.distant_moves = 0
        """How many of the first moves were made in a room or by link, before the game came to one screen."""
        self._coaching: Coaching | None = None
        self._picker: MovePicker | None = None
        self._entry: RollEntry | None = None

    @property
    def picker(self) -> MovePicker | None:
        """The decision that a human faces now, if there is one."""
        position = self.game.position
        if self.replay.looking_back or position.phase is Phase.ROLL or not self.seating.may_act:
            return None
        if self._picker is None or self._picker.position is not position:
            self._picker = MovePicker(position)
        return self._picker

    @property
    def roll_entry(self) -> RollEntry | None:
        """The real dice that are being entered, if that is what the game waits for."""
        if not self.shared.waits_for_real_dice or self.replay.looking_back:
            return None
        if self._entry is None or self._entry.position is not self.game.position:
            self._entry = RollEntry(self.game.position)
        return self._entry

    @property
    def faces_entered(self) -> list[int]:
        """The faces of the next roll that have been picked so far, also while the viewer looks back."""
        return list(self._entry.faces) if self._entry and self._entry.position is self.game.position else []

    @property
    def coaching(self) -> Coaching | None:
        """What the coach has said about the decision in hand. Hints are given even when the coach is off."""
        picker = self.picker
        if not (picker and self.shared.allows_help):
            return None
        if self._coaching is None or self._coaching.picker is not picker:
            self._coaching = Coaching(picker)
        return self._coaching

    @property
    def coloured_dice(self) -> tuple[int, ...]:
        """The coloured dice of the round in view."""
        moves = reversed(self.replay.shown.history)
        return next((move.coloured for move in moves if isinstance(move, Roll)), ())

    def is_you(self, seat: int | None) -> bool:
        """Whether the page calls this seat "you". A seat that names somebody's program never is."""
        return seat is not None and self.seating.own_seats == [seat] and self.game.seats[seat].bot is None

    def apply(self, command: ViewerCommand) -> Note | None:
        """Returns what the user should be told. A move that the engine refuses raises IllegalMove."""
        if self.coaching and not isinstance(command, Hover | CoachCommand):
            self.coaching.warning = None
        if isinstance(command, PickerCommand):
            return self._pick(command)
        if isinstance(command, CoachCommand):
            if self.coaching and (move := self.coaching.apply(command)):
                self.seating.play(move)
            return None
        if isinstance(command, DiceCommand):
            if self.roll_entry and (roll := self.roll_entry.enter(command)):
                self.seating.play(roll)
            return None
        match command:
            case Undo() | Redo() if self.replay.looking_back:  # They would change what is out of view.
                return self._not_now()
            case RollDice() if not (self.seating.may_act or self.roll_entry):
                return self._not_now()
            case RollDice():
                self.shared.roll()
            case Undo():
                self.shared.undo()
            case Redo():
                self.shared.redo()
            case ComputerStep():
                self.shared.allow_one_step()
            case StepThrough():
                self.replay.go_to(self.replay.goal(command))
            case GoToMove(index):
                self.replay.go_to(int(index))
            case SetAutoPlay(on):
                self.shared.set_auto(on)
            case SetRealDice(on):
                self.shared.set_real_dice(on)
            case SetCoach(on):
                self.coached = on
            case _:
                assert_never(command)
        return None

    def _pick(self, command: PickerCommand) -> Note | None:
        if self.picker is None:
            is_a_try = isinstance(command, EnterMove) or (isinstance(command, Pick) and command.field)
            return self._not_now() if is_a_try else None
        # A click while another's figure still walks may not be meant for this turn, so it only previews.
        if isinstance(command, Pick) and command.while_walking and self._another_moved_last():
            command = command if command.by == "drag" else replace(command, by="finger")
        if move := self.picker.apply(command):
            self._submit(move)
        return None

    def _another_moved_last(self) -> bool:
        return any(ply.player not in self.seating.own_seats for ply in self.game.plies[-1:])

    def _submit(self, move: Decision) -> None:
        """Make a human's move, unless the coach holds it back."""
        if not (self.coached and self.coaching) or self.coaching.lets_pass(move):
            self.seating.play(move)

    def _not_now(self) -> Note:
        if self.replay.looking_back:
            return Note("info", _("You are looking back. Go to the latest move, or play on from here."))
        if self.game.phase is Phase.OVER:
            return Note("info", _("The game is over."))
        if self.shared.computer_to_act:
            return Note("info", _("Wait for the computer’s move."))
        if not self.seating.may_act:
            return Note("info", _("It is not your turn."))
        return Note("info", _("The dice must be rolled first."))
