"""How a player has failed, and the error that says so with the user's own lines of code."""

from __future__ import annotations

import linecache
import os
import re
from collections.abc import Iterable
from pathlib import Path
from sysconfig import get_path
from traceback import extract_tb, format_exception_only
from typing import Literal, NamedTuple

from upstairs.engine import wording
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.refusals import Refusal
from upstairs.engine.seats import names
from upstairs.i18n import _, number

_LIBRARIES = (f"{Path(__file__).parents[1]}{os.sep}", *map(get_path, ("stdlib", "purelib")), "<frozen")
_CELL = re.compile(r"ipykernel_\d+|^<ipython-input")
"""Matches the file names that IPython makes up for its cells."""
_MOST_LINES, _LONGEST_CAUSE = 6, 500


class OwnLine(NamedTuple):
    """A line of the user's code. Its source is looked up where it is shown, since no worker has the cells."""

    file: str
    number: int
    function: str

    @property
    def place(self) -> str:
        file = _("cell") if _CELL.search(self.file) else Path(self.file).name
        return _printable(f"{file}:{self.number}, {self.function}")

    @property
    def source(self) -> str:
        linecache.checkcache(self.file)
        return _printable(linecache.getline(self.file, self.number).strip())


def own_lines(stack: Iterable[OwnLine]) -> tuple[OwnLine, ...]:
    """The innermost lines of a stack that are the user's, each once. A lambda would repeat its line."""
    lines: dict[tuple[str, int], OwnLine] = {}
    for line in stack:
        if not line.file.startswith(_LIBRARIES):
            key = line.file, line.number
            lines[key] = lines.pop(key, line)
    return tuple(lines.values())[-_MOST_LINES:]


class Fault(NamedTuple):
    """What a player did wrong. It is plain data, because it may come from another process."""

    kind: Literal["error", "illegal", "time", "crash"]
    cause: str = ""
    """The error that was raised, the move that was refused, or what Python said about a crash."""
    lines: tuple[OwnLine, ...] = ()
    refusal: Refusal | None = None
    seconds: float = 0
    """The time limit that was passed."""
    while_loading: bool = False
    """Whether it happened as the player's file was imported."""

    @classmethod
    def raised(cls, error: BaseException) -> Fault:
        stack = [OwnLine(one.filename, one.lineno or 0, one.name) for one in extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            stack.append(OwnLine(error.filename, error.lineno, "<module>"))
            cause = f"{type(error).__name__}: {error.msg}"
        else:
            cause = "".join(format_exception_only(error)).removeprefix(f"{type(error).__module__}.")
        cause = _printable(" ".join(cause.split()))
        cause = f"{cause[:_LONGEST_CAUSE]}…" if len(cause) > _LONGEST_CAUSE else cause
        return cls("error", cause, own_lines(stack))


class PlayerError(RuntimeError):
    """A player has failed to give a legal move. `game` is the game just before that.

    The error may come from a worker process, so it holds plain data, and is put into words only where it is
    shown.
    """

    def __init__(self, game: Game, seat: int, fault: Fault, index: int | None = None) -> None:
        super().__init__(game, seat, fault)
        self.game, self.seat, self.fault = game, seat, fault
        self.index = index
        """The game's number, if it is part of a series."""

    def __str__(self) -> str:
        where = self.which_game
        return "\n".join([self.headline, *self.code, *([where, "", str(self.game)] if where else [])])

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through our own code."""
        return [f"{type(self).__name__}: {self}"]

    @property
    def headline(self) -> str:
        """Who did what, and at which line."""
        fault, seat = self.fault, self.game.seats[self.seat]
        name, bot = names(self.game.seats)[self.seat], seat.bot_name or ""
        text = _sentence(fault).format(
            name=name if seat.name.endswith((bot, bot.removesuffix(".py"))) else f"{name} ({bot})",
            round=max(self.game.round, 1),
            move=quoted(fault.cause),
            seconds=number(fault.seconds, len(f"{fault.seconds:f}".rstrip("0").partition(".")[2])),
            cause=wording.explain(fault.refusal) if fault.refusal else fault.cause,
        )
        return f"{text.rstrip()} ({fault.lines[-1].place})" if fault.lines else text.rstrip()

    @property
    def code(self) -> list[str]:
        """The user's lines that were running, the innermost last, as indented lines of text."""
        texts = [text for line in self.fault.lines for text in (f"  {line.place}", f"    {line.source}")]
        # The headline has given the place of a single line already.
        return list(filter(str.strip, texts if len(self.fault.lines) > 1 else texts[1:]))

    @property
    def which_game(self) -> str:
        """The sentence that names the game in its series. Empty if no game of a series is to blame."""
        if self.index is None or self.fault.while_loading:
            return ""
        where = _("That was in game {index}, on {tower}, whose dice have the seed {seed}.")
        return where.format(index=self.index, tower=quoted(self.game.layout.name), seed=self.game.seed)


def _sentence(fault: Fault) -> str:
    match fault.kind, fault.while_loading:
        case "illegal", _any:
            return _("{name} chose {move} in round {round}, which is illegal. {cause}")
        case "time", False:
            return _("{name} gave no answer within {seconds} s in round {round}.")
        case "time", True:
            return _("The player {name} was not loaded within {seconds} s.")
        case "crash", False:
            return _("{name} crashed or ended its process in round {round}. {cause}")
        case "crash", True:
            return _("The player {name} crashed or ended its process while it was being loaded. {cause}")
        case "error", True:
            return _("The player {name} cannot be loaded: {cause}")
    return _("{name} raised an error in round {round}: {cause}")


def _printable(text: str) -> str:
    """The text without the characters that would steer a terminal, or that cannot be encoded."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
