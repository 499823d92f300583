"""A game as a table, with a row for each move and roll. docs/api.md lists the columns."""

from collections.abc import Iterator, Sequence

from upstairs.engine import wording
from upstairs.engine.moves import AgentMove, Roll
from upstairs.engine.seats import COLOURS, Seat, names
from upstairs.engine.spreadsheet import Row
from upstairs.engine.turns import Ply
from upstairs.i18n import _

COLUMNS = (
    *("number", "round", "player", "name", "bot", "kind", "move"),
    *("die", "origin", "target", "floor", "hits", "text"),
)


def game_rows(seats: Sequence[Seat], plies: Sequence[Ply]) -> Iterator[Row]:
    called, rounds = names(seats), 0
    for number, ply in enumerate(plies):
        move, seat = ply.move, seats[ply.player]
        rounds += isinstance(move, Roll)
        target = None if isinstance(move, Roll) else move.target
        yield {
            "number": number,
            "round": rounds,
            "player": ply.player,
            "name": seat.name or _(COLOURS[ply.player]),
            "bot": seat.bot_name,
            "kind": str(move).split()[0],
            "move": str(move),
            "die": move.die if isinstance(move, AgentMove) else None,
            "origin": str(move.route[0]) if move.route else None,
            "target": str(target) if target else None,
            "floor": target.floor if target else None,
            "hits": move.hits,
            "text": " ".join(wording.narrate(event, called) for event in ply.events),
        }
