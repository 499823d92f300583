"""What comes back for practice: a decision of a game as a puzzle, and the rule behind a refused move."""

from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from upstairs.engine.game import Game
from upstairs.engine.moves import Roll
from upstairs.engine.position import Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.tower import Via

T = TypeVar("T")

_ASKED_AS = {
    Reason.POINTS_LEFT: "all-points",
    Reason.ENTERED_TWICE: "all-points",
    Reason.OCCUPIED: "jumping",
    Reason.GUARD_IN_THE_WAY: "guards-are-walls",
    Reason.AGENT_IN_THE_WAY: "agents-are-walls",
    Reason.SHAFT_BLOCKED: "shaft-blocked",
    Reason.ESCALATOR_DIRECTION: "escalator-one-way",
    Reason.ESCALATOR_MIDWAY: "escalator-one-way",
    Reason.ROOF_ENDS_MOVE: "roof",
    Reason.DIE_UNUSABLE: "trapped",
}
"""For each reason to refuse a move, the final check's topic that asks about it."""


def as_puzzle(game: Game, moves: int) -> str:
    """A saved game that begins with a round's roll, and ends with the decision after this many moves.

    Whoever decided is Blue there, as in every puzzle. It has no names, no seed and no spare cards.
    """
    plies, earlier = game.plies, game.copy()
    roll = max(index for index in range(moves) if isinstance(plies[index].move, Roll))
    for _ply in plies[roll:]:
        earlier.undo()
    seat, start, layout = plies[moves].player, earlier.position, game.layout

    def turned(by_seat: tuple[T, ...]) -> tuple[T, ...]:
        return by_seat[seat:] + by_seat[:seat]

    tower = replace(layout, cards={name: layout.cards[name] for row in layout.grid for name in row}, guards=())
    agents, chips, starter = turned(start.agents), turned(start.chips), start.starter - seat
    puzzle = Game.from_position(tower, agents, start.guards, chips, game.rules, 0, start=starter % len(agents))
    for ply in plies[roll : moves + 1]:
        puzzle.play(str(ply.move))
    return puzzle.dumps()


def topic_to_ask(position: Position, refusal: Refusal) -> str | None:
    """The topic for a move that one rule alone has refused. None for a miscount or a stray tap."""
    route = refusal.route
    if refusal.also or (route and refusal.target is route[0]):
        return None
    if refusal.reason is Reason.TOO_FAR:
        steps = position.tower.steps
        by_lift = sum((to, Via.LIFT) in steps(here, position.rules) for here, to in pairwise(route))
        # The move would be legal if a whole ride cost one point.
        return "lift" if len(route) - by_lift == refusal.points else None
    return _ASKED_AS.get(refusal.reason)
