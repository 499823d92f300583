"""Playing the moves of a saved game again."""

from collections.abc import Callable, Iterator, Sequence

from upstairs.engine import turns
from upstairs.engine.fields import FIELDS
from upstairs.engine.files import quoted
from upstairs.engine.position import Position
from upstairs.engine.turns import IllegalMove, Ply
from upstairs.i18n import _

OnProgress = Callable[[int, int], object]
"""It is called with how many are done, and how many there are."""

_REPORT_EVERY = 100
_DENSE = 3
"""Steps from the average field. The bundled towers have a little over two."""


def plies(position: Position, moves: Sequence[str], progress: OnProgress | None = None) -> Iterator[Ply]:
    """Each move with what follows from it. An illegal one raises ValueError, with its number."""
    search = _worth_searching(position)
    for number, move in enumerate(moves, 1):
        try:
            ply = turns.play(position, move, search)
        except IllegalMove as error:
            message = _("Move {number}, {move}, is illegal. {cause}")
            raise ValueError(message.format(number=number, move=quoted(move), cause=error)) from None
        position = ply.position
        yield ply
        if progress and (number % _REPORT_EVERY == 0 or number == len(moves)):
            progress(number, len(moves))


def _worth_searching(position: Position) -> bool:
    """Searching for the one move is quicker than listing them all.

    With backtracking it may find another route, with the same hits, than the one that the players saw.
    There it is kept for towers on which listing is slow.
    """
    tower, rules = position.tower, position.rules
    return not rules.backtracking or sum(len(tower.steps(f, rules)) for f in FIELDS) > _DENSE * len(FIELDS)
