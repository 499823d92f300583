"""Undo after a reload, and what earlier drafts are good for."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from tests.ui.editor.designer import parts
from tests.ui.editor.test_draft import act_at_random, draft_with
from tests.ui.editor.test_widget import HEADQUARTERS, HOTEL, Tab
from upstairs import Game
from upstairs.art.pictures import tower_svg
from upstairs.engine.cards import Card
from upstairs.ui.pages.editor.history import History, Snapshot, dump_history, load_history

UNDO = "tab:undo:0"
SAMPLE = (Path(__file__).parents[2] / "formats" / "undo-1.json").read_text(encoding="utf-8")


def reloaded(tab, **how):
    return Tab(tab.page.store.entries, **how)


def test_undo_and_redo_survive_reloads_across_drafts():
    tab, seen = Tab(), [HEADQUARTERS]
    for step in (["TurnCard"], ["OpenBundled", "hotel"], ["MirrorCard"], ["NewCard"]):
        tab.use(*step)
        seen.append(tab.editor.tower)
    for action, towers in (("Undo", seen[-2::-1]), ("Redo", seen[1:])):
        for tower in towers:
            tab = reloaded(tab)
            tab.press(action)
            assert tab.editor.tower == tower
    assert sorted(tab.drafts, key=repr) == [seen[-1], seen[1]]


def test_two_editors_in_one_tab_keep_a_history_each():
    build = Tab()
    build.press("TurnCard")
    essay = reloaded(build, layout=HOTEL)
    essay.press("ClearCard")
    for given, first in ((None, HEADQUARTERS), (HOTEL, HOTEL)):
        tab = reloaded(essay, layout=given)
        tab.press("Undo")
        assert tab.editor.tower == first


@pytest.mark.parametrize(
    "text",
    ["", "[]", SAMPLE[:200], SAMPLE.replace('"now":[', '"now":[9'), "[" * 9999, '{"format": 2}'],
    ids=["none", "list", "cut", "no such layout", "deep", "later"],
)
def test_a_history_that_cannot_be_read_costs_no_draft(text):
    tab = Tab()
    tab.press("ClearCard")
    after = Tab(tab.page.store.entries | {UNDO: text})
    assert (after.editor.tower, after.editor.session.draft.history.can_undo) == (tab.editor.tower, False)


def test_the_first_form_of_a_history_still_loads():
    history = load_history(SAMPLE)
    assert (history.now.layout.name, history.now.slot) == ("Büro", (0, 1))
    history.redo()
    assert history.now.layout.cards["B"].entries() == {"lifts": ["a1-a6"]}
    for _step in range(3):
        history.undo()
    assert (history.now.layout.name, history.now.stock, history.can_undo) == ("My tower", True, False)


def test_the_latest_steps_of_any_history_are_kept():
    draft, rng = draft_with(), random.Random(1)
    while len(draft.history.done) < 60 or not draft.history.undone:
        act_at_random(draft, rng)
    old, new = draft.history, load_history(dump_history(draft.history))
    assert (new.now, new.done, new.undone) == (old.now, old.done[-50:], old.undone)


def test_a_huge_tower_keeps_fewer_steps():
    huge = replace(HOTEL, cards={**HOTEL.cards, **{f"{number:x>100}": Card() for number in range(190)}})
    history = History(Snapshot(huge))
    for number in range(20):
        history.edit(replace(huge, name=str(number)))
    assert load_history(dump_history(history)).done == history.done[-6:]


@pytest.fixture
def with_a_draft():
    tab = Tab()
    tab.press("RenameTower", "<b>Mine")
    tab.press("MirrorCard")
    mine = tab.editor.tower
    tab.use("OpenBlank")
    [key] = (key for key, text in tab.page.store.entries.items() if "Mine" in text and key != UNDO)
    return tab, mine, key


def test_an_earlier_draft_has_its_picture_and_date(with_a_draft):
    tab, mine, _key = with_a_draft
    assert f"{tower_svg(mine.tower)}&lt;b&gt;Mine</button>" in parts(tab.editor).file_menu.html
    assert "<time" in parts(tab.editor).file_menu.html


def test_a_card_is_copied_from_a_draft_for_as_long_as_that_is_there(with_a_draft):
    tab, mine, key = with_a_draft
    assert f'<option value="{key}">&lt;b&gt;Mine<' in parts(tab.editor).tray.html
    tab.use("ShowCardsOf", key)
    tab.use("TakeCard", f"{key} Balcony")
    assert tab.editor.tower.cards["Balcony"] == mine.cards["Balcony"] != HEADQUARTERS.cards["Balcony"]
    tab.use("DeleteSaved", key)
    assert 'value="citadel Gate"' in parts(tab.editor).tray.html


def test_a_card_is_copied_from_a_file_and_a_bad_file_is_explained():
    tab, (name, card) = Tab(), next(iter(HOTEL.cards.items()))
    tab.use("ShowCardsOfFile", "game.toml", data=Game(HOTEL, players=2).dumps().encode())
    tab.use("ShowCardsOfFile", "bad.toml", data=b"grid = 9")
    assert ('"bad.toml" could not be opened' in tab.says, tab.editor.tower) == (True, HEADQUARTERS)
    tab.use("TakeCard", f"file {name}")
    assert (tab.editor.session.draft.card, tab.editor.tower.tower) == (card, HEADQUARTERS.tower)


def test_drafts_of_one_name_are_told_apart_and_a_damaged_one_says_so():
    entry = {"title": "Mine", "text": "grid = 9", "options": {"origin": 1}}
    tab = Tab({f"draft:{day}": json.dumps(entry | {"saved": day}) for day in (1, 2)})
    assert '"draft:2">Mine</option><option value="draft:1">Mine (2)<' in parts(tab.editor).tray.html
    tab.use("ShowCardsOf", "draft:1")
    assert "damaged" in tab.says
