"""What one viewer has of a game: the moment in view, the move that is being picked, and the coach."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from upstairs.engine.callbacks import weakly
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision, Roll
from upstairs.engine.position import Phase
from upstairs.engine.turns import IllegalMove
from upstairs.i18n import _
from upstairs.session.commands import Command, Hover, Pick, Redo, Undo
from upstairs.session.note import Note
from upstairs.session.picker import MovePicker, PickerCommand
from upstairs.session.play.coaching import CoachCommand, Coaching
from upstairs.session.play.real_dice import ClearFace, PickFace, RollEntry
from upstairs.session.play.shared_game import GameCommand, MakeMove, shared
from upstairs.session.replay import GoToMove, Replay, StepThrough


class SetCoach(Command):
    on: bool


_OwnCommand = StepThrough | GoToMove | SetCoach
ViewerCommand = _OwnCommand | PickerCommand | CoachCommand | GameCommand | PickFace | ClearFace


class GameViewer:
    def __init__(self, game: Game, coached: bool = False, changed: Callable[[], None] | None = None) -> None:
        self.game, self.shared, self.replay = game, shared(game), Replay(game)
        self.coached = coached
        self.by_link: int | None = None
        """In a game that goes back and forth by link: how many moves it had when it came."""
        if changed:
            self.shared.on_change.add(weakly(changed))
        self._coaching: Coaching | None = None
        self._picker: MovePicker | None = None
        self._entry: RollEntry | None = None

    @property
    def picker(self) -> MovePicker | None:
        """The decision that a human faces now, if there is one."""
        position = self.game.position
        if self.replay.looking_back or position.phase is Phase.ROLL or not self.shared.may_act:
            return None
        if self._picker is None or self._picker.position is not position:
            self._picker = MovePicker(position)
        return self._picker

    @property
    def roll_entry(self) -> RollEntry | None:
        """The real dice that are being entered, if that is what the game waits for."""
        position = self.game.position
        if self.replay.looking_back or position.phase is not Phase.ROLL or not self.game.real_dice:
            return None
        if self._entry is None or self._entry.position is not position:
            self._entry = RollEntry(position)
        return self._entry

    @property
    def coaching(self) -> Coaching | None:
        """What the coach has said about that decision. Hints are given even when the coach is off."""
        picker = self.picker
        if not (picker and self.shared.allows_help):
            return None
        if self._coaching is None or self._coaching.picker is not picker:
            self._coaching = Coaching(picker)
        return self._coaching

    @property
    def link_is_due(self) -> bool:
        """Whether someone has moved here, and the game is now another human's to play, or over."""
        if self.by_link is None or self.shared.computer_to_act:
            return False
        movers = [ply.player for ply in self.game.plies[self.by_link :] if self.shared.is_human(ply.player)]
        return bool(movers) and movers[-1] != self.game.player

    @property
    def coloured_dice(self) -> tuple[int, ...]:
        """Those of the round in view."""
        moves = reversed(self.replay.shown.history)
        return next((move.coloured for move in moves if isinstance(move, Roll)), ())

    def apply(self, command: ViewerCommand) -> Note | None:
        """Gives what there is to say about the command."""
        if self.coaching and not isinstance(command, Hover | CoachCommand):
            self.coaching.warning = None
        if isinstance(command, PickerCommand):
            return self._pick(command)
        if isinstance(command, GameCommand):
            return self._change_game(command)
        if isinstance(command, CoachCommand):
            if self.coaching and (move := self.coaching.apply(command)):
                return self._change_game(MakeMove(move))
        elif isinstance(command, PickFace | ClearFace):
            if self.roll_entry and (roll := self.roll_entry.apply(command)):
                return self._change_game(MakeMove(roll))
        elif isinstance(command, StepThrough):
            self.replay.go_to(self.replay.goal(command))
        elif isinstance(command, GoToMove):
            self.replay.go_to(int(command.index))
        elif isinstance(command, SetCoach):
            self.coached = command.on
        else:
            assert_never(command)
        return None

    def _pick(self, command: PickerCommand) -> Note | None:
        if self.picker is None:
            return Note("info", self._why_not_now()) if isinstance(command, Pick) and command.field else None
        # A click while another's figure still walks may not be meant for this turn: it only previews.
        if isinstance(command, Pick) and command.while_walking and self._another_moved_last():
            command = command if command.by == "drag" else replace(command, by="finger")
        if move := self.picker.apply(command):
            self._submit(move)
        return None

    def _another_moved_last(self) -> bool:
        return any(ply.player not in self.shared.own_seats for ply in self.game.plies[-1:])

    def _submit(self, move: Decision) -> None:
        """Make a human's move, unless the coach holds it back."""
        if not (self.coached and self.coaching) or self.coaching.lets_pass(move):
            self.shared.apply(MakeMove(move))

    def _change_game(self, command: GameCommand) -> Note | None:
        if self.replay.looking_back and isinstance(command, Undo | Redo):
            return Note("info", self._why_not_now())  # They would change what is out of view.
        try:
            self.shared.apply(command)
        except IllegalMove as error:
            return Note("bad", str(error))
        return None

    def _why_not_now(self) -> str:
        if self.replay.looking_back:
            return _("You are looking back. Go to the latest move, or play on from here.")
        if self.game.phase is Phase.OVER:
            return _("The game is over.")
        if self.shared.computer_to_act:
            return _("Wait for the computer’s move.")
        if not self.shared.may_act:
            return _("It is not your turn.")
        return _("The dice must be rolled first.")
