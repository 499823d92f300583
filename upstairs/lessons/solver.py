"""Searching a task: for its shortest solution, or for the reason why it has none."""

from collections.abc import Sequence
from functools import lru_cache
from typing import overload

from upstairs.engine import wording
from upstairs.engine.fields import Field
from upstairs.engine.moves import Move, Roll
from upstairs.engine.position import Phase
from upstairs.engine.rules import DIE_FACES, Rules
from upstairs.engine.tower import Tower
from upstairs.engine.turns import IllegalMove
from upstairs.i18n import _, number
from upstairs.lessons import script
from upstairs.lessons.ask import Ask, Number
from upstairs.lessons.goals import LEARNER, Block, Goal, GuardTo, KeepChips, KnockOut, Reach, State, is_out
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge, Judge, Mark, Task, Turn

MAX_STATES = 20_000
"""How many positions the search for a solution may visit."""
MAX_MOVES = 3_000
"""How many moves `why_unsolvable` may try. It is low, because a task's author waits for the answer."""


class SearchGaveUp(ValueError):
    """A task has too many ways of playing it to try them all."""


@overload
def solve(task: Task) -> list[Move] | None: ...
@overload
def solve(task: Mark) -> list[Field]: ...
@overload
def solve(task: Judge) -> bool: ...
@overload
def solve(task: Ask) -> Number | str: ...
def solve(task: Challenge) -> object:
    """The answer to a task of any kind.

    For a `Task` it is one of the shortest solutions, or None if there is none. For a `Mark` it is the
    fields in reach, for a `Judge` whether the move is legal, and for an `Ask` its `answer`.
    """
    match task:
        case Task():
            line = solve_from(task, script.start(task)[-1].state)
            return None if line is None else list(line)
        case Mark():
            return sorted(task.answer)
        case Judge():
            return task.refusal is None
        case Ask():
            return task.answer
    message = _("solve needs one Task, Mark, Judge or Ask, not a value of the type {type}.")
    raise TypeError(message.format(type=type(task).__name__))


@lru_cache(maxsize=64)
def solve_from(task: Task, state: State) -> tuple[Move, ...] | None:
    """A shortest solution from this moment in the task, found by breadth-first search, or None."""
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
    """The moves that three stars allow. None if the task states no `par` and is too large to search.

    A stated `par` that no solution meets, as in a copied task that was made longer, is raised.
    """
    try:
        return max(cost(solve(task) or ()), task.par or 0)
    except SearchGaveUp:
        return task.par


def why_unsolvable(task: Task) -> str | None:
    """Why the task has no solution, or None if it has one. Raises SearchGaveUp if it is too large."""
    if reason := next(filter(None, (_plain_fault(task, goal) for goal in task.goals)), None):
        return reason
    try:
        states = _all_failing(task)
    except IllegalMove as error:
        return _("One of its turns cannot be played. {cause}").format(cause=error)
    return _explain(task, states) if states else None


def _plain_fault(task: Task, goal: Goal) -> str | None:
    """A reason why the goal cannot be met that is plain without a search, if there is one."""
    position = task.position
    match goal:
        case Reach():
            return _out_of_reach(task, goal.fields)
        case Block() if goal.field not in position.tower.shaft_at:
            return _("{field} is not a lift field, so it has no shaft to block.").format(field=goal.field)
        case Block() | GuardTo() if not position.guards:
            return _("A goal needs a guard, and there is none on the board.")
        case KnockOut(seat) if not 0 < abs(seat) < len(position.agents):
            return _("No rival has the seat {seat}. The learner’s is 0.").format(seat=seat)
        case KeepChips(chips) if chips > position.chips[LEARNER]:
            return _("The learner begins with fewer chips than the {chips} to keep.").format(chips=chips)
    return None


def _out_of_reach(task: Task, fields: Sequence[Field]) -> str | None:
    start = task.position.agents[LEARNER]
    if not start or start in fields:
        return None
    points, steps = sum(map(_most_points, task.turns)), _steps_from(task.position.tower, task.rules, start)
    for field in fields:
        if field not in steps:
            return _("No way leads from {start} to {field}.").format(start=start, field=field)
        if steps[field] > points:
            text = _(
                "From {start} to {field} it is {steps} steps or more, and the dice give at most {points}."
            )
            return text.format(start=start, field=field, steps=steps[field], points=points)
    return None


def _most_points(turn: Turn | str) -> int:
    if not isinstance(turn, Turn):
        return max(DIE_FACES)
    return 0 if turn.guard else max(turn.dice)


def _steps_from(tower: Tower, rules: Rules, start: Field) -> dict[Field, int]:
    """The number of steps from `start` to each field, with no figures in the way."""
    steps, queue = {start: 0}, [start]
    for field in queue:
        for to, _via in tower.steps(field, rules):
            if to not in steps:
                steps[to] = steps[field] + 1
                queue.append(to)
    return steps


def _all_failing(task: Task) -> list[State]:
    """All states that the task can get into, or an empty list if one of them solves it."""
    states = [script.start(task)[-1].state]
    seen, tried = set(states), 0
    if script.verdict(task, states[0]) is Verdict.SOLVED:
        return []
    for here in states:
        for move in script.options(task, here):
            happenings = script.advance(task, here, move)
            there, tried = happenings[-1].state, tried + len(happenings)
            if script.verdict(task, there) is Verdict.SOLVED:
                return []
            if tried > MAX_MOVES:
                text = _("The search gave up after {limit} moves. solve(task) searches for longer.")
                raise SearchGaveUp(text.format(limit=number(MAX_MOVES)))
            if there not in seen:
                seen.add(there)
                states.append(there)
    return states


def _explain(task: Task, states: Sequence[State]) -> str:
    ends = [state for state in states if script.verdict(task, state) is Verdict.FAILED]
    if all(is_out(state.position, LEARNER) for state in ends):
        return _("However it is played, the learner’s agent is put out of the game.")
    for goal in task.goals:
        if all(goal.lost(state) for state in ends) or not any(map(goal.met, states)):
            missed = _("Every way of playing it ends with: “{verdict}”").format(verdict=goal.missed())
            return _refusal(task, goal, states[0]) or missed
    return _("Each of its goals can be met, but not all of them together.")


def _refusal(task: Task, goal: Goal, first: State) -> str | None:
    """If the task is a single move to a field, the rules can say why that move is refused."""
    position = first.position
    if len(task.turns) > 1 or position.phase is not Phase.AGENT or not isinstance(goal, Reach):
        return None
    agent, field = position.agents[LEARNER] or "", goal.fields[0]
    sentences = []
    for die in sorted(set(position.dice)):
        if not (refusal := position.why_not(agent, die, field)):
            return None
        sentences.append(_("With the {die}: {cause}").format(die=die, cause=wording.explain(refusal)))
    return " ".join(sentences)
