"""Positions as arrays and moves as numbers, for players that learn. docs/api.md lists the planes."""

from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray

from upstairs.engine.fields import COLUMNS, FIELDS, TOP_FLOOR, field_at
from upstairs.engine.files import quoted
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Place
from upstairs.engine.position import MAX_POINTS, Phase, Position
from upstairs.engine.rules import CHIPS, DIE_FACES, GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.tower import Tower
from upstairs.i18n import _

_SEATS, _GUARDS, _FACES = max(PLAYER_COUNTS), max(GUARD_COUNTS), len(DIE_FACES)
_CELLS = TOP_FLOOR * len(COLUMNS)
_CELL = {field: (field.floor - 1) * len(COLUMNS) + field.column for field in FIELDS}

_GRIDS = max(_FACES, _GUARDS)
ACTIONS = _GRIDS * _CELLS
"""Grids of targets: one for each die value or for each guard, as the phase has it. Placing uses the first."""

_PHASES = (Phase.PLACE, Phase.AGENT, Phase.GUARD)
_FARTHEST = 127
_STEPS = _SEATS + _GUARDS
_HIGHEST = (
    *[1] * _STEPS,  # where each agent and each guard is
    _FARTHEST,  # steps to the roof
    *[1] * len(_PHASES),
    *[_SEATS] * _FACES,  # how many dice are left of each value
    *(2 * _FACES, MAX_POINTS),  # the coloured sum, and the guard's points
    *[CHIPS] * _SEATS,
    *[_SEATS - 1] * 2,  # whose turn it is, and who started the round
)
_DEPTH = len(_HIGHEST)
_SHAPE = (TOP_FLOOR, len(COLUMNS), _DEPTH)


def actions(position: Position, moves: Sequence[Decision]) -> dict[int, Decision]:
    """The legal moves, each under its number."""
    if position.phase is Phase.GUARD:
        first = {guard: grid * _CELLS for grid, guard in enumerate(position.guards)}
        return {first[m.origin] + _CELL[m.target]: m for m in cast("Sequence[GuardMove]", moves)}
    if position.phase is Phase.AGENT:
        return {(m.die - 1) * _CELLS + _CELL[m.target]: m for m in cast("Sequence[AgentMove]", moves)}
    return {_CELL[move.target]: move for move in moves}


def move_of(position: Position, action: object) -> Decision:
    """The move that a number stands for, legal or not."""
    if type(action) is int and 0 <= action < ACTIONS:
        grid, cell = divmod(action, _CELLS)
        target = field_at(cell % len(COLUMNS), cell // len(COLUMNS) + 1)
        if target and position.phase is Phase.AGENT:
            return AgentMove(grid + 1, target)
        if target and position.phase is Phase.GUARD and grid < len(position.guards):
            return GuardMove(position.guards[grid], target)
        if target and position.phase is Phase.PLACE and grid == 0:
            return Place(target)
    raise ValueError(_("The action {action} stands for no move now.").format(action=quoted(action)))


def highest_values() -> NDArray[np.int8]:
    return np.full(_SHAPE, _HIGHEST, np.int8)


class Planes:
    """Positions on one tower, by floor, column and plane."""

    def __init__(self, tower: Tower, rules: Rules) -> None:
        self._steps = bytearray([_FARTHEST] * _CELLS)
        for field, steps in tower.distances(rules).items():
            self._steps[_CELL[field]] = min(steps, _FARTHEST)

    def of(self, position: Position, seat: int) -> NDArray[np.int8]:
        """As one player sees it: seats are counted from theirs."""
        count, chips = len(position.agents), position.chips[seat:] + position.chips[:seat]
        everywhere = (
            *[position.phase is phase for phase in _PHASES],
            *map(position.dice.count, DIE_FACES),
            *(position.coloured_sum, position.guard_points),
            *chips,
            *[0] * (_SEATS - count),
            0 if position.player is None else (position.player - seat) % count,
            (position.starter - seat) % count,
        )
        # Bytes are set several times as fast as an array's items.
        data = (bytearray(_STEPS + 1) + bytes(everywhere)) * _CELLS
        data[_STEPS::_DEPTH] = self._steps
        for other, agent in enumerate(position.agents):
            if agent:
                data[_CELL[agent] * _DEPTH + (other - seat) % count] = 1
        for plane, guard in enumerate(position.guards, _SEATS):
            data[_CELL[guard] * _DEPTH + plane] = 1
        return np.ndarray(_SHAPE, np.int8, data)
