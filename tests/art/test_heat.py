import io
import math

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


def test_traffic_tints_visited_fields_numbers_busy_ones_and_names_the_cards():
    tower = Layout.load("headquarters").tower
    shapes = charts.traffic(
        tower, {Field("a1"): 0.001, Field("b1"): 0.05, Field("c1"): 0.5, Field("d1"): 1.0}
    )
    assert len({shape.fill for shape in shapes if isinstance(shape, Rect)}) == 3
    assert {shape.text for shape in shapes if isinstance(shape, Text)} == {"50", "100", *tower.names}


@pytest.mark.parametrize("name", bundled())
def test_no_number_stands_on_a_way(name):
    tower = bundled()[name].tower
    joints = [centre(field) for way in (*tower.stairs, *tower.escalators, *tower.shafts) for field in way]
    shapes = charts.steps_to_roof(tower, tower.distances(Rules()))
    numbers = [shape.centre for shape in shapes if isinstance(shape, Text) and shape.text.isdigit()]
    assert len(numbers) == len(tower.distances(Rules()))
    assert min(math.dist(number, joint) for number in numbers for joint in joints) > 13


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
