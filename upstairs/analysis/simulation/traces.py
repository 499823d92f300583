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
    turns: tuple[int, ...]
    """For each slot, how many agents' moves began there."""
    traps: tuple[tuple[int, Field], ...]
    """The round and the field of each trap that closed."""
    ways: int
    """A bit for each of the `card_ways` that an agent took."""
    last_fields: Fields
    """Where the agents stood who were still in at the end."""


def trace_of(game: Game) -> Trace:
    turns: Counter[Slot | None] = Counter()
    traps, ways, rounds, bits = [], 0, 0, _bits_by_step(game.layout.tower)
    for ply in game.plies:
        rounds += isinstance(ply.move, Roll)
        traps += [(rounds, event.field) for event in ply.events if isinstance(event, Trapped)]
        if isinstance(ply.move, AgentMove):
            turns[ply.move.route[0].slot] += 1
            for step in pairwise(ply.move.route):
                ways |= bits.get(step, 0)
    return Trace(tuple(turns[slot] for slot in SLOTS), tuple(traps), ways, tuple(filter(None, game.agents)))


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
