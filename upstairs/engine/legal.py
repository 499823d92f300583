"""Which moves a position allows, and why it refuses the others.

The legal moves are found in two stages. First the route tables are sifted for the moves that no figure
blocks, as if no guard fired. Then, in an armed game, each move gets its hits. Where the tables cannot give
the answer, `movement` searches for it.
"""

from __future__ import annotations

from collections.abc import Sequence

from upstairs.engine import masks, wording
from upstairs.engine.arguments import plain_int
from upstairs.engine.fields import TOP_FIELDS, Field
from upstairs.engine.movement import Route
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Move, Place, Roll, parse_move
from upstairs.engine.position import Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.route_tables import ExposureTables, Walk, Way, tables_of
from upstairs.engine.rules import DIE_FACES, Rules, coloured_sides
from upstairs.engine.tower import Fields

_TOP = masks.bits(TOP_FIELDS)


class IllegalMove(ValueError):
    """A move that a rule forbids. The message says which; `refusal` has the same as data."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return wording.explain(self.refusal)


_Sifted = tuple[tuple[Walk, ...], int]
"""The moves as if no guard fired, and their reach: the bits of all fields that their routes might enter."""

_latest: tuple[Position | None, _Sifted | None] = (None, None)
"""The last position given to `has_moves`, and its moves. `legal_moves` usually needs them next."""


def legal_moves(position: Position) -> tuple[Decision, ...]:
    """The decisions that are open, in a repeatable order."""
    known, sifted = _latest
    if known is not position:
        if position.phase == "place":
            return tuple(Place(field) for field in position.tower.starts if field not in position.figures)
        if position.phase in ("roll", "over"):
            return ()
        sifted = _sifted(position)
    if sifted is None:
        return _searched(position)
    moves, reach = sifted
    if not position.rules.armed:
        return moves
    if position.phase == "guard":
        return _guard_moves_with_hits(position, moves, reach)
    found = _agent_moves_with_hits(position, agent_to_move(position), moves, reach)
    return _searched(position) if found is None else found


def has_moves(position: Position) -> bool:
    """Whether the agent, or a guard, that is to move can do so."""
    global _latest
    sifted = _sifted(position)
    _latest = position, sifted
    if sifted and (sifted[0] or not position.rules.armed):
        return bool(sifted[0])
    # An armed agent may also jump a guard on the top floor, where the tables' routes end.
    return finds_a_move(position)


def has_any_move(position: Position) -> bool:
    """The same as `has_moves`, but quicker if nobody will ask for the moves."""
    tables = tables_of(position.tower, position.rules)
    obstacles = masks.obstacles(position.rules, position.phase == "agent", position.agents, position.guards)
    for choice in sorted(_choices(position), key=tables.__contains__, reverse=True):  # Known tables first.
        if (table := tables[choice]) and table.sift(obstacles):
            return True
    return has_moves(position)


def finds_a_move(position: Position) -> bool:
    """The same as `has_moves`, by a search that stops at the first move."""
    return any(position.mover(figure).can_move(points) for figure, points, _agent in _choices(position))


def useless_dice(position: Position, seat: int) -> list[int]:
    """The faces of a die with which a player's agent could not move, whoever's turn it is."""
    turn = position._replace(phase=Phase.AGENT, player=seat)
    return [face for face in DIE_FACES if not has_moves(turn._replace(dice=(face,)))]


def agent_to_move(position: Position) -> Field:
    """Where the agent of the player to move stands."""
    field = None if position.player is None else position.agents[position.player]
    assert field is not None
    return field


def _choices(position: Position) -> list[tuple[Field, int, bool]]:
    """Each figure that may move, with its points and whether it is an agent."""
    if position.phase == "guard":
        return [(guard, position.guard_points, False) for guard in position.guards]
    agent = agent_to_move(position)
    return [(agent, die, True) for die in dict.fromkeys(position.dice)]


def _sifted(position: Position) -> _Sifted | None:
    """The moves from the route tables, or None if one is too large. For speed, it doesn't call `_choices`."""
    tower, rules, agents, guards, _chips, phase, _seat, _starter, _sum, dice, points, _won, _how = position
    tables, reach = tables_of(tower, rules), 0
    moves: list[Walk] = []
    if phase == "guard":
        obstacles = masks.obstacles(rules, False, agents, guards)
        for guard in guards:
            if (table := tables[guard, points, False]) is None:
                return None
            moves += table.sift(obstacles)
            reach |= table.reach
    else:
        obstacles, agent, last = masks.obstacles(rules, True, agents, guards), agent_to_move(position), 0
        for die in dice:
            if die != last:
                if (table := tables[agent, die, True]) is None:
                    return None
                moves += table.sift(obstacles)
                reach |= table.reach
                last = die
    return tuple(moves), reach


