"""The text of a saved game, format 1. docs/formats.md describes it."""

from collections.abc import Sequence
from typing import NamedTuple

import tomli_w

from upstairs.engine import files, opening
from upstairs.engine.files import Table, quoted
from upstairs.engine.layout import Layout, from_table, layout_text
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import FLAGS, Rules, flags_on
from upstairs.engine.seats import Seat
from upstairs.i18n import _

FORMAT = 1
MAX_MOVES = 20_000


class Record(NamedTuple):
    """All that a saved game holds. Whether its moves are legal shows when they are replayed."""

    layout: Layout
    start: Position
    seats: tuple[Seat, ...]
    seed: int
    moves: Sequence[str]


def is_game(table: Table) -> bool:
    """Whether a parsed file is meant as a saved game, and not as a layout."""
    return "kind" in table or "moves" in table


def write(record: Record) -> str:
    _check_length(record.moves)
    start: Table = {"guards": list(record.start.guards)}
    if record.start.phase is not Phase.PLACE:
        start |= {"agents": [field or "" for field in record.start.agents], "chips": list(record.start.chips)}
    table = {
        "format": FORMAT,
        "kind": "game",
        "seed": record.seed,
        "rules": flags_on(record.start.rules),
        "seats": [{"name": seat.name} | ({"bot": seat.bot} if seat.bot else {}) for seat in record.seats],
        "moves": list(record.moves),
        "start": start,
    }
    return f"{tomli_w.dumps(table)}\n[layout]\n{layout_text(record.layout, 'layout.')}"


def read(text: str) -> Record:
    table = files.parse(text)
    if "grid" in table and not is_game(table):
        raise ValueError(_("This is a layout, not a saved game."))
    files.check_format(table, FORMAT)
    files.check_table(table, "game", ("format", "kind", "seed", "rules", "seats", "moves", "start", "layout"))
    if str(table["kind"]).strip().lower() != "game":
        raise ValueError(_('A saved game has kind = "game", not {kind}.').format(kind=quoted(table["kind"])))
    if type(table["seed"]) is not int:
        raise ValueError(_('"seed" must be a whole number.'))
    moves = files.strings(table["moves"], "moves")
    _check_length(moves)
    if not isinstance(table["layout"], dict):
        raise ValueError(_("The layout needs its heading, [layout]."))
    layout, seats = from_table(table["layout"]), _seats(table["seats"])
    start = _start(table["start"], layout, _rules(table["rules"]), len(seats))
    return Record(layout, start, seats, table["seed"], moves)


def _check_length(moves: Sequence[str]) -> None:
    if len(moves) > MAX_MOVES:
        raise ValueError(_("A saved game may have at most {limit} moves.").format(limit=MAX_MOVES))


def _rules(value: object) -> Rules:
    flags = [flag.strip().lower() for flag in files.strings(value, "rules")]
    for flag in flags:
        if flag not in FLAGS:
            raise ValueError(
                files.suggest(_("The rule {rule} is unknown.").format(rule=quoted(flag)), flag, FLAGS)
            )
    return Rules(**dict.fromkeys(flags, True))


def _seats(value: object) -> tuple[Seat, ...]:
    if not isinstance(value, list):
        raise ValueError(_('"seats" must be a list with one table for each player.'))
    return tuple(Seat(**files.check_table(seat, "seats", (), ("name", "bot"))) for seat in value)


def _start(value: object, layout: Layout, rules: Rules, players: int) -> Position:
    placed = isinstance(value, dict) and ("agents" in value or "chips" in value)
    table = files.check_table(value, "start", ("guards", "agents", "chips") if placed else ("guards",))
    guards = files.strings(table["guards"], "guards")
    if not placed:
        return opening.before_placing(layout, rules, players, guards)
    agents = [name or None for name in files.strings(table["agents"], "agents")]
    if len(agents) != players or not isinstance(table["chips"], list):
        raise ValueError(_('"agents" and "chips" must list one entry for each seat.'))
    return opening.before_a_roll(layout, rules, agents, guards, table["chips"])
