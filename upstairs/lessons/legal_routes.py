"""The written rules that explain why a route is legal. `topics.BROKEN_BY` has those that forbid one."""

from collections.abc import Iterator
from itertools import pairwise

from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.position import Position
from upstairs.engine.tower import Fields, Via


def allowances(position: Position, figure: Field, route: Fields) -> Iterator[str]:
    """The rules that allow something which looks forbidden."""
    is_agent = figure in position.agents
    jumped = {*route[1:]} & {*position.figures} - {figure}
    if is_agent and route[-1].floor == TOP_FLOOR:
        yield "exact-finish" if position.rules.exact_finish else "roof"
    if len(set(route)) < len(route):
        yield "backtracking"
    for field in sorted(jumped):
        yield "armed-jump" if is_agent and field in position.guards else "jumping"
    blocked = position.mover(figure).blocked_shafts
    if any(field in shaft and field not in jumped for shaft in blocked for field in route[1:]):
        yield "shaft-walkable"


def least_obvious_step(position: Position, route: Fields) -> str:
    """The rule for the kind of step on the route that most needs explaining."""
    steps = [(position.tower.steps(here, position.rules), to) for here, to in pairwise(route)]
    taken = {via for choices, to in steps for end, via in choices if end == to}
    offered = {via for choices, _to in steps for _end, via in choices}
    applies = {
        "escalator": Via.ESCALATOR in taken,
        "lift": Via.LIFT in taken,
        "stairs": Via.STAIRS in taken,
        "escalator-choice": Via.ESCALATOR in offered,
    }
    return next((name for name, holds in applies.items() if holds), "walk")
