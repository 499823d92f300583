"""Plots put their figures where the scale says."""

import re
from xml.etree import ElementTree

import pytest

from upstairs.art import charts


def elements(picture, name):
    return list(ElementTree.fromstring(picture).iter(f"{{http://www.w3.org/2000/svg}}{name}"))


def boxes(picture):
    """The height, left edge and width of each rectangle."""
    found = re.findall(r"M([\d.]+) ?[-\d.]+h([\d.]+)v([\d.]+)h", picture)
    return [(float(height), float(x), float(width)) for x, width, height in found]


def test_a_bar_its_whisker_and_the_fair_line_share_one_scale():
    picture = charts.share_bar(0.4, (0.3, 0.6), 0.25, 0)
    (_height, left, width), bar = boxes(picture)
    assert bar[2] / width == pytest.approx(0.4)
    lines = re.findall(r'M([\d.]+) ?[-\d.]+(?:v[-\d.]+|h([\d.]+))(?=[M"])', picture)
    ends = [(float(x), float(x) + float(length or 0)) for x, length in lines]
    assert [(x - left) / width for x in (*ends[0], *ends[1])] == pytest.approx(
        [0.25, 0.25, 0.3, 0.6], abs=1e-3
    )


@pytest.mark.parametrize("shares", [{10: 1.0}, {10: 0.6, 11: 0.1, 14: 0.3}, {1: 0.1, 200: 0.7, 1000: 0.2}])
def test_the_tallest_bar_of_a_histogram_stands_over_its_number(shares):
    picture = charts.histogram([shares], "Title", "Rounds")
    bars = boxes(picture)
    assert [height / sum(bar[0] for bar in bars) for height, *_place in bars] == pytest.approx(
        list(shares.values()), abs=1e-3
    )
    marks = {text.text: float(text.get("x")) for text in elements(picture, "text")}
    _height, x, width = max(bars)
    assert x - 1 <= marks[str(max(shares, key=shares.get))] <= x + width + 1
