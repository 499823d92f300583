"""Cutting a decision out of a game, as a puzzle that needs neither the game nor its tower's draft."""

from dataclasses import replace
from typing import TypeVar

from upstairs.engine.game import Game
from upstairs.engine.moves import Roll

T = TypeVar("T")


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

    tower = replace(
        layout, cards={name: layout.cards[name] for row in layout.grid for name in row}, guards=()
    )
    agents, chips, starter = turned(start.agents), turned(start.chips), start.starter - seat
    puzzle = Game.from_position(
        tower, agents, start.guards, chips, game.rules, 0, start=starter % len(agents)
    )
    for ply in plies[roll : moves + 1]:
        puzzle.play(str(ply.move))
    return puzzle.dumps()
