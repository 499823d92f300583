"""The coach's opinion of one decision. Chances are those of a game between equally strong players."""

from functools import lru_cache
from math import inf
from threading import Lock
from typing import NamedTuple

from upstairs.bots.evaluation import Chances, fitted
from upstairs.bots.search import RatedMove, Search
from upstairs.engine import turns
from upstairs.engine.moves import Decision
from upstairs.engine.position import Phase, Position

NODES = 1500
"""Enough to see to the end of the round with two players, and little enough to answer a click at once."""
BLUNDER = 0.15
"""A move that gives away this much of the chance to win is worth an interruption. So is one that
gives away half as much, if that is most of what there was."""
MISTAKE = 0.05
"""A move that gives away this much is worth going back to."""
SLIP = 0.02
"""A move that gives away less than this is as good as the best."""
HINTS = 3
_MISSED = 0.3
"""Players miss some of what a search finds: `club` loses one in fifteen positions that it calls won."""

_thinking = Lock()
"""Searches are shared between threads. Whoever asks second waits, and then finds the work done."""


class Judgement(NamedTuple):
    """A move beside the best one."""

    position: Position
    played: RatedMove
    best: RatedMove

    @property
    def seat(self) -> int:
        return self.position.player or 0

    @property
    def loss(self) -> float:
        return self.best.chances[self.seat] - self.played.chances[self.seat]

    @property
    def is_blunder(self) -> bool:
        return self.loss >= min(BLUNDER, max(BLUNDER, self.best.chances[self.seat]) / 2)


def chances(position: Position) -> Chances:
    """Each seat's chance to win, while the best move has yet to be found."""
    glance = fitted()([position])[0]
    if position.phase in (Phase.ROLL, Phase.OVER):
        return glance
    with _thinking:
        searched = _search(position).lines[0].chances
    return tuple(_MISSED * a + (1 - _MISSED) * b for a, b in zip(glance, searched, strict=True))


def best_moves(position: Position) -> list[RatedMove]:
    """The best few moves, and none that is a blunder."""
    with _thinking:
        lines = _search(position).lines
    return [line for line in lines[:HINTS] if not Judgement(position, line, lines[0]).is_blunder]


def judge(position: Position, move: Decision) -> Judgement:
    """The move must be legal."""
    with _thinking:
        search, seat = _search(position), position.player or 0
        played = search.line(move)
    return Judgement(position, played, max(played, search.lines[0], key=lambda line: line.chances[seat]))


def typical_move(position: Position) -> RatedMove | None:
    """What the best move stands out from: the straightest move for the roof, or else a middling one.

    None if it stands out from neither.
    """
    seat, moves = position.player or 0, turns.legal_moves(position)
    glances = fitted()([turns.advance(position, move).position for move in moves])
    ranked = [
        move for move, _chances in sorted(zip(moves, glances, strict=True), key=lambda pair: -pair[1][seat])
    ]
    usual = [ranked[len(ranked) // 2], ranked[3 * len(ranked) // 4]]
    if position.phase is not Phase.GUARD:
        distances = position.tower.distances(position.rules)
        usual.insert(0, min(ranked, key=lambda move: distances.get(move.target, inf)))
    judgements = (judge(position, move) for move in usual)
    return next((judgement.played for judgement in judgements if judgement.loss >= SLIP), None)


@lru_cache(maxsize=2)
def _search(position: Position) -> Search:
    return Search(position, fitted(), NODES)
