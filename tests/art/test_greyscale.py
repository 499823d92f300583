"""Players differ by more than their colours, and decoration stays behind."""

import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageColor

from upstairs import Layout
from upstairs.art import decor, palette, raster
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
    box = cell(HERE, -3)._replace(fill=decor.look("").wall)
    pictures = [raster.document(box, (box, [box, *scene_shapes(scene(seat))])) for seat in (0, 1, 2, 3, None)]
    assert min(unlikeness(*pair) for pair in combinations(pictures, 2)) > 0.05  # Equal shapes give 0.


def grey(colour):
    """How light a colour is, as WCAG measures it."""
    parts = (part / 255 for part in ImageColor.getrgb(colour))
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_furniture_is_faint_while_names_ways_and_figures_stand_out():
    clear = (palette.WOOD_DARK, palette.UP, palette.DOWN, palette.LIFT_DARK, palette.GUARD, *palette.PLAYERS)
    for look in {decor.look(f"Card {letter}{other}") for letter in "abcdefghij" for other in "abcdefghij"}:
        assert grey(look.wall) / grey(look.tone) < 1.45
        assert grey(look.wall) / grey(look.ink) >= 4.5
        assert min(grey(look.wall) / grey(colour) for colour in clear) >= 3.5
