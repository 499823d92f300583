"""The SVG picture, read back as XML."""

import math
import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests import towers
from upstairs import Game, Layout, Rules
from upstairs.art import palette
from upstairs.art.geometry import Window, centre
from upstairs.art.pictures import layout_scene, position_scene, scene_svg
from upstairs.art.scene import scene_shapes
from upstairs.art.shapes import Circle
from upstairs.engine.fields import Field
from upstairs.engine.position import Phase

CARD = {"stairs": ["a1-b2-b3"], "escalators": ["c4-a6", "c3-c1"], "lifts": ["d1-d6"]}
LAYOUT = Layout.loads(
    towers.layout_text(
        {"A": CARD, "L": {"lifts": ["d1-d6"]}, "B": {}}, ("BLB", "LLB", "ALB"), ["f21", "b18", "k18", "g15"]
    )
)


class Picture:
    """Finds fields by the picture's own rulers, as a reader does."""

    def __init__(self, drawn):
        self.root = ElementTree.fromstring(drawn._repr_svg_())
        rulers = self.all("text", fill=palette.RULER)
        self.columns = {float(text.get("x")): text.text for text in rulers if text.text.isalpha()}
        [(x, _y, _tail)] = self.outlines(stroke=palette.RULER)
        self.columns[x] = "l"
        self.floors = {float(text.get("y")) - 4: text.text for text in rulers if text.text.isdigit()}

    def all(self, tag, **attributes):
        """An element has the style of its group."""
        groups = self.root.iterfind(".//{*}g")
        styles = {element: group.attrib for group in groups for element in group}
        found = self.root.iterfind(f".//{{*}}{tag}")
        return [one for one in found if attributes.items() <= (styles.get(one, {}) | one.attrib).items()]

    def field(self, x, y):
        column = min(self.columns, key=lambda at: abs(at - float(x)))
        return self.columns[column] + self.floors[min(self.floors, key=lambda at: abs(at - float(y)))]

    def circles(self, **attributes):
        return {self.field(circle.get("cx"), circle.get("cy")) for circle in self.all("circle", **attributes)}

    def outlines(self, **attributes):
        """The first point of each outline, and the steps from there."""
        paths = "".join(path.get("d") for path in self.all("path", **attributes))
        return [
            (float(x), float(y), steps)
            for x, y, steps in re.findall(r"M(-?[\d.]+) ?(-?[\d.]+)([^M]*)", paths)
        ]

    def polygons(self, **attributes):
        return {self.field(x, y) for x, y, _steps in self.outlines(**attributes)}

    def shafts(self, fill):
        boxes = ((x, y, float(re.search(r"v([\d.]+)", steps)[1])) for x, y, steps in self.outlines(fill=fill))
        return {(self.field(x + 9, y + height - 9), self.field(x + 9, y + 9)) for x, y, height in boxes}


def test_features_and_guards_are_where_the_layout_says():
    picture = Picture(LAYOUT)
    assert picture.circles(fill=palette.WOOD_DARK) == {"a1", "b2", "b3"}
    for colour, entry, exit_ in ((palette.UP, "c4", "a6"), (palette.DOWN, "c3", "c1")):
        assert picture.polygons(fill=colour, stroke=palette.WHITE) == {entry}
        assert picture.polygons(fill=colour, stroke=colour) == {exit_}
    assert picture.shafts(palette.LIFT) == {("d1", "d12"), ("h4", "h21")}
    assert picture.circles(fill=palette.SKIN) == {"f21", "b18", "k18", "g15"}


def test_a_game_shows_numbered_agents_and_blocked_shafts():
    picture = Picture(Game.from_position(LAYOUT, ["a1", "k5"], ["h9"], rules=Rules(armed=True)))
    numbers = picture.all("text", fill=palette.WHITE)
    assert {text.text: picture.field(text.get("x"), text.get("y")) for text in numbers} == {
        "1": "a1",
        "2": "k5",
    }
    assert picture.shafts(palette.BLOCKED) == {("h4", "h21")}


@pytest.mark.parametrize("seed", range(5))
def test_any_draft_is_well_formed_and_has_all_its_landings(seed):
    layout = Layout.loads(towers.random_layout(random.Random(seed), draft=True))
    landings = {field for stairs in layout.tower.stairs for field in stairs}
    assert Picture(layout).circles(fill=palette.WOOD_DARK) == landings


@pytest.mark.parametrize(
    "name", ["</title><script>alert(1)</script>", "\"a\" & 'b' ]]> &amp;", "Türme 塔 🚁"]
)
def test_a_name_stays_text(name):
    picture = Picture(replace(LAYOUT, name=name))
    assert [title.text for title in picture.all("title")] == [name]
    assert len(list(picture.root.iter())) == len(list(Picture(LAYOUT).root.iter()))


@pytest.mark.parametrize(
    ("phase", "guards", "blocked"),
    [
        (Phase.GUARD, ["h9", "k18"], {"d1"}),
        (Phase.GUARD, ["h9", "h12"], {"d1", "h4"}),
        (Phase.AGENT, ["h9", "k18"], {"h4"}),
        (Phase.AGENT, ["h9", "d9"], {"d1", "h4"}),
    ],
)
def test_a_shaft_is_open_if_a_figure_whose_turn_it_is_may_ride_it(phase, guards, blocked):
    position = Game.from_position(LAYOUT, ["d2", "k5"], guards).position._replace(phase=phase)
    assert {shaft[0] for shaft in position_scene(position).blocked} == blocked


def test_pictures_are_small_enough_to_store_by_the_dozen():
    whole = layout_scene(Layout.load("headquarters"))
    assert len(scene_svg(whole, "")) < 30_000
    assert len(scene_svg(replace(whole, window=Window(0, 7, 1, 8)), "")) < 12_000


def test_a_question_mark_steps_aside_for_a_figure():
    position = Game.from_position(LAYOUT, ["a1", "c1"]).position

    def mark_on(field):
        shapes = scene_shapes(replace(position_scene(position), asked=(Field(field),)))
        return next(shape for shape in shapes if isinstance(shape, Circle) and shape.fill == palette.FLAG)

    assert mark_on("b1").centre == centre(Field("b1"))
    assert math.dist(mark_on("c1").centre, centre(Field("c1"))) > 2 * mark_on("c1").radius


def test_a_position_draws_itself_as_its_game_does():
    game = Game.from_position(LAYOUT, ["a1", "k1"], ["f21"])

    def below_the_title(drawn):
        return drawn._repr_svg_().partition("</title>")[2]

    assert below_the_title(game.position) == below_the_title(game) != below_the_title(LAYOUT)
    assert game.position._repr_png_() == game._repr_png_() != LAYOUT._repr_png_()
