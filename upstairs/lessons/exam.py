"""The final check: questions on positions that nobody has seen before, one for each main rule.

Positions and moves are made up at random until the engine's verdict shows that one is about the wanted rule.
A check that is stored holds only its seed and its tower, so these must go on giving the same questions.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, count, pairwise, repeat
from typing import NamedTuple

from upstairs.engine import turns
from upstairs.engine.chance import Chance
from upstairs.engine.fields import FIELDS, TOP_FIELDS, TOP_FLOOR, Field
from upstairs.engine.files import quoted
from upstairs.engine.layout import Layout
from upstairs.engine.position import Position, arrange
from upstairs.engine.refusals import Reason
from upstairs.engine.rules import Rules, guard_points
from upstairs.engine.tower import Fields, Tower, Via
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, language, ngettext, shown_name
from upstairs.lessons.ask import Ask
from upstairs.lessons.goals import is_out
from upstairs.lessons.tasks import Challenge, Judge, Turn

TOPICS = (
    *("all-points", "escalator-one-way", "lift", "shaft-blocked", "jumping"),
    *("guards-are-walls", "agents-are-walls", "roof", "guard-points", "trapped"),
)
_RULES = {
    "all-points": N_(
        "You can take a longer way round to use up your points, as long as you visit no field twice."
    ),
    "escalator-one-way": N_(
        "An escalator ride is one step, and only goes from the square plate to the arrowhead."
    ),
    "lift": N_("A lift costs one point for each floor."),
    "shaft-blocked": N_("Any other figure in a shaft stops its lift, but anyone may walk through the shaft."),
    "jumping": N_("An agent may jump another, but not stop on it."),
    "guards-are-walls": N_("An agent cannot jump a guard, but may pass right beside one."),
    "agents-are-walls": N_("Guards jump guards, but never agents."),
    "roof": N_("You win as soon as you enter floor 21, even with points left over."),
}
_TRIES = 300
"""How many positions are made up on one tower before the search gives up on it."""
_ROUNDS = 3
"""A tower that was asked for is searched so many times."""
_LACKS = {
    "escalator-one-way": N_("{tower} has no escalator, so this question uses other cards."),
    "lift": N_("{tower} has no lift across three floors, so this question uses other cards."),
    "shaft-blocked": N_("{tower} has no lift to ride, so this question uses other cards."),
}
_FLOORS = [field for field in FIELDS if field.floor < TOP_FLOOR]


class _Candidate(NamedTuple):
    """A move that may or may not be legal, and the way it takes or would take."""

    position: Position
    origin: Field
    points: int
    target: Field
    way: Fields
    reason: Reason | None

    def steps(self, via: Via) -> int:
        tower, rules = self.position.tower, self.position.rules
        return sum((to, via) in tower.steps(here, rules) for here, to in pairwise(self.way))

    def passes(self, figures: tuple[Field | None, ...]) -> bool:
        return any(field in figures for field in self.way[1:-1])


_Test = Callable[[_Candidate], bool]
# Two tests for each rule: whether a legal move is about that rule, and whether a refused move is.
_SIGNS: dict[str, tuple[_Test, _Test]] = {
    "all-points": (
        lambda case: len(case.position.mover(case.origin).shortest(case.target) or ()) < len(case.way),
        lambda case: case.reason in (Reason.POINTS_LEFT, Reason.ENTERED_TWICE),
    ),
    "escalator-one-way": (
        lambda case: case.steps(Via.ESCALATOR) > 0,
        lambda case: case.reason is Reason.ESCALATOR_DIRECTION,
    ),
    "lift": (
        lambda case: case.steps(Via.LIFT) > 1,
        lambda case: case.reason is Reason.TOO_FAR and len(case.way) - case.steps(Via.LIFT) == case.points,
    ),
    "shaft-blocked": (
        lambda case: any(
            f in shaft for shaft in case.position.mover(case.origin).blocked_shafts for f in case.way[1:]
        ),
        lambda case: case.reason is Reason.SHAFT_BLOCKED,
    ),
    "jumping": (
        lambda case: case.passes(case.position.agents),
        lambda case: case.reason is Reason.OCCUPIED and case.target in case.position.agents,
    ),
    "guards-are-walls": (
        lambda case: any(
            f.floor == g.floor and abs(f.column - g.column) == 1
            for f in case.way
            for g in case.position.guards
        ),
        lambda case: case.reason is Reason.GUARD_IN_THE_WAY,
    ),
    "agents-are-walls": (
        lambda case: case.passes(case.position.guards),
        lambda case: case.reason is Reason.AGENT_IN_THE_WAY,
    ),
    "roof": (
        lambda case: case.target.floor == TOP_FLOOR and len(case.way) - 1 < case.points,
        lambda case: case.target.floor == TOP_FLOOR and case.reason is Reason.TOO_FAR,
    ),
}


class Remedy(NamedTuple):
    """What to look at after a wrong answer: the rule that decides the case, and the id of a task about it."""

    rule: str
    task: str


# The key is a topic and the right answer. For a question about a move, the answer is the reason to refuse it,
# or None if it is legal. For the other two, it is whether the guard gets points or the agent is trapped.
_REMEDIES: dict[tuple[str, Reason | bool | None], Remedy] = {
    ("all-points", None): Remedy("all-points", "stairs-long-way"),
    ("all-points", Reason.POINTS_LEFT): Remedy("all-points", "tower-stop-early"),
    ("all-points", Reason.ENTERED_TWICE): Remedy("no-field-twice", "tower-there-and-back"),
    ("escalator-one-way", None): Remedy("escalator", "escalators-ride"),
    ("escalator-one-way", Reason.ESCALATOR_DIRECTION): Remedy("escalator-one-way", "escalators-backwards"),
    ("lift", None): Remedy("lift", "lifts-ride"),
    ("lift", Reason.TOO_FAR): Remedy("lift", "lifts-price"),
    ("shaft-blocked", None): Remedy("shaft-walkable", "lifts-walk-through"),
    ("shaft-blocked", Reason.SHAFT_BLOCKED): Remedy("shaft-blocked", "lifts-cabin-taken"),
    ("jumping", None): Remedy("jumping", "jumping-leapfrog"),
    ("jumping", Reason.OCCUPIED): Remedy("occupied", "jumping-no-landing"),
    ("guards-are-walls", None): Remedy("guards-are-walls", "jumping-face-to-face"),
    ("guards-are-walls", Reason.GUARD_IN_THE_WAY): Remedy("guards-are-walls", "jumping-wall"),
    ("agents-are-walls", None): Remedy("jumping", "jumping-leapfrog"),
    ("agents-are-walls", Reason.AGENT_IN_THE_WAY): Remedy("agents-are-walls", "dice-agent-wall"),
    ("roof", None): Remedy("roof", "tower-helicopter"),
    ("roof", Reason.TOO_FAR): Remedy("step-cost", "tower-helicopter"),
    ("guard-points", True): Remedy("guard-points", "dice-guard-points"),
    ("guard-points", False): Remedy("no-points", "dice-hold"),
    ("trapped", True): Remedy("trapped", "traps-stuck"),
    ("trapped", False): Remedy("usable-die", "traps-usable-die"),
}


def remedy(topic: str, asked: Challenge) -> Remedy:
    """What to look at again after a wrong answer to a question that `question` has made."""
    if isinstance(asked, Judge):
        return _REMEDIES[topic, asked.refusal.reason if asked.refusal else None]
    assert isinstance(asked, Ask)
    end, _events = asked.played(with_after=True)
    return _REMEDIES[topic, is_out(end, 0) if topic == "trapped" else end.guard_points > 0]


def topics(seed: int) -> list[str]:
    """The rules that a check asks about, in its order."""
    return Chance(seed, "order").shuffled(list(TOPICS))


def question(seed: int, topic: str, tower: Layout | None = None) -> Challenge:
    """The question that the check with this seed asks about one rule. Yes and no are equally likely.

    It is on the given tower if that has room for it, and otherwise on a shuffle of the standard cards.
    """
    return _question(seed, topic, tower, language())


def why_elsewhere(topic: str, tower: Layout) -> str:
    """Why the question about a rule is not on the tower that was asked for."""
    no_room = N_("No position for this rule was found on {tower}, so this question uses other cards.")
    sentence = _(no_room if _has_what_it_needs(topic, tower.tower) else _LACKS[topic])
    return sentence.format(tower=quoted(shown_name(tower.name) or _("Your tower")))


def _has_what_it_needs(topic: str, tower: Tower) -> bool:
    """A ride of one floor would not show that a lift costs a point for each floor."""
    floors = max(map(len, tower.shafts), default=0)
    needs = {"escalator-one-way": bool(tower.escalators), "lift": floors > 2, "shaft-blocked": floors > 1}
    return needs.get(topic, True)


@lru_cache(maxsize=2 * len(TOPICS))
def _question(seed: int, topic: str, tower: Layout | None, _language: str) -> Challenge:
    """This is cached, because the search can take half a second and the result page asks again."""
    # Not every tower has room for every question, so shuffle the cards again until one has.
    shuffles = map(Layout.load("headquarters").shuffled, count(seed))
    own = [tower] * _ROUNDS if tower and _has_what_it_needs(topic, tower.tower) else []
    chance, layouts = Chance(seed, topic), chain(own, shuffles)
    if topic == "guard-points":
        return _guard_points(chance, next(layouts))
    if topic == "trapped":
        return _trapped(chance, chain(own, repeat(Layout.load("headquarters").shuffled(seed))))
    legal = bool(chance.below(2))
    fits = _SIGNS[topic][not legal]
    layout, case = next(
        (layout, case)
        for layout in layouts
        for case in _candidates(chance, layout, topic, legal)
        if fits(case)
    )
    if topic == "agents-are-walls":
        prompt = ngettext(
            "The guard on {origin} has {points} point. May it move to {target}?",
            "The guard on {origin} has {points} points. May it move to {target}?",
            case.points,
        )
    else:
        prompt = _("You have taken the {points}. May your agent move to {target}?")
    return Judge(
        layout=layout,
        agents=case.position.agents,
        guards=case.position.guards,
        view=_view(*case.way, *case.position.figures),
        figure=case.origin,
        points=case.points,
        target=case.target,
        prompt=prompt.format(origin=case.origin, points=case.points, target=case.target),
        praise=_(_RULES[topic]) if legal else "",  # Without praise, the page explains the refusal.
        teaches=[topic],
    )


def _near(field: Field, reach: int) -> list[Field]:
    return [f for f in FIELDS if 0 < max(abs(f.floor - field.floor), abs(f.column - field.column)) <= reach]


def _view(*fields: Field) -> str:
    return "-".join(sorted({near for field in fields for near in _near(field, 1)}))


def _candidates(chance: Chance, layout: Layout, topic: str, legal: bool) -> Iterator[_Candidate]:
    """Random moves among three figures. A move that is refused for several reasons is left out."""
    tower = layout.tower
    sights = {"escalator-one-way": tower.escalators, "lift": tower.shafts, "shaft-blocked": tower.shafts}
    centres = TOP_FIELDS if topic == "roof" else [f for part in sights.get(topic, [_FLOORS]) for f in part]
    for _try in range(_TRIES):
        around = [field for field in _near(chance.choice(centres), 2) if field.floor < TOP_FLOOR]
        first, second, third = chance.shuffled(around)[:3]
        if topic == "agents-are-walls":
            position = arrange(tower, Rules(), [second], [first, third])
        else:
            position = arrange(tower, Rules(), [first, second], [third])
        points = 2 + chance.below(4)
        if legal:
            for end, route in position.routes(first, points).items():
                yield _Candidate(position, first, points, end, route.fields, None)
            continue
        target = chance.choice({"roof": centres, "jumping": [second]}.get(topic, _near(first, 3)))
        refusal = position.why_not(first, points, target)
        if refusal and not refusal.also and 1 < len(refusal.route) <= points + 3:
            yield _Candidate(position, first, points, target, refusal.route, refusal.reason)


def _guard_points(chance: Chance, layout: Layout) -> Ask:
    while True:
        agent, guard = chance.shuffled(_FLOORS)[:2]
        coloured, die = (chance.die(6), chance.die(6)), chance.die(6)
        position, _events = turns.offer(
            arrange(layout.tower, Rules(), [agent], [guard]), 0, (die,), sum(coloured)
        )
        points = guard_points(sum(coloured), die)
        moves = turns.legal_moves(position)
        if (
            moves
            and points != die  # Otherwise simply answering with the die's number would be right.
            and guard in _near(agent, 3)
            and turns.play(position, moves[0]).position.guard_points == points
        ):
            break
    because = _(
        "Subtract your die from the coloured sum. The guard gets what is left, and here that is {points}."
    )
    values = sorted({points, die, sum(coloured), 0, abs(sum(coloured) - die), sum(coloured) + die})
    return Ask(
        layout=layout,
        agents=[agent],
        guards=[guard],
        view=_view(guard, *moves[0].route),
        before=[Turn(die, coloured=coloured)],
        after=[str(moves[0])],
        choices={str(value): because.format(points=points) for value in values},
        answer=points,
        prompt=_("You take the {die}. How many steps must a guard then make?").format(die=die),
        praise=because.format(points=points),
        teaches=["guard-points"],
    )


def _trapped(chance: Chance, layouts: Iterator[Layout]) -> Ask:
    trapped = bool(chance.below(2))
    for layout in (layout for layout in layouts for _try in range(_TRIES)):
        agent = chance.choice(_FLOORS)
        guards, dice = chance.shuffled(_near(agent, 2))[:2], sorted({chance.die(6), chance.die(6)})
        before = arrange(layout.tower, Rules(), [agent], guards)
        usable = [die for die in dice if before.routes(agent, die)]
        if len(dice) == 2 and before.routes(agent, 1) and len(usable) == (0 if trapped else 1):
            break
    if trapped:
        because = _("Your agent can use up neither die. It moves before any guard does, so you are out.")
    else:
        because = _("Your agent can use up the {die}, so you take that one.").format(die=usable[0])
    return Ask(
        layout=layout,
        agents=[agent],
        guards=guards,
        view=_view(*_near(agent, 2)),
        after=[Turn(*dice)],
        choices=dict.fromkeys([_("I move"), _("I miss this turn"), _("I am out")], because),
        answer=_("I am out") if trapped else _("I move"),
        prompt=_("It is your turn, and the dice that are left show {dice}. What happens?").format(
            dice=listed(dice)
        ),
        praise=because,
        teaches=["trapped"],
    )
