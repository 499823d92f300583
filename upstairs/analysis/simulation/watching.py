"""Playing games with users' players in processes that may hang or die, and naming the player that did it.

They are plain subprocesses, because a Dask worker may not start those of `multiprocessing`.
"""

from __future__ import annotations

import marshal
import os
import pickle
import re
import signal
import subprocess
import sys
from base64 import b64decode
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from threading import Lock, Timer
from types import CodeType
from typing import IO, Any, TypeVar, cast
from uuid import uuid4
from weakref import WeakValueDictionary

import psutil

from upstairs.analysis.simulation.player_files import PlayerFile
from upstairs.analysis.simulation.umpire import Forfeit
from upstairs.analysis.simulation.watched import MARK, Finished, GameRequest, Notice, Terms, cannot_be_sent
from upstairs.bots.calling import ONE_THREAD, generator_reducers
from upstairs.bots.faults import Fault, OwnLine, own_lines
from upstairs.i18n import _, language

T = TypeVar("T")
ENVIRONMENT = ONE_THREAD | {"PYTHONHASHSEED": "0"}
"""With a fixed hash seed, a player that loops over a set gets the same order in every worker."""
_START = """import sys
parent, *sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from upstairs.analysis.simulation.watched import serve
serve(int(parent))"""
_IDLE_SECONDS = 1
"""How long a process waits for another batch. A worker of the caller's never hears that a run has ended."""


class Watch:
    """The watched processes of one run, as far as they belong to this process.

    A worker that is sent a watch gets its own, and keeps it from one batch to the next.
    """

    def __init__(self, forfeit: bool, seconds: float, code: str = "", run: str = "") -> None:
        self._terms, self._run = Terms(forfeit, seconds, code or language()), run or uuid4().hex
        self._lock, self._has_ended = Lock(), False
        self._processes: set[_Process] = set()
        self._idle: dict[_Process, Timer] = {}
        self._unloadable: dict[PlayerFile, Fault] = {}
        _WATCHES[self._run] = self

    def __reduce__(self) -> tuple[object, ...]:
        return _watch_here, (self._terms, self._run)

    def task(self, series: Callable[..., T]) -> Callable[[range], T]:
        """A function that any executor can run, and that calls the series for one game at a time.

        The series travels as bytes, so that no user's code is imported by the executor's own workers.
        """
        from loky.backend.reduction import dumps

        # Unlike cloudpickle, marshal keeps the name of a function's cell, by which its source is found.
        reducers = generator_reducers() | {CodeType: lambda code: (marshal.loads, (marshal.dumps(code),))}
        try:
            return partial(Watch._play_batch, self, bytes(dumps(series, reducers=reducers)))
        except Exception as error:
            raise cannot_be_sent(error) from error

    def end(self) -> None:
        """End the processes at once, even in mid-game."""
        with self._lock:
            self._has_ended = True
            for timer in self._idle.values():
                timer.cancel()
            for process in self._processes:
                process.end()

    def _play_batch(self, series: bytes, indices: range) -> Any:
        result = self._play(series, indices[0])
        for index in indices[1:]:
            result.extend(self._play(series, index))
        return result

    def _play(self, series: bytes, index: int) -> Any:
        """Whenever a player ends the process, a new one takes up the game and is told of that fault."""
        moves: list[str] = []
        forfeits: dict[int, Forfeit] = {}
        while True:
            notice = None
            with self._process() as process:
                request = GameRequest(
                    series, range(index, index + 1), moves, forfeits, dict(self._unloadable)
                )
                for answer in process.answers(request):
                    if isinstance(answer, Finished):
                        if answer.error:
                            raise answer.error
                        return answer.result
                    notice, moves, forfeits = answer, moves + answer.new_moves, answer.forfeits
            if notice is None or notice.call.is_bundled:
                raise BrokenExecutor(_("A worker process was ended, perhaps for lack of memory."))
            fault = _fault(process.last_words, notice)
            forfeits[notice.call.seat] = Forfeit(fault, notice.plies)
            if notice.call.loads:
                self._unloadable[notice.call.loads] = fault

    @contextmanager
    def _process(self) -> Iterator[_Process]:
        with self._lock:
            if self._has_ended:
                raise CancelledError
            if self._idle:
                process, timer = self._idle.popitem()
                timer.cancel()
            else:
                self._processes.add(process := _Process(self._terms))
        try:
            yield process
        finally:
            with self._lock:
                if process.is_busy or self._has_ended:
                    self._processes.remove(process)
                    process.end()
                else:
                    timer = self._idle[process] = Timer(_IDLE_SECONDS, self._dismiss, [process])
                    timer.start()

    def _dismiss(self, process: _Process) -> None:
        with self._lock:
            if self._idle.pop(process, None):
                self._processes.remove(process)
                process.end()


