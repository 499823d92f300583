"""One chooser offers the user's towers in Play, in rooms, to the referee and for the final check."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.storage.browser import Browser, Tab
from tests.ui.learn.test_learning_is_kept import best_check, import_into
from tests.ui.tasks.test_exercise import answer
from tests.ui.towers.owner import HOTEL, MINE, PAGES, chosen, draft, tab_at, tiles, with_drafts
from tests.ui.user import FormReader, User
from upstairs import Layout
from upstairs.engine import links
from upstairs.lessons import exam
from upstairs.storage.classes.results import results_of
from upstairs.storage.learners import OwnEntries
from upstairs.ui.pages.editor import layout_edits

BUNDLED = ["headquarters", "citadel", "emporium", "hotel"]
STAIRS_ONLY = replace(Layout.load("citadel"), name="Keep")


@pytest.mark.parametrize("page", PAGES)
def test_own_towers_come_first_and_an_unplayable_one_says_why(page):
    tab = tab_at(page, with_drafts(MINE, "grid = 9", HOTEL, layout_edits.blank()))
    shown = tiles(tab.shown)
    assert [key for key in shown if key != "shuffled"] == ["draft:0", "draft:3", *BUNDLED]
    assert (shown["draft:0"], shown["draft:3"]) == (("", "<b>Mine"), ("disabled", "My tower"))
    assert "This tower cannot be played. 0 start fields have a way to the roof" in tab.shown.text
    assert "has no way from floor 1 up to floor 2." in tab.shown.text
    tab.shown.send("ChooseTower", "draft:0")
    assert chosen(tab.shown) == chosen(tab.load()) == "draft:0"
    assert tab.shown.scene.tower == MINE.tower


def test_of_thirty_drafts_four_and_the_chosen_one_are_shown_and_no_two_names_are_alike():
    user = tab_at("play", with_drafts(*[replace(MINE, name=HOTEL.name)] * 30)).shown
    latest = [f"draft:{day}" for day in (29, 28, 27, 26)]
    assert list(tiles(user)) == [*latest, *BUNDLED]
    user.press("Show all 30 of yours")
    assert len({name for _state, name in tiles(user).values()}) == 34
    assert tiles(user)["hotel"] == ("", "Grand Hotel")
    user.send("ChooseTower", "draft:2")
    user.press("Show fewer")
    assert list(tiles(user)) == [*latest, "draft:2", *BUNDLED]


@pytest.mark.usefixtures("sqlite_url")
@pytest.mark.parametrize(("fragment", "start"), [("", "StartGame"), ("friends", "OpenRoom")])
def test_a_draft_is_played_with_all_its_guards(fragment, start):
    user = tab_at("play", with_drafts(MINE), fragment).shown
    user.send("ChooseTower", "draft:0")
    user.send(start, form=FormReader(user.panel.html, start).values)
    assert (user.scene.tower, set(user.widget.game.guards)) == (MINE.tower, set(MINE.guards))


def by_link(user):
    user.press("Play by link")


@pytest.mark.parametrize(("fragment", "start"), [("", User.start), ("friends", by_link)])
def test_no_game_starts_on_another_tower_if_the_chosen_one_was_deleted_meanwhile(fragment, start):
    user = tab_at("play", browser := with_drafts(MINE), fragment).shown
    user.send("ChooseTower", "draft:0")
    Tab(browser).store.keep("draft:0", None)
    start(user)
    assert (user.widget.game, chosen(user)) == (None, "headquarters")
    assert "Please choose again." in user.text
    start(user)
    assert user.widget.game.layout.name == "Headquarters"


def test_an_opened_tower_is_offered_once():
    user = tab_at("referee", with_drafts(MINE), links.fragment(MINE)).shown
    assert (list(tiles(user)), chosen(user)) == (["draft:0", *BUNDLED], "draft:0")
    user.send("OpenLink", links.fragment(STAIRS_ONLY))
    user.send("ChooseTower", "hotel")
    assert list(tiles(user)) == ["own", "draft:0", *BUNDLED]


def test_the_referee_gives_guards_to_a_tower_that_names_none():
    user = tab_at("referee", with_drafts(replace(MINE, guards=()))).shown
    user.send("ChooseTower", "draft:0")
    user.press("Reset the figures")
    assert sorted(one.field.floor for one in user.scene.figures if one.seat is None) == [15, 18, 18, 21]


def test_a_check_stays_on_its_tower_says_what_that_lacks_and_counts_for_a_class():
    tab = tab_at("check", browser := with_drafts(STAIRS_ONLY))
    tab.shown.send("ChooseTower", "draft:0")
    browser.entries["draft:0"] = draft(MINE)
    elsewhere = {}
    for topic in exam.topics(4):
        user = tab.load() if topic == "roof" else tab.shown
        if user.scene.tower != STAIRS_ONLY.tower:
            elsewhere[topic] = user.text.partition('"Keep" has ')[2].partition(",")[0]
        answer(user, exam.question(4, topic, STAIRS_ONLY), rightly=topic != "lift")
        assert not tiles(user), "Changing the tower now would give a second try."
        user.send("NextQuestion")
    assert elsewhere == {
        "escalator-one-way": "no escalator",
        "lift": "no lift across three floors",
        "shaft-blocked": "no lift to ride",
    }
    assert results_of(OwnEntries(tab.store)).check.count("1") == 9
    tab.shown.send("ChooseTower", "shuffled")
    assert "Question 1 of 10" in tab.shown.text
    assert best_check(browser) == 9


def test_a_stored_check_on_a_tower_opens_and_is_imported():
    stored = (Path(__file__).parents[2] / "formats" / "check-2.txt").read_text(encoding="utf-8")
    import_into(browser := Browser({"check": "4 "}), {"check": stored})
    import_into(browser, {"check": "4 1011"})
    user = tab_at("check", browser).shown
    assert "Question 4 of 10" in user.text
    assert user.scene.tower.names == ("A",) * 9


def test_a_check_whose_tower_is_damaged_is_set_aside():
    tab_at("check", browser := Browser({"check": "4 1\ngrid = 9"}))
    assert browser.entries == {"damaged:check": "4 1\ngrid = 9", "check": "4 "}
