"""A card's colours, its furniture and its name."""

import io
import pickle
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image

from upstairs import Layout
from upstairs.analysis.decks import surprise
from upstairs.art import charts, decor, raster, stairs_and_lifts
from upstairs.art.building import card_box, card_names
from upstairs.art.drafting import card_window, faults
from upstairs.art.geometry import Window, cell
from upstairs.art.name_plates import TYPE_SIZE
from upstairs.art.pictures import layout_scene
from upstairs.art.scene import Figure, Scene, Target, scene_shapes
from upstairs.art.shapes import Rect, Text, reaches_into
from upstairs.engine.cards import Card
from upstairs.engine.fields import CARD_FIELDS, FIELDS, SLOTS
from upstairs.engine.tower import passed_over
from upstairs.i18n import in_language, set_language, shown_name
from upstairs.lessons.course.towers import EMBASSY, SCHOOL
from upstairs.ui.toolkit.opening import bundled

LAYOUTS = [*bundled().values(), SCHOOL, EMBASSY]


def texts(tower, window=Window()):  # noqa: B008 (a tuple)
    return {shape.text for shape in card_names(tower, window, []) if isinstance(shape, Text)}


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
        drawn = [one for one in decor.decor(card, name, box) if decor.look(name).tone in one]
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


def assert_names_are_clear(tower, shapes):
    """Paint the ways and all marks onto each name's plate, which must stay blank. Gives the names."""
    ways, names = list(stairs_and_lifts.ways(tower)), []
    for plate, text in pairwise(shapes):
        if isinstance(text, Text) and text.size == TYPE_SIZE and isinstance(plate, Rect):
            others = [
                one for one in (*ways, *shapes) if one not in (plate, text) and reaches_into(plate, one)
            ]
            inked = [one for one in others if not isinstance(one, Rect) or one.stroke or len(one.fill) == 7]
            picture = Image.open(io.BytesIO(raster.document(plate, (plate, [plate, *inked]))))
            assert len(picture.getcolors(picture.width * picture.height)) == 1, text.text
            names.append(text.text)
    return names


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.name)
def test_every_name_is_whole_and_clear_of_the_ways_and_the_guards(layout, language):
    with in_language(language):
        names = assert_names_are_clear(layout.tower, list(scene_shapes(layout_scene(layout))))
        assert names == list(map(shown_name, layout.tower.names))


@pytest.mark.parametrize("mark", ["active", "flags", "ticks", "asked", "blamed", "refused", "route"])
def test_a_name_steps_aside_for_a_mark(mark):
    scene = Scene(SCHOOL.tower, card_window(SLOTS[0]))
    for floor in range(0, len(CARD_FIELDS[SLOTS[0]]), 4):
        marked = replace(scene, **{mark: CARD_FIELDS[SLOTS[0]][floor : floor + 4]})
        assert assert_names_are_clear(scene.tower, list(scene_shapes(marked))) == ["Library"]


def test_a_name_is_left_out_where_rings_and_figures_leave_no_room():
    crowded = Scene(
        SCHOOL.tower,
        targets=tuple(map(Target, CARD_FIELDS[SLOTS[0]])),
        figures=tuple(Figure(field, 0) for field in CARD_FIELDS[SLOTS[1]]),
    )
    assert assert_names_are_clear(SCHOOL.tower, list(scene_shapes(crowded))) == list(SCHOOL.tower.names[2:])


def test_names_keep_clear_of_a_heat_map_and_of_the_editors_warnings():
    layout = Layout.load("headquarters")
    tower, guards = layout.tower, layout_scene(layout).figures
    traffic = charts.traffic(tower, dict.fromkeys(FIELDS, 1.0), layout.guards)
    for overlay in (traffic, list(faults(FIELDS))):
        marks = [*scene_shapes(Scene(tower, figures=guards, with_names=False)), *overlay]
        shapes = [*marks, *card_names(tower, Window(), marks)]
        assert assert_names_are_clear(tower, shapes) == list(tower.names)
