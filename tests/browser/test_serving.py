"""Kernels come and go with their pages, and a token guards all of them."""

import re
import signal
import sys

import psutil
from playwright.sync_api import expect

from tests.browser import harness
from upstairs.serving.kernels import POOL_SIZE

# Resolves to this computer, but is not written as localhost or a loopback address.
OTHER_HOST = "127.1"
OPEN_SOCKET = """url => new Promise(done => {
  const socket = new WebSocket(url);
  socket.onopen = () => done("open");
  socket.onerror = () => done("refused");
})"""


def test_reloads_leave_no_kernels_and_nor_does_ctrl_c(visit):
    with harness.app_server() as server:
        visitor, asked = visit(fresh=True), []
        visitor.page.on("request", lambda request: asked.append(request.url))
        visitor.open(server.page("play"))
        for _reload in range(3):
            visitor.reload()
        # Culling would take two minutes.
        harness.wait_for(lambda: len(server.kernels()) == POOL_SIZE + 1, "kernels to end", seconds=75)
        assert [url for url in asked if not re.match(f"(blob:)?{server.url}|data:", url)] == []
        kernels = server.kernels()
        server.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        assert server.process.wait(60) == 0
        assert psutil.wait_procs(kernels, timeout=10)[1] == []
        assert "Traceback" not in server.log


def test_another_host_needs_its_token_for_every_page_and_kernel(visit):
    with harness.app_server("--host", OTHER_HOST, forked=True) as server:
        token = harness.wait_for(lambda: re.search(r"\?token=(\w+)", server.log), "the address")[1]
        harness.wait_for(lambda: "Ctrl-C" in server.log, "the QR code")
        assert server.log.count("█") > 100
        invited, stranger = visit(fresh=True), visit(fresh=True)
        invited.open(f"{server.url}/?token={token}")
        invited.follow("Play")
        invited.press("Start the game")
        expect(invited.page.get_by_text("Pick a field on floor 1")).to_be_visible()

        kernel = f"/api/kernels/{harness.kernel_id(invited.page)}"
        for path in (
            "/",
            "/?token=wrong",
            "/voila/render/play.ipynb",
            "/voila/tree",
            "/voila/api/contents",
            kernel,
        ):
            response = stranger.context.request.get(server.url + path)
            assert response.status in (401, 403) or "/login" in response.url, path
        invited.press("Share")
        expect(invited.page.get_by_text("only for people who are logged in")).to_be_visible()
        link = invited.page.get_by_role("textbox", name="Link", exact=True).input_value()
        assert token not in link
        stranger.page.goto(link)
        socket = f"ws://localhost:{server.port}{kernel}/channels"
        assert stranger.page.evaluate(OPEN_SOCKET, socket) == "refused"
        assert invited.page.evaluate(OPEN_SOCKET, socket) == "open"

        stranger.page.get_by_label("Token").fill(token)
        with stranger.page.expect_navigation():
            stranger.page.keyboard.press("Enter")
        stranger.loaded()
        assert stranger.stored_game().position == invited.stored_game().position
        assert server.log.endswith("Press Ctrl-C to stop.\n")


def test_a_first_visit_is_small_and_the_next_needs_only_the_page(app, visit):
    visitor = visit(fresh=True)
    sent = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
      .filter((entry) => entry.transferSize).map((entry) => [entry.name, entry.transferSize])"""
    visitor.open(app.page("01-tower"))
    assert 500_000 < sum(size for _url, size in visitor.page.evaluate(sent)) < 2_000_000
    visitor.open(app.page("play"))
    again = [url for url, _size in visitor.page.evaluate(sent) if "/api/kernels/" not in url]
    assert again == [app.page("play")]
    visitor.press("Start the game")
    visitor.press("Share")
    expect(visitor.page.locator(".up-share")).to_have_text("Copy", use_inner_text=True)


def test_widgets_appear_when_their_models_come_during_the_last_look_for_them(app, visit):
    """As on a busy phone, ipywidgets' timer fires only after all models are loaded, and its time is up.

    anywidget's two seconds for loading a script are up too.
    """
    visitor = visit()
    visitor.page.add_init_script(
        "{ const usual = AbortSignal.timeout.bind(AbortSignal);"
        "AbortSignal.timeout = (ms) => usual(ms > 2000 ? ms : 0); }"
    )
    visitor.page.add_init_script(
        """const [later, now] = [setTimeout, Date.now];
        const areLoaded = () => window.jupyterapp?.widgetManager._restoredStatus;
        window.setTimeout = (callback, ms, ...rest) => {
          if (ms !== 100 || areLoaded()) return later(callback, ms, ...rest);
          const whenLoaded = () => {
            if (!areLoaded()) return later(whenLoaded, 5);
            Date.now = () => now() + 3000;
            window.wasLate = true;
            callback();
          };
          return later(whenLoaded, 5);
        };"""
    )
    visitor.open(app.page("play"))
    assert visitor.page.evaluate("window.wasLate")
    expect(visitor.page.get_by_role("button", name="Start the game")).to_be_visible()
