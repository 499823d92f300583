import io
import json
import re
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from tests.ui.editor.designer import parts
from tests.ui.user import deliver, opened, use
from upstairs import Game, Layout, Rules
from upstairs.art import export, raster
from upstairs.art.building import backdrop
from upstairs.art.shapes import Text
from upstairs.engine import links
from upstairs.ui import Page, Play, TowerEditor
from upstairs.ui.pages.editor import layout_edits
from upstairs.ui.pages.editor.file_menu.session import ReplaceFile

HEADQUARTERS, HOTEL = Layout.load("headquarters"), Layout.load("hotel")


class Tab:
    """An editor on a page, whose browser has a store."""

    def __init__(self, stored=None, fragment="", layout=None):
        self.page = Page("build")
        self.editor = TowerEditor(layout, page=self.page)
        self.sent = []
        for panel in (parts(self.editor).controls, parts(self.editor).file_menu):
            panel.send = lambda message, buffers=(): self.sent.append((message, *buffers))
        opened(self.page, stored, fragment)

    def press(self, action, value=""):
        use(parts(self.editor).controls, action, value)

    def use(self, action, value="", **details):
        editor = self.editor
        panels = (
            parts(editor).file_menu,
            parts(editor).tray,
            parts(editor).folds,
            parts(editor).checks,
            parts(editor).controls,
        )
        use(next(one for one in panels if f'data-action="{action}"' in one.html), action, value, **details)

    @property
    def drafts(self):
        texts = [text for key, text in self.page.store.entries.items() if key.startswith("draft:")]
        return [Layout.loads(json.loads(text)["text"]) for text in texts]

    @property
    def says(self):
        return " ".join(self.editor.session.draft.message[1:])


@pytest.fixture
def tab():
    return Tab()


def test_assigning_a_tower_opens_it_and_undo_takes_that_back():
    editor = TowerEditor(HOTEL)
    editor.tower = HEADQUARTERS
    use(parts(editor).controls, "Undo")
    assert editor.tower == HOTEL
    with pytest.raises(TypeError, match="Layout"):
        editor.tower = {"width": "50%"}


def test_a_reload_resumes_the_draft(tab):
    assert tab.drafts == []
    tab.press("TurnCard")
    assert Tab(tab.page.store.entries).editor.tower == tab.editor.tower != HEADQUARTERS


def test_opening_a_link_or_a_file_keeps_the_draft(tab):
    tab.press("TurnCard")
    draft = tab.editor.tower
    brought, played = replace(HOTEL, name="Brought"), replace(HEADQUARTERS, name="Played")
    linked = Tab(tab.page.store.entries, links.fragment(brought))
    assert linked.drafts == [draft, brought]
    linked.use("OpenFile", "game.toml", data=Game(played, players=2).dumps().encode("utf-16"))
    assert linked.drafts == [draft, brought, played]
    for action in ("Undo", "Undo", "MirrorCard"):
        linked.press(action)
    assert set(linked.drafts) == {brought, played, linked.editor.tower}


def test_untouched_towers_do_not_become_drafts(tab):
    tab.use("OpenBundled", "hotel")
    tab.use("OpenSurprise", 7)
    tab.use("OpenBlank")
    tab.use("OpenLink", links.fragment(HOTEL))
    tab.press("TurnCard")
    tab.press("Undo")
    assert tab.drafts == []
    tab.press("RenameTower", "Mine")
    tab.use("OpenBundled", "hotel")
    assert [draft.name for draft in tab.drafts] == ["Mine"]


def test_an_editor_with_its_own_layout_resumes_only_its_own_drafts(tab):
    tab.press("TurnCard")
    essay = Tab(tab.page.store.entries, layout=HOTEL)
    assert essay.editor.tower == HOTEL
    essay.press("ClearCard")
    assert essay.drafts == [tab.editor.tower, essay.editor.tower]
    assert Tab(essay.page.store.entries, layout=HOTEL).editor.tower == essay.editor.tower


def test_a_damaged_draft_is_set_aside():
    entry = json.dumps({"title": "x", "text": "grid = 9", "options": {}, "saved": 1})
    tab = Tab({"draft:1": entry})
    assert (tab.page.store.entries, tab.editor.tower) == ({"damaged:draft:1": entry}, HEADQUARTERS)
    assert "damaged" in tab.says


