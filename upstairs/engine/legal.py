"""Which moves a position allows, and why it refuses the others."""

from __future__ import annotations

from upstairs.engine import gunfire, masks, wording
from upstairs.engine.fields import Field
from upstairs.engine.integers import plain_int
from upstairs.engine.movement import Route
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Move, Place, Roll, parse_move
from upstairs.engine.position import Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.route_tables import Walk, tables_of
from upstairs.engine.rules import DIE_FACES, Rules, coloured_sides


class IllegalMove(ValueError):
    """A move that a rule forbids. The message says which; `refusal` has the same as data."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return wording.explain(self.refusal)


_Sifted = tuple[tuple[Walk, ...], int]
"""The moves as if no guard fired, and the bits of all fields that their tables' routes might enter."""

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
        return gunfire.guard_moves(position, moves, reach)
    found = gunfire.agent_moves(position, agent_to_move(position), moves, reach)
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
    return gunfire.firing(position, fields)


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
    return next((legal for legal in legal_moves(position) if legal == asked), None) or _refuse(
        position, asked
    )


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
