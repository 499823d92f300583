"""A position as the evaluation sees it: for each agent on the board, a row of numbers of one byte each.

The fitted weights belong to exactly these rows. After a change here, fit them again.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache
from math import log, sqrt
from typing import NamedTuple

from upstairs.bots.outlook import Outlook, outlooks, threatened, trap_chances
from upstairs.bots.tower_facts import ALL_POINTS, MAX_DETOUR, NEAR, TowerFacts, tower_facts
from upstairs.engine import masks
from upstairs.engine.fields import Field
from upstairs.engine.position import MAX_POINTS, Position
from upstairs.engine.rules import DIE_FACES, GUARD_COUNTS, guard_points

_CALM = bytes(10)
_OFTEN = (0, 9, 10, 11, 11, 10, 9, 7, 5, 3, 2, 1)
"""For each number of points, roughly how many turns in a hundred give a guard that many."""


_GUARD_BANDS = (2, 4, 6, 9, 13, 18, NEAR)
_RIVAL_BANDS = (2, 6, 13)
_BOTTLENECK_BANDS = (6, 14)
"""Guards, rivals and bottlenecks are counted in bands of distance from the agent. These are the limits."""
_SIDES = 3
"""A figure is on the agent's way, beside it, or behind the agent."""
_BOTTLENECK = 3
"""A field is a bottleneck if a guard on it makes the way at least this many steps longer."""
_GUARD_BYTES = (_SIDES + 1) * len(_GUARD_BANDS) + 1
_RIVAL_BYTES = _SIDES * len(_RIVAL_BANDS)
_BOTTLENECK_SHIFTS = tuple(band * (MAX_POINTS + 1) for band in range(len(_BOTTLENECK_BANDS) + 1))


def rows(position: Position) -> list[bytes]:
    """One row for each player who is still in, in seat order.

    All agents must have been placed, and the game must not be over.
    """
    rules, agents, guards = position.rules, position.agents, position.guards
    facts = tower_facts(position.tower, rules)
    views = outlooks(position)
    first, second = sorted([view.distance + view.detour for view in views.values()])[:2]
    turns = _turns(position.phase, position.player or 0, position.starter, tuple(views), bool(position.dice))
    points = _points(position.guard_points, position.coloured_sum, position.dice)
    flags = (rules.easy, rules.backtracking, rules.exact_finish, rules.short_sight)
    guard_count = max(len(guards), min(GUARD_COUNTS))  # The network has never seen fewer guards.
    setting = bytes((position.guard_points, guard_count, len(views), len(views) == 2, *flags))
    found = []
    for (seat, view), (timing, has_dice) in zip(views.items(), turns, strict=True):
        field, distance, detour, _way, prospects, threats = view[:6]
        gains, stuck, weak_spots = prospects[:3]
        by_guard, by_rival, blocks_from, ground = facts.once(surroundings, field)
        guards_around = rivals_around = blocks = weak_dice = 0
        for guard in guards:
            guards_around += by_guard.get(guard, 0)
            blocks |= blocks_from.get(guard, 0)
        for agent in agents:
            rivals_around += by_rival.get(agent, 0)
        for dice in weak_spots.values():
            weak_dice |= dice
        rival = second if distance + detour == first else first
        parts = (
            _standing(distance, gains, detour),
            _danger(stuck, threats, points, rules.easy),
            _blocks(blocks, points),
            bytes((len(weak_spots), weak_dice.bit_count(), min(rival, 60))),
            ground,
            guards_around.to_bytes(_GUARD_BYTES, "little"),
            rivals_around.to_bytes(_RIVAL_BYTES, "little"),
            timing,
            setting,
            _this_round(position, seat, view) if has_dice else _CALM,
            _under_fire(position, seat, view) if rules.armed else b"",
        )
        found.append(b"".join(parts))
    return found


@lru_cache(maxsize=1024)
def _points(waiting: int, coloured_sum: int, dice: tuple[int, ...]) -> tuple[int, ...]:
    """The numbers of points that the next guard's move of this round may have."""
    return (waiting,) if waiting else tuple({guard_points(coloured_sum, die) for die in dice})


@lru_cache(maxsize=8192)
def _standing(distance: int, gains: tuple[int | None, ...], detour: int) -> bytes:
    """How far an agent is from the roof, and how much its next die may gain."""
    usable = [min(max(gain, -6), 12) + 6 for gain in gains if gain is not None]
    steps = min(distance, 60)
    return bytes(
        (
            steps,
            round(20 * sqrt(steps)),
            round(40 * log(1 + steps)),
            detour,
            min(detour, 4),
            detour == MAX_DETOUR,
            sum(usable),
            max(usable, default=0),
            min(usable, default=0),
            gains.count(distance),
            *(gain is None for gain in gains),
        )
    )


@lru_cache(maxsize=8192)
def _danger(stuck: int, threats: int, points: tuple[int, ...], easy: bool) -> bytes:
    """How likely an agent is to be trapped, and how many dice the next guard's move could spoil."""
    return _lasting_danger(stuck, threats, easy) + bytes(
        [max([sum([threatened(threats, die, count) for die in DIE_FACES]) for count in points], default=0)]
    )


@lru_cache(maxsize=8192)
def _lasting_danger(stuck: int, threats: int, easy: bool) -> bytes:
    chances = trap_chances(stuck, threats, easy)
    shares = (*chances, sqrt(chances[1]))
    return bytes((*(round(250 * share) for share in shares), threats.bit_count()))