@pytest.mark.parametrize(
    ("action", "details", "cause"),
    [
        ("OpenFile", {"data": HOTEL.dumps().replace("lifts", "lift").encode()}, 'Did you mean "lifts"?'),
        ("OpenLink", {"value": links.fragment(HOTEL)[:60]}, "cut short"),
        ("OpenSurprise", {"value": "²"}, "whole number"),
        ("TypeFeatures-lifts", {"value": "a1-e9"}, "not a field of a card"),
        ("SaveAs", {"value": "no/such/folder.toml"}, "No such file"),
        ("SaveAs", {"value": "notes.txt"}, '".toml"'),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(tab, action, details, cause):
    tab.press("TurnCard")
    before = tab.editor.tower
    tab.use(action, **details)
    assert cause in tab.says
    assert [tab.editor.tower] == tab.drafts == [before]


def test_cards_can_be_taken_from_a_bundled_layout(tab):
    name, card = next(iter(HOTEL.cards.items()))
    tab.use("ShowCardsOf", "hotel")
    assert parts(tab.editor).tray.html.count("<title>") == 9
    tab.use("TakeCard", f"hotel {name}")
    assert [tab.editor.tower.cards[spare] for spare in layout_edits.spares(tab.editor.tower)] == [card]
    assert parts(tab.editor).tray.html.count("<title>") == 10


def test_problems_and_steps_follow_an_edit(tab):
    def written():
        return [
            shape.text
            for shape in parts(tab.editor).tower_board.pointer.view.overlay
            if isinstance(shape, Text)
        ]

    assert written() == list(HEADQUARTERS.tower.names)
    use(parts(tab.editor).checks, "ShowOverlay-heat", "on")
    assert len(written()) == 216 + 9  # With the cards' names.
    use(parts(tab.editor).checks, "ShowOverlay-heat")
    tab.press("ClearCard")
    assert written() == [*["!"] * 6, *HEADQUARTERS.tower.names]
    assert "Balcony" in parts(tab.editor).checks.html


@pytest.mark.parametrize(
    ("kind", "name", "start"),
    [
        ("toml", "b-x.toml", b"format"),
        ("svg", "b-x.svg", b"<svg"),
        ("png", "b-x.png", b"\x89PNG"),
    ],
)
def test_downloads(tab, kind, name, start):
    tab.press("RenameTower", "../<b>x")
    tab.use("DownloadTower", kind)
    ((message, data),) = (sent for sent in tab.sent if "download" in sent[0])
    assert (message["download"], data[: len(start)]) == (name, start)


@pytest.mark.parametrize(
    ("form", "name", "expected"),
    [
        (
            {"contents": "cards", "paper": "letter", "language": "en"},
            "hotel-letter.pdf",
            lambda tower: export.cards_pdf(tower, "letter"),
        ),
        (
            {"contents": "kit", "paper": "a4", "language": "de", "armed": "on", "save_ink": "on"},
            "hotel-kit-a4.pdf",
            lambda tower: export.kit_pdf(tower, rules=Rules(armed=True), language="de", save_ink=True),
        ),
    ],
)
def test_printing(form, name, expected):
    tab = Tab(layout=replace(HOTEL, name="hotel"))
    tab.use("PrintTower", form=form)
    ((message, data),) = (sent for sent in tab.sent if "download" in sent[0])
    assert (message["download"], data) == (name, expected(tab.editor.tower))


def test_saving_asks_before_it_replaces_another_file(tab, tmp_path):
    path = tmp_path / "mine.toml"
    for _again in range(2):
        tab.press("TurnCard")
        tab.use("SaveAs", path)
        assert Layout.load(path) == tab.editor.tower
    HOTEL.save(path)
    tab.use("SaveAs", path)
    assert Layout.load(path) == HOTEL
    tab.press("ChooseTool", "lifts")
    assert "Replace that file" not in parts(tab.editor).controls.html
    tab.use("SaveAs", path)
    tab.use("ReplaceFile", path)
    assert Layout.load(path) == tab.editor.tower


@pytest.mark.parametrize("variable", ["VOILA_KERNEL_ID", "VOILA_PREHEAT"])
def test_a_visitor_can_neither_write_nor_read_a_path(tmp_path, monkeypatch, variable):
    monkeypatch.setenv(variable, "False")
    tab, path = Tab(), tmp_path / "mine.toml"
    assert 'data-action="SaveAs"' not in parts(tab.editor).file_menu.html
    deliver(parts(tab.editor).file_menu, "SaveAs", path)
    tab.editor.session.apply(ReplaceFile(str(path)))
    assert not path.exists()
    HOTEL.save(path)
    deliver(parts(tab.editor).file_menu, "OpenBundled", path)
    tray = parts(tab.editor).tray.html
    tab.use("ShowCardsOf", path)
    assert tab.editor.tower == HEADQUARTERS
    assert parts(tab.editor).tray.html == tray


def test_in_a_notebook_the_tower_is_played_in_place():
    editor = TowerEditor(HOTEL)
    editing = editor.children
    use(parts(editor).controls, "PlayTower")
    way_back, play = editor.children
    assert isinstance(play, Play)
    assert play.game.layout == HOTEL
    use(way_back, "BackToEditor")
    assert editor.children == editing


def test_an_unplayable_tower_says_why(tab):
    tab.use("OpenBlank")
    tab.press("PlayTower")
    assert 'Card "G" has no way from floor 1 up to floor 2' in tab.says
    assert tab.editor.session.draft.name == "G"
    assert not any(isinstance(child, Play) for child in tab.editor.children)


@pytest.mark.parametrize(
    ("panel", "action", "typed"),
    [("_controls", "RenameCard", "Lobby"), ("_folds", "TypeFeatures-stairs", "a1-d2")],
)
def test_refused_text_stays_in_its_box_just_as_long_as_its_error(tab, panel, action, typed):
    panel = getattr(tab.editor, panel)
    before = re.search(f'<input data-action="{action}".*?>', panel.html)[0]
    use(panel, action, typed)
    assert (before in panel.html, f'value="{typed}"' in panel.html, bool(tab.says)) == (False, True, True)
    tab.press("ChooseTool", "lifts")
    assert before in panel.html


def test_a_tower_can_be_given_by_its_name():
    assert TowerEditor("hotel").tower == HOTEL


def test_a_name_that_cannot_be_printed_gets_a_warning(tab):
    tab.press("RenameTower", "塔")
    tab.use("PrintTower", form={"paper": "a4"})
    assert "cannot be printed" in tab.says


def test_a_spare_card_is_put_in_or_deleted_once_it_is_enlarged(tab):
    assert "PutIn" not in parts(tab.editor).controls.html
    tab.use("TakeCard", "citadel Gate")
    tab.press("PutIn", "Gate")
    assert tab.editor.tower.grid[0][0] == "Gate"
    tab.use("Enlarge", "Balcony")
    tab.press("DeleteSpare", "Balcony")
    assert layout_edits.spares(tab.editor.tower) == []


def test_on_a_phone_the_board_that_is_worked_on_is_the_large_one(tab):
    steps = [
        (lambda: tab.press("ChooseTool", "swap"), True),
        (lambda: tab.press("ChooseTool", "lifts"), False),
        (lambda: use(parts(tab.editor).checks, "ShowOverlay-heat", "on"), True),
        (lambda: tab.use("NewCard"), False),
        (lambda: tab.press("EnlargeTower", True), True),
    ]
    for step, tower_is_large in steps:
        step()
        assert ("data-large-tower" in parts(tab.editor).controls.html) == tower_is_large


def test_a_wrongly_typed_card_is_answered_only_beside_its_boxes(tab):
    tab.use("TypeFeatures-lifts", "a1-e9")
    assert ["not a field" in one.html for one in (parts(tab.editor).folds, parts(tab.editor).controls)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("steps", "action"), [(5, "MirrorCard"), (2, "ClearCard")])
def test_a_card_that_is_repainted_alone_looks_as_in_a_tower_painted_afresh(tab, steps, action):
    def picture(editor):
        view = parts(editor).tower_board.pointer.view
        frame = view.scene.window.frame
        png = raster.document(frame, (frame, [*backdrop(view.scene.tower, view.scene.window), *view.overlay]))
        return Image.open(io.BytesIO(png))

    for _step in range(steps):  # To a card whose lift goes on above it, or below.
        tab.press("StepCard", 1)
    tab.press(action)
    assert (
        parts(tab.editor).tower_board.pointer.view.scene.tower == HEADQUARTERS.tower != tab.editor.tower.tower
    )
    quick = picture(tab.editor)
    tab.press("StepCard", 1)
    tab.press("StepCard", -1)
    assert parts(tab.editor).tower_board.pointer.view.scene.tower == tab.editor.tower.tower
    assert ImageChops.difference(quick, picture(tab.editor)).convert("L").getextrema()[1] < 100
