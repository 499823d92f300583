"""Click-to-pixels on the play page, beside a bare ipycanvas widget that moves one circle; and kernel memory.

Run it from the repository's root: ``python -m benchmarks.pixels``.
"""

import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import harness
from upstairs import Game, Layout, bots
from upstairs.engine import links
from upstairs.engine.moves import AgentMove, GuardMove

CLICKS = 30
BARE = """
from ipycanvas import Canvas, hold_canvas

canvas = Canvas(width=420, height=690)

def draw(x=50, y=50):
    canvas._canvas_manager._current_canvas = None
    with hold_canvas():
        canvas.clear()
        canvas.fill_circle(x, y, 12)

canvas.on_client_ready(draw)
canvas.on_mouse_down(draw)
canvas
"""
# A view copies its canvas with drawImage. Reading a pixel back makes the browser really paint it.
TIMER = """
const draw = CanvasRenderingContext2D.prototype.drawImage;
let clicked;
window.times = [];
addEventListener("mousedown", () => (clicked = performance.now()), true);
CanvasRenderingContext2D.prototype.drawImage = function (...given) {
  draw.apply(this, given);
  if (!this.canvas.isConnected || !clicked) return;
  this.getImageData(0, 0, 1, 1);
  times.push(performance.now() - clicked);
  clicked = undefined;
};
(function watch() {
  const canvas = document.querySelector("canvas");
  const picture = document.querySelector(":is(.up-examples, .up-diagrams) svg");
  if (picture?.clientWidth) window.pictured ??= performance.now();
  if (canvas?.offsetWidth && canvas.width > 1) window.drawn = performance.now();
  else requestAnimationFrame(watch);
})();
"""


@contextmanager
def bare_server() -> Iterator[harness.Server]:
    """Plain Voila with the baseline notebook, whose page is called "bare"."""
    with tempfile.TemporaryDirectory() as folder:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BARE)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, Path(folder) / "bare.ipynb")
        with harness.Server("voila", folder, "--no-browser", "--port={port}") as server:
            yield server


def timed_visitor(browser: Browser) -> harness.Visitor:
    visitor = harness.Visitor(browser)
    visitor.page.add_init_script(TIMER)
    return visitor


def time_click(page: Page, x: float, y: float, rest: int = 500) -> float:
    """Milliseconds from the mouse button to the next pixels on a canvas."""
    page.mouse.move(x, y)
    page.wait_for_timeout(rest)
    page.evaluate("times.length = 0")
    page.mouse.click(x, y)
    page.wait_for_timeout(100)
    page.wait_for_function("times.length > 0")
    return float(page.evaluate("times[0]"))


class Baseline:
    """The bare widget in a tab of its own. Take its clicks in turn with those that they are compared to."""

    def __init__(self, browser: Browser, server: harness.Server) -> None:
        self.page = timed_visitor(browser).page
        self.page.goto(server.page("bare"))
        self.page.wait_for_function("window.drawn")
        self.times: list[float] = []

    def click(self) -> None:
        self.times.append(time_click(self.page, 80 + 7 * (len(self.times) % 30), 200))


def report(name: str, times: list[float], baseline: Baseline) -> None:
    ours, bare = statistics.median(times), statistics.median(baseline.times)
    print(
        f"{name}: {ours:.1f} ms, bare ipycanvas {bare:.1f} ms, ratio {ours / bare:.2f} ({len(times)} clicks)"
    )


def play(browser: Browser, app: harness.Server, bare: harness.Server, coached: bool) -> None:
    game, bot = Game(Layout.load("headquarters"), players=3, seed=3), bots.create("random", seed=1)
    times: dict[type, list[float]] = {AgentMove: [], GuardMove: []}
    baseline, visitor = Baseline(browser, bare), timed_visitor(browser)
    visitor.open(app.page(f"play#{links.fragment(game)}"))
    visitor.page.locator("input[data-action=SetCoach]").evaluate(
        "(box, on) => box.checked === on || box.click()", coached
    )
    visitor.settle()
    while len(baseline.times) < 2 * CLICKS and game.phase != "over":
        move = game.roll() if game.phase == "roll" else game.play(bot.choose(game))
        if not isinstance(move, AgentMove | GuardMove):
            visitor.make(move)
            continue
        visitor.choose(move)
        times[type(move)].append(time_click(visitor.page, *visitor.spot(move.target)))
        visitor.settle()
        visitor.overrule_coach()
        baseline.click()
    assert visitor.stored_game().history == game.history, "The page has not played the moves that were timed."
    print("With the coach" if coached else "Without the coach")
    report("Every move", times[AgentMove] + times[GuardMove], baseline)
    report("An agent's move, which lists the guards' moves too", times[AgentMove], baseline)
    for name, kernel in (("Play", app.kernel_of(visitor.page)), ("Bare", bare.kernel_of(baseline.page))):
        print(f"{name} kernel: {kernel.memory_info().rss / 1e6:.0f} MB resident")


def main() -> None:
    for coached in (False, True):
        with harness.app_server() as app, bare_server() as bare, sync_playwright() as playwright:
            play(harness.launch(playwright), app, bare, coached)


if __name__ == "__main__":
    main()
