import io
import random

from PIL import Image, ImageChops

from upstairs.art import raster
from upstairs.art.shapes import Circle, Line, Polygon, Rect, Text, around, changed_box

FRAME = Rect(0, 0, 100, 100, "#ffffff")


def any_shape(rng):
    at, colour = (rng.uniform(10, 90), rng.uniform(10, 90)), f"#{rng.getrandbits(24):06x}99"
    points = around(at, (0, 0), (rng.uniform(-20, 20), 9), (-7, rng.uniform(-20, 20)))
    outlined = Rect(*at, 20, 12, colour, colour, 6), Circle(at, 9, colour, colour, 6)
    return rng.choice(
        [*outlined, Polygon(points, colour), Line(points, colour, 8), Text(at, "WW", 13, colour)]
    )


def picture(shapes):
    return Image.open(io.BytesIO(raster.document(FRAME, (FRAME, [FRAME, *shapes]))))


def test_two_pictures_differ_only_in_their_changed_box():
    rng = random.Random(1)
    for _case in range(12):
        old = [any_shape(rng) for _shape in range(6)]
        before = picture(old)
        assert changed_box(old, list(old)) is None
        for new in (old[1:], [*old[:3], any_shape(rng), *old[4:]], old[::-1], [*old, old[0]]):
            box, pixels = changed_box(old, new), ImageChops.difference(before, picture(new)).getbbox()
            if pixels:
                left, top, right, bottom = (edge * FRAME.width / before.width for edge in pixels)
                assert box.x - 1 <= left < right <= box.x + box.width + 1
                assert box.y - 1 <= top < bottom <= box.y + box.height + 1


def test_the_changed_box_keeps_close_to_what_has_changed():
    still = Circle((80, 80), 5)
    assert changed_box([still, Rect(10, 10, 5, 5)], [still, Rect(20, 10, 5, 5)]) == Rect(9, 9, 17, 7)
