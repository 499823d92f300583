"""Trying a reader's function against the engine, and finding the simplest input on which the two differ."""

import time
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

from upstairs.engine.chance import Chance
from upstairs.engine.tower import Via
from upstairs.lessons.coding import answers, calling, cases
from upstairs.lessons.coding.answers import RuleAtFault
from upstairs.lessons.coding.calling import Called
from upstairs.lessons.coding.cases import CodingCase
from upstairs.lessons.coding.steps import CodingStep

SECONDS = 3.0
"""The time for one call. A right answer takes about a thousandth of that."""
_CALLS_PER_CHECK = 20
"""A whole check may take as long as this many of the slowest calls."""


class Returns(Enum):
    FIELDS = auto()
    STEPS = auto()
    CHANCE = auto()


class Trouble(Enum):
    WRONG_ANSWER = auto()
    WRONG_TYPE = auto()
    RAISED = auto()
    ENDLESS = auto()
    SLOW = auto()


class Specification(NamedTuple):
    """What a function takes and returns, and how it is checked."""

    parameters: tuple[str, ...]
    returns: Returns
    inputs: Callable[[Chance], list[CodingCase]]
    answer: Callable[[CodingCase], Any]
    explain: Callable[[CodingCase, Any], RuleAtFault]
    size: Callable[[CodingCase], tuple[int, ...]] = cases.size
    variations: Callable[[CodingCase], Iterable[CodingCase]] = cases.variations


def _of_steps(
    parameters: tuple[str, ...], make: Callable[[Chance], list[CodingCase]], *vias: Via
) -> Specification:
    answer, explain = partial(answers.steps_by, {*vias}), partial(answers.explain_step, {*vias})
    return Specification(parameters, Returns.FIELDS, make, answer, explain)


SPECIFICATIONS = {
    "walks": _of_steps(("field",), cases.for_walks, Via.WALK),
    "climbs": _of_steps(("tower", "field"), cases.for_climbs, Via.STAIRS, Via.ESCALATOR),
    "rides": _of_steps(("position", "field"), cases.for_rides, Via.LIFT),
    "reach": Specification(
        ("position", "points"), Returns.FIELDS, cases.for_reach, answers.reach, answers.explain_reach
    ),
    "distance": Specification(
        ("position",),
        Returns.STEPS,
        cases.for_distance,
        answers.distance,
        answers.explain_distance,
        size=cases.size_with_way,
    ),
    "odds": Specification(
        ("event", "count"),
        Returns.CHANCE,
        cases.for_odds,
        answers.odds,
        answers.explain_odds,
        variations=lambda _case: (),  # An event is about a fixed number of dice.
    ),
    "trap_chance": Specification(
        ("position", "count"),
        Returns.CHANCE,
        cases.for_trap_chance,
        answers.trap_chance,
        answers.explain_trap_chance,
    ),
}


class Miss(NamedTuple):
    """A call that went wrong."""

    trouble: Trouble
    case: CodingCase
    code: str
    """The call, for the reader to run."""
    called: Called
    returns: Returns
    right: Any
    explanation: RuleAtFault | None = None
    """Only a wrong answer has one."""


class Examined(NamedTuple):
    inputs: int
    miss: Miss | None


def examine(
    step: CodingStep, function: Callable[..., object], seed: int | None = None, seconds: float = SECONDS
) -> Examined:
    """Try the function on the simplest inputs first. Without a seed, each check has fresh positions."""
    wanted = SPECIFICATIONS[step.function]
    inputs = sorted(dict.fromkeys(wanted.inputs(Chance(seed, step.id))), key=wanted.size)
    deadline = time.monotonic() + _CALLS_PER_CHECK * seconds

    def misses(among: Iterable[CodingCase]) -> Iterator[Miss]:
        for case in among:
            called = calling.call(function, list(map(case.argument, wanted.parameters)), seconds)
            right = wanted.answer(case)
            trouble = _trouble(wanted.returns, called, right)
            if trouble := trouble or (Trouble.SLOW if time.monotonic() > deadline else None):
                code = case.code(step.function, wanted.parameters)
                yield Miss(trouble, case, code, called, wanted.returns, right)

    def simpler(miss: Miss) -> Miss | None:
        smaller = (one for one in wanted.variations(miss.case) if wanted.size(one) < wanted.size(miss.case))
        found = next(misses(smaller), None)
        return found if found and found.trouble is not Trouble.SLOW else None

    miss = next(misses(inputs), None)
    # Each further try of an endless function would keep the reader waiting.
    while miss and miss.trouble not in (Trouble.ENDLESS, Trouble.SLOW) and (found := simpler(miss)):
        miss = found
    if miss and miss.trouble is Trouble.WRONG_ANSWER:
        given: Any = miss.called.value
        given = set(given) if wanted.returns is Returns.FIELDS else given
        miss = miss._replace(explanation=wanted.explain(miss.case, given))
    return Examined(len(inputs), miss)


def _trouble(returns: Returns, called: Called, right: Any) -> Trouble | None:
    if called.was_stopped:
        return Trouble.ENDLESS
    if called.error is not None:
        return Trouble.RAISED
    given = called.value
    if returns is Returns.FIELDS:
        if not isinstance(given, set | frozenset | list | tuple) or not all(
            isinstance(one, str) for one in given
        ):
            return Trouble.WRONG_TYPE
        is_right = set(given) == right
    elif given is None and returns is Returns.STEPS:
        is_right = right is None
    elif isinstance(given, bool) or not isinstance(given, Real):
        return Trouble.WRONG_TYPE
    else:
        is_right = right is not None and abs(right - given) < 1e-9
    return None if is_right else Trouble.WRONG_ANSWER
