"""Reloads, dead kernels, restarts, second tabs, bad storage, and moving between servers."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.ui.user import game_at
from upstairs.engine import links
from upstairs.hosting import DATA_VARIABLE

START = f"play#{links.fragment(game_at(['a1', 'k1'], [], 'roll 1 1 / 2 3'))}"
BLOCKED = (
    "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
)
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


def shows(visitor, text):
    expect(visitor.page.get_by_text(text).first).to_be_visible()


def resume(visitor):
    with visitor.page.expect_navigation():
        visitor.page.get_by_role("button", name="Resume").click()
    visitor.loaded()


def test_a_game_outlives_its_kernel_its_server_and_its_tab(visit):
    visitor = visit(fresh=True)
    with harness.app_server(forked=True) as server:
        visitor.open(server.page(START))
        visitor.make("agent 2 c2")
        server.kernel_of(visitor.page).kill()
        resume(visitor)
        visitor.make("agent 3 l3")
    visitor.page.get_by_role("button", name="Resume").click()
    shows(visitor, "The server cannot be reached")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Export my work").click()
    assert "agent 3 l3" in download.value.path().read_text()
    with harness.app_server(port=server.port, forked=True) as server:
        resume(visitor)
        shows(visitor, "k1 → l3")
        visitor.leave()
        later = visit(context=visitor.context)
        later.open(server.page("play"))
        shows(later, "k1 → l3")


def test_two_tabs_keep_both_games(app, visit):
    first = visit()
    first.open(app.page(START))
    second = visit(context=first.context)
    second.open(app.page("play"))
    first.make("agent 2 c2")
    second.make("agent 3 d1")
    for visitor, field in ((first, "c2"), (second, "d1")):
        visitor.reload()
        shows(visitor, f"a1 → {field}")


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_bad_storage_gives_a_notice_and_the_game_runs(app, visit, script):
    visitor = visit()
    visitor.page.add_init_script(script)
    visitor.open(app.page(START))
    shows(visitor, "storage is blocked or full")
    visitor.press("Close")
    visitor.make("agent 2 c2")
    shows(visitor, "a1 → c2")


def test_two_people_play_by_links_between_two_servers_and_work_moves_by_export(app, visit):
    here, there = visit(), visit(fresh=True)
    here.open(app.page(START))
    here.press("Share")
    here.use(here.page.get_by_text("Play on by link"))
    here.press("I am Orange")
    link = here.page.get_by_label("Link", exact=True).input_value()
    assert link.startswith(app.page("play#turn="))
    with harness.app_server(forked=True, variables={DATA_VARIABLE: str(app.folder / DATA_VARIABLE)}) as other:
        there.open(other.url)
        there.page.get_by_text("Open a link, or move your work").click()
        there.page.get_by_label("Paste a link").fill(link)
        with there.page.expect_navigation():
            there.page.get_by_role("button", name="Open a link").click()
        there.loaded()
        assert there.page.url.startswith(other.url)
        there.make("agent 2 c2")
        shows(there, "Now send this link to Orange.")
        here.press("New game")
        here.page.get_by_text("Open a game or tower").click()
        here.page.get_by_label("Paste a link").fill(there.page.get_by_label("Link", exact=True).input_value())
        here.press("Open a link")
        shows(here, "a1 → c2")

        here.follow("Upstairs")
        here.page.get_by_text("Open a link, or move your work").click()
        with here.page.expect_download() as download:
            here.page.get_by_role("button", name="Export my work").click()
        newcomer = visit(fresh=True)
        newcomer.open(other.url)
        newcomer.page.get_by_text("Open a link, or move your work").click()
        newcomer.page.get_by_label("Import my work").set_input_files(download.value.path())
        shows(newcomer, "1 new item was imported.")  # The game that came back has taken its own row.
        newcomer.follow("Back to your game")
        shows(newcomer, "a1 → c2")
    newcomer.open(app.page("play"))  # The first server has the same data folder, and so the copy.
    shows(newcomer, "a1 → c2")
