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
from upstairs.engine.tower import Tower, Via, passed_over
from upstairs.i18n import _, ngettext
from upstairs.lessons import exam
from upstairs.lessons.tasks import Challenge, Judge
from upstairs.lessons.topics import BROKEN_BY


class _Setting(NamedTuple):
    """The fields to which a rule may refuse a move, and the house rule that must be on for that."""

    targets: Callable[[Tower], Sequence[Field]]
    rules: Rules = Rules()


_BEYOND_THE_CHECK = {
    "stairs-end": _Setting(lambda tower: [stairs[0] for stairs in tower.stairs]),
    "escalator-no-stops": _Setting(lambda tower: [f for ride in tower.escalators for f in passed_over(ride)]),
    "guards-off-roof": _Setting(lambda _tower: ROOF),
    "exact-finish": _Setting(lambda _tower: TOP_FIELDS, Rules(exact_finish=True)),
    "forced-escalators": _Setting(
        lambda tower: [field for ride in tower.escalators for field in _near(ride[0], 1)],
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
        steps = position.tower.steps
        by_lift = sum((to, Via.LIFT) in steps(here, position.rules) for here, to in pairwise(route))
        # The move would be legal if a whole ride cost one point.
        return "lift" if len(route) - by_lift == refusal.points else None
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
    layout, position, origin, points, target = next(_refused_moves(chance, seed, topic))
    if is_legal:  # The legal move that is most like the refused one.
        legal = [(end, steps) for steps in DIE_FACES for end in position.routes(origin, steps)]
        target, points = min(legal, key=lambda move: (_apart(move[0], target), abs(move[1] - points)))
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


def _refused_moves(
    chance: Chance, seed: int, topic: str
) -> Iterator[tuple[Layout, Position, Field, int, Field]]:
    setting = _BEYOND_THE_CHECK[topic]
    for layout in map(Layout.load("headquarters").shuffled, count(seed)):
        targets = setting.targets(layout.tower)
        for _try in range(_TRIES):
            target, points = chance.choice(targets), 2 + chance.below(4)
            origin, other = chance.shuffled([one for one in _near(target, 3) if one.floor < TOP_FLOOR])[:2]
            figures = ([other], [origin]) if target in ROOF else ([origin], [])
            position = arrange(layout.tower, setting.rules, *figures)
            refusal = position.why_not(origin, points, target)
            if refusal and topic_behind(position, refusal) == topic and position.routes(origin, points):
                yield layout, position, origin, points, target


def _near(field: Field, reach: int) -> list[Field]:
    return [other for other in FIELDS if 0 < _apart(field, other) <= reach]


def _apart(field: Field, other: Field) -> int:
    return max(abs(field.floor - other.floor), abs(field.column - other.column))
