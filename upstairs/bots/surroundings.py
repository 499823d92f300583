"""What a figure on any other field would mean to an agent, worked out once for each field of the agent."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from upstairs.bots.tower_facts import NEAR, TowerFacts
from upstairs.bots.ways import MAX_DETOUR
from upstairs.engine import masks
from upstairs.engine.fields import Field
from upstairs.engine.position import MAX_POINTS

_GUARD_BANDS = (2, 4, 6, 9, 13, 18, NEAR)
_RIVAL_BANDS = (2, 6, 13)
_BOTTLENECK_BANDS = (6, 14)
"""Things are counted by their steps to the agent, in bands up to these."""
_SIDES = 3
_BOTTLENECK = 3
"""A field is a bottleneck if a guard on it lengthens the way by so many steps."""

GUARD_BYTES = (_SIDES + 1) * len(_GUARD_BANDS) + 1
RIVAL_BYTES = _SIDES * len(_RIVAL_BANDS)
BOTTLENECK_SHIFTS = tuple(band * (MAX_POINTS + 1) for band in range(len(_BOTTLENECK_BANDS) + 1))


class Surroundings(NamedTuple):
    """`guards` and `rivals` hold several bytes in one number, so that one sum counts all figures."""

    guards: dict[Field, int]
    """A one by side and band, and then by band the detour that this guard alone causes."""
    rivals: dict[Field | None, int]
    """A one by side and band."""
    blocks: dict[Field, int]
    """The points with which a guard gets to a bottleneck, as bits, shifted by the bottleneck's band."""
    ground: bytes
    """The bottlenecks in each band, and the fields within three and within six steps."""


@lru_cache(maxsize=512)
def surroundings(facts: TowerFacts, agent: Field) -> Surroundings:
    near, distance = facts.nearby(agent), facts.distance[agent]
    guards: dict[Field, int] = {}
    rivals: dict[Field | None, int] = {}
    for field, steps in near.items():
        aside = steps + facts.distance[field] - distance
        side = 0 if aside <= 1 else 1 if aside < min(2 * steps, 10) else 2  # on the way, beside it or behind
        guards[field] = 1 << 8 * (side * len(_GUARD_BANDS) + bisect_left(_GUARD_BANDS, steps))
        if 0 < steps <= _RIVAL_BANDS[-1]:
            rivals[field] = 1 << 8 * (side * len(_RIVAL_BANDS) + bisect_left(_RIVAL_BANDS, steps))
    blocks: dict[Field, int] = {}
    bottlenecks = [0] * len(BOTTLENECK_SHIFTS)
    way = facts.ways.best(agent, 0).needs
    for post in masks.fields_in(masks.guard_posts(facts.rules, way) & ~agent.bit):
        longer = facts.ways.best(agent, masks.obstacles(facts.rules, True, (), (post,))).steps
        detour, steps = min(longer - distance, MAX_DETOUR), near.get(post, NEAR + 1)
        byte = _SIDES * len(_GUARD_BANDS) + bisect_left(_GUARD_BANDS, steps)
        guards[post] = guards.get(post, 0) + (detour << 8 * byte)
        if detour >= _BOTTLENECK:
            band = bisect_left(_BOTTLENECK_BANDS, steps)
            bottlenecks[band] += 1
            for field, points in facts.nearby(post).items():
                if points > MAX_POINTS:
                    break
                if points:
                    blocks[field] = blocks.get(field, 0) | 1 << BOTTLENECK_SHIFTS[band] + points
    room = (sum(steps <= limit for steps in near.values()) for limit in (3, 6))
    return Surroundings(guards, rivals, blocks, bytes((*bottlenecks, *room)))
