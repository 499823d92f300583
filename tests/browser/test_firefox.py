"""The main journeys, which the other files make in Chromium, once more in Firefox."""

import pytest

from tests.browser import harness, test_editor, test_learning, test_nothing_lost, test_playing
from tests.browser.profiles import Profiles


@pytest.fixture(scope="module")
def profiles(playwright, tmp_path_factory):
    if harness.find_firefox() is None:
        pytest.skip("Firefox is not on PATH. Install it, or set UPSTAIRS_FIREFOX to its path.")
    with harness.launch_firefox(playwright, tmp_path_factory.mktemp("downloads")) as browser:
        yield Profiles(browser.new_context)


def test_this_is_firefox(visit):
    assert "Firefox/" in visit().page.evaluate("navigator.userAgent")


def test_a_lesson(app, visit):
    test_learning.test_the_ten_minute_path_leads_to_a_first_game_and_survives_a_reload(app, visit)


def test_a_game(app, visit):
    """Its beginning and its last rounds, which between them have every kind of move."""
    visitor = visit(reduced_motion="no-preference")
    test_playing.start_as_a_newcomer(app, visitor)
    game, placing = next(test_playing.turns(visitor))
    visitor.make(placing)
    assert visitor.stored_game().history[len(game.history)] == placing
    late = test_playing.near_its_end(test_playing.against_the_computer(), rounds=2)
    test_playing.click_to_the_end(test_playing.upload(visitor, late))


def test_an_edit(app, visit, tmp_path):
    test_editor.test_a_tower_from_the_first_stroke_to_a_game(app, visit, harness.DESKTOP, tmp_path)


def test_a_reload(app, visit):
    test_nothing_lost.test_two_tabs_keep_both_games(app, visit)
