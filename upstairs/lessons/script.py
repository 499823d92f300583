"""Running a task: its turns in order, the rivals' replies, and the verdict."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from upstairs.engine import turns
from upstairs.engine.events import Event, GuardsStay
from upstairs.engine.fields import FIELDS
from upstairs.engine.moves import Decision, GuardMove, Move, Roll, parse_move
from upstairs.engine.position import Phase, Position
from upstairs.engine.refusals import Refusal
from upstairs.engine.turns import IllegalMove
from upstairs.lessons.goals import LEARNER, Goal, State, is_out
from upstairs.lessons.tasks import Task, Turn


class Verdict(Enum):
    OPEN = auto()
    SOLVED = auto()
    FAILED = auto()


class Happening(NamedTuple):
    """One thing that happens, a move or the beginning of a turn, and the state after it."""

    state: State
    events: tuple[Event, ...] = ()


def start(task: Task) -> list[Happening]:
    """All that happens before the learner's first move."""
    first = Happening(State(task.position))
    return [first, *_until_the_learner(task, first.state)]


def options(task: Task, state: State) -> Sequence[Move]:
    """The moves that the learner can make. A roll counts as one, so that the learner rolls the dice."""
    if verdict(task, state) is not Verdict.OPEN:
        return ()
    if state.position.phase is Phase.ROLL:
        return (_parsed(str(task.turns[state.turns_begun])),)
    return turns.legal_moves(state.position)


def advance(task: Task, state: State, move: Move | str) -> list[Happening]:
    """Play the learner's move, and all that follows until the learner moves again or the task ends."""
    first = _act(task, state, move)
    return [first, *_until_the_learner(task, first.state)]


def verdict(task: Task, state: State) -> Verdict:
    if is_out(state.position, LEARNER) or any(goal.lost(state) for goal in task.goals):
        return Verdict.FAILED
    if all(goal.met(state) for goal in task.goals):
        return Verdict.SOLVED
    return Verdict.FAILED if state.finished else Verdict.OPEN


def missed(task: Task, state: State) -> Goal | None:
    """The goal that a failed attempt fell short of. None if the learner failed only by being put out."""
    lost = [goal for goal in task.goals if goal.lost(state)]
    return next(iter(lost or [goal for goal in task.goals if not goal.met(state)]), None)


def perform(position: Position, actions: Sequence[Turn | str]) -> tuple[Position, tuple[Event, ...]]:
    """Play the fixed turns and moves of a question."""
    events: tuple[Event, ...] = ()
    for action in actions:
        position, more = _apply(position, action)
        events += more
    return position, events


def coloured_dice(actions: Sequence[Turn | str]) -> tuple[int, ...]:
    """The faces of the coloured dice that lie on the table after these turns and moves."""
    for action in reversed(actions):
        dealt = _parsed(action) if isinstance(action, str) else action
        if isinstance(dealt, Turn | Roll):
            return dealt.coloured
    return ()


def _parsed(notation: str) -> Move:
    move = parse_move(notation)
    if isinstance(move, Refusal):
        raise IllegalMove(move)
    return move


def _apply(position: Position, action: Turn | Move | str) -> tuple[Position, tuple[Event, ...]]:
    if not isinstance(action, Turn):
        _move, after, events = turns.play(position, action)
        # In a turn without coloured dice no guard can move, so don't report that they stay.
        return after, tuple(e for e in events if position.coloured_sum or not isinstance(e, GuardsStay))
    # Whoever sits just before the start player moves last, and the round ends with that move.
    position = position._replace(starter=action.starter % len(position.agents))
    if not action.guard:
        return turns.offer(position, LEARNER, action.dice, sum(action.coloured))
    position = position._replace(phase=Phase.GUARD, player=LEARNER, guard_points=action.guard)
    return position._replace(dice=tuple(sorted(action.dice)), coloured_sum=sum(action.coloured)), ()


def _act(task: Task, state: State, action: Turn | Move | str) -> Happening:
    position, events = _apply(state.position, action)
    begun = state.turns_begun + (state.position.phase is Phase.ROLL)
    collected = state.collected
    agent = position.agents[LEARNER]
    if agent and any(agent in goal.flags(state) for goal in task.goals):
        collected |= {agent}
    finished = position.phase is Phase.OVER or (position.phase is Phase.ROLL and begun == len(task.turns))
    return Happening(State(position, begun, collected, finished), events)


def _until_the_learner(task: Task, state: State) -> Iterator[Happening]:
    while verdict(task, state) is Verdict.OPEN:
        position = state.position
        if position.phase is Phase.ROLL:
            turn = task.turns[state.turns_begun]
            if isinstance(turn, str) and position.player == LEARNER:
                return
            happening = _act(task, state, turn)
            yield happening
            state = happening.state
        else:
            if position.player != LEARNER:
                yield from _reply(task, state)
            return


def _reply(task: Task, state: State) -> list[Happening]:
    """A rival's move and what follows. The same moves of the learner always get the same reply."""
    position = state.position
    distances = position.tower.distances(position.rules)

    def dislike(move: Decision) -> tuple[int, ...]:
        if isinstance(move, GuardMove):
            return (move.target.floor, move.hits)
        return (turns.is_fatal(position, move), distances.get(move.target, len(FIELDS)), move.hits)

    lines = (advance(task, state, move) for move in sorted(turns.legal_moves(position), key=dislike))
    favourite = next(lines)
    tried = chain([favourite], lines) if task.rivals_resist else ()
    return next((line for line in tried if verdict(task, line[-1].state) is Verdict.FAILED), favourite)
