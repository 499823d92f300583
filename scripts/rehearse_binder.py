"""Rehearse a Binder launch without Docker: use the app in Chromium, on a server like Binder's.

Run it from the repository's root, with the test and rehearsal extras: ``python -m scripts.rehearse_binder``.
"""

import re
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from scripts import rehearsal
from scripts.binder_imitation import Image, Launch, built, launched, within_limits
from scripts.rehearsal import step
from tests.browser import friends, harness
from upstairs import Game


def open_as_a_friend(browser: Browser, image: Image, link: str) -> Game:
    """Try the link in another browser, paste it into a launch of one's own, and then launch again."""
    friend = harness.Visitor(browser)
    friend.page.goto(link)
    expect(friend.page.get_by_role("heading", name="Binder inaccessible")).to_be_visible()
    with launched(image) as own:
        friend.open(f"{own.app}?token={own.token}")
        friend.page.get_by_text("Open a link, or move your work").click()
        friend.page.get_by_label("Paste a link").fill(link)
        with friend.page.expect_navigation():
            friend.page.get_by_role("button", name="Open a link").click()
        friend.loaded()
        rehearsal.board_is_drawn(friend)
        friend.page.goto("about:blank")
    with launched(image, own.server.port) as later:
        friend.open(f"{later.app}?token={later.token}")
        friend.follow("Back to your game")
        game: Game = friend.stored_game()
        friend.leave()
    return game


def use(browser: Browser, image: Image, launch: Launch) -> None:
    visitor, server, token, pages = harness.Visitor(browser), launch.server, launch.token, launch.pages
    page = visitor.page

    with step("The launch path opens the home page, on a kernel of that environment"):
        visitor.open(f"{launch.app}?token={token}")
        expect(page.locator(".up-home")).to_be_visible()
        assert Path(server.kernel_of(page).cmdline()[0]).parent == image.python.parent

    with step("The token has left the address bar, and a reload does without it"):
        assert page.url == launch.app, page.url
        assert token not in page.content()
        visitor.reload()

    with step("The navigation leads to every section"):
        for section in ("Learn", "Play", "Puzzles", "Build", "Rules"):
            visitor.follow(re.compile(f"^{section}$"))
            assert page.url == f"{pages}/{section.lower()}.ipynb", page.url
            expect(page.locator(".up-nav [aria-current=page]")).to_have_text(section)
        visitor.follow("Upstairs")

    with step("A task can be finished"):
        rehearsal.finish_a_task(visitor)

    with step("A lesson's sandbox follows its board and its slider"):
        visitor.open(f"{pages}/04-lifts.ipynb")
        sandbox = page.locator(".up-sandbox")
        for field in ("d10", "b10", "a13"):
            visitor.pick(field, sandbox)
        sandbox.get_by_role("slider", name="Points:").press("ArrowLeft")
        expect(sandbox.get_by_role("status")).to_have_text("A move from a13 can end on c13.")

    with step("A Stepper goes through a round"):
        visitor.open(f"{pages}/08-whole-round.ipynb")
        visitor.press("One move forward")
        expect(page.locator(".up-sandbox")).to_contain_text("Blue takes the 4 and moves from b1 to a4.")

    with step("The editor changes a card, and checks the tower"):
        visitor.open(f"{pages}/build.ipynb")
        rehearsal.board_is_drawn(visitor)
        visitor.press("Clear")
        expect(page.locator(".up-problems")).to_contain_text("Balcony")

    with step("A turn can be played"):
        game = rehearsal.play_a_turn(visitor, f"{pages}/play.ipynb")

    with step("Share gives a link without the token, and says how a friend can open it"):
        visitor.press("Share")
        link = page.get_by_role("textbox", name="Link", exact=True).input_value()
        assert link.startswith(f"{pages}/play.ipynb#game="), link
        assert token not in link
        expect(page.locator(".up-share")).to_contain_text("paste it into “Open a link” in their own Upstairs")

    with step(
        "The friend meets a login page, follows that advice, and has the game in their next launch too"
    ):
        assert open_as_a_friend(browser, image, link).position == game.position

    with step(
        "A room advises play by link, and has no invitation until it may hold the token; a friend joins"
    ):
        visitor.open(f"{pages}/play.ipynb#friends")
        friends.open_room(visitor, "Ada")
        for advice in ("ends with this launch", "On Binder, play by link", "they can run any code"):
            expect(page.locator(".up-room")).to_contain_text(advice)
        expect(page.locator(".up-room .up-share")).to_have_count(0)
        visitor.use(page.get_by_label("Put the token into the link"))
        (friend := harness.Visitor(browser)).open(friends.invitation(visitor))
        assert token not in friend.page.url
        friends.take_seat(friend, "Ben")
        friends.play({"Ada": visitor, "Ben": friend}, 3)
        friend.leave()

    with step("A German browser is led to the German pages, and can switch back"):
        german = harness.Visitor(browser, locale="de-DE")
        german.page.goto(f"{launch.app}?token={token}")
        german.page.wait_for_url(f"{pages}/de/home.ipynb")
        german.loaded()
        expect(german.page.locator("html")).to_have_attribute("lang", "de")
        german.follow("English")
        expect(german.page.get_by_role("link", name="Start learning")).to_be_visible()
        german.leave()

    with step("Only the open page still has a kernel"):
        harness.wait_for(lambda: server.kernels() == [server.kernel_of(page)], "the other kernels to end")

    with step("JupyterLab runs the welcome page"):
        rehearsal.run_in_jupyterlab(visitor, launch.lab)
    assert "A callback failed" not in server.log


def main() -> None:
    with (
        built() as image,
        launched(image) as launch,
        sync_playwright() as playwright,
        within_limits(launch.server),
    ):
        use(harness.launch(playwright), image, launch)


if __name__ == "__main__":
    main()
