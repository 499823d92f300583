"""The main journeys, which the other files make in Chromium, once more in Firefox."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import harness, test_editor, test_learning, test_nothing_lost, test_playing


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if harness.find_firefox() is None:
        pytest.skip("Firefox is not on PATH. Install it, or set UPSTAIRS_FIREFOX to its path.")
    with sync_playwright() as playwright:
        yield harness.launch_firefox(playwright, tmp_path_factory.mktemp("downloads"))


def test_this_is_firefox(visit):
    assert "Firefox/" in visit().page.evaluate("navigator.userAgent")


def test_a_lesson(app, visit):
    test_learning.test_the_ten_minute_path_leads_to_a_first_game_and_survives_a_reload(app, visit)


def test_a_game(app, visit):
    test_playing.test_a_newcomer_plays_a_whole_game_by_clicking(app, visit)


def test_an_edit(app, visit, tmp_path):
    test_editor.test_a_tower_from_the_first_stroke_to_a_game(app, visit, harness.DESKTOP, tmp_path)


def test_a_reload(app, visit):
    test_nothing_lost.test_two_tabs_keep_both_games(app, visit)
