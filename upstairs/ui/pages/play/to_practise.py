"""What a game leaves to be practised: its clear mistakes, and the rules that have refused moves."""

from upstairs.analysis.coach.swings import TURN, Review
from upstairs.engine.game import Game
from upstairs.engine.moves import Place
from upstairs.engine.refusals import Reason, Refusal
from upstairs.lessons.own_puzzles import as_puzzle
from upstairs.lessons.rule_questions import topic_behind
from upstairs.storage.practice import Practice
from upstairs.ui.board.picker import MovePicker
from upstairs.ui.pages.play.viewer import GameViewer
from upstairs.ui.toolkit.commands import EnterMove, Pick, TakeDie

MoveAttempt = Pick | TakeDie | EnterMove
_WRONG_LENGTH = (Reason.TOO_FAR, Reason.POINTS_LEFT, Reason.ENTERED_TWICE)


def keep_mistakes(practice: Practice, game: Game, review: Review, viewer: GameViewer) -> int:
    """Keep each person's worst decisions, if they are blunders or large enough for a turning point.

    Gives how many of them wait to be practised. A seat that names a computer player is nobody's own.
    """
    worst = review.worst([seat for seat in viewer.seating.own_seats if game.seats[seat].bot is None])
    clear = [
        swing for swing in worst if swing.size >= TURN or (swing.judgement and swing.judgement.is_blunder)
    ]
    moves = sorted(swing.moves for swing in clear if not isinstance(swing.ply.move, Place))
    return practice.add_puzzles(as_puzzle(game, number) for number in moves if number >= viewer.distant_moves)


def note_refusal(practice: Practice, picker: MovePicker, command: MoveAttempt) -> None:
    """If the picker has refused this command, note the rule."""
    refusal, position = picker.refusal, picker.position
    if refusal is None or (isinstance(command, Pick) and _was_a_slip(picker, command, refusal)):
        return
    if topic := topic_behind(position, refusal):
        practice.note_refusal(topic, str((position.agents, position.guards, position.dice)))


def _was_a_slip(picker: MovePicker, pick: Pick, refusal: Refusal) -> bool:
    """Whether it was outside the tower, or a finger landed beside a ring with nothing else in its way."""
    if (field := pick.field) is None:
        return True
    gaps = (abs(ring.floor - field.floor) + abs(ring.column - field.column) for ring in picker.offered)
    return pick.by in ("finger", "drag") and refusal.reason in _WRONG_LENGTH and 1 in gaps
