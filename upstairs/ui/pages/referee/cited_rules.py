"""The written rules that the referee cites for a ruling. The engine decides; this only names the rules."""

from collections.abc import Iterator
from itertools import pairwise

from upstairs.analysis.question import Question
from upstairs.engine.fields import Field
from upstairs.engine.position import Outcome, Position
from upstairs.engine.tower import Fields
from upstairs.lessons import topics
from upstairs.lessons.legal_routes import allowances, least_obvious_step


def rules_behind(question: Question, target: Field) -> list[str]:
    """The names of the rules that a refused move breaks, or that explain why a legal move is allowed."""
    if refusal := question.position.why_not(question.figure, question.points, target):
        return list(dict.fromkeys(topics.BROKEN_BY[cause.reason] for cause in refusal.causes))
    route = question.routes[target].fields
    names = list(allowances(question.position, question.figure, route))
    if question.position.rules.armed:
        names += (
            _shots_by_guard(question, target) if question.seat is None else _shots_at_agent(question, route)
        )
    return list(dict.fromkeys(names)) or [least_obvious_step(question.position, route)]


def _shots_at_agent(question: Question, route: Fields) -> Iterator[str]:
    """The rules that say why each guard near the route fires or does not."""
    position, target, entered = question.position, route[-1], route[1:]
    shooters = question.shots(target)
    for guard in position.guards:
        seen = position.tower.sight(guard, position.rules).intersection(entered)
        if guard not in shooters:
            if seen or any(_crosses(guard.floor, *step) for step in pairwise(route)):
                yield "safe-passing"
            elif any(field.floor == guard.floor for field in entered):
                yield _out_of_sight(position)
        elif any(field.floor != guard.floor for field in seen):
            yield "sight-ends"
        elif _crosses(guard.floor, route[0], target):
            yield "safe-passing"
        else:
            yield from ("sight-floor", "chips")
    if question.seat not in question.move(target).position.seats_in:
        yield "fatal-move"


def _shots_by_guard(question: Question, target: Field) -> Iterator[str]:
    """The rules that say why a guard that stops on the target does or does not fire at each agent."""
    hit = question.shots(target)
    for agent in filter(None, question.position.agents):
        if agent in hit:
            yield "guard-fires"
            if agent.floor != target.floor:
                yield "sight-ends"
        elif agent.floor == target.floor:
            yield _out_of_sight(question.position)
    if question.move(target).position.outcome is Outcome.DRAW:
        yield "draw"


def _crosses(floor: int, start: Field, end: Field) -> bool:
    return min(start.floor, end.floor) < floor < max(start.floor, end.floor)


def _out_of_sight(position: Position) -> str:
    """The rule by which a guard does not see a field of its own floor."""
    return "short-sight" if position.rules.short_sight else "sight-wings"
