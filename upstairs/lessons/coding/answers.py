"""The right answer to a case, and the rule that explains a wrong one. Both come from the engine."""

from collections.abc import Set
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

from upstairs.engine import wording
from upstairs.engine.fields import FIELDS, ROOF, Field
from upstairs.engine.refusals import Reason, Refusal, in_the_way, why_not
from upstairs.engine.rules import DIE_FACES
from upstairs.engine.tower import Fields, Via
from upstairs.i18n import N_, _, ngettext
from upstairs.lessons.coding.cases import CodingCase, useless_faces, way_up
from upstairs.lessons.legal_routes import allowances, least_obvious_step
from upstairs.lessons.topics import BROKEN_BY

_LISTED_ROLLS = 6
_BETWEEN_THE_WINGS = {f"{column}{floor}" for column in "efgh" for floor in (1, 2, 3)}
_STEPS = {
    Via.WALK: N_("{start} and {target} are next to each other on one floor, so this step is a walk."),
    Via.STAIRS: N_("{start} and {target} are next to each other on a staircase, and stairs go both ways."),
    Via.ESCALATOR: N_("An escalator leads from {start} to {target}, and the whole ride is one step."),
    Via.LIFT: N_("{start} and {target} are next to each other in a shaft, so this step is a lift ride."),
}


class RuleAtFault(NamedTuple):
    """Why the engine's answer differs from the reader's, and what a board should show of it."""

    rule: str
    """A name from `topics.TITLES`."""
    text: str
    route: Fields = ()
    refusal: Refusal | None = None
    blamed: Fields = ()


def steps_by(kinds: Set[Via], case: CodingCase) -> set[str]:
    return {to for to, via in case.mover.steps(case.field) if via in kinds}


def reach(case: CodingCase) -> set[str]:
    return set(case.mover.routes(case.number))


def distance(case: CodingCase) -> int | None:
    return len(way) - 1 if (way := way_up(case)) else None


def odds(case: CodingCase) -> Fraction:
    return Fraction(len(_rolls_that_count(case)), len(DIE_FACES) ** case.number)


def trap_chance(case: CodingCase) -> Fraction:
    return Fraction(len(useless_faces(case)), len(DIE_FACES)) ** case.number


def explain_step(kinds: Set[Via], case: CodingCase, given: Set[str]) -> RuleAtFault:
    """Explain one field that is too many, or else one that is missing, among the steps of these kinds."""
    right, start, tower = steps_by(kinds, case), case.field, case.site.tower
    name = min(given - right or right - given)
    if name not in FIELDS + ROOF:
        return _no_such_field(name)
    target, open_steps = Field(name), dict(case.mover.steps(start))
    if via := open_steps.get(target):
        text = _(_STEPS[via]).format(start=start, target=target)
        if via not in kinds:
            return RuleAtFault(via.value, text + " " + _("It belongs to another function."))
        rule, remark = _why_open(case, target, via, given)
        return RuleAtFault(rule, f"{text} {remark}".strip(), (start, target))
    if closed := _closed_step(case, start, target):
        return closed
    if target == start:
        return RuleAtFault(
            "step-cost",
            _("A step leads to another field, so {field} itself does not count.").format(field=start),
        )
    refusal = why_not(replace(case.mover, origin=start), 1, target)
    if refusal and BROKEN_BY[refusal.reason] != "step-cost":
        return _refused(refusal)
    if Via.WALK in kinds:
        return RuleAtFault("walk", _("A walk goes one field to the left or right, and stays on its floor."))
    if Via.LIFT in kinds:
        return RuleAtFault("lift", _("A lift ride goes one floor up or down, and stays within its shaft."))
    if any(start in stairs and target in stairs for stairs in tower.stairs):
        return RuleAtFault("stairs", _("A step on stairs goes only to the staircase’s next field."))
    text = _("No step on stairs or on an escalator leads from {start} to {target}.")
    return RuleAtFault("stairs", text.format(start=start, target=target))


def _why_open(case: CodingCase, target: Field, via: Via, given: Set[str]) -> tuple[str, str]:
    """The rule that allows a step which the reader has left out, and perhaps a remark on it."""
    if via is Via.LIFT and not given:
        return "shaft-blocked", _("No other figure is in this shaft, and your own agent never blocks it.")
    if via is Via.LIFT and target.slot != case.field.slot:
        return "shafts-join", _("The shaft goes on where one card meets the next.")
    if via is Via.WALK and target.slot != case.field.slot:
        return "walk", _("The edge of a card is no wall.")
    return via.value, ""


def explain_reach(case: CodingCase, given: Set[str]) -> RuleAtFault:
    routes, position = case.mover.routes(case.number), case.position
    if extra := given - routes.keys():
        if (name := min(extra)) not in FIELDS + ROOF:
            return _no_such_field(name)
        refusal = position.why_not(case.agent, case.number, name)
        assert refusal is not None
        return _refused(refusal)
    target = min(field for field in routes if field not in given)
    route = routes[target].fields
    text = _("The agent can get to {target} along {route}.").format(target=target, route="–".join(route))
    if not case.others and len(case.mover.shortest(target) or route) < len(route):
        remark = _("There is a shorter way too, but any route counts that visits no field twice.")
        return RuleAtFault("no-field-twice", f"{text} {remark}", route)
    return _allowed(case, route, text)


