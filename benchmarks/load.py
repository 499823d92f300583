"""How the served app bears load: opening pages, idle memory, reloads, and twelve tabs.

Run it from the repository's root: ``python -m benchmarks.load [open] [reloads] [class]``.
"""

import statistics
import sys
import time

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.pixels import Baseline, bare_server, report, time_click, timed_visitor
from tests.browser import harness
from upstairs import Game, Layout, Rules, Seat, bots
from upstairs.engine import links
from upstairs.serving.kernels import POOL_SIZE

REST = 4
"""Seconds for the pool to refill."""


def megabytes(process: psutil.Process) -> float:
    return float(process.memory_info().rss / 1e6)


def opening(browser: Browser, app: harness.Server) -> None:
    """From asking for a page to the first drawn board, with the browser's cache warm, pages in turn."""
    with bare_server() as bare:
        pages = {"bare": bare.page("bare")} | {
            n: app.page(n) for n in ("play", "start", "06-dice", "build", "rules")
        }
        page = timed_visitor(browser).page
        times: dict[str, list[float]] = {name: [] for name in pages}
        for _round in range(6):
            for name, url in pages.items():
                page.goto("about:blank")
                time.sleep(REST)
                page.goto(url, wait_until="commit")
                times[name].append(page.wait_for_function("window.drawn").json_value() / 1000)
                if pictured := page.evaluate("window.pictured"):
                    times.setdefault(f"{name}, as far as its first example", []).append(pictured / 1000)
        page.goto("about:blank")
    medians = {name: statistics.median(taken[1:]) for name, taken in times.items()}
    for name, median in medians.items():
        print(f"Opening {name}: {median:.2f} s, ratio {median / medians['bare']:.2f}")


def reloads(browser: Browser, app: harness.Server) -> None:
    time.sleep(2 * REST)
    processes = [psutil.Process(app.process.pid), *app.kernels()]
    print(f"Idle server with {len(processes) - 1} waiting kernels: {sum(map(megabytes, processes)):.0f} MB")
    visitor = harness.Visitor(browser)
    visitor.open(app.page("play"))
    for _reload in range(20):
        visitor.reload()
    time.sleep(2 * REST)
    print(f"After 20 reloads: {len(app.kernels())} kernels, for 1 tab and a pool of {POOL_SIZE}")
    visitor.leave()


def classroom(browser: Browser, app: harness.Server) -> None:
    """Twelve tabs open at once. Computers play on in all of them between the clicks, which come in turn."""
    seats = [Seat(), *[Seat(bot="random")] * 3]
    games = [
        Game(Layout.load("headquarters"), rules=Rules(backtracking=True), seed=n, seats=seats)
        for n in range(12)
    ]
    visitors = [timed_visitor(browser) for _game in games]
    started = time.monotonic()
    for visitor, game in zip(visitors, games, strict=True):
        # Twelve new browser profiles share the two cores with the server, and take most of them.
        visitor.context.set_default_timeout(180_000)
        visitor.page.goto(app.page(f"play#{links.fragment(game)}"), wait_until="commit")
    for visitor in visitors:
        visitor.loaded()
    print(f"12 tabs opened at once were all ready after {time.monotonic() - started:.1f} s")
    times, bot = [], bots.create("random", seed=1)
    with bare_server() as bare:
        baseline = Baseline(browser, bare)
        while len(times) < 96:
            for visitor in visitors:
                game = visitor.stored_game()
                if game.player != 0:
                    continue
                if game.phase in ("place", "roll"):
                    visitor.make("roll" if game.phase == "roll" else bot.choose(game))
                    continue
                visitor.choose(move := bot.choose(game))
                times.append(time_click(visitor.page, *visitor.spot(move.target), rest=50))
                visitor.settle()
                visitor.overrule_coach()
                if len(times) % 4 == 0:
                    baseline.click()
    report("A move with 12 tabs playing", times, baseline)
    print(f"95 in 100 moves took at most {statistics.quantiles(times, n=20)[-1]:.0f} ms")
    print(
        f"Memory for each learner: {max(megabytes(app.kernel_of(v.page)) for v in visitors):.0f} MB at most"
    )
    errors = sum(visitor.page.locator(".up-banner:visible").count() for visitor in visitors)
    print(f"Errors: {errors} on the pages, {app.log.count('Traceback')} in the log")


def main() -> None:
    parts = {"open": opening, "reloads": reloads, "class": classroom}
    for name in sys.argv[1:] or parts:
        with harness.app_server() as app, sync_playwright() as playwright:
            parts[name](harness.launch(playwright), app)


if __name__ == "__main__":
    main()
