"""Plots put their figures where the scale says."""

import io
import math
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image

from upstairs import Layout, Rules
from upstairs.art import charts, raster
from upstairs.art.building import backdrop
from upstairs.art.geometry import Window, centre
from upstairs.art.shapes import Rect, Text
from upstairs.engine.fields import FIELDS, Field
from upstairs.engine.tower import build
from upstairs.ui.toolkit.opening import bundled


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


def test_traffic_tints_visited_fields_and_numbers_busy_ones():
    tower = Layout.load("headquarters").tower
    shapes = charts.traffic(
        tower, {Field("a1"): 0.001, Field("b1"): 0.05, Field("c1"): 0.5, Field("d1"): 1.0}
    )
    assert len({shape.fill for shape in shapes if isinstance(shape, Rect)}) == 3
    assert {shape.text for shape in shapes if isinstance(shape, Text)} == {"50", "100"}


@pytest.mark.parametrize("name", bundled())
def test_no_number_stands_on_a_way(name):
    tower = bundled()[name].tower
    joints = [centre(field) for way in (*tower.stairs, *tower.escalators, *tower.shafts) for field in way]
    shapes = charts.steps_to_roof(tower, tower.distances(Rules()))
    numbers = [shape.centre for shape in shapes if isinstance(shape, Text) and shape.text.isdigit()]
    assert len(numbers) == len(tower.distances(Rules()))
    assert min(math.dist(number, joint) for number in numbers for joint in joints) > 13


@pytest.mark.parametrize("name", bundled())
def test_no_two_numbers_run_together(name):
    tower, guards = bundled()[name].tower, bundled()[name].guards
    shapes = charts.traffic(tower, dict.fromkeys(FIELDS, 1.0), guards)
    numbers = sorted(shape.centre[::-1] for shape in shapes if isinstance(shape, Text))
    assert len(numbers) == len(FIELDS)
    # "100" is up to 23 wide.
    assert min(x - before for (level, before), (y, x) in pairwise(numbers) if y == level) >= 36


def test_stairs_keep_a_contrast_of_three_under_the_hottest_tint():
    tower, frame = Layout.load("headquarters").tower, Window().frame
    shapes = [*backdrop(build(tower.cards), Window()), *charts.traffic(tower, dict.fromkeys(FIELDS, 1.0))]
    picture = Image.open(io.BytesIO(raster.document(frame, (frame, shapes)))).convert("RGB")

    def brightness(x, y):
        scale = picture.width / frame.width
        colour = picture.getpixel((scale * (x - frame.x), scale * (y - frame.y)))
        return 0.05 + sum(w * (c / 255) ** 2.2 for w, c in zip((0.2126, 0.7152, 0.0722), colour, strict=True))

    x, y = centre(Field("b2"))
    assert brightness(x + 10, y + 8) / brightness(x, y) > 3
