"""The review of a game: how the chances changed, and which rolls and decisions turned it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from upstairs.analysis.coach import judging, reasons
from upstairs.analysis.coach.judging import Judgement
from upstairs.analysis.coach.reasons import Rationale
from upstairs.bots.evaluation import Chances
from upstairs.engine import turns
from upstairs.engine.game import Game
from upstairs.engine.moves import Roll
from upstairs.engine.position import Position
from upstairs.engine.turns import Ply

MAX_MOVES = 600
"""In a longer game, only this many of the last moves and rolls are reviewed."""
WORST = 3
TURNING_POINTS = 4
TURN = 0.1
"""A turning point changes a chance by at least this much."""
_SAFE = 2 / 3
"""A game counts as decided from the moment when the winner's chance stays above this."""


class Swing(NamedTuple):
    """What a roll or a decision did to the chances.

    For a decision, `before` has the chances after the best move, and `after` those after the move that was
    played.
    """

    moves: int
    """How many moves and rolls came before it."""
    round: int
    position: Position
    ply: Ply
    before: Chances
    after: Chances
    judgement: Judgement | None = None
    """None for a roll."""

    @property
    def seat(self) -> int:
        """Who decided, or whom the roll affected most. If two are affected equally, the one who gains."""
        if self.judgement:
            return self.judgement.seat
        return max(range(len(self.after)), key=lambda seat: (round(abs(self.gain(seat)), 6), self.gain(seat)))

    @property
    def size(self) -> float:
        return abs(self.gain(self.seat))

    def gain(self, seat: int) -> float:
        return self.after[seat] - self.before[seat]


class Grades(NamedTuple):
    """How many of a player's decisions were good or blunders. Forced moves are not counted."""

    decisions: int
    good: int
    blunders: int


@dataclass
class Review:
    winner: int | None = None
    curve: dict[int, Chances] = field(default_factory=dict)
    """The chances after each number of rounds."""
    swings: dict[int, Swing] = field(default_factory=dict)
    """Every roll and every decision that had a choice. The key is the number of moves before it."""
    out: dict[int, int] = field(default_factory=dict)
    """The round in which each seat went out, if it did."""
    rationales: dict[int, Rationale] = field(default_factory=dict)
    """The reasons for the turning points and for each player's worst decisions, keyed like `swings`."""
    progress: float = 0

    def decisive(self) -> Swing | None:
        """The winner's largest gain since the game was last open, if that is a turning point."""
        if (winner := self.winner) is None:
            return None
        since = max((i for i, swing in self.swings.items() if swing.before[winner] < _SAFE), default=0)
        late = (swing for i, swing in self.swings.items() if i >= since and swing.gain(winner) >= TURN)
        telling = (swing for swing in late if swing.size >= judging.MISTAKE)
        return max(telling, key=lambda swing: swing.gain(winner), default=None)

    def turning_points(self) -> list[Swing]:
        """The decisive swing and the largest others, in the order of the game."""
        decisive = self.decisive()
        large = (swing for swing in self.swings.values() if swing.size >= TURN or swing is decisive)
        ranked = sorted(large, key=lambda swing: (swing is not decisive, -swing.size))
        return sorted(ranked[:TURNING_POINTS], key=lambda swing: swing.moves)

    def worst(self, seats: Collection[int]) -> list[Swing]:
        """Each player's worst decisions, the worst first."""
        slips = [swing for swing in self.swings.values() if swing.judgement and swing.size >= judging.MISTAKE]
        slips.sort(key=lambda swing: -swing.size)
        return [swing for seat in seats for swing in [one for one in slips if one.seat == seat][:WORST]]

    def grades(self, seat: int) -> Grades:
        own = [swing.judgement for swing in self.swings.values() if swing.judgement and swing.seat == seat]
        good = sum(judgement.loss < judging.SLIP for judgement in own)
        return Grades(len(own), good, sum(judgement.is_blunder for judgement in own))


def reviewing(game: Game) -> Iterator[Review]:
    """Yield the same review again after each move, as it grows. The game must not change meanwhile."""
    plies, earlier = game.plies[-MAX_MOVES:], game.copy()
    for _ply in plies:
        earlier.undo()
    position, number, first = earlier.position, earlier.round, len(earlier.plies)
    review = Review(game.winner)
    for index, ply in enumerate(plies, first):
        if isinstance(ply.move, Roll):
            before = review.curve[number] = judging.chances(position)
            number += 1
            review.swings[index] = Swing(index, number, position, ply, before, judging.chances(ply.position))
        elif len(turns.legal_moves(position)) > 1:
            judged = judging.judge(position, ply.move)
            chances = judged.best.chances, judged.played.chances
            review.swings[index] = Swing(index, max(number, 1), position, ply, *chances, judged)
        review.out |= dict.fromkeys(set(position.seats_in) - set(ply.position.seats_in), number)
        position, review.progress = ply.position, (index - first) / len(plies)
        yield review
    review.curve[number] = judging.chances(position)
    for swing in (*review.turning_points(), *review.worst(range(len(game.seats)))):
        if swing.moves not in review.rationales:
            review.rationales[swing.moves] = _explained(swing)
            yield review
    review.progress = 1
    yield review


def _explained(swing: Swing) -> Rationale:
    if swing.judgement:
        return reasons.for_slip(swing.judgement)
    return reasons.for_roll(swing.position, swing.ply, swing.seat)
