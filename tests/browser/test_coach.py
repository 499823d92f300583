from playwright.sync_api import expect

from tests.analysis.test_coach import last_shot
from tests.bots.test_strong import in_corridors
from tests.browser.harness import PHONE, SCREENS
from tests.browser.looks import flaws
from tests.browser.test_playing import open_game, upload
from upstairs import Game, Layout


def test_a_warning_and_a_hint_on_a_phone_and_then_a_review(app, visit):
    user = open_game(app, visit(PHONE), Game(Layout.load("headquarters")))
    user.press("Hint")
    board, bar = (user.page.locator(part).bounding_box() for part in (".up-board", ".up-turn"))
    assert board["y"] + board["height"] * 0.98 < bar["y"], "The hints cover the start fields."

    game = in_corridors("2 2 / 1 3", ["k1", "a1"], ["d3"])
    open_game(app, user, game)
    expect(user.page.get_by_label("Coach: a warning")).to_be_checked()  # It stays on from the game before.
    user.choose("agent 3 l3")
    user.pick("l3")
    user.pick("l3")
    assert user.page.get_by_text("Are you sure?").is_visible()
    user.press("Hint")
    assert user.page.get_by_text("Then Orange cannot use the 3, and is trapped").is_visible()
    user.make("agent 1 l1")
    user.make("guard d3 c1")
    assert user.stored_game().winner == 0

    game = last_shot()
    upload(user, game)
    user.press("Review the game")
    user.page.get_by_role("img", name="Each player’s chance to win").wait_for()
    user.settle()
    expect(user.page.get_by_role("heading", name="Review", exact=True)).to_be_in_viewport()
    assert flaws(user.page) == []
    for screen in (SCREENS["844x390"], PHONE):
        user.page.set_viewport_size(screen["viewport"])
        user.use(user.page.get_by_role("button", name="Show", exact=True).first)
        expect(user.page.locator(".up-turn .up-note")).to_be_in_viewport(ratio=1)
        expect(user.page.locator(".up-board")).to_be_in_viewport(ratio=0.9)
        user.press("Back to the review")
    user.use(user.page.get_by_role("button", name="Retry").first)
    user.press("Hint")
    user.pick(user.page.locator(".up-hints button").first.get_attribute("value").split()[-1])
    assert user.page.get_by_text("Well found!").is_visible()
    assert user.stored_game().history == game.history
