"""The coach's opinion of one decision. Its chances assume that all players are equally strong."""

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
"""This is enough to see to the end of a round with two players, yet quick enough to answer a click."""
BLUNDER = 0.15
"""The coach interrupts a move that loses this much of the chance to win.

It also interrupts one that loses only half as much, if that is most of the chance that the player had.
"""
MISTAKE = 0.05
"""A move that loses this much of the chance to win is pointed out in the review."""
SLIP = 0.02
"""A move that loses less than this counts as equal to the best."""
HINTS = 3
_MISSED = 0.3
"""The weight of the plain evaluation against the search, because players miss some of what a search finds.

For example, `club` loses one in fifteen of the positions that the search calls won.
"""

_thinking = Lock()
"""Threads share the searches. The second thread to ask for one waits, and then finds it finished."""


class Judgement(NamedTuple):
    """The move that was played, together with the best one."""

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
    """Each seat's chance to win, allowing for the fact that the player may not find the best move."""
    glance = fitted()([position])[0]
    if position.phase in (Phase.ROLL, Phase.OVER):
        return glance
    with _thinking:
        searched = _search(position).lines[0].chances
    return tuple(_MISSED * a + (1 - _MISSED) * b for a, b in zip(glance, searched, strict=True))


def best_moves(position: Position) -> list[RatedMove]:
    """The few best moves, leaving out any that is a blunder."""
    with _thinking:
        lines = _search(position).lines
    return [line for line in lines[:HINTS] if not Judgement(position, line, lines[0]).is_blunder]


def judge(position: Position, move: Decision) -> Judgement:
    """Compare a move with the best one. The move must be legal."""
    with _thinking:
        search, seat = _search(position), position.player or 0
        played = search.line(move)
    return Judgement(position, played, max(played, search.lines[0], key=lambda line: line.chances[seat]))


def typical_move(position: Position) -> RatedMove | None:
    """An ordinary move to compare the best one with: the most direct for the roof, or else a middling one.

    None if those are about as good as the best.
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
