"""A position as the evaluation sees it: one row of small numbers, a byte each, for every agent on the board.

The fitted weights belong to exactly these rows. After a change here, fit them again.
"""

from __future__ import annotations

from functools import lru_cache
from math import log, sqrt

from upstairs.bots.outlook import Outlook, outlooks, threatened, trap_chances
from upstairs.bots.tower_facts import TowerFacts, tower_facts
from upstairs.bots.ways import MAX_DETOUR, NO_WAY
from upstairs.engine import masks
from upstairs.engine.fields import Field
from upstairs.engine.position import Position
from upstairs.engine.rules import guard_points

_BANDS = (2, 4, 6, 9, 13, 18, 24)
"""Guards are counted by their steps to the agent, in bands up to these."""
_PLACES = 3 * len(_BANDS)
_CALM = bytes(8)
_UNARMED = bytes(8)


def rows(position: Position) -> list[bytes]:
    """For the players who are in, in seat order. All agents have been placed, and the game is not over."""
    rules, guards = position.rules, position.guards
    facts = tower_facts(position.tower, rules)
    views = outlooks(position)
    lengths = {seat: view.distance + view.detour for seat, view in views.items()}
    first, second = sorted(lengths.values())[:2]
    turns = _turns(position.phase, position.player or 0, position.starter, tuple(views), bool(position.dice))
    setting = (len(views), rules.easy, rules.backtracking, rules.exact_finish, rules.short_sight)
    found = []
    for (seat, view), (timing, has_dice) in zip(views.items(), turns, strict=True):
        detour, places, around = view.detour, _places(facts, view.field), 0
        for guard in guards:
            around += places.get(guard, 0)
        rival = second if lengths[seat] == first else first
        found.append(
            _standing(view.distance, view.prospects.gains)
            + _danger(view.prospects.stuck, view.threats, rules.easy)
            + around.to_bytes(_PLACES)
            + timing
            + bytes(
                (
                    detour,
                    min(detour, 4),
                    detour == MAX_DETOUR,
                    min(rival, 60),
                    position.guard_points,
                    *setting,
                )
            )
            + (_this_round(position, seat, view) if has_dice else _CALM)
            + (_under_fire(position, seat, view) if rules.armed else _UNARMED)
        )
    return found


@lru_cache(maxsize=8192)
def _standing(distance: int, gains: tuple[int | None, ...]) -> bytes:
    usable = [min(max(gain, -6), 12) + 6 for gain in gains if gain is not None]
    steps = min(distance, 60)
    return bytes(
        (
            steps,
            round(20 * sqrt(steps)),
            round(40 * log(1 + steps)),
            distance == NO_WAY,
            sum(usable),
            max(usable, default=0),
            min(usable, default=0),
            gains.count(distance),
            *(gain is None for gain in gains),
        )
    )


@lru_cache(maxsize=8192)
def _danger(stuck: int, threats: int, easy: bool) -> bytes:
    chances = trap_chances(stuck, threats, easy)
    return bytes((*(round(250 * chance) for chance in chances), round(250 * sqrt(chances[1]))))


@lru_cache(maxsize=512)
def _places(facts: TowerFacts, agent: Field) -> dict[Field, int]:
    """For each field nearby, a one in the byte that counts it: on the way, beside it or behind, by band."""
    places = {}
    for field, steps in facts.nearby(agent).items():
        aside = steps + facts.distance[field] - facts.distance[agent]
        side = 0 if aside <= 1 else 1 if aside < min(2 * steps, 10) else 2
        band = next(number for number, limit in enumerate(_BANDS) if steps <= limit)
        places[field] = 1 << 8 * (side * len(_BANDS) + band)
    return places


@lru_cache(maxsize=1024)
def _turns(
    phase: str, player: int, starter: int, seats: tuple[int, ...], rolled: bool
) -> list[tuple[bytes, bool]]:
    """For each seat: when its agent moves next, and whether that is with the dice on the table."""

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
        )
        found.append((bytes(timing), waits and rolled))
    return found


def _this_round(position: Position, seat: int, view: Outlook) -> bytes:
    """What the dice on the table hold for an agent that has yet to move."""
    dice, prospects = position.dice, view.prospects
    gains = [prospects.gains[die - 1] for die in dice]
    usable = [min(max(gain, -6), 12) + 7 for gain in gains if gain is not None]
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
    best, worst = max(usable, default=0), min(usable) if len(usable) == len(dice) else 0
    wins = gains.count(view.distance)
    sure = wins == len(dice) or (picks and wins > 0)
    points = guard_points(position.coloured_sum, dice[-1])
    return bytes(
        (best if picks else worst, best, not usable, trapped, wins > 0, sure and picks, sure, points)
    )


def _shut_in(view: Outlook, dice: tuple[int, ...], points: int) -> bool:
    return all(view.prospects.stuck >> die & 1 or threatened(view.threats, die, points) for die in dice)


def _under_fire(position: Position, seat: int, view: Outlook) -> bytes:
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
