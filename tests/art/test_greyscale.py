"""Players differ by more than their colours."""

import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from upstairs import Layout
from upstairs.art import palette, raster
from upstairs.art.geometry import cell
from upstairs.art.scene import Figure, Scene, Trail, scene_shapes
from upstairs.engine.fields import Field

TOWER, HERE = Layout.load("headquarters").tower, Field("b5")


def unlikeness(one, other):
    """Of the pixels that are dark in either of two PNGs, the share that is light in the other."""
    pictures = [Image.open(io.BytesIO(png)).convert("L") for png in (one, other)]
    first, second = (
        picture.resize(pictures[0].size).point(lambda grey: 255 * (grey < 170)) for picture in pictures
    )
    return (
        ImageChops.difference(first, second).histogram()[255]
        / ImageChops.lighter(first, second).histogram()[255]
    )


@pytest.mark.parametrize(
    "scene",
    [
        lambda seat: Scene(TOWER, figures=(Figure(HERE, seat),)),
        lambda seat: Scene(TOWER, trails=(Trail((HERE, Field("c5")), seat),)),
    ],
    ids=["figures", "trails"],
)
def test_players_and_guards_differ_even_if_all_have_one_colour(scene, monkeypatch):
    monkeypatch.setattr(palette, "PLAYERS", (palette.GUARD,) * 4)
    box = cell(HERE, -3)._replace(fill=palette.CARDS[0])
    pictures = [raster.document(box, (box, [box, *scene_shapes(scene(seat))])) for seat in (0, 1, 2, 3, None)]
    assert min(unlikeness(*pair) for pair in combinations(pictures, 2)) > 0.05  # Equal shapes give 0.
