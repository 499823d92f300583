"""The inputs that each function is tried on. Some are always there, and the others are drawn afresh."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from upstairs.engine.chance import Chance
from upstairs.engine.fields import FIELDS, TOP_FIELDS, TOP_FLOOR, Field
from upstairs.engine.movement import Mover
from upstairs.engine.position import Position
from upstairs.engine.rules import DIE_FACES, Rules, guard_points
from upstairs.engine.tower import Fields, Tower
from upstairs.lessons.coding.vocabulary import load_tower, place
from upstairs.resources import bundled_layouts

_BELOW_THE_TOP = tuple(field for field in FIELDS if field.floor < TOP_FLOOR)
"""An agent never stands on the top floor, because entering it ends the game."""


class NamedTower(NamedTuple):
    """A tower, and the code that makes it."""

    tower: Tower
    code: str


class DiceEvent(NamedTuple):
    """A test of a roll, and its code."""

    holds: Callable[[Sequence[int]], bool]
    code: str


@dataclass(frozen=True)
class CodingCase:
    """The input of one call. Each function takes only some of it."""

    site: NamedTower
    agent: Field
    rivals: Fields = ()
    guards: Fields = ()
    number: int = 1
    """The points of a move, or the count of dice."""
    entered: Field | None = None
    """The field that the agent has come to in the course of its move, if it has left its own."""
    event: DiceEvent | None = None

    @cached_property
    def position(self) -> Position:
        return place(self.site.tower, (self.agent, *self.rivals), self.guards)

    @cached_property
    def mover(self) -> Mover:
        return self.position.mover(self.agent)

    @property
    def field(self) -> Field:
        return self.entered or self.agent

    @property
    def others(self) -> Fields:
        return self.rivals + self.guards

    def argument(self, parameter: str) -> object:
        values = {"tower": self.site.tower, "position": self.position, "field": str(self.field)}
        return (values | {"event": self.event and self.event.holds}).get(parameter, self.number)

    def code(self, function: str, parameters: Sequence[str]) -> str:
        """The call, as an expression that the reader can run in the notebook."""
        figures = f"agents={[self.agent, *self.rivals]}"
        figures += f", guards={list(self.guards)}" if self.guards else ""
        codes = {
            "tower": self.site.code,
            "position": f"place({self.site.code}, {figures})",
            "field": repr(self.field),
            "event": self.event.code if self.event else "",
        }
        arguments = ", ".join(codes.get(parameter, str(self.number)) for parameter in parameters)
        return f"{function}({arguments})".replace("'", '"')

    def without(self, figure: Field) -> "CodingCase":
        rivals, guards = (tuple(one for one in kind if one != figure) for kind in (self.rivals, self.guards))
        return replace(self, rivals=rivals, guards=guards)


def size(case: CodingCase) -> tuple[int, int, bool]:
    """Of two cases, the one with fewer figures is simpler, and then the one with fewer points or dice."""
    return len(case.others), case.number, case.entered is not None


def size_with_way(case: CodingCase) -> tuple[int, ...]:
    """The same, and then the one that is nearer to the roof."""
    return *size(case), case.site.tower.distances(Rules()).get(case.agent, len(FIELDS))


def variations(case: CodingCase) -> Iterator[CodingCase]:
    """The cases that are one change away: a figure less, a point less, or the agent one step further."""
    yield from map(case.without, case.others)
    onward = [to for to, _via in case.mover.steps(case.agent) if to in _BELOW_THE_TOP]
    for agent in (case.agent, *(field for field in onward if field not in case.others)):
        for number in {max(case.number - 1, 1), case.number}:
            yield replace(case, agent=agent, number=number)


def _sites(chance: Chance) -> list[NamedTower]:
    """The bundled towers, the standard one first, and then one that is shuffled afresh."""
    names, seed = bundled_layouts(), chance.below(10_000)
    shuffled = NamedTower(load_tower(names[0], seed), f"load_tower({names[0]!r}, shuffle={seed})")
    return [*(NamedTower(load_tower(name), f"load_tower({name!r})") for name in names), shuffled]


def _lone(sites: Sequence[NamedTower], chance: Chance) -> CodingCase:
    return CodingCase(chance.choice(sites), chance.choice(_BELOW_THE_TOP))


def _joined(case: CodingCase, field: Field, as_guard: bool) -> CodingCase:
    """The case with one more figure, if it may stand there."""
    if field in case.position.figures or not (as_guard or field in _BELOW_THE_TOP):
        return case
    if as_guard:
        return replace(case, guards=(*case.guards, field))
    return replace(case, rivals=(*case.rivals, field))


def _crowded(case: CodingCase, chance: Chance) -> CodingCase:
    """The case with up to three more figures, each at the end of a short stroll from the agent."""
    for _figure in range(chance.die(3)):
        field = case.agent
        for _step in range(chance.die(5)):
            field = chance.choice(case.site.tower.steps(field, Rules())).to
        case = _joined(case, field, as_guard=chance.die(3) > 1)
    return case


def for_walks(chance: Chance) -> list[CodingCase]:
    site = _sites(chance)[0]
    return [CodingCase(site, field) for field in _BELOW_THE_TOP]


def for_climbs(chance: Chance) -> list[CodingCase]:
    """Every field of the standard tower, and the stairs and escalators of the others."""
    first, *others = _sites(chance)
    return [CodingCase(first, field) for field in _BELOW_THE_TOP] + [
        CodingCase(site, field)
        for site in others
        for flight in (*site.tower.stairs, *site.tower.escalators)
        for field in flight
        if field.floor < TOP_FLOOR
    ]


def for_rides(chance: Chance) -> list[CodingCase]:
    """Each lift field: alone, with somebody in the shaft or elsewhere, and in the middle of a move."""
    sites = _sites(chance)
    found = [_lone(sites, chance) for _case in range(20)]
    for site in sites:
        for field, shaft in site.tower.shaft_at.items():
            if field.floor < TOP_FLOOR:
                alone = CodingCase(site, field)
                in_column = [other for other in FIELDS if other.column == field.column]
                posts = (chance.choice(shaft), chance.choice(in_column))
                found += [alone, *(_joined(alone, post, chance.die(2) == 1) for post in posts)]
                came_from = chance.choice(site.tower.steps(field, Rules())).to
                found += [CodingCase(site, came_from, entered=field)] if came_from.floor < TOP_FLOOR else []
    return found


def for_reach(chance: Chance) -> list[CodingCase]:
    """Short and long moves in an empty tower, moves to the roof, and moves among other figures."""
    sites = _sites(chance)
    high = [field for field in _BELOW_THE_TOP if field.floor >= TOP_FLOOR - 2]
    found = [
        CodingCase(sites[0], field, number=points) for field in (*FIELDS[:4], *high) for points in (1, 2, 3)
    ]
    for points in DIE_FACES:
        found += [replace(_lone(sites, chance), number=points) for _case in range(10 * points)]
        found += [replace(_crowded(_lone(sites, chance), chance), number=points) for _case in range(30)]
    return found


def for_distance(chance: Chance) -> list[CodingCase]:
    """Ways through an empty tower, ways with a figure on them, and agents that may be shut in."""
    sites = _sites(chance)
    found = [CodingCase(sites[0], field) for field in _BELOW_THE_TOP if field.floor >= TOP_FLOOR - 2]
    for _case in range(40):
        alone = _lone(sites, chance)
        post = chance.choice(way_up(alone) or FIELDS)
        found += [alone, _joined(alone, post, True), _joined(alone, post, False), _crowded(alone, chance)]
    return found


def for_odds(chance: Chance) -> list[CodingCase]:
    case = CodingCase(_sites(chance)[0], FIELDS[0])
    return [replace(case, number=count, event=event) for count, event in _events(chance)]


def _events(chance: Chance) -> Iterator[tuple[int, DiceEvent]]:
    """Tests of a roll, each with the number of dice that it is about."""

    def event(measure: Callable[[Sequence[int]], int], code: str, value: int) -> DiceEvent:
        return DiceEvent(lambda roll: measure(roll) == value, f"lambda roll: {code} == {value}")

    def left_for_a_guard(roll: Sequence[int]) -> int:
        return guard_points(roll[0] + roll[1], roll[2])

    for face in reversed(DIE_FACES):
        yield 1, event(lambda roll: roll[0], "roll[0]", face)
    for total in range(2, 14):
        yield 2, event(sum, "sum(roll)", total)
    for _case in range(4):
        yield 3, event(left_for_a_guard, "max(roll[0] + roll[1] - roll[2], 0)", chance.below(12))
        yield 4, event(max, "max(roll)", chance.die(6))


def for_trap_chance(chance: Chance) -> list[CodingCase]:
    """Mostly agents that can use some faces of a die, but not all."""
    sites = _sites(chance)
    crowds = [_crowded(_lone(sites, chance), chance) for _case in range(300)]
    # A rival on the only field beside the agent rules out a 1, though higher faces can be used.
    found = [CodingCase(sites[0], Field("l1"), rivals=(Field("k1"),)), *crowds[:10]]
    in_danger = [case for case in (found[0], *crowds) if useless_faces(case)][:40]
    partly = [case for case in in_danger if len(useless_faces(case)) < len(DIE_FACES)]
    several = [replace(case, number=2) for case in partly[:10]] + [replace(partly[-1], number=3)]
    return found + in_danger + several


def way_up(case: CodingCase) -> Fields | None:
    """A shortest way to the top floor, as the engine finds it."""
    return min(filter(None, map(case.mover.shortest, TOP_FIELDS)), key=len, default=None)


def useless_faces(case: CodingCase) -> list[int]:
    """The faces of a die with which the engine finds no move."""
    return [face for face in DIE_FACES if not case.mover.can_move(face)]
