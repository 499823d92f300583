"""Intervals, against published values and by their exact coverage."""

from math import comb

import pytest

from upstairs.analysis.simulation.statistics import mean_interval, paired_interval, wilson


def chance_of(successes, trials, share):
    return comb(trials, successes) * share**successes * (1 - share) ** (trials - successes)


# Newcombe, "Two-sided confidence intervals for the single proportion" (1998), table II.
@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_gives_the_published_intervals(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)


def test_wilson_at_its_edges():
    assert wilson(0, 0) == (0, 1)
    assert wilson(7, 7)[1] == 1
    assert sum(wilson(2.5, 5)) == pytest.approx(1)
    assert wilson(5, 10, 0.99)[0] < wilson(5, 10)[0]
    with pytest.raises(ValueError, match="6 successes in 5"):
        wilson(6, 5)


def test_a_mean_has_an_interval_from_thirty_values_on():
    assert mean_interval([1, 3] * 14) is None
    assert mean_interval([1, 3] * 50) == pytest.approx((1.803, 2.197), abs=1e-3)


@pytest.mark.parametrize(("gain", "loss"), [(0.2, 0.2), (0.3, 0.1), (0.05, 0.01)])
def test_the_paired_interval_covers_the_true_change(gain, loss):
    pairs, covered = 60, 0
    for gained in range(pairs + 1):
        for lost in range(pairs - gained + 1):
            low, high = paired_interval(gained, lost, pairs)
            if low <= gain - loss <= high:
                covered += chance_of(gained, pairs, gain) * chance_of(lost, pairs - gained, loss / (1 - gain))
    assert 0.935 < covered < 0.99
