"""What lies behind a card's ways."""

import pickle
from xml.etree import ElementTree

import pytest

from upstairs import Layout
from upstairs.analysis.decks import surprise
from upstairs.art import decor
from upstairs.art.building import backdrop, card_box
from upstairs.art.geometry import Window, cell
from upstairs.art.shapes import Text, reaches_into
from upstairs.engine.cards import Card
from upstairs.engine.fields import SLOTS
from upstairs.engine.tower import passed_over
from upstairs.i18n import set_language
from upstairs.lessons.course.towers import EMBASSY, SCHOOL
from upstairs.ui.toolkit.opening import bundled

LAYOUTS = [*bundled().values(), SCHOOL, EMBASSY]


def texts(tower, window=Window()):  # noqa: B008 (a tuple)
    return {shape.text for shape in backdrop(tower, window) if isinstance(shape, Text)}


def test_every_bundled_card_has_a_look_of_its_own():
    names = {name for layout in (*LAYOUTS, *map(surprise, range(3))) for name in layout.cards}
    assert {name.casefold() for name in names} <= decor._DATA["cards"].keys()
    assert len(set(map(decor.look, names))) == len(names)


def test_every_piece_of_furniture_is_used_and_stays_in_its_field():
    used = {piece for name in decor._DATA["cards"] for piece in decor.look(name).furniture}
    assert used == decor._DATA["furniture"].keys()
    for piece in used:
        for shape in decor.furniture(piece, (0, 0), decor.look("")):
            assert all(abs(x) <= 14 and -30 <= y <= 0 for x, y in getattr(shape, "points", ())), piece


def test_any_other_card_keeps_the_look_that_its_name_gives_it():
    assert decor.look("Lobby 2") == decor.look("lobby")
    assert decor.look("Mine") == decor.look("Mine") != decor.look("Yours")
    assert len({decor.look(f"{letter}!").wall for letter in "ABCDEFGHI"}) > 3
    assert len(decor.look("塔").furniture) == 4


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.name)
def test_furniture_keeps_off_the_ways(layout):
    tower = layout.tower
    runs = (*tower.stairs, *tower.shafts, *tower.escalators, *map(passed_over, tower.escalators))
    for slot, card, name in zip(SLOTS, tower.cards, tower.names, strict=True):
        box = card_box(slot)
        drawn = [one for one in decor.decor(card, name, box, box) if decor.look(name).tone in one]
        pieces = [one for one in drawn if getattr(one, "height", 0) != box.height]
        assert pieces
        assert not any(reaches_into(cell(field, 3), one) for run in runs for field in run for one in pieces)


def test_cards_show_their_names_in_the_users_language_unless_they_would_be_cut_off():
    tower = Layout.load("headquarters").tower
    assert set(tower.names) <= texts(pickle.loads(pickle.dumps(tower)))
    assert texts(tower, Window(0, 3, 1, 6)) & set(tower.names) == {"Lobby"}
    assert not texts(tower, Window(0, 1, 1, 6)) & set(tower.names)
    set_language("de")
    try:
        assert {"Tresor", "Kasino"} <= texts(tower)
    finally:
        set_language("en")


@pytest.mark.parametrize(("name", "shown"), [("<b>&amp;", "<b>&amp;"), ("W" * 100, "W" * 12 + "…")])
def test_a_cards_name_stays_text_and_on_its_card(name, shown):
    full = Card.parse(lifts=[f"{column}1-{column}6" for column in "abcd"])
    root = ElementTree.fromstring(Layout("", [[name] * 3] * 3, {name: full})._repr_svg_())
    assert [text.text for text in root.iterfind(".//{*}text")].count(shown) == 9
