"""The coach during a game: hints, and the warning before a blunder."""

from collections.abc import Callable
from typing import assert_never

from upstairs.analysis.coach import judging, reasons
from upstairs.analysis.coach.judging import Judgement
from upstairs.analysis.coach.reasons import Rationale
from upstairs.bots.search import RatedMove
from upstairs.engine import turns
from upstairs.engine.moves import Decision
from upstairs.ui.board.picker import MovePicker
from upstairs.ui.toolkit.commands import Command, Hint, TurnCommand


class PreviewHint(TurnCommand):
    move: Decision


class Rethink(Command): ...


class PlayAnyway(TurnCommand): ...


class PlayBest(TurnCommand):
    """Leave this decision to the coach."""


CoachCommand = PlayBest | Hint | PreviewHint | Rethink | PlayAnyway


class Coaching:
    """What the coach has to say about one decision."""

    def __init__(self, picker: MovePicker) -> None:
        self.picker = picker
        self.hints: list[RatedMove] = []
        self.warning: Judgement | None = None
        """A blunder that is held back until the player says what to do."""
        self.rationale: Rationale | None = None
        """The reason for the hint that was chosen last, or against the blunder."""
        self._judged: set[Decision] = set()

    def apply(self, command: CoachCommand) -> Decision | None:
        """Gives the move that is to be made, if any."""
        warning, self.warning = self.warning, None
        match command:
            case Hint():
                self.hints = judging.best_moves(self.picker.position)
                self._preview(self.hints[0].move)
            case PlayBest():
                return judging.best_moves(self.picker.position)[0].move
            case PreviewHint(move):
                self._preview(move)
            case PlayAnyway():
                return warning.played.move if warning else None
            case Rethink():
                pass  # The warning has been withdrawn.
            case _:
                assert_never(command)
        return None

    def early_judging(self) -> Callable[[], object] | None:
        """A job that judges the move under the pointer early, so that a click on it need not wait."""
        move = self.picker.hovered or self.picker.pending or self.picker.moves[0]
        if move in self._judged:
            return None
        self._judged.add(move)
        return lambda: _prepare(judging.judge(self.picker.position, move))

    def lets_pass(self, move: Decision) -> bool:
        """False for a blunder, which is held back. A fatal move passes, since it has been confirmed."""
        judgement = judging.judge(self.picker.position, move)
        blunder = judgement.is_blunder and not turns.is_fatal(self.picker.position, move)
        self.warning = judgement if blunder else None
        if blunder:
            self.hints, self.rationale = [], reasons.for_warning(judgement)
        return not blunder

    @property
    def in_view(self) -> Rationale | None:
        """The reason for the board to show: the warning's, or that of the hint whose route is shown."""
        is_hinted = self.hints and self.rationale and self.rationale.move == self.picker.pending
        return self.rationale if self.warning or is_hinted else None

    def _preview(self, move: Decision) -> None:
        position = self.picker.position
        self.rationale = reasons.for_hint(position, next(line for line in self.hints if line.move == move))
        self.picker.preview(move)


def _prepare(judgement: Judgement) -> None:
    if judgement.is_blunder:
        reasons.for_slip(judgement)
