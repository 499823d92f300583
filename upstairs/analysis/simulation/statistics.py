"""How far a figure from a sample can be trusted."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

CONFIDENCE = 0.95
FEWEST_FOR_A_MEAN = 30
"""With fewer values, the normal approximation promises too much."""


class Share(NamedTuple):
    """So many out of so many."""

    part: int
    whole: int

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.part, self.whole)


class Estimate(NamedTuple):
    """A mean or a difference, with its 95% interval if there were enough games for one."""

    value: float
    interval: tuple[float, float] | None


def wilson(successes: float, trials: int, confidence: float = CONFIDENCE) -> tuple[float, float]:
    """Wilson's score interval of a share. With no trials it is 0 to 1."""
    if not 0 <= successes <= trials:
        raise ValueError(f"There cannot be {successes} successes in {trials} trials.")
    square = _deviations(confidence) ** 2
    middle = (successes + square / 2) / (trials + square)
    spread = successes * (trials - successes) / max(trials, 1)
    margin = sqrt(square * (spread + square / 4)) / (trials + square)
    return (middle - margin if successes else 0.0), (middle + margin if successes < trials else 1.0)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """The 95% interval of a mean by the normal approximation, or None if there are too few values."""
    if len(values) < FEWEST_FOR_A_MEAN:
        return None
    mean, margin = fmean(values), _deviations(CONFIDENCE) * stdev(values) / sqrt(len(values))
    return mean - margin, mean + margin


def ratio(pairs: Sequence[tuple[int, int]], confidence: float = CONFIDENCE) -> Estimate:
    """The sum of the first values over that of the second, with one pair for each game (the delta method)."""
    whole = sum(below for _above, below in pairs)
    value = sum(above for above, _below in pairs) / max(whole, 1)
    if sum(below > 0 for _above, below in pairs) < FEWEST_FOR_A_MEAN:
        return Estimate(value, None)
    spread = stdev(above - value * below for above, below in pairs)
    margin = _deviations(confidence) * spread * sqrt(len(pairs)) / whole
    return Estimate(value, (max(value - margin, 0.0), value + margin))


def paired_interval(gained: int, lost: int, pairs: int) -> tuple[float, float]:
    """Agresti and Min's 95% interval of the change in a share, from the pairs in which only one succeeded."""
    count = pairs + 2
    change = (gained - lost) / count
    margin = _deviations(CONFIDENCE) * sqrt(((gained + lost + 1) / count - change**2) / count)
    return max(change - margin, -1.0), min(change + margin, 1.0)


def _deviations(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)
