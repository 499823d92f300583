import json

import pytest
from ipywidgets import VBox

from upstairs import Game, Layout
from upstairs.art.shapes import Text
from upstairs.engine import links
from upstairs.ui import Editor, Page, Play
from upstairs.ui.editor import edits

HEADQUARTERS, HOTEL = Layout.load("headquarters"), Layout.load("hotel")


class Tab:
    """An editor on a page, whose browser has a store."""

    def __init__(self, send, stored=None, fragment="", layout=None):
        self.page, self.send = Page("build"), send
        self.editor = Editor(layout, page=self.page)
        (self.desk,) = self.editor.children
        self.sent = []
        for panel in (self.desk.checks, self.desk.drawers):
            panel.send = lambda message, buffers=(): self.sent.append((message, *buffers))
        send(self.page, "open", fragment, form=stored or {})

    def press(self, action, value=""):
        self.send(self.desk.controls, action, value)

    def use(self, action, value="", **details):
        self.send(self.desk.drawers, action, value, **details)

    @property
    def drafts(self):
        texts = [text for key, text in self.page.stored.items() if key.startswith("draft:")]
        return [Layout.loads(json.loads(text)["text"]) for text in texts]

    @property
    def says(self):
        return " ".join(self.desk.bench.message[1:])


@pytest.fixture
def tab(send):
    return Tab(send)


def test_it_is_a_widget_whose_layout_is_the_tower(send):
    editor = Editor(HOTEL)
    assert "layout" not in VBox([editor]).children[0].get_state()
    editor.layout = HEADQUARTERS
    send(editor.children[0].controls, "undo")
    assert editor.layout == HOTEL
    with pytest.raises(TypeError, match="CSS"):
        editor.layout = {"width": "50%"}


def test_a_reload_resumes_the_draft(tab, send):
    assert tab.drafts == []
    tab.press("turn")
    assert Tab(send, tab.page.stored).editor.layout == tab.editor.layout != HEADQUARTERS


def test_opening_a_link_or_a_file_keeps_the_draft(tab, send):
    tab.press("turn")
    draft = tab.editor.layout
    linked = Tab(send, tab.page.stored, links.fragment(HOTEL))
    assert linked.drafts == [draft, HOTEL]
    linked.use("upload", "game.toml", data=Game(HEADQUARTERS, players=2).dumps().encode("utf-16"))
    assert linked.drafts == [draft, HOTEL, HEADQUARTERS]
    for action in ("undo", "undo", "mirror"):
        linked.press(action)
    assert linked.drafts == [HOTEL, HEADQUARTERS, linked.editor.layout]


def test_untouched_towers_do_not_pile_up_as_drafts(tab):
    tab.use("bundled", "hotel")
    tab.use("surprise", form={"seed": "7"})
    tab.use("blank")
    assert tab.drafts == [edits.blank()]
    tab.press("title", "Mine")
    tab.use("bundled", "hotel")
    assert [draft.name for draft in tab.drafts] == ["Mine", "Grand Hotel"]


def test_an_editor_with_its_own_layout_resumes_only_its_own_drafts(tab, send):
    tab.press("turn")
    essay = Tab(send, tab.page.stored, layout=HOTEL)
    assert essay.editor.layout == HOTEL
    essay.press("clear")
    assert essay.drafts == [tab.editor.layout, essay.editor.layout]
    assert Tab(send, essay.page.stored, layout=HOTEL).editor.layout == essay.editor.layout


def test_a_damaged_draft_is_set_aside(send):
    entry = json.dumps({"title": "x", "text": "format = 9", "options": {}, "saved": 1})
    tab = Tab(send, {"draft:1": entry})
    assert (tab.page.stored, tab.editor.layout) == ({"damaged:draft:1": entry}, HEADQUARTERS)
    assert "damaged" in tab.says