def _guard_moves_with_hits(position: Position, moves: tuple[Walk, ...], reach: int) -> tuple[Walk, ...]:
    """The sifted moves of the guards, each with the number of agents that the guard then fires at."""
    # Sight works both ways, so a guard sees an agent from exactly the fields in sight of the agent's field.
    watched = position.tower.watched(position.agents, position.rules)
    if not watched & reach:
        return moves
    return tuple([_firing(position, move.route) if move.target.bit & watched else move for move in moves])


def _firing(position: Position, route: Fields) -> GuardMove:
    """A guard's move along a route, with its hits."""
    return GuardMove(route[0], route[-1], route=route, hits=len(position.seen_by(route[-1])))


def _agent_moves_with_hits(
    position: Position, agent: Field, moves: tuple[Walk, ...], reach: int
) -> tuple[Walk, ...] | None:
    """The sifted moves of an agent, each by a route with the fewest hits. None if only a search can tell."""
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


def _searched(position: Position) -> tuple[Walk, ...]:
    return tuple(
        _walk(position, route, points, is_agent)
        for figure, points, is_agent in _choices(position)
        for route in position.routes(figure, points).values()
    )


def _search_for(position: Position, move: AgentMove | GuardMove) -> Walk | None:
    if isinstance(move, AgentMove):
        choice = agent_to_move(position), plain_int(move.die), True
    else:
        choice = move.origin, position.guard_points, False
    if choice not in _choices(position):
        return None
    figure, points, is_agent = choice
    route = position.mover(figure).route_to(Field(move.target), points)
    return _walk(position, route, points, is_agent) if route else None


def _walk(position: Position, route: Route, points: int, is_agent: bool) -> Walk:
    fields, shooters = route
    if is_agent:
        return AgentMove(points, fields[-1], route=fields, shooters=shooters, hits=len(shooters))
    return _firing(position, fields)


def check(position: Position, move: Move | str, search: bool = False) -> Move | Refusal:
    """The legal move with its route and hits, or why it is refused. `search` looks for this move alone."""
    asked = move if isinstance(move, Move) else parse_move(str(move))
    if isinstance(asked, Refusal):
        return asked
    if reason := _out_of_turn(position.phase, asked):
        return Refusal(reason, points=position.guard_points)
    if isinstance(asked, Roll):
        return check_roll(asked, position.rules, len(position.seats_in))
    if not isinstance(asked, Place) and (search or _sifted(position) is None):
        return _search_for(position, asked) or _refuse(position, asked)
    found = next((legal for legal in legal_moves(position) if legal == asked), None)
    return found or _refuse(position, asked)


def _out_of_turn(phase: Phase, move: Move) -> Reason | None:
    if phase is Phase.OVER:
        return Reason.GAME_OVER
    if phase is Phase.PLACE:
        return None if isinstance(move, Place) else Reason.PLACE_FIRST
    if isinstance(move, Place):
        return Reason.ALREADY_PLACED
    if phase is Phase.ROLL:
        return None if isinstance(move, Roll) else Reason.ROLL_FIRST
    if isinstance(move, Roll):
        return Reason.ALREADY_ROLLED
    if phase is Phase.AGENT:
        return None if isinstance(move, AgentMove) else Reason.AGENT_FIRST
    return None if isinstance(move, GuardMove) else Reason.GUARD_NEXT


def check_roll(roll: Roll, rules: Rules, players: int) -> Roll | Refusal:
    """The roll, if the dice for these rules and so many players can show it."""
    sides = coloured_sides(rules)
    if len(roll.coloured) != len(sides) or not all(1 <= die <= sides[0] for die in roll.coloured):
        return Refusal(Reason.COLOURED_DICE, points=len(sides), dice=sides)
    if len(roll.neutral) != players or not all(die in DIE_FACES for die in roll.neutral):
        return Refusal(Reason.NEUTRAL_DICE, points=players)
    return roll


def _refuse(position: Position, move: Decision) -> Refusal:
    target = Field(move.target)
    if isinstance(move, Place):
        if target.floor != 1:
            return Refusal(Reason.NOT_FLOOR_ONE, target, position.tower.starts)
        if target in position.tower.shaft_at:
            return Refusal(Reason.START_ON_LIFT, target, (target,))
        if target in position.guards:
            return Refusal(Reason.OCCUPIED, target, guards=(target,))
        return Refusal(Reason.OCCUPIED, target, agents=(target,))
    if isinstance(move, AgentMove):
        if move.die not in position.dice:
            return Refusal(Reason.DIE_NOT_THERE, points=move.die, dice=position.dice)
        refusal = position.why_not(agent_to_move(position), move.die, target)
    elif move.origin not in position.guards:
        return Refusal(Reason.NO_GUARD_THERE, move.origin, (move.origin,))
    else:
        refusal = position.why_not(move.origin, position.guard_points, target)
    assert refusal is not None
    return refusal
