"""Which moves a position allows, and why it refuses the others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from upstairs.engine import masks, wording
from upstairs.engine.atlas import Walk, atlas
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Move, Place, Roll, parse_move
from upstairs.engine.position import Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.rules import DIE_FACES, coloured_sides
from upstairs.engine.tower import Fields


class IllegalMove(ValueError):
    """A move that a rule forbids. The message says which; `refusal` has the same as data."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return wording.explain(self.refusal)


def legal_moves(position: Position) -> tuple[Decision, ...]:
    """The decisions that are open, in a repeatable order."""
    phase = position.phase
    if phase == "agent":
        return tuple(_agent_moves(position))
    if phase == "guard":
        return tuple(_guard_moves(position, position.guards))
    if phase == "place":
        return tuple(Place(field) for field in position.tower.starts if field not in position.figures)
    return ()


def agent_to_move(position: Position) -> Field:
    """Where the agent of the player to move stands."""
    field = None if position.player is None else position.agents[position.player]
    assert field is not None
    return field


def can_move(position: Position, figures: Iterable[Field], points: Sequence[int], are_agents: bool) -> bool:
    """Whether one of these figures can use up one of these numbers of points."""
    rules = position.rules
    tables = atlas(position.tower, rules)
    obstacles = masks.obstacles(rules, are_agents, position.agents, position.guards)
    for figure in figures:
        for count in points:
            table = tables[figure, count, are_agents]
            if table:
                for needs, _move, _others in table.rows:
                    if not needs & obstacles:
                        return True
                if table.sift(obstacles):
                    return True
            # An armed agent may also jump a guard on the top floor, where the tables' routes end.
            if (not table or (are_agents and rules.armed)) and position.mover(figure).can_move(count):
                return True
    return False


def _agent_moves(position: Position) -> list[Walk]:
    tower, rules, agent = position.tower, position.rules, agent_to_move(position)
    tables = atlas(tower, rules)
    obstacles = masks.obstacles(rules, True, position.agents, position.guards)
    watched = 0
    if rules.armed:
        for guard in position.guards:
            watched |= tower.sight_bits(guard, rules)
    moves: list[Walk] = []
    for die in dict.fromkeys(position.dice):
        table = tables[agent, die, True]
        if table and not (watched and watched & masks.flat(table.needs)):
            moves += table.sift(obstacles)
        else:
            moves += (
                AgentMove(die, target, route=route.fields, shooters=route.shooters, hits=len(route.shooters))
                for target, route in position.routes(agent, die).items()
            )
    return moves


def _guard_moves(position: Position, guards: Fields) -> list[Walk]:
    rules, points = position.rules, position.guard_points
    tables = atlas(position.tower, rules)
    obstacles = masks.obstacles(rules, False, position.agents, position.guards)
    moves: list[Walk] = []
    for guard in guards:
        if table := tables[guard, points, False]:
            moves += table.sift(obstacles)
        else:
            routes = position.routes(guard, points)
            moves += (GuardMove(guard, target, route=route.fields) for target, route in routes.items())
    if not rules.armed:
        return moves
    # A guard sees an agent from just those fields that it would see from the agent's.
    posts = {field for agent in position.agents if agent for field in position.tower.sight(agent, rules)}
    return [_firing(position, move.route) if move.target in posts else move for move in moves]


def _firing(position: Position, route: Fields) -> GuardMove:
    return GuardMove(route[0], route[-1], route=route, hits=len(position.seen_by(route[-1])))


def check(position: Position, move: Move | str) -> Move | Refusal:
    """The legal move with its route and hits, or why it is refused."""
    asked = move if isinstance(move, Move) else parse_move(str(move))
    if isinstance(asked, Refusal):
        return asked
    if reason := _out_of_turn(position.phase, asked):
        return Refusal(reason, points=position.guard_points)
    if isinstance(asked, Roll):
        return _check_roll(position, asked)
    if isinstance(asked, GuardMove) and asked.origin in position.guards:
        origin, target, points = Field(asked.origin), Field(asked.target), position.guard_points
        if atlas(position.tower, position.rules)[origin, points, False] is None:
            # Searching for one route is far cheaper than for all, and loading a game replays every move.
            route = position.mover(origin).route_to(target, points)
            return _firing(position, route) if route else _refuse(position, asked)
        moves = _guard_moves(position, (origin,))
        return next((move for move in moves if move.target is target), None) or _refuse(position, asked)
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


def _check_roll(position: Position, roll: Roll) -> Roll | Refusal:
    sides, players = coloured_sides(position.rules), len(position.seats_in)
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