@pytest.mark.parametrize(
    ("action", "details", "cause"),
    [
        ("upload", {"data": HOTEL.dumps().replace("lifts", "lift").encode()}, 'Did you mean "lifts"?'),
        ("link", {"form": {"link": links.fragment(HOTEL)[:60]}}, "cut short"),
        ("surprise", {"form": {"seed": "²"}}, "whole number"),
        ("lifts", {"value": "a1-e9"}, "not a field of a card"),
        ("save", {"form": {"path": "no/such/folder.toml"}}, "No such file"),
        ("save", {"form": {"path": "notes.txt"}}, '".toml"'),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(tab, action, details, cause):
    tab.press("turn")
    before = tab.editor.layout
    tab.use(action, **details)
    assert cause in tab.says
    assert [tab.editor.layout] == tab.drafts == [before]


def test_cards_can_be_taken_from_a_bundled_layout(tab):
    name, card = next(iter(HOTEL.cards.items()))
    tab.use("lender", "hotel")
    assert tab.desk.drawers.html.count("<title>") == 9
    tab.use("take", name)
    assert [tab.editor.layout.cards[spare] for spare in edits.spares(tab.editor.layout)] == [card]
    assert tab.desk.drawers.html.count("<title>") == 10


def test_problems_and_steps_follow_an_edit(tab):
    def written():
        return [shape.text for shape in tab.desk.tower._overlay if isinstance(shape, Text)]

    assert written() == []
    tab.press("heat", "on")
    assert len(written()) == 216
    tab.press("heat")
    tab.press("clear")
    assert written() == ["!"] * 6
    assert "Balcony" in tab.desk.checks.html


@pytest.mark.parametrize(
    ("kind", "name", "start"),
    [
        ("toml", "b-x.toml", b"format"),
        ("svg", "b-x.svg", b"<svg"),
        ("png", "b-x.png", b"\x89PNG"),
        ("letter", "b-x-letter.pdf", b"%PDF"),
    ],
)
def test_downloads(tab, kind, name, start):
    tab.press("title", "../<b>x")
    tab.use("download", kind)
    ((message, data),) = (sent for sent in tab.sent if "download" in sent[0])
    assert (message["download"], data[: len(start)]) == (name, start)


def test_saving_asks_before_it_replaces_another_file(tab, tmp_path):
    path = tmp_path / "mine.toml"
    for _again in range(2):
        tab.press("turn")
        tab.use("save", form={"path": str(path)})
        assert Layout.load(path) == tab.editor.layout
    HOTEL.save(path)
    tab.use("save", form={"path": str(path)})
    assert Layout.load(path) == HOTEL
    assert "Replace that file" in tab.desk.drawers.html
    tab.use("replace", path)
    assert Layout.load(path) == tab.editor.layout


@pytest.mark.parametrize("variable", ["VOILA_KERNEL_ID", "VOILA_PREHEAT"])
def test_a_visitor_can_neither_write_nor_read_a_path(send, tmp_path, monkeypatch, variable):
    monkeypatch.setenv(variable, "False")
    tab, path = Tab(send), tmp_path / "mine.toml"
    assert 'data-action="save"' not in tab.desk.drawers.html
    tab.use("save", form={"path": str(path)})
    tab.use("replace", path)
    assert not path.exists()
    HOTEL.save(path)
    tab.use("bundled", path)
    tab.use("lender", path)
    assert tab.editor.layout == HEADQUARTERS
    assert "<title>" not in tab.desk.drawers.html


def test_in_a_notebook_the_tower_is_played_in_place(send):
    editor = Editor(HOTEL)
    (desk,) = editor.children
    send(desk.checks, "play")
    way_back, play = editor.children
    assert isinstance(play, Play)
    assert play.game.layout == HOTEL
    send(way_back, "back")
    assert editor.children == (desk,)


def test_an_unplayable_tower_says_why(tab):
    tab.use("blank")
    tab.press("play")
    assert "a way to the roof" in tab.says
    assert tab.editor.children == (tab.desk,)
