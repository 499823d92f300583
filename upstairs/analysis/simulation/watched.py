"""The process in which users' players play. `watching` starts it, sends it requests and reads its answers.

Before each call into one, it says how the game stands. So if it dies, the watcher knows who did it.
"""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import BinaryIO, NamedTuple, NoReturn, cast

import psutil

from upstairs.analysis.simulation.player_files import PlayerFile
from upstairs.analysis.simulation.umpire import Call, Forfeit, Umpire
from upstairs.bots.faults import Fault
from upstairs.engine.game import Game
from upstairs.i18n import _, set_language

MARK = b"@"
"""An answer is a line that begins with this. Any other line is Python's report of a crash or a timeout."""
LOADING_SECONDS = 10
"""A file has at least this long to be imported, because it may need a large library."""
_PARENT_CHECK_SECONDS = 0.25


class Terms(NamedTuple):
    forfeit: bool
    seconds: float
    language: str


class GameRequest(NamedTuple):
    """Play one game or, if it has `moves` already, go on with it."""

    series: bytes | None
    """The pickled function that plays a range of games. None stands for the one that was sent last."""
    games: range
    moves: list[str]
    forfeits: dict[int, Forfeit]
    unloadable: dict[PlayerFile, Fault]


class Notice(NamedTuple):
    """A player is about to be called."""

    call: Call
    seconds: float
    plies: int
    new_moves: list[str]
    forfeits: dict[int, Forfeit]


class Finished(NamedTuple):
    """A request's result, or the error that it raised."""

    result: object
    error: Exception | None = None


def serve(parent: int) -> NoReturn:
    """Answer requests until there are no more."""
    follow_parent(parent)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A player gets no input, and whatever it prints goes to standard error, clear of a command's JSON.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # Unlike the old stream, this one takes any letter.
    if sys.platform != "win32":  # A process that a player forks would hide the end of this one.
        os.register_at_fork(after_in_child=answers.close)
    faulthandler.enable(answers, all_threads=False)
    with suppress(EOFError, OSError):
        umpire, series = _Timekeeper(pickle.load(requests), answers), b""
        while True:
            request: GameRequest = pickle.load(requests)
            series = request.series or series
            _send(answers, umpire.answer(series, request))
    os._exit(0)  # An ordinary exit would wait for the threads that players have started.


class _Timekeeper(Umpire):
    def __init__(self, terms: Terms, answers: BinaryIO) -> None:
        super().__init__(terms.forfeit)
        set_language(terms.language)
        self._seconds, self._answers = terms.seconds, answers
        self._told = 0
        """How many of the game's moves the watcher has."""
        self._is_user_suspected = False
        """Whether the latest notice named a user's player. If not, a bundled player's call needs none."""

    def answer(self, series: bytes, request: GameRequest) -> Finished:
        self.resume(request.moves, request.forfeits)
        self.unloadable |= request.unloadable
        self._told = len(request.moves)
        try:
            return Finished(_unpickled(series)(request.games, self))
        except Exception as error:
            return Finished(None, error)

    @contextmanager
    def _timed(self, call: Call, game: Game) -> Iterator[None]:
        seconds = max(self._seconds, LOADING_SECONDS if call.loads else 0)
        if self._is_user_suspected or not call.is_bundled:
            plies, self._is_user_suspected = game.plies, not call.is_bundled
            new_moves = [str(ply.move) for ply in plies[self._told :]]
            self._told += len(new_moves)
            _send(self._answers, Notice(call, seconds, len(plies), new_moves, self.forfeits))
        if not call.is_bundled:
            # This clock runs outside the interpreter, on every system. So it also ends a player that catches
            # all exceptions, or is stuck in one built-in call. It first writes down where the player was.
            faulthandler.dump_traceback_later(seconds, file=self._answers, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


@lru_cache(maxsize=1)
def _unpickled(series: bytes) -> Callable[[range, Umpire], object]:
    try:
        return cast(Callable[[range, Umpire], object], pickle.loads(series))
    except Exception as error:
        raise cannot_be_sent(error) from error


def cannot_be_sent(error: Exception) -> ValueError:
    message = _("A player uses something that cannot be sent to a worker process: {cause}")
    return ValueError(message.format(cause=error))


def _send(answers: BinaryIO, message: Notice | Finished) -> None:
    answers.write(b"\n" + MARK + b64encode(pickle.dumps(message)) + b"\n")
    answers.flush()


def follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent process, and end when it does. One that is killed cannot end its workers."""

    def wait_and_exit() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_PARENT_CHECK_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()
