"""Where in the tower one game took place: on which cards, along which ways, and into which traps."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from upstairs.engine.cards import lift_spots
from upstairs.engine.events import Trapped
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, SLOTS, Field, Slot
from upstairs.engine.game import Game
from upstairs.engine.moves import AgentMove, Roll
from upstairs.engine.tower import Fields, Tower, Via


class CardWay(NamedTuple):
    """A staircase, an escalator, or as much of a lift as lies on one card."""

    slot: Slot
    via: Via
    fields: Fields


class Trace(NamedTuple):
    moves: tuple[int, ...]
    """For each slot, how many agents' moves began there."""
    visitors: tuple[int, ...]
    """For each slot, how many agents set foot there."""
    traps: tuple[tuple[int, Field], ...]
    """The round and the field of each trap that closed."""
    ways: int
    """A bit for each of the `card_ways` that an agent took."""


def trace_of(game: Game) -> Trace:
    moves: Counter[Slot | None] = Counter()
    visits: set[tuple[int, Slot | None]] = set()
    traps, ways, rounds, bits = [], 0, 0, _bits_by_step(game.layout.tower)
    for ply in game.plies:
        rounds += isinstance(ply.move, Roll)
        traps += [(rounds, event.field) for event in ply.events if isinstance(event, Trapped)]
        if isinstance(ply.move, AgentMove):
            moves[ply.move.route[0].slot] += 1
            visits.update((ply.player, field.slot) for field in ply.move.route)
            for step in pairwise(ply.move.route):
                ways |= bits.get(step, 0)
    visitors = Counter(slot for _player, slot in visits)
    return Trace(tuple(moves[s] for s in SLOTS), tuple(visitors[s] for s in SLOTS), tuple(traps), ways)


@lru_cache(maxsize=16)
def card_ways(tower: Tower) -> tuple[CardWay, ...]:
    return tuple(
        CardWay(slot, via, tuple(CARD_FIELDS[slot][(floor - 1) * CARD_WIDTH + x] for floor, x in spots))
        for slot, card in zip(SLOTS, tower.cards, strict=True)
        for via, features in (
            (Via.STAIRS, card.stairs),
            (Via.ESCALATOR, card.escalators),
            (Via.LIFT, tuple(map(lift_spots, card.lifts))),
        )
        for spots in features
    )


@lru_cache(maxsize=16)
def _bits_by_step(tower: Tower) -> dict[tuple[Field, Field], int]:
    """A ride across a card's edge uses the lifts of both cards."""
    bits: Counter[tuple[Field, Field]] = Counter()
    for index, (_slot, via, fields) in enumerate(card_ways(tower)):
        for here, there in pairwise(tower.shaft_at[fields[0]] if via is Via.LIFT else fields):
            if here in fields or there in fields:
                bits[here, there] |= 1 << index
                if via is not Via.ESCALATOR:
                    bits[there, here] |= 1 << index
    return dict(bits)