_WATCHES: WeakValueDictionary[str, Watch] = WeakValueDictionary()
_WATCHES_LOCK = Lock()


def _watch_here(terms: Terms, run: str) -> Watch:
    with _WATCHES_LOCK:
        return _WATCHES.get(run) or Watch(*terms, run)


class _Process:
    def __init__(self, terms: Terms) -> None:
        # In a group of its own, it is out of the reach of Ctrl-C, and can be ended with all that it starts.
        self._popen = subprocess.Popen(
            [sys.executable, "-u", "-c", _START, str(os.getpid()), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ENVIRONMENT,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests, self._answers = (
            cast(IO[bytes], self._popen.stdin),
            cast(IO[bytes], self._popen.stdout),
        )
        self._requests.write(pickle.dumps(terms))
        self._series: bytes | None = None
        self.is_busy, self.last_words = True, ""

    def answers(self, request: GameRequest) -> Iterator[Notice | Finished]:
        """The answers to a request. If they run out, the process has ended."""
        is_known, self._series = request.series == self._series, request.series
        self.is_busy, self.last_words = True, ""
        with suppress(OSError, ValueError):  # Another thread may close the pipes.
            self._requests.write(pickle.dumps(request._replace(series=None) if is_known else request))
            self._requests.flush()
            for line in self._answers:
                if line.startswith(MARK) and line.endswith(b"\n"):
                    answer = pickle.loads(b64decode(line[1:]))
                    self.is_busy = not isinstance(answer, Finished)
                    yield answer
                elif line.strip():
                    self.last_words += line.decode(errors="replace")

    def end(self) -> None:
        if self._popen.returncode is None:
            with suppress(OSError, psutil.Error):
                if sys.platform == "win32":
                    for child in psutil.Process(self._popen.pid).children(recursive=True):
                        child.kill()
                else:
                    os.killpg(self._popen.pid, signal.SIGKILL)
            self._popen.kill()
            self._popen.wait()
        with suppress(OSError):
            self._requests.close()
        self._answers.close()


def _fault(last_words: str, notice: Notice) -> Fault:
    """Read faulthandler's report. It lists the main thread last, and escapes the letters beyond ASCII."""
    text = re.sub(
        r"\\(x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8})", lambda escape: chr(int(escape[1][1:], 16)), last_words
    )
    stacks = [re.findall(r'File "(.*)", line (\d+) in (\S+)', part) for part in text.split("call first):")]
    frames: list[tuple[str, str, str]] = next(filter(None, reversed(stacks)), [])
    del frames[-1:]  # The outermost one is that of _START.
    lines = own_lines(OwnLine(file, int(line), function) for file, line, function in reversed(frames))
    loading = notice.call.loads is not None
    if re.search(r"^Timeout \(", text, re.MULTILINE):
        return Fault("time", lines=lines, seconds=notice.seconds, while_loading=loading)
    return Fault("crash", text.partition("\n")[0].strip(), lines, while_loading=loading)
