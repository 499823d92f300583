"""A game gone through again: how the chances moved, and what the dice and the decisions did to them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from upstairs.analysis.coach import judging
from upstairs.analysis.coach.judging import Judgement
from upstairs.bots.evaluation import Chances
from upstairs.engine.game import Game
from upstairs.engine.moves import Roll

MAX_MOVES = 600
"""Of a longer game, only so many of the last moves and rolls are reviewed."""
WORST = 3


@dataclass
class Review:
    luck: list[float]
    """For each seat, what all the rolls added to its chance to win."""
    losses: list[float]
    """For each seat, what its decisions gave away."""
    curve: dict[int, Chances] = field(default_factory=dict)
    """The chances after each number of rounds."""
    slips: dict[int, tuple[int, Judgement]] = field(default_factory=dict)
    """The round and the judgement of each decision that was not among the best, by the moves before it."""
    progress: float = 0

    def worst(self, seats: Collection[int]) -> list[int]:
        """The keys of each player's worst slips, the worst first."""
        ranked = sorted(self.slips, key=lambda index: -self.slips[index][1].loss)
        return [
            index for seat in seats for index in [i for i in ranked if self.slips[i][1].seat == seat][:WORST]
        ]

    def skill(self, seat: int) -> float:
        """How much less a player gave away than the others did on average."""
        return (sum(self.losses) - self.losses[seat]) / (len(self.losses) - 1) - self.losses[seat]


def reviewing(game: Game) -> Iterator[Review]:
    """One review, as it grows move by move. The game must not change meanwhile."""
    plies, earlier = game.plies[-MAX_MOVES:], game.copy()
    for _ply in plies:
        earlier.undo()
    position, number, first = earlier.position, earlier.round, len(earlier.plies)
    review = Review([0.0] * len(game.seats), [0.0] * len(game.seats))
    for index, (move, after, _events) in enumerate(plies):
        if isinstance(move, Roll):
            before = review.curve[number] = judging.chances(position)
            number += 1
            for seat, chance in enumerate(judging.chances(after)):
                review.luck[seat] += chance - before[seat]
        else:
            judgement = judging.judge(position, move)
            review.losses[judgement.seat] += judgement.loss
            if judgement.loss >= judging.SLIP:
                review.slips[first + index] = max(number, 1), judgement
        position, review.progress = after, index / len(plies)
        yield review
    review.curve[number], review.progress = judging.chances(position), 1
    yield review
