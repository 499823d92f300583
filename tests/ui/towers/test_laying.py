"""Tonight's tower is laid out card by card, kept once, and offered first on every page."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.storage.browser import Browser
from tests.ui.learn.test_learning_is_kept import import_into
from tests.ui.towers.owner import MINE, PAGES, chosen, tab_at, tiles, with_drafts
from upstairs import Layout
from upstairs.engine.cards import Card
from upstairs.storage.tonight import read_tonight
from upstairs.ui.pages.play.setup.session import FIRST_CHOICES

DEALT, NEXT_DEALT = (replace(MINE, grid=MINE.shuffled(seed).grid) for seed in (1, 2))
SAMPLE = (Path(__file__).parents[2] / "formats" / "tonight-1.json").read_text(encoding="utf-8")


def pick(user, *names):
    for name in names:
        user.press(name)


def lay_out(user, layout):
    """Ten gestures: the ninth card needs none."""
    pick(user, "Lay out tonight’s tower", *layout.tower.names[:8], "Use this tower")


def tonight(browser):
    return read_tonight(browser.entries["tonight"]).layout


@pytest.mark.parametrize("page", PAGES)
def test_it_is_laid_out_on_one_page_and_comes_first_on_all(page):
    browser = with_drafts(MINE)
    before = dict(browser.entries)
    tab_at("referee", browser).shown.send("ChooseTower", "citadel")
    lay_out(user := tab_at(page, browser).shown, DEALT)
    assert (user.scene.tower, chosen(user), tonight(browser)) == (DEALT.tower, "tonight", DEALT)
    for other in PAGES:
        user = tab_at(other, browser).shown
        assert next(iter(tiles(user))) == "tonight"
        assert (chosen(user) == "tonight") == (other in ("play", "referee", page))
    assert {key: text for key, text in browser.entries.items() if key.startswith("draft:")} == before


def test_the_next_evening_replaces_it_and_a_later_choice_stays():
    play, referee = tab_at("play", browser := with_drafts(MINE)), tab_at("referee", browser)
    play.shown.send("ChooseSetup", form={**FIRST_CHOICES, "shuffle": "on"})
    lay_out(play.shown, DEALT)
    assert "The board now shows tonight’s tower." in referee.load().text
    keys = set(browser.entries)
    lay_out(play.load(), NEXT_DEALT)
    assert (referee.load().scene.tower, set(browser.entries)) == (NEXT_DEALT.tower, keys)
    referee.shown.press("Undo")
    assert referee.load().scene.tower == DEALT.tower
    play.shown.start()
    assert play.shown.widget.game.layout == NEXT_DEALT


def test_mistakes_are_taken_back_and_a_reload_loses_no_card():
    tab, (first, second, third, *rest) = tab_at("play", browser := with_drafts(MINE)), DEALT.tower.names
    tab.shown.start()
    pick(tab.shown, "New game", "Lay out tonight’s tower", second, first, third)
    pick(tab.shown, f"Take back {second}, top left", f"Take back {first}, top middle")
    assert "Place 1 of 9, top left" in tab.load().text
    assert third not in [label for label, _action, _value in tab.shown.buttons()]
    pick(tab.shown, first, second)
    assert "Place 4 of 9, middle left" in tab.shown.text
    pick(tab.shown, *rest[:-1], "Use this tower")
    assert tonight(browser) == DEALT
    pick(tab.shown, "Lay out tonight’s tower", first, "Cancel")
    assert tonight(browser) == DEALT
    assert "Place" not in tab.load().text


def test_an_unplayable_order_is_explained_and_spare_and_repeated_cards_can_be_laid():
    cards = {"Stairs": Card.parse(stairs=["a1-a2-a3-a4-a5-a6"]), "Attic": Card(), "Spare": Card()}
    deck = Layout("Deck", (("Stairs", "Attic", "Stairs"), *[("Stairs",) * 3] * 2), cards)
    user = tab_at("referee", browser := with_drafts(deck)).shown
    pick(user, "Lay out tonight’s tower", "Stairs", "Spare", *["Stairs"] * 7)
    assert "This tower cannot be played." in user.text
    assert 'Card "Spare" has no way from floor 18 up to floor 19.' in user.text
    assert "Use this tower" not in user.text
    pick(
        user, "Take back Spare, top middle", "Take back Stairs, top left", "Attic", "Stairs", "Use this tower"
    )
    assert tonight(browser).grid[0] == ("Attic", "Stairs", "Stairs")


def test_the_cards_are_those_of_last_time_even_once_their_draft_is_gone():
    tab = tab_at("play", browser := with_drafts(MINE, replace(Layout.load("citadel"), name="Later")))
    tab.shown.press("Lay out tonight’s tower")
    tab.shown.send("LayOut", "draft:0")
    pick(tab.shown, *DEALT.tower.names[:8], "Use this tower")
    lay_out(tab.shown, NEXT_DEALT)
    del browser.entries["draft:0"], browser.entries["draft:1"]
    for layout in (DEALT, NEXT_DEALT):
        lay_out(tab.load(), layout)
        assert tonight(browser) == layout


def test_an_import_keeps_the_one_that_was_laid_out_later():
    browser = Browser()
    assert "1 new item" in import_into(browser, {"tonight": SAMPLE})
    assert tab_at("play", browser).shown.scene.tower.names == ("B", *"A" * 8)
    lay_out(tab_at("play", other := with_drafts(MINE)).shown, DEALT)
    import_into(browser, other.entries)
    import_into(browser, {"tonight": SAMPLE})
    assert tonight(browser) == DEALT


@pytest.mark.parametrize("damage", [{"layout": "grid = 9"}, {"layout": []}, {"laid": 1e99}, {"format": 2}])
def test_a_damaged_one_is_set_aside(damage):
    text = json.dumps(json.loads(SAMPLE) | damage)
    tab = tab_at("play", browser := Browser({"tonight": text}))
    assert (browser.entries, len(tab.warnings)) == ({"damaged:tonight": text}, 1)
    import_into(browser := Browser({"tonight": SAMPLE}), {"tonight": text})
    assert browser.entries == {"tonight": SAMPLE, "damaged:tonight": text}
