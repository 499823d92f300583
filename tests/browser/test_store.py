"""The browser's end of the store, when messages get lost, room runs out, or another tab writes."""

import json

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.test_nothing_lost import START, shows
from tests.storage.test_store import entry

FILL_UP = """() => {
  for (let size = 1 << 22, count = 0; size; ) {
    try { localStorage.setItem(`filler${count++}`, 'x'.repeat(size)) } catch { size >>= 1 }
  }
}"""
SAFARI = """Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'});
navigator.storage.persist = async () => (window.askedToPersist = true) && false"""
GAMES = "Object.keys(localStorage).filter(key => key.startsWith('upstairs:1:game:')).length"


def bring_in(visitor, entries):
    backup = json.dumps({"format": 1, "kind": "backup", "entries": entries}).encode()
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": backup}
    visitor.page.get_by_label("Import my work").set_input_files(file)


def test_a_save_that_gets_lost_on_the_way_is_sent_again(app, visit):
    visitor, lost = visit(), None

    def relay(socket):
        def to_page(message):
            if lost == [] and b'"keep"' in (message if isinstance(message, bytes) else message.encode()):
                lost.append(message)
            else:
                socket.send(message)

        socket.connect_to_server().on_message(to_page)

    visitor.page.route_web_socket("**/channels*", relay)
    visitor.open(app.page(START))
    lost = []
    visitor.make("agent 2 c2")
    harness.wait_for(lambda: len(visitor.stored_game().history) == 2, "the save to come again")
    visitor.make("agent 3 l3")
    assert (len(lost), visitor.page.evaluate(GAMES), len(visitor.stored_game().history)) == (1, 1, 3)


def test_an_import_spares_another_tabs_game_and_a_full_store_loses_nothing(app, visit):
    home = visit()
    home.page.add_init_script(SAFARI)
    home.open(app.page("home"))
    player = visit(context=home.context)
    player.open(app.page(START))
    key = player.page.evaluate("sessionStorage.getItem('upstairs:1:tab:game')")
    older = player.stored(key)
    player.make("agent 2 c2")
    home.page.get_by_text("Open a link, or move your work").click()
    bring_in(home, {key: older})
    shows(home, "1 new item was imported.")
    assert (home.page.evaluate(GAMES), len(player.stored_game().history)) == (2, 2)
    expect(home.page.get_by_text("seven days")).to_have_count(0)
    assert home.page.evaluate("askedToPersist")

    home.page.evaluate("localStorage.setItem('upstairs:1:game:bad', '{')")
    home.page.evaluate(FILL_UP)
    bring_in(home, {"game:new": entry("x" * 99)})
    shows(home, "0 new items were imported. There was no room for 1 more.")
    player.reload()
    shows(player, "storage is blocked or full")
    assert player.stored("game:bad") == "{"

    for notice in ("is damaged", "blocked or full"):
        player.press("Close", player.page.get_by_role("alert").filter(has_text=notice))
    player.make("agent 3 l3")
    player.press("New game")
    player.page.get_by_text("Earlier games").last.click()
    expect(player.page.locator(".up-saved time")).to_contain_text(":")
    with player.page.expect_download() as download:
        player.page.get_by_role("button", name="Export my work").click()
    assert "agent 3 l3" in download.value.path().read_text()


def test_work_comes_back_to_an_emptied_store_until_it_is_removed(app, visit):
    player = visit()
    player.open(app.page(START))
    player.make("agent 2 c2")
    stale = player.page.evaluate("({ ...localStorage })")
    player.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    player.reload()
    shows(player, "a1 → c2")

    home = visit(context=player.context)
    home.open(app.page("home"))
    for fold in ("Open a link, or move your work", "Remove my work"):
        home.page.get_by_text(fold).click()
    with player.page.expect_navigation():
        home.press("Remove it all for good")
    shows(home, "All your work has been removed.")
    shows(player, "Start the game")
    assert player.page.evaluate(GAMES) == 0

    # This is what another port would still hold.
    player.page.evaluate("(stale) => void Object.assign(localStorage, stale)", stale)
    player.reload()
    shows(player, "Start the game")
    assert player.page.evaluate(GAMES) == 0
