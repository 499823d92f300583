"""Worker processes on this computer, which never outlive their work."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar, cast

import psutil

from upstairs.bots.calling import ONE_THREAD, generator_reducers
from upstairs.i18n import _

F = TypeVar("F", bound=Callable[..., object])
_HEARTBEAT = 0.25
_ENVIRONMENT = ONE_THREAD | {"PYTHONHASHSEED": "0"}
"""With a fixed hash, a player that goes through a set finds it in the same order in every worker."""


def cores() -> int:
    """How many cores this process may use. In a container, that is fewer than the machine has."""
    import loky

    return int(loky.cpu_count())


def portable(task: F) -> F:
    """A task that any executor can send to another process, even with a class from a notebook's cell."""
    return cast(F, _PortableTask(task))


class _PortableTask:
    def __init__(self, task: Callable[..., object]) -> None:
        self._task = task

    def __call__(self, *arguments: object) -> object:
        return self._task(*arguments)

    def __reduce__(self) -> tuple[object, ...]:
        from loky.backend.reduction import dumps

        return pickle.loads, (bytes(dumps(self._task, reducers=generator_reducers())),)


def check_portable(task: Callable[..., object]) -> None:
    """The pool's own error would not say what is in the way."""
    try:
        pickle.dumps(portable(task))
    except Exception as error:
        message = _("A player uses something that cannot be sent to a worker process: {cause}")
        raise ValueError(message.format(cause=error)) from error


@contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    """Fresh interpreters on every system. Leaving the block ends them at once, whatever they are doing.

    The standard library's pool cannot end a task, and runs the user's script again in each worker.
    """
    with ExitStack() as stack:
        with _ctrl_c_put_off():
            import loky

            pool = loky.ProcessPoolExecutor(
                count, initializer=_serve, initargs=(os.getpid(),), env=_ENVIRONMENT
            )
            stack.callback(_join_feeder, pool._call_queue)
            stack.callback(pool.shutdown, kill_workers=True)
            with _ctrl_c_blocked_in_children():
                pool.submit(int)  # The first task starts the workers.
        yield pool


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends. A pool that is half started cannot be shut down."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _ctrl_c_blocked_in_children() -> Iterator[None]:
    """Processes that start meanwhile inherit the block, so Ctrl-C cannot hit them before `_serve` runs."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _join_feeder(tasks: Any) -> None:
    """Wait for the daemon thread that writes the tasks to the workers, which loky leaves running.

    As the queue's last owner it would free the queue's semaphores. If the interpreter ended meanwhile, loky
    would warn of a "leaked semlock". With a reader left, the thread could also wait on a full pipe for good.
    """
    tasks._reader.close()
    if tasks._thread:
        tasks._thread.join()


def _serve(parent: int) -> None:
    # Ctrl-C and a notebook's stop button reach the whole process group. The parent deals with them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # What a user's player prints must not get into a command's JSON.
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers, so each watches for that."""
    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_HEARTBEAT)
    os._exit(1)
