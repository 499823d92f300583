"""What happened on each of a tower's nine cards, in all games."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from upstairs.analysis.simulation.statistics import Estimate, Share, ratio
from upstairs.analysis.simulation.traces import CardWay, Trace, card_ways
from upstairs.engine.fields import SLOTS, Slot
from upstairs.engine.tower import Tower


class CardFigures(NamedTuple):
    name: str
    slot: Slot
    time: Estimate
    """The share of the agents' moves that began on the card."""
    traps: Share
    """Its share of all traps."""
    unused: tuple[CardWay, ...]
    """The ways that no agent took."""


def card_figures(tower: Tower, traces: Sequence[Trace]) -> tuple[CardFigures, ...]:
    """The cards from the top left."""
    traps = [field.slot for trace in traces for _round, field in trace.traps]
    taken = reduce(or_, (trace.ways for trace in traces), 0)
    unused = [way for bit, way in enumerate(card_ways(tower)) if not taken >> bit & 1]
    return tuple(
        CardFigures(
            name,
            slot,
            ratio([(trace.moves[index], sum(trace.moves)) for trace in traces]),
            Share(traps.count(slot), len(traps)),
            tuple(way for way in unused if way.slot == slot),
        )
        for index, (slot, name) in enumerate(zip(SLOTS, tower.names, strict=True))
    )
