"""A reload at any moment changes nothing that was made on the play page."""

import json
import random

import pytest

from tests.storage.browser import Browser
from tests.ui.reloading import PageTab
from tests.ui.user import User, game_at
from upstairs import bots
from upstairs.engine import links
from upstairs.ui import Play
from upstairs.ui.pages.play.setup.session import FIRST_CHOICES


def play_page(page):
    return User(Play(page=page))


def tab_with(game):
    return PageTab(Browser(), play_page, links.fragment(game))


def labels(user):
    return [label for label, *_rest in user.buttons()]


def test_redo_and_the_typed_rolls_of_a_finished_game_outlast_a_reload():
    tab = tab_with(game_at(["f13", "k1"]))
    tab.shown.send("SetRealDice", "on")
    game, bot = tab.shown.widget.game, bots.create("runner", seed=1)
    for _step in range(40):
        if not game.outcome:
            tab.shown.type(f"1 1 / {game.round % 3 + 2} 5" if game.phase == "roll" else str(bot.choose(game)))
    whole = game.history
    assert (game.phase, len(whole) > 3) == ("over", True)
    tab.shown.type(*["undo"] * len(whole))
    user = tab.load()
    assert "Same roll: 1 1 / 2 5" in labels(user)
    user.type(*["redo"] * len(whole))
    assert (user.widget.game.history, user.widget.game.phase) == (whole, "over")


def test_an_entered_roll_comes_again_after_a_reload_without_real_dice():
    tab = tab_with(game_at(["a1", "k1"], [], "roll 1 1 / 2 3", "agent 2 c2", "agent 3 l3"))
    tab.shown.send("SetRealDice", "on")
    tab.shown.type("35/52")
    tab.shown.send("SetRealDice", "")
    tab.shown.press("Undo")
    tab.load().type("3 l3", "roll")
    assert str(tab.shown.widget.game.history[-1]) == "roll 3 5 / 5 2"


def test_a_set_up_that_is_half_filled_in_outlasts_a_reload():
    tab = PageTab(Browser(), play_page)
    tab.shown.send("ChooseSetup", form={**FIRST_CHOICES, "name0": "Zoë", "tower": "hotel"})
    assert 'value="Zoë"' in tab.load().panel.html
    assert 'value="hotel" checked' in tab.shown.panel.html


@pytest.mark.parametrize("name", ["undone", "rolls", "faces", "link", "by_link"])
@pytest.mark.parametrize(
    "damage", [7.5, "x", None, [7], [["agent 9 z9"]], [[7]], {"1": 7}, {"x": "y"}, {"seat": 9, "received": 0}]
)
def test_a_game_opens_without_an_option_that_is_damaged(name, damage):
    game = game_at(["a1", "k1"])
    entry = {"title": "", "text": game.dumps(), "options": {"real_dice": True, name: damage}, "saved": 1}
    user = PageTab(Browser({"game:a": json.dumps(entry)}), play_page).shown
    assert "Redo" not in labels(user)
    user.type("1", "1", "2", "3")
    assert [str(move) for move in user.widget.game.history] == ["roll 1 1 / 2 3"]


def use_at_random(user, chance):
    game = user.widget.game
    match chance.choice(["move"] * 5 + ["undo"] * 3 + ["button"] * 4 + ["switch"]):
        case "move" if game.real_dice and game.phase == "roll":
            user.type("{} {} / {} {}".format(*(chance.randint(1, 6) for _die in range(4))))
        case "move":
            user.type(str(chance.choice(game.legal_moves() or ["roll"])))
        case "undo":
            user.type("undo")
        case "switch" if "SetCoach" in user.panel.html:
            user.send("SetRealDice", chance.choice(["on", ""]))
        case "button":
            slow_or_final = ("Hint", "PlayBest", "ShowReview", "DeleteSaved", "OpenRoom")
            _label, action, value = chance.choice(
                [one for one in user.buttons() if one[1] not in slow_or_final]
            )
            user.send(action, value)


def all_that_was_made(user):
    """The game, and what the page's buttons and next steps make of it. This uses the page up."""
    for way_back in ("Back to the game", "To the latest move"):
        if way_back in labels(user):
            user.press(way_back)
    game = user.widget.game
    made = [game.dumps(), game.undone_rolls.get(game.round + 1), "End play by link" in labels(user)]
    made.append(user.text.partition("Pick the face of")[2][:16])
    while "Redo" in labels(user):
        user.press("Redo")
        made.append(game.history)
    if "Roll the dice" in labels(user):
        user.press("Roll the dice")
    return [*made, game.history]


@pytest.mark.parametrize("seed", range(12))
def test_a_reload_changes_nothing_whatever_was_done_in_this_tab_or_another(seed):
    chance = random.Random(seed)
    first = tab_with(game_at(["a1", "k1"], ["k18"]))
    tabs = [first, PageTab(first.browser, play_page)]
    for _step in range(40):
        tab = chance.choice(tabs)
        if chance.random() < 0.1:
            tab.load()
        stored = dict(first.browser.entries)
        use_at_random(tab.shown, chance)
        has_saved_its_game = stored.get(key := tab.own.entries["tab:game"]) != first.browser.entries[key]
        if has_saved_its_game and chance.random() < 0.3:
            twin = PageTab(Browser(first.browser.entries), play_page)
            twin.own.entries = dict(tab.own.entries)
            assert all_that_was_made(twin.load()) == all_that_was_made(tab.shown)
