"""Who fires on each legal move of an armed game.

The `moves` come from the route tables, as if no guard fired. `reach` has the fields that they might enter.
"""

from collections.abc import Sequence

from upstairs.engine import masks
from upstairs.engine.fields import TOP_FIELDS, Field
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.engine.position import Position
from upstairs.engine.route_tables import ExposureTables, Walk, Way, tables_of
from upstairs.engine.tower import Fields

_TOP = masks.bits(TOP_FIELDS)


def guard_moves(position: Position, moves: tuple[Walk, ...], reach: int) -> tuple[Walk, ...]:
    """The same moves, each with its hits."""
    # Sight works both ways, so a guard sees an agent from exactly the fields in sight of the agent's field.
    watched = position.tower.watched(position.agents, position.rules)
    if not watched & reach:
        return moves
    return tuple([firing(position, move.route) if move.target.bit & watched else move for move in moves])


def firing(position: Position, route: Fields) -> GuardMove:
    """A guard's move along a route, with its hits."""
    return GuardMove(route[0], route[-1], route=route, hits=len(position.seen_by(route[-1])))


def agent_moves(
    position: Position, agent: Field, moves: tuple[Walk, ...], reach: int
) -> tuple[Walk, ...] | None:
    """The same moves, each by a route with the fewest hits. None if only a search can tell."""
    tower, rules, guards = position.tower, position.rules, position.guards
    if not reach & (watched := tower.watched(guards, rules)):
        return moves
    if reach & _TOP and reach & _TOP & masks.bits(guards):
        return None  # The agent may jump a guard on the top floor, but the tables' routes end on that floor.
    obstacles = masks.obstacles(rules, True, position.agents, guards)
    trouble = obstacles | masks.exposed(watched)
    tables, found = tables_of(tower, rules, ExposureTables), []
    for die in dict.fromkeys(position.dice):
        if (table := tables[agent, die, True]) is None:
            return None
        sights = [
            (guard, sight) for guard in guards if (sight := tower.sight_bits(guard, rules) & table.reach)
        ]
        for needs, move, others in table.rows:
            if not (needs & trouble or move.target.bit & watched):
                found.append(move)
            elif safest := _safest(die, ((needs, move), *others), obstacles, sights):
                found.append(safest)
    return tuple(found)


def _safest(die: int, ways: Sequence[Way], obstacles: int, sights: list[tuple[Field, int]]) -> Walk | None:
    """Among the open ways to one field, the first with the fewest hits."""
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
