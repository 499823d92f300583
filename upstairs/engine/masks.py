"""What a way needs and what stands in it, as bit masks. A way is open if the two share no bit.

The low half of a mask is about fields with any figure on them. The high half is about walls: figures that
the moving one cannot jump. Under fire, a third part above both is about fields in a guard's sight.
"""

from collections.abc import Iterable

from upstairs.engine.fields import FIELDS, ROOF, Field
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Step, Tower, Via

_HALF = ROOF[-1].bit.bit_length()
_LOW = (1 << _HALF) - 1

WHOLE = {field: field.bit | field.bit << _HALF for field in FIELDS}
"""For each field, its bit in the low half and its bit in the high half."""

WALL = {field: field.bit << _HALF for field in FIELDS}
"""For each field, its bit in the high half."""

_BY_LENGTH = {field.bit.bit_length(): field for field in FIELDS}


def obstacles(rules: Rules, for_agent: bool, agents: Iterable[Field | None], guards: Iterable[Field]) -> int:
    """What these figures put in the way of an agent, or of a guard."""
    found = 0
    for agent in agents:
        if agent:
            found |= agent.bit if for_agent else WHOLE[agent]
    guards_are_walls = for_agent and not rules.armed
    for guard in guards:
        found |= WHOLE[guard] if guards_are_walls else guard.bit
    return found


def needs(tower: Tower, step: Step) -> int:
    """What a step needs: no wall on the field that it leads to and, for a lift, nobody else in the shaft."""
    shaft = bits(tower.shaft_at[step.to]) if step.via is Via.LIFT else 0
    return step.to.bit << _HALF | shaft


def exposed(fields: int) -> int:
    """The mask whose third part names these fields."""
    return fields << 2 * _HALF


def exposure(mask: int) -> int:
    """The fields that the third part of a mask names."""
    return mask >> 2 * _HALF


def bits(fields: Iterable[Field]) -> int:
    return sum(field.bit for field in fields)


def flat(mask: int) -> int:
    """The fields that either half of a mask names."""
    return (mask | mask >> _HALF) & _LOW


def whole(mask: int) -> int:
    """Both bits of each field that either half of a mask names."""
    fields = (mask | mask >> _HALF) & _LOW
    return fields | fields << _HALF


def walls(mask: int) -> int:
    """The fields that the high half of a mask names."""
    return mask >> _HALF


def guard_posts(rules: Rules, needed: int) -> int:
    """The fields on which a guard would close a way for an agent."""
    return needed & _LOW if rules.armed else flat(needed)


def fields_in(mask: int) -> list[Field]:
    """The fields of the low half."""
    found, mask = [], mask & _LOW
    while mask:
        found.append(highest := _BY_LENGTH[mask.bit_length()])
        mask ^= highest.bit
    return found[::-1]