def explain_distance(case: CodingCase, given: float | None) -> RuleAtFault:
    way = way_up(case)
    is_too_short = way is None or (given is not None and given < len(way) - 1)
    if is_too_short and (closed := _closed_way(case)):
        return closed
    if way is None:
        return RuleAtFault("roof", _("No way leads from here to the top floor, so the answer is None."))
    text = _("A shortest way is {route}.").format(route="–".join(way))
    # One step too many suggests that the roof was paid for, unless an escalator's floors could explain it.
    pays_for_roof = given == len(way) and way[-1].floor - way[0].floor < len(way)
    if not is_too_short and (case.others or pays_for_roof):
        return _allowed(case, way, text)
    return RuleAtFault("step-cost", text + " " + _("Each step counts as one, whatever its kind."), way)


def _closed_way(case: CodingCase) -> RuleAtFault | None:
    """Why the way that is shortest in the empty tower is closed, if it is."""
    way = way_up(replace(case, rivals=(), guards=())) or ()
    return next(filter(None, (_closed_step(case, here, to) for here, to in pairwise(way))), None)


def _closed_step(case: CodingCase, here: Field, to: Field) -> RuleAtFault | None:
    """Which figures close a step that the empty tower has, if any do."""
    via = dict(case.site.tower.steps(here, case.position.rules)).get(to)
    if via is None or to in dict(case.mover.steps(here)):
        return None
    if via is not Via.LIFT:
        return _refused(Refusal(Reason.GUARD_IN_THE_WAY, to, guards=(to,)))
    shaft = case.site.tower.shaft_at[to]
    rivals, guards = (tuple(one for one in kind if one in shaft) for kind in (case.rivals, case.guards))
    return _refused(Refusal(Reason.SHAFT_BLOCKED, to, shaft, rivals, guards))


def explain_odds(case: CodingCase, _given: float | None) -> RuleAtFault:
    rolls, total = _rolls_that_count(case), len(DIE_FACES) ** case.number
    text = _("There are {total} rolls, all equally likely, and the event happens in {count} of them.")
    sentences = [text.format(total=total, count=len(rolls))]
    if 0 < len(rolls) <= _LISTED_ROLLS:
        sentences.append(_("It happens with {rolls}.").format(rolls=wording.listed(rolls)))
    if case.number == 1:
        sentences.append(_("A die shows 1, 2, 3, 4, 5 or 6."))
    else:
        sentences.append(_("Dice may show the same face, and (1, 2) is a different roll from (2, 1)."))
    return RuleAtFault("one-roll", " ".join(sentences))


def explain_trap_chance(case: CodingCase, _given: float | None) -> RuleAtFault:
    useless = useless_faces(case)
    if not useless:
        return RuleAtFault("usable-die", _("The agent can use any die, so it cannot be trapped."))
    text = ngettext(
        "The only face that the agent cannot use is {faces}.",
        "The faces that the agent cannot use are {faces}.",
        len(useless),
    ).format(faces=wording.listed(useless))
    blamed = in_the_way(case.mover, useless)
    if case.number == 1:
        remark = _("A die can be used if a move of exactly that many points can end on a free field.")
        return RuleAtFault("usable-die", f"{text} {remark}", blamed=blamed)
    remark = _("It is trapped only if it can use none of the dice.")
    return RuleAtFault("trapped", f"{text} {remark}", blamed=blamed)


def _rolls_that_count(case: CodingCase) -> list[tuple[int, ...]]:
    assert case.event is not None
    return list(filter(case.event.holds, product(DIE_FACES, repeat=case.number)))


def _no_such_field(name: str) -> RuleAtFault:
    text = _("The tower has no field {text}.").format(text=repr(name[:20]))
    if name in _BETWEEN_THE_WINGS:
        return RuleAtFault("wings", text + " " + _("Below floor 4, the two wings do not meet."))
    return RuleAtFault("fields", text)


def _refused(refusal: Refusal) -> RuleAtFault:
    return RuleAtFault(BROKEN_BY[refusal.reason], wording.explain(refusal), refusal=refusal)


def _allowed(case: CodingCase, route: Fields, text: str) -> RuleAtFault:
    """Explain a route that the reader's function does not find, by the most surprising thing about it."""
    remarks = {
        "roof": _("The move ends as soon as it enters floor 21, and the step onto the roof is free."),
        "jumping": _("An agent may jump another agent."),
        "shaft-walkable": _("A blocked shaft can still be crossed on foot."),
    }
    # A simplest case has other figures only if they cause the difference, so the roof is then not the point.
    rules = (
        rule for rule in allowances(case.position, case.agent, route) if rule != "roof" or not case.others
    )
    rule = next(rules, None) or least_obvious_step(case.position, route)
    return RuleAtFault(rule, f"{text} {remarks.get(rule, '')}".strip(), route)
