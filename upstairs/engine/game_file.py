"""Writing a saved game, reading one, and replaying its moves. docs/formats.md describes formats 1 and 2."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import tomli_w

from upstairs.engine import files, game_start, turns
from upstairs.engine.fields import FIELDS
from upstairs.engine.files import Table, is_game, quoted
from upstairs.engine.layout import FORMAT as LAYOUT_FORMAT
from upstairs.engine.layout import Layout, layout_text
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import FLAGS, Rules, flags_on
from upstairs.engine.seats import Seat
from upstairs.engine.turns import IllegalMove, Ply
from upstairs.i18n import _

FORMAT = 2
MAX_MOVES = 20_000
_SEED_LIMIT = 10**files.MAX_WORD
_REPORT_EVERY = 100
_DENSE = 3
"""A tower is dense if its average field has more steps than this. The bundled ones have a little over two."""

OnProgress = Callable[[int, int], object]
"""Called with (done, total)."""


class Record(NamedTuple):
    """All that a saved game holds. Whether its moves are legal shows when they are replayed."""

    layout: Layout
    start: Position
    seats: tuple[Seat, ...]
    seed: int
    moves: Sequence[str]
    real_dice: bool


def write(record: Record) -> str:
    _check_length(record.moves)
    start: Table = {"guards": list(record.start.guards)}
    if record.start.phase is not Phase.PLACE:
        start |= {"agents": [field or "" for field in record.start.agents], "chips": list(record.start.chips)}
        if record.start.starter != record.start.seats_in[0]:
            start["player"] = record.start.starter
    table = {
        "format": 2 if record.real_dice or "player" in start else 1,
        "kind": "game",
        "seed": record.seed,
        **({"real_dice": True} if record.real_dice else {}),
        "rules": flags_on(record.start.rules),
        "seats": [{"name": s.name} | ({"bot": s.bot_name} if s.bot_name else {}) for s in record.seats],
        "moves": list(record.moves),
        "start": start,
    }
    text = f"{tomli_w.dumps(table)}\n[layout]\n{layout_text(record.layout, 'layout.')}"
    if len(text.encode()) > files.MAX_BYTES:
        raise ValueError(files.too_large())
    return text


def read(text: str) -> Record:
    table = files.parse(text)
    if "grid" in table and not is_game(table):
        raise ValueError(_("This is a layout, not a saved game."))
    files.check_format(table, FORMAT)
    required = ("format", "kind", "seed", "rules", "seats", "moves", "start", "layout")
    files.check_table(table, "game", required, () if table.get("format") == 1 else ("real_dice",))
    if str(table["kind"]).strip().lower() != "game":
        raise ValueError(_('A saved game has kind = "game", not {kind}.').format(kind=quoted(table["kind"])))
    if type(table["seed"]) is not int:
        raise ValueError(_('"seed" must be a whole number.'))
    if type(real_dice := table.get("real_dice", False)) is not bool:
        raise ValueError(_('"real_dice" must be true or false, without quotation marks.'))
    moves = files.strings(table["moves"], "moves")
    _check_length(moves)
    if not isinstance(table["layout"], dict):
        raise ValueError(_("The layout needs its heading, [layout]."))
    layout, seats = Layout.from_dict(table["layout"]), _seats(table["seats"])
    start = _start(table["start"], layout, _rules(table["rules"]), len(seats), table["format"])
    return Record(layout, start, seats, check_seed(table["seed"]), moves, real_dice)


def is_of_later_format(text: str) -> bool:
    """Whether a saved game or a layout says that a later version of Upstairs has written it."""
    try:
        table = files.parse(text)
    except ValueError:
        return False
    version, newest = table.get("format"), FORMAT if is_game(table) else LAYOUT_FORMAT
    return isinstance(version, int) and version > newest


def replay(position: Position, moves: Sequence[str], progress: OnProgress | None = None) -> Iterator[Ply]:
    """Play the saved moves one by one. An illegal move raises ValueError, which gives its number."""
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
    """Whether to search for each saved move alone, which is quicker than listing all legal moves.

    With backtracking, the search may find a different route than the players saw, though with the same hits.
    So with that rule we search only on dense towers, where listing is slow.
    """
    tower, rules = position.tower, position.rules
    return not rules.backtracking or sum(len(tower.steps(f, rules)) for f in FIELDS) > _DENSE * len(FIELDS)


def check_seed(seed: int) -> int:
    """The seed, if a file can hold it."""
    if abs(seed) >= _SEED_LIMIT:
        raise ValueError(_('"seed" may have at most {limit} digits.').format(limit=files.MAX_WORD))
    return seed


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


def _start(value: object, layout: Layout, rules: Rules, players: int, version: int) -> Position:
    placed = isinstance(value, dict) and ("agents" in value or "chips" in value)
    required = ("guards", "agents", "chips") if placed else ("guards",)
    table = files.check_table(value, "start", required, ("player",) if placed and version > 1 else ())
    guards = files.strings(table["guards"], "guards")
    if not placed:
        return game_start.before_placing(layout, rules, players, guards)
    agents = [name or None for name in files.strings(table["agents"], "agents")]
    if len(agents) != players or not isinstance(table["chips"], list):
        raise ValueError(_('"agents" and "chips" must list one entry for each seat.'))
    return game_start.before_a_roll(layout, rules, agents, guards, table["chips"], table.get("player", 0))
