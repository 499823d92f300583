"""What a page does by itself: under our server, and under Jupyter Server's Voila, as on Binder."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.ui.user import game_at
from upstairs.engine import links
from upstairs.i18n import _, in_language
from upstairs.resources import NOTEBOOKS

GAME = game_at(["a1", "k1"], [], "roll 1 1 / 2 3")
LIKE_IOS = "addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true)"
SILENT_ONCE = """if (!sessionStorage.wasSilent) WebSocket.prototype.send = () => {};
sessionStorage.wasSilent = true"""


@pytest.fixture(scope="module")
def jupyter_server(tmp_path_factory):
    folder = shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("jupyter") / "notebooks")
    shutil.copy(folder / "play.ipynb", folder / "mine.ipynb")
    options = ("--port={port}", "--no-browser", "--allow-root", "--IdentityProvider.token=secret")
    place = ("--ServerApp.base_url=/user/x/", f"--ServerApp.root_dir={folder}")
    with harness.Server("jupyter_server", *options, *place, forked=True) as server:
        server.url += "/user/x"
        yield server


@pytest.fixture(params=["app", "jupyter_server"])
def server(request):
    return request.getfixturevalue(request.param)


def address(server, page, fragment=""):
    return f"{server.page(page)}?token=secret{fragment}"


def test_on_an_older_iphone_a_page_loads_leaving_ends_its_kernel_and_back_works(server, visit):
    visitor = visit()
    visitor.page.add_init_script(f"{LIKE_IOS}; {harness.LIKE_SAFARI_16}")
    visitor.open(address(server, "learn"))
    kernel = server.kernel_of(visitor.page)
    visitor.page.goto("about:blank")
    harness.wait_for(lambda: not kernel.is_running(), "the kernel to end", seconds=30)
    visitor.page.go_back()
    visitor.loaded()
    # Playwright turns the browser's cache of pages off, so this stands in for coming out of it.
    with visitor.page.expect_navigation():
        visitor.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    visitor.loaded()


def test_a_browser_that_is_too_old_is_told_so_in_its_language(server, visit):
    page = visit(locale="de-AT").page
    page.add_init_script("CSS.supports = (...words) => !words.join().includes('color-mix')")
    page.goto(address(server, "de/home"))
    with in_language("de"):
        expect(page.get_by_role("heading")).to_have_text(_("This browser is too old for Upstairs"))
    expect(page.get_by_role("alert").locator("[lang=de]")).to_contain_text("Safari 16.4", use_inner_text=True)
    expect(page.get_by_role("alert").locator("[lang=en]")).to_be_hidden()


def test_without_its_kernel_a_page_offers_a_reload(server, visit):
    """First the kernel is gone, then it is silent, and at last all is well."""
    visitor = visit(harness.PHONE)
    page, alert = visitor.page, visitor.page.get_by_role("alert")

    def take_the_offer():
        expect(alert).to_contain_text("nicht geladen", timeout=5000)
        expect(page.get_by_text("<Page>")).to_be_hidden()
        with page.expect_navigation():
            page.get_by_role("button", name="Neu laden").tap()

    with page.route("**/api/kernels/*", lambda route: route.fulfill(status=404)):
        page.goto(address(server, "de/learn"))
        page.locator("body > .up-stalled").wait_for(state="attached")
        expect(alert).to_be_visible(timeout=5000)
    page.add_init_script(SILENT_ONCE)
    take_the_offer()
    page.locator("body > .up-stalled").wait_for(state="attached")
    expect(alert).to_be_hidden()
    page.evaluate("{ const now = performance.now(); performance.now = () => now + 15_000 }")
    take_the_offer()
    visitor.loaded()
    expect(page.locator(".up-stalled")).to_have_count(0)


def test_a_link_opens_in_the_browsers_language_until_one_is_chosen(server, visit):
    visitor, link = visit(locale="de-AT"), address(server, "play", f"#{links.fragment(GAME)}")
    visitor.page.goto(link)
    visitor.page.wait_for_url("**/de/play.ipynb*")
    visitor.loaded()
    assert visitor.stored_game().position == GAME.position
    visitor.follow("English")
    visitor.open(address(server, "home"))
    assert urlsplit(visitor.page.url).path.endswith("/render/home.ipynb")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "en")


def test_a_notebook_of_ones_own_stays_english_and_share_says_who_can_open_a_link(jupyter_server, visit):
    visitor = visit(locale="de-DE")
    visitor.open(address(jupyter_server, "mine", f"#{links.fragment(GAME)}"))
    visitor.press("Share")
    expect(visitor.page.get_by_text("paste it into “Open a link”")).to_be_visible()
    assert "secret" not in visitor.page.get_by_role("textbox", name="Link", exact=True).input_value()
