"""A problem points at its cause, and a field has one name."""

import re
from dataclasses import replace

import pytest

from tests.ui.editor.designer import parts
from tests.ui.editor.test_widget import HEADQUARTERS, Tab
from tests.ui.user import deliver, text_of
from upstairs import Game, Layout
from upstairs.art import drafting, palette
from upstairs.art.geometry import top
from upstairs.art.shapes import Line, Text
from upstairs.engine import links
from upstairs.engine.cards import Card
from upstairs.engine.fields import CARD_FIELDS, SLOTS, Field

GAP = Layout.loads(HEADQUARTERS.dumps().replace('"c3-b4", ', ""))


def overlays(tab):
    return [
        board.pointer.view.overlay for board in (parts(tab.editor).tower_board, parts(tab.editor).card_board)
    ]


def mend(tab):
    [button] = (button for button in parts(tab.editor).checks.controls.buttons if button.action == "Mend")
    tab.use("Mend", button.value)
    return button.words


@pytest.mark.parametrize("how", [{"layout": GAP}, {"fragment": links.fragment(GAP)}], ids=["given", "link"])
def test_a_gap_is_shown_on_its_card_and_one_press_mends_it(how):
    tab = Tab(**how)
    assert tab.editor.session.draft.name == "Archive"
    said = 'Agents get as far as floor 18. Card "Archive" has no way from floor 18 up to floor 19.'
    assert f"{said} This mends it: Draw stairs from e18 to f19" in text_of(parts(tab.editor).checks.html)
    for shapes in overlays(tab):
        marks = {shape.centre[1] - 9 for shape in shapes if isinstance(shape, Text) and shape.text == "!"}
        barriers = [shape for shape in shapes if isinstance(shape, Line) and shape.stroke == palette.DANGER]
        assert marks == {top(18), top(19)}
        assert {y for barrier in barriers for _x, y in barrier.points} == {top(18)}
        assert all(shape in shapes for shape in drafting.suggestion((Field("e18"), Field("f19"))))
    tab.press("StepCard", 1)
    tab.use("Enlarge", (0, 1))
    assert tab.editor.session.draft.name == "Archive"
    tab.press("StepCard", 1)
    mend(tab)
    assert (tab.editor.session.draft.name, tab.editor.tower.problems()) == ("Archive", [])
    assert "No problems" in parts(tab.editor).checks.html
    tab.press("Undo")
    assert tab.editor.tower == GAP


def test_the_offered_strokes_make_blank_cards_playable():
    tab = Tab(layout=replace(HEADQUARTERS, cards=dict.fromkeys(HEADQUARTERS.cards, Card())))
    strokes = []
    while "A first step" in parts(tab.editor).checks.html:
        strokes.append(mend(tab))
        assert len(strokes) < 20
    mend(tab)
    assert Game(tab.editor.tower, players=4).phase == "place"


@pytest.mark.parametrize("slot", SLOTS)
def test_all_that_is_said_of_the_enlarged_card_has_the_towers_names(slot):
    tab = Tab()
    for _step in range(SLOTS.index(slot)):
        tab.press("StepCard", 1)
    editor, fields = tab.editor, CARD_FIELDS[slot]
    pointer = parts(editor).card_board.pointer
    said = [
        pointer.texts["label"],
        pointer.under_cursor(),
        parts(editor).folds.html.partition("</details>")[0],
    ]
    for field in (fields[0], fields[7]):  # Too flat for stairs.
        deliver(pointer, "click", f"{field.column} {field.floor}")
        said.append(text_of(parts(editor).controls.html))
    tab.use("TypeFeatures-lifts", f"{fields[0]}-{fields[5]}")
    for text in (*said, tab.says):
        assert set() < set(re.findall(r"\b[a-l]\d+\b", text)) <= set(fields), text
    assert list(pointer.grid["floors"]) == [str(field.floor) for field in fields[::4]]


@pytest.mark.parametrize("typed", ["E16-f17", "a1-b2"])
def test_a_card_is_typed_as_the_tower_or_as_a_file_names_it(typed):
    tab = Tab()
    tab.press("StepCard", 1)
    tab.use("TypeFeatures-stairs", typed)
    assert tab.editor.tower.cards["Archive"].entries() == {"stairs": ["a1-b2"]}
    assert 'value="e16-f17"' in parts(tab.editor).folds.html
    tab.press("DuplicateCard")
    assert 'value="a1-b2"' in parts(tab.editor).folds.html
