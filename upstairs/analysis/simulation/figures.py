"""The figures that are computed from a series of games, and their changes between two series."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from math import ceil
from operator import or_
from statistics import fmean
from typing import NamedTuple

from upstairs.analysis.simulation.findings import BundledFigures, Finding, bundled_figures, find
from upstairs.analysis.simulation.statistics import Estimate, Share, mean_interval, paired_interval, ratio
from upstairs.analysis.simulation.tally import CardWay, Result, Tally, Trace, card_ways
from upstairs.analysis.simulation.trial import ENDINGS, UNFINISHED, Trial
from upstairs.engine.arguments import plain_int
from upstairs.engine.fields import FIELDS, SLOTS, Field, Slot
from upstairs.engine.game import Game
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


@dataclass(frozen=True, repr=False)
class Figures:
    """The figures of one trial's games. A `Report` adds their text, HTML, JSON and CSV."""

    trial: Trial
    seed: int
    tally: Tally

    @property
    def results(self) -> list[Result]:
        """For each game its rounds, ending, winner and starts."""
        return self.tally.results

    @property
    def games(self) -> int:
        return len(self.results)

    def game(self, index: int) -> Game:
        """One of the games, move for move as it was counted."""
        index = range(self.games)[plain_int(index)]
        if self.tally.moves:
            return self.trial.replay(self.seed, index, self.tally.moves[index])
        # A stored report has only bundled players, and those always choose the same again.
        return self.trial.play(self.seed, index)

    @cached_property
    def rounds(self) -> Estimate:
        """The mean length. A game that was stopped counts with the round limit."""
        return _mean([result.rounds for result in self.results])

    def percentile(self, percent: float) -> int:
        """The fewest rounds that at least this percentage of the games did not exceed."""
        return sorted(result.rounds for result in self.results)[max(ceil(percent * self.games / 100), 1) - 1]

    @cached_property
    def lengths(self) -> dict[int, int]:
        """For each number of rounds, how many games ended in it. Stopped games are left out."""
        return dict(sorted(Counter(r.rounds for r in self.results if r.ending != UNFINISHED).items()))

    @cached_property
    def endings(self) -> dict[str, Share]:
        """The shares of "roof", "trapped", "shot", "draw" and "unfinished" in all games."""
        counts = Counter(result.ending for result in self.results)
        return {ending: Share(counts[ending], self.games) for ending in ENDINGS}

    @cached_property
    def wins_by_seat(self) -> tuple[Share, ...]:
        """Each seat's share of the games that had a winner."""
        counts = Counter(result.winner for result in self.results if result.winner is not None)
        return tuple(Share(counts[seat], counts.total()) for seat in range(self.trial.players))

    @cached_property
    def wins_by_start(self) -> dict[Field, Share]:
        """For each usable start field, the share that it won of its games that had a winner."""
        won = Counter(result.starts[result.winner] for result in self.results if result.winner is not None)
        used = Counter(
            start for result in self.results if result.winner is not None for start in result.starts
        )
        good = self.trial.layout.tower.good_starts(self.trial.rules)
        return {start: Share(won[start], used[start]) for start in sorted({*good, *used})}

    @cached_property
    def traffic(self) -> dict[Field, float]:
        """For each field that any agent came to, the share of all agents that did."""
        agents = self.games * self.trial.players
        return {field: count / agents for field, count in by_field(self.tally.passed).items()}

    @cached_property
    def cards(self) -> tuple[CardFigures, ...]:
        """For each card from the top left: its `name`, `slot`, `time`, `traps` and `unused` ways."""
        return _card_figures(self.trial.layout.tower, self.tally.traces)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """At most three clear flaws. Each prints as sentences, and has the `fields` that it is about."""
        return find(self.trial, self.tally)

    @cached_property
    def bundled(self) -> BundledFigures | None:
        """The bundled towers' figures, if those were played under the same conditions."""
        return bundled_figures(self.trial)


@dataclass(frozen=True, repr=False)
class FigureChanges:
    """Two series on the same dice. Each change is the second's figure minus the first's, game by game."""

    first: Figures
    second: Figures

    @cached_property
    def rounds(self) -> Estimate:
        """The change in the mean length."""
        return _mean([new.rounds - old.rounds for old, new in self._pairs])

    @cached_property
    def endings(self) -> dict[str, Estimate]:
        """The change in each ending's share."""
        return {
            ending: _change([(old.ending == ending, new.ending == ending) for old, new in self._pairs])
            for ending in ENDINGS
        }

    @cached_property
    def first_seat(self) -> Estimate:
        """The change in the share of all games that seat 0 wins."""
        return _change([(old.winner == 0, new.winner == 0) for old, new in self._pairs])

    @property
    def _pairs(self) -> list[tuple[Result, Result]]:
        return list(zip(self.first.results, self.second.results, strict=True))


def by_field(counts: Counter[Field]) -> dict[Field, int]:
    """The counts that are not zero, in the order of the fields."""
    return {field: counts[field] for field in FIELDS if counts[field]}


def _mean(values: list[int]) -> Estimate:
    return Estimate(fmean(values), mean_interval(values))


def _change(pairs: list[tuple[bool, bool]]) -> Estimate:
    gained, lost = pairs.count((False, True)), pairs.count((True, False))
    return Estimate((gained - lost) / len(pairs), paired_interval(gained, lost, len(pairs)))


def _card_figures(tower: Tower, traces: Sequence[Trace]) -> tuple[CardFigures, ...]:
    """What happened on each of the nine cards, from the top left."""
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


def clear_sign(change: Estimate) -> int:
    """1 if the change is clearly above zero, -1 if it is clearly below, and 0 if it may be chance."""
    low, high = change.interval or (0, 0)
    return (low > 0) - (high < 0)
