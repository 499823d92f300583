"""The shortest solution of a task, from its start or from any moment in it."""

from functools import lru_cache

from upstairs.engine.moves import Move, Roll
from upstairs.i18n import _
from upstairs.lessons import script
from upstairs.lessons.goals import State
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Task

MAX_STATES = 20_000


class SearchGaveUp(ValueError):
    """A task has too many ways of playing it to try them all."""


def solve(task: Task) -> list[Move] | None:
    """One of the shortest solutions, or None if the task has none."""
    if not isinstance(task, Task):
        message = _("solve needs a Task, which has turns and goals, not a value of the type {type}.")
        raise TypeError(message.format(type=type(task).__name__))
    line = solve_from(task, script.start(task)[-1].state)
    return None if line is None else list(line)


@lru_cache(maxsize=64)
def solve_from(task: Task, state: State) -> tuple[Move, ...] | None:
    """A breadth-first search over the learner's moves."""
    if script.verdict(task, state) is Verdict.SOLVED:
        return ()
    lines: dict[State, tuple[Move, ...]] = {state: ()}
    queue = [state]
    for here in queue:
        for move in script.options(task, here):
            there = script.advance(task, here, move)[-1].state
            if script.verdict(task, there) is Verdict.SOLVED:
                return (*lines[here], move)
            if there not in lines:
                lines[there] = (*lines[here], move)
                queue.append(there)
        if len(lines) > MAX_STATES:
            message = _("This task has more than {limit} positions, which is too many to search.")
            raise SearchGaveUp(message.format(limit=MAX_STATES))
    return None


def cost(line: list[Move] | tuple[Move, ...]) -> int:
    """How many moves a line counts as. Rolling is free."""
    return sum(not isinstance(move, Roll) for move in line)


@lru_cache(maxsize=64)
def par(task: Task) -> int | None:
    """The fewest moves that solve a task, or None if the task names none and is too large to search."""
    try:
        return cost(solve(task) or ()) if task.par is None else task.par
    except SearchGaveUp:
        return None
