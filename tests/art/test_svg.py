"""The SVG picture, read back as XML."""

import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests import towers
from upstairs import Game, Layout, Rules
from upstairs.art import palette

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
        self.floors = {float(text.get("y")) - 4: text.text for text in rulers if text.text.isdigit()}

    def all(self, tag, **attributes):
        found = self.root.iter(f"{{http://www.w3.org/2000/svg}}{tag}")
        return [element for element in found if attributes.items() <= element.attrib.items()]

    def field(self, x, y):
        column = min(self.columns, key=lambda at: abs(at - float(x)))
        return self.columns[column] + self.floors[min(self.floors, key=lambda at: abs(at - float(y)))]

    def circles(self, **attributes):
        return {self.field(circle.get("cx"), circle.get("cy")) for circle in self.all("circle", **attributes)}

    def polygons(self, **attributes):
        firsts = (polygon.get("points").split()[0] for polygon in self.all("polygon", **attributes))
        return {self.field(*point.split(",")) for point in firsts}

    def shafts(self, fill):
        boxes = ([float(r.get(key)) for key in ("x", "y", "height")] for r in self.all("rect", fill=fill))
        return {(self.field(x + 9, y + height - 9), self.field(x + 9, y + 9)) for x, y, height in boxes}


def test_features_and_guards_are_where_the_layout_says():
    picture = Picture(LAYOUT)
    assert picture.circles(fill=palette.WOOD_LIGHT) == {"a1", "b2", "b3"}
    assert (picture.circles(stroke=palette.UP), picture.polygons(fill=palette.UP)) == ({"c4"}, {"a6"})
    assert (picture.circles(stroke=palette.DOWN), picture.polygons(fill=palette.DOWN)) == ({"c3"}, {"c1"})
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
    assert Picture(layout).circles(fill=palette.WOOD_LIGHT) == landings


@pytest.mark.parametrize(
    "name", ["</title><script>alert(1)</script>", "\"a\" & 'b' ]]> &amp;", "Türme 塔 🚁"]
)
def test_a_name_stays_text(name):
    picture = Picture(replace(LAYOUT, name=name))
    assert [title.text for title in picture.all("title")] == [name]
    assert len(list(picture.root.iter())) == len(list(Picture(LAYOUT).root.iter()))
