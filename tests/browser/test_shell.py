"""The shell in a real browser: the address bar, other sites, a full store, and a hub's users."""

from playwright.sync_api import expect

from tests.browser import harness
from tests.storage.test_store import entry
from tests.ui.user import game_at
from upstairs.engine import links

GAME = links.fragment(game_at(["a1", "k1"], [], "roll 1 1 / 2 3"))
FILL_UP = """() => {
  for (let size = 1 << 22, count = 0; size; ) {
    try { localStorage.setItem(`filler${count++}`, 'x'.repeat(size)) } catch { size >>= 1 }
  }
}"""


def test_the_token_leaves_the_address_bar_and_the_rest_stays(app, visit):
    page = visit().page
    for address in (app.page("learn"), app.page("nothing")):
        page.goto(f"{address}?token=secret&a=b#Top")
        assert page.url == f"{address}?a=b#Top"


def test_another_site_can_link_to_a_page_but_not_embed_it(app, visit):
    visitor, home = visit(), app.page("home")
    visitor.page.goto(f"http://127.0.0.1:{app.port}/nothing")  # To a browser, this is another site.
    with visitor.page.expect_response(home) as answer:
        visitor.page.set_content(f'<iframe src="{home}"></iframe><a href="{home}">Go</a>')
    assert answer.value.status == 403
    visitor.follow("Go")


def test_the_notice_of_a_full_store_goes_when_there_is_room(app, visit):
    visitor = visit()
    visitor.open(app.page(f"play#{GAME}"))
    visitor.page.evaluate(FILL_UP)
    visitor.make("agent 2 c2")
    notice, unsaved = visitor.page.get_by_text("blocked or full"), visitor.page.locator("[data-unsaved]")
    expect(notice).to_be_visible()
    expect(unsaved).to_have_js_property("hidden", False)
    visitor.page.evaluate("localStorage.removeItem('filler0')")
    expect(notice).to_have_count(0)
    expect(unsaved).to_have_js_property("hidden", True)
    assert len(visitor.stored_game().history) == 2


def test_a_hubs_users_have_their_own_work_and_one_takes_over_the_old(visit):
    visitor = visit(fresh=True)
    page, offer = visitor.page, visitor.page.locator(".up-unclaimed")
    with harness.app_server(forked=True, variables={"JUPYTERHUB_USER": "ada"}) as server:
        page.goto(server.page("nothing"))
        page.evaluate("(text) => localStorage.setItem('upstairs:1:game:old', text)", entry("old"))
        visitor.open(server.page("home"))
        visitor.press("They are not mine")
        visitor.reload()
        expect(offer).to_be_hidden()
        expect(page.get_by_role("link", name="Play a game")).to_be_visible()
        visitor.open(server.page("home#take-over"))
        with page.expect_navigation():
            page.get_by_role("button", name="Take them over").click()
        expect(page.get_by_role("link", name="Back to your game")).to_be_visible()
        page.goto("about:blank")
    with harness.app_server(port=server.port, forked=True, variables={"JUPYTERHUB_USER": "ben"}) as server:
        visitor.open(server.page("home"))
        expect(page.get_by_role("link", name="Play a game")).to_be_visible()
        expect(offer).to_be_hidden()
        assert page.evaluate("localStorage.getItem('upstairs:1@ada:game:old')") == entry("old")
