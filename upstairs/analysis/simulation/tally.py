"""What is recorded of each simulated game: its result, and where in the tower things happened."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from upstairs.analysis.simulation.trial import UNFINISHED, Trial, packed_moves
from upstairs.analysis.simulation.umpire import Umpire
from upstairs.engine.cards import lift_spots
from upstairs.engine.events import ShotOut, Trapped
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, SLOTS, Field, Slot
from upstairs.engine.game import Game
from upstairs.engine.moves import AgentMove, GuardMove, Place, Roll
from upstairs.engine.tower import Fields, Tower, Via


class CardWay(NamedTuple):
    """A staircase, an escalator, or as much of a lift as lies on one card."""

    slot: Slot
    via: Via
    fields: Fields


class Trace(NamedTuple):
    """Where one game took place: on which cards, along which ways, and into which traps."""

    moves: tuple[int, ...]
    """For each slot, how many agents' moves began there."""
    visitors: tuple[int, ...]
    """For each slot, how many agents set foot there."""
    traps: tuple[tuple[int, Field], ...]
    """The round and the field of each trap that closed."""
    ways: int
    """A bit for each of the `card_ways` that an agent took."""


class Result(NamedTuple):
    """How one game ended, and where its agents started."""

    rounds: int
    ending: str
    winner: int | None
    starts: Fields


@dataclass
class Tally:
    """The results of games, and what happened on each field in all of them."""

    results: list[Result] = field(default_factory=list)
    passed: Counter[Field] = field(default_factory=Counter)
    """How many agents stood on the field or went through it, at least once."""
    guarded: Counter[Field] = field(default_factory=Counter)
    """How many guard moves ended there."""
    lost: Counter[Field] = field(default_factory=Counter)
    """How many agents were trapped or shot there."""
    traces: list[Trace] = field(default_factory=list)
    moves: list[bytes] = field(default_factory=list)
    """The `packed_moves` of each game. The browser's store leaves them out."""

    def record(self, game: Game) -> None:
        plies = game.plies
        starts = tuple(ply.move.target for ply in plies if isinstance(ply.move, Place))
        ways = [{start} for start in starts]
        for ply in plies:
            if isinstance(ply.move, AgentMove):
                ways[ply.player].update(ply.move.route)
            elif isinstance(ply.move, GuardMove):
                self.guarded[ply.move.target] += 1
            self.lost.update(event.field for event in ply.events if isinstance(event, Trapped | ShotOut))
        for way in ways:
            self.passed.update(way)
        self.results.append(Result(game.round, str(game.outcome or UNFINISHED), game.winner, starts))
        self.traces.append(_trace_of(game))
        self.moves.append(packed_moves(game))

    @classmethod
    def joined(cls, parts: Iterable[Tally]) -> Tally:
        whole = cls()
        for part in parts:
            whole.extend(part)
        return whole

    def extend(self, other: Tally) -> None:
        self.results += other.results
        self.passed += other.passed
        self.guarded += other.guarded
        self.lost += other.lost
        self.traces += other.traces
        self.moves += other.moves


def play_batch(trial: Trial, seed: int, indices: range, umpire: Umpire | None = None) -> Tally:
    """Play and record some games of a series. This runs in a worker process."""
    tally = Tally()
    for index in indices:
        tally.record(trial.play(seed, index, umpire=umpire))
    return tally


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


def _trace_of(game: Game) -> Trace:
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
def _bits_by_step(tower: Tower) -> dict[tuple[Field, Field], int]:
    """The bits of the ways that each step uses. A ride across a card's edge uses the lifts of both cards."""
    bits: Counter[tuple[Field, Field]] = Counter()
    for index, (_slot, via, fields) in enumerate(card_ways(tower)):
        for here, there in pairwise(tower.shaft_at[fields[0]] if via is Via.LIFT else fields):
            if here in fields or there in fields:
                bits[here, there] |= 1 << index
                if via is not Via.ESCALATOR:
                    bits[there, here] |= 1 << index
    return dict(bits)
