"""Who fires on each legal move of an armed game.

The `moves` come from the route tables, as if no guard fired. `needs` is all that those tables' routes need.
"""

from collections.abc import Sequence

from upstairs.engine import masks
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.engine.position import Position
from upstairs.engine.route_tables import ExposureTables, Walk, Way, tables_of
from upstairs.engine.tower import Fields


def guard_moves(position: Position, moves: tuple[Walk, ...], needs: int) -> tuple[Walk, ...]:
    """The same moves, each with its hits."""
    # A guard sees an agent from just those fields that it would see from the agent's.
    watched = position.tower.watched(position.agents, position.rules)
    if not watched & _in_reach(position, position.guards, needs):
        return moves
    return tuple([firing(position, move.route) if move.target.bit & watched else move for move in moves])


def firing(position: Position, route: Fields) -> GuardMove:
    """A guard's move along a route, with its hits."""
    return GuardMove(route[0], route[-1], route=route, hits=len(position.seen_by(route[-1])))


def agent_moves(
    position: Position, agent: Field, moves: tuple[Walk, ...], needs: int
) -> tuple[Walk, ...] | None:
    """The same moves, each by a route with the fewest hits. None if only a search can tell."""
    tower, rules = position.tower, position.rules
    in_reach = _in_reach(position, (agent,), needs)
    if not in_reach & tower.watched(position.guards, rules):
        return moves
    if any(guard.floor == TOP_FLOOR and guard.bit & in_reach for guard in position.guards):
        return None  # The agent may jump that guard, but the tables' routes end there.
    obstacles = masks.obstacles(rules, True, position.agents, position.guards)
    found = []
    for die in dict.fromkeys(position.dice):
        if (table := tables_of(tower, rules, ExposureTables)[agent, die, True]) is None:
            return None
        near = _in_reach(position, (agent,), table.needs)
        sights = [(g, sight) for g in position.guards if (sight := tower.sight_bits(g, rules) & near)]
        for first_needs, move, others in table.rows:
            if safest := _safest(die, ((first_needs, move), *others), obstacles, sights):
                found.append(safest)
    return tuple(found)


def _in_reach(position: Position, figures: Fields, needs: int) -> int:
    """The fields that these figures might enter. No route needs its own start, but it may return there."""
    return masks.flat(needs) | (masks.bits(figures) if position.rules.backtracking else 0)


def _safest(die: int, ways: Sequence[Way], obstacles: int, sights: list[tuple[Field, int]]) -> Walk | None:
    """The first of the open ways to a field on which the fewest guards fire."""
    best: Walk | None = None
    for needs, move in ways:
        if not needs & obstacles:
            exposed = masks.exposure(needs) | move.target.bit
            shooters = tuple([guard for guard, sight in sights if sight & exposed])
            if not shooters:
                return move
            if best is None or len(shooters) < best.hits:
                best = AgentMove(die, move.target, route=move.route, shooters=shooters, hits=len(shooters))
    return best