@lru_cache(maxsize=8192)
def _blocks(blocks: int, points: tuple[int, ...]) -> bytes:
    """For each band of bottlenecks: how often a guard can reach one, and whether the next one to move can."""
    return b"".join([_block(blocks >> shift & ALL_POINTS, points) for shift in _BOTTLENECK_SHIFTS])


@lru_cache(maxsize=8192)
def _block(enough: int, points: tuple[int, ...]) -> bytes:
    often = sum([share for count, share in enumerate(_OFTEN) if enough >> count & 1])
    return bytes((often, any(enough >> count & 1 for count in points)))


@lru_cache(maxsize=1024)
def _turns(
    phase: str, player: int, starter: int, seats: tuple[int, ...], rolled: bool
) -> list[tuple[bytes, bool]]:
    """For each seat: when its agent moves next, and whether it will use one of the dice on the table."""

    def round_from(first: int) -> list[int]:
        return sorted(seats, key=lambda seat: (seat < first, seat))

    now = sorted({*seats, player}, key=lambda seat: (seat < starter, seat))
    now = now[now.index(player) :]
    following = round_from(round_from(starter + 1)[0])
    found = []
    for seat in seats:
        moving = phase == "guard" and seat == player
        waits = seat in now and not moving
        before = now[: now.index(seat)] if waits else now + following[: following.index(seat)]
        rivals = len(before) - before.count(seat)
        timing = (
            rivals,
            rivals == 0,
            rivals == 1,
            seat in before,
            moving,
            waits,
            seat == following[0],
            rolled,
            seat == player,
            waits and seat == now[-1],
            following.index(seat),
            seat == following[-1],
        )
        found.append((bytes(timing), waits and rolled))
    return found


def _this_round(position: Position, seat: int, view: Outlook) -> bytes:
    """What the dice on the table offer to an agent that has not moved yet, and whether they can trap it."""
    dice, prospects = position.dice, view.prospects
    picks = position.player == seat
    trapped = False
    if not picks and (view.threats or prospects.stuck):
        if position.phase == "guard":
            trapped = _shut_in(view, dice, position.guard_points)
        else:
            trapped = any(
                _shut_in(view, dice[:i] + dice[i + 1 :], guard_points(position.coloured_sum, die))
                for i, die in enumerate(dice)
            )
    points = guard_points(position.coloured_sum, dice[-1])
    return _on_offer(view.distance, prospects.gains, dice, picks) + bytes((trapped, points))


@lru_cache(maxsize=8192)
def _on_offer(distance: int, by_die: tuple[int | None, ...], dice: tuple[int, ...], picks: bool) -> bytes:
    gains = [by_die[die - 1] for die in dice]
    usable = [min(max(gain, -6), 12) + 7 for gain in gains if gain is not None]
    best, worst = max(usable, default=0), min(usable) if len(usable) == len(dice) else 0
    wins = gains.count(distance)
    sure = wins == len(dice) or (picks and wins > 0)
    mean, useless = 4 * sum(usable) // len(dice), len(dice) - len(usable)
    return bytes((best if picks else worst, best, mean, useless, not usable, wins > 0, sure and picks, sure))


def _shut_in(view: Outlook, dice: tuple[int, ...], points: int) -> bool:
    return all(view.prospects.stuck >> die & 1 or threatened(view.threats, die, points) for die in dice)


def _under_fire(position: Position, seat: int, view: Outlook) -> bytes:
    """An agent's chips, and how many guards see it or its way to the roof."""
    chips, floor, way = position.chips[seat], view.field.floor, masks.flat(view.way)
    seeing = soon = later = beside = 0
    for guard in position.guards:
        sight = position.tower.sight_bits(guard, position.rules)
        seeing += bool(sight & view.field.bit)
        beside += abs(guard.floor - floor) <= 2
        if sight & way:
            soon += guard.floor - floor <= 3
            later += 1
    most = max(position.chips[other] for other in position.seats_in if other != seat)
    return bytes((chips, chips == 1, chips == 2, most, seeing, soon, later, beside))


class Surroundings(NamedTuple):
    """What a figure on any other field would mean to an agent. It is worked out once for the agent's field.

    The values in `guards` and `rivals` pack several bytes into one number, so that adding them up counts all
    the figures at once.
    """

    guards: dict[Field, int]
    """A 1 in the byte for the guard's side and band, and its detour in a further byte for its band."""
    rivals: dict[Field | None, int]
    """A 1 in the byte for the rival's side and band."""
    blocks: dict[Field, int]
    """The points with which a guard reaches a bottleneck, as a bit set that is shifted by its band."""
    ground: bytes
    """The number of bottlenecks in each band, and of fields within three and within six steps."""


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
    bottlenecks = [0] * len(_BOTTLENECK_SHIFTS)
    way = facts.ways.best(agent, 0).needs
    for post in masks.fields_in(masks.guard_posts(facts.rules, way) & ~agent.bit):
        longer = facts.ways.best(agent, facts.guard_obstacle[post]).steps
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
                    blocks[field] = blocks.get(field, 0) | 1 << _BOTTLENECK_SHIFTS[band] + points
    room = (sum(steps <= limit for steps in near.values()) for limit in (3, 6))
    return Surroundings(guards, rivals, blocks, bytes((*bottlenecks, *room)))
