"""Which rule a refused move was about, and a question on that rule.

The final check has questions on the main rules. This module adds the others that can refuse a move.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from upstairs.engine.chance import Chance
from upstairs.engine.fields import FIELDS, ROOF, TOP_FIELDS, TOP_FLOOR, Field
from upstairs.engine.layout import Layout
from upstairs.engine.position import Position, arrange
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.rules import DIE_FACES, Rules
from upstairs.engine.tower import Fields, Tower, Via, passed_over
from upstairs.i18n import _, ngettext
from upstairs.lessons import exam
from upstairs.lessons.tasks import Challenge, Judge
from upstairs.lessons.topics import BROKEN_BY


class _RuleSetting(NamedTuple):
    targets: Callable[[Tower], Sequence[Field]]
    """The fields to which the rule may refuse a move."""
    via: Via | None = None
    """The kind of step that a legal move takes if it is about the rule. Without one, it ends on floor 21."""
    rules: Rules = Rules()


class _AskedMove(NamedTuple):
    layout: Layout
    position: Position
    origin: Field
    points: int
    target: Field


_BEYOND_THE_CHECK = {
    "stairs-end": _RuleSetting(lambda tower: [stairs[0] for stairs in tower.stairs], Via.STAIRS),
    "escalator-no-stops": _RuleSetting(
        lambda tower: [f for ride in tower.escalators for f in passed_over(ride)], Via.ESCALATOR
    ),
    "guards-off-roof": _RuleSetting(lambda _tower: ROOF),
    "exact-finish": _RuleSetting(lambda _tower: TOP_FIELDS, rules=Rules(exact_finish=True)),
    "forced-escalators": _RuleSetting(
        lambda tower: [field for ride in tower.escalators for field in _near(ride[0], 1)],
        Via.ESCALATOR,
        Rules(forced_escalators=True),
    ),
}
TOPICS = (*exam.TOPICS, *_BEYOND_THE_CHECK)
_ASKED_WITH = {"no-field-twice": "all-points", "occupied": "jumping"}
"""The check asks about these rules under another's name."""
_TRIES = 60
"""How many moves are tried on one tower before the cards are shuffled again."""


def topic_behind(position: Position, refusal: Refusal) -> str | None:
    """The topic of the one rule that has refused a move. None for a miscount, or for a stray pick."""
    route = refusal.route
    if refusal.also or (route and refusal.target is route[0]) or refusal.reason is Reason.ROOF_IS_FREE:
        return None
    if refusal.reason is Reason.DIE_UNUSABLE:
        return "trapped"
    if refusal.reason is Reason.TOO_FAR:
        # The move would be legal if a whole ride cost one point.
        return "lift" if len(route) - _steps(position, route, Via.LIFT) == refusal.points else None
    rule = BROKEN_BY.get(refusal.reason, "")
    return rule if rule in TOPICS else _ASKED_WITH.get(rule)


def rule_of(topic: str, asked: Challenge) -> str:
    """The rule to read again after a wrong answer."""
    return exam.remedy(topic, asked).rule if topic in exam.TOPICS else topic


def question(seed: int, topic: str) -> Challenge:
    """A question on a shuffle of the standard cards. Yes and no are equally likely."""
    if topic in exam.TOPICS:
        return exam.question(seed, topic)
    chance = Chance(seed, topic)
    is_legal = chance.below(2)
    refused, legal = next(_cases(chance, seed, topic))
    layout, position, origin, points, target = legal if is_legal else refused
    if origin in position.guards:
        prompt = ngettext(
            "The guard on {origin} has {points} point. May it move to {target}?",
            "The guard on {origin} has {points} points. May it move to {target}?",
            points,
        )
    else:
        prompt = _("You have taken the {points}. May your agent move to {target}?")
    return Judge(
        layout=layout,
        agents=position.agents,
        guards=position.guards,
        rules=position.rules,
        view="-".join(sorted({*_near(origin, 2), *_near(target, 2)})),
        figure=origin,
        points=points,
        target=target,
        prompt=prompt.format(origin=origin, points=points, target=target),
    )


def _cases(chance: Chance, seed: int, topic: str) -> Iterator[tuple[_AskedMove, _AskedMove]]:
    """Moves that only this rule refuses, each with the legal move that is most like it."""
    setting = _BEYOND_THE_CHECK[topic]
    for layout in map(Layout.load("headquarters").shuffled, count(seed)):
        targets = setting.targets(layout.tower)
        for _try in range(_TRIES):
            target, points = chance.choice(targets), 2 + chance.below(4)
            origin, other = chance.shuffled([one for one in _near(target, 3) if one.floor < TOP_FLOOR])[:2]
            figures = ([other], [origin]) if target in ROOF else ([origin], [])
            position = arrange(layout.tower, setting.rules, *figures)
            refusal = position.why_not(origin, points, target)
            if refusal and topic_behind(position, refusal) == topic:
                refused = _AskedMove(layout, position, origin, points, target)
                if legal := _most_like(refused, setting.via):
                    yield refused, legal


def _most_like(refused: _AskedMove, via: Via | None) -> _AskedMove | None:
    position = refused.position
    legal = [
        refused._replace(points=points, target=end)
        for points in DIE_FACES[1:]
        for end, route in position.routes(refused.origin, points).items()
        if (_steps(position, route.fields, via) if via else end.floor == TOP_FLOOR)
    ]
    return min(
        legal,
        key=lambda one: (_apart(one.target, refused.target), abs(one.points - refused.points)),
        default=None,
    )


def _steps(position: Position, route: Fields, via: Via) -> int:
    return sum((to, via) in position.tower.steps(here, position.rules) for here, to in pairwise(route))


def _near(field: Field, reach: int) -> list[Field]:
    return [other for other in FIELDS if 0 < _apart(field, other) <= reach]


def _apart(field: Field, other: Field) -> int:
    return max(abs(field.floor - other.floor), abs(field.column - other.column))
