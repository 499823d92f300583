"""A player that weighs the position after each single move by rules of thumb. It plans nothing.

Its weights are in steps. They were tuned by playing them against slightly different ones.
"""

from collections.abc import Sequence
from math import inf

from upstairs.bots.base import Bot
from upstairs.bots.outlook import Outlook, outlooks, trap_chances
from upstairs.bots.tower_facts import NEAR, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.moves import Decision
from upstairs.engine.position import Phase, Position

_DETOUR = 0.45
_GAIN = 0.5
_TRAP = 20
_STUCK_DIE = 2
_GUARD_NEAR = 0.3
_GUARD_AHEAD = 1.2
_GUARD_POINT = 0.2
_CHIP = 10
_LAST_CHIP = 10
_GUARD_WATCHING = 3.5
_RIVAL = 30


class Club(Bot):
    """Races by the true distance, keeps out of traps, and moves guards to block, trap and shoot."""

    def favourites(self, position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
        scores = [_lead(turns.advance(position, move).position, position.player or 0) for move in moves]
        best = max(scores)
        return [move for move, score in zip(moves, scores, strict=True) if score >= best - 1e-9]


def _lead(position: Position, seat: int) -> float:
    """How many steps a player is ahead, above all of the best rival."""
    if position.agents[seat] is None:
        return -1000 if position.outcome == "draw" else -inf
    if position.phase is Phase.OVER:
        return inf
    costs = {other: _cost(position, other, view) for other, view in outlooks(position).items()}
    mine, rivals = costs.pop(seat), list(costs.values()) or [0]
    pace = (min(rivals) + sum(rivals) / len(rivals)) / 2
    return pace - mine - _RIVAL * len(rivals) + _GUARD_POINT * position.guard_points


def _cost(position: Position, seat: int, view: Outlook) -> float:
    """The steps to the roof, and what else stands between an agent and it."""
    facts, (gains, stuck, _spots) = tower_facts(position.tower, position.rules), view.prospects
    cost = view.distance + _DETOUR * view.detour - _GAIN * sum(filter(None, gains)) / len(gains)
    cost += _TRAP * trap_chances(stuck, view.threats, position.rules.easy)[1] + _STUCK_DIE * stuck.bit_count()
    near = facts.nearby(view.field)
    for guard in position.guards:
        if guard in near:
            ahead = facts.distance[guard] < view.distance
            cost += (1 - near[guard] / NEAR) * (_GUARD_NEAR + _GUARD_AHEAD * ahead)
    if position.rules.armed:
        chips, way = position.chips[seat], masks.flat(view.way)
        watching = sum(
            bool(position.tower.sight_bits(guard, position.rules) & way) for guard in position.guards
        )
        cost += _LAST_CHIP / chips - _CHIP * chips + _GUARD_WATCHING * watching
    return cost
