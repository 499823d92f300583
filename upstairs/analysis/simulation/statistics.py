"""Shares and means with their confidence intervals, and how they are written as text and as JSON."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Any, NamedTuple

from upstairs.i18n import _, number, percent

CONFIDENCE = 0.95
FEWEST_FOR_A_MEAN = 30
"""With fewer values, the normal approximation gives intervals that are too narrow."""
_DIGITS = 4
"""JSON has figures to this many decimal places."""

Span = tuple[float, float]
"""The lowest and the highest of several figures."""


class Share(NamedTuple):
    """A count out of a total, such as the games won of all games played."""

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
    """The sum of the first values divided by the sum of the second. Each game gives one pair.

    The interval comes from the delta method.
    """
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


def about_intervals() -> str:
    return _("In brackets are 95% intervals. More games make them narrower.")


def share_text(share: Share | Estimate | None) -> str:
    if share is None or share.value is None:
        return "–"
    # Show a decimal place near 0% and 100%, so that one game in a thousand does not read as none.
    digits = int(0 < min(share.value, 1 - share.value) < 0.01)
    ends = "–".join(number(100 * end, digits) for end in share.interval or ())
    return percent(share.value, digits) + (ends and f" ({ends})")


def mean_text(mean: Share | Estimate) -> str:
    ends = "–".join(number(end, 1) for end in mean.interval or ())
    return number(mean.value or 0, 1) + (ends and f" ({ends})")


def range_text(span: Span, digits: int = 0) -> str:
    return "–".join(dict.fromkeys(number(end, digits) for end in span))


def span_text(span: Span) -> str:
    """A span of shares, in percent."""
    low, high = span
    return percent(high) if percent(low) == percent(high) else f"{number(100 * low)}–{percent(high)}"


def change_text(change: Estimate, scale: int = 1) -> str:
    def signed(value: float) -> str:
        rounded = round(value * scale, 1)
        return ("+" if rounded > 0 else "-" if rounded else "") + number(abs(rounded), 1)

    if change.interval is None:
        return signed(change.value)
    low, high = map(signed, change.interval)
    return _("{change} ({low} to {high})").format(change=signed(change.value), low=low, high=high)


def rounded_for_json(value: float) -> float:
    return round(value, _DIGITS)


def estimate_data(name: str, figure: Estimate | Share) -> dict[str, Any]:
    value, interval = figure.value, figure.interval
    return {
        name: None if value is None else rounded_for_json(value),
        "interval": interval and [rounded_for_json(end) for end in interval],
    }


def share_data(share: Share) -> dict[str, Any]:
    return {"count": share.part, "of": share.whole, **estimate_data("share", share)}
