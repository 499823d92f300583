"""Servers and real browsers, for the browser tests, the benchmarks and the screenshots."""

import contextlib
import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from PIL import Image
from playwright.sync_api import expect

from tests import forked_kernels
from upstairs import Game
from upstairs.engine.fields import Field
from upstairs.hosting import DATA_VARIABLE
from upstairs.serving import addresses

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 1.5,  # Without a graphics card, each pixel costs time.
    "has_touch": True,
    "is_mobile": True,
}
SCREENS = {
    f"{width}x{height}": (PHONE if width < 1000 else {}) | {"viewport": {"width": width, "height": height}}
    for width, height in ((360, 640), (390, 844), (844, 390), (1366, 768), (1920, 1080))
}
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*",
]
LIKE_SAFARI_16 = (
    "delete AbortSignal.any; delete Promise.withResolvers; delete URL.canParse; delete Object.groupBy"
)
"""A script for the start of a page. It removes the newer functions that libraries are most apt to use."""
PATIENCE = 45_000
POLLING = 50
"""Milliseconds between two looks at a page. Playwright would look in every frame."""
expect.set_options(timeout=PATIENCE)

IS_LOADED = """() => document.querySelector('.up-page[data-busy=false]')
  && [...document.querySelectorAll('.jp-OutputArea-output')].every(o => o.firstChild)
  && [...document.querySelectorAll('.up-board')]
    .every(b => !b.offsetWidth || b.firstChild?.width >= b.firstChild?.offsetWidth)"""
SETTLE = """async (patience) => {
  const deadline = performance.now() + patience;
  const waiter = () => document.querySelector('[data-busy=true]:is(.up, .up-pointer)');
  for (let calm = 0, top = scrollY; calm < 4; top = scrollY) {
    // Waiting for frames makes the browser produce them, which takes the processor away from the kernel.
    await new Promise(waiter() ? (later) => setTimeout(later, 20) : requestAnimationFrame);
    const busy = waiter();
    const glides = document.getAnimations().some((one) => one.id === 'camera')
      || (navigator.maxTouchPoints && document.querySelector('.up-walker'));
    calm = busy || glides || scrollY !== top ? 0 : calm + 1;
    if (performance.now() > deadline) throw Error(`Not settled: ${busy?.className}`);
  }
}"""
SPOT = """(board, [column, floor]) => {
  const grid = JSON.parse(board.dataset.grid);
  const at = () => {
    const box = board.lastChild.getBoundingClientRect();
    return [box.left + (grid.x + (column + 0.5) * grid.width) * box.width,
            box.top + (grid.y + (0.5 - floor) * grid.height) * box.height];
  };
  const free = () => board.contains(document.elementFromPoint(...at()));
  const view = board.getBoundingClientRect(), [x, y] = at();
  if (x < view.left + 20 || x > view.right || y < view.top || y > view.bottom - 20) {
    board.scrollBy(x - view.left - view.width / 2, y - view.top - view.height / 2);
  }
  for (const part of [0.42, 0.6, 0.25]) if (!free()) scrollBy(0, at()[1] - innerHeight * part);
  if (!free()) throw Error('The field cannot be reached.');
  return at();
}"""


def find_chromium():
    return os.environ.get("UPSTAIRS_CHROMIUM") or find_whole_chromium()


def find_whole_chromium():
    """One that is not the headless shell."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """A Chromium that can reach nothing but this computer."""
    return playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


def find_firefox():
    names = ("firefox-esr", "firefox")
    return os.environ.get("UPSTAIRS_FIREFOX") or next(filter(None, map(shutil.which, names)), None)


def launch_firefox(playwright, downloads):
    """A Firefox that can look up no other computer. The channel drives an ordinary one, by WebDriver BiDi."""
    browser = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=find_firefox(),
        firefox_user_prefs={
            "network.dns.disabled": True,
            # Otherwise a visit would start several processes, which takes longer than the page.
            "fission.autostart": False,
            "dom.ipc.processCount": 1,
            "dom.ipc.processPrelaunch.enabled": False,
            "dom.ipc.keepProcessesAlive.web": 1,
            # These halve the work of a page: scripts are compiled once, and less is drawn and recorded.
            "dom.script_loader.bytecode_cache.strategy": -1,
            "dom.script_loader.experimental.navigation_cache": True,
            "javascript.options.ion": False,
            "layout.frame_rate": 25,
            "browser.newtab.preload": False,
            "browser.sessionstore.interval": 3_600_000,
            "places.history.enabled": False,
        },
        downloads_path=downloads,
    )
    browser.downloads = downloads
    return browser


class Server:
    """A command that serves on a free port, which takes the place of "{port}" in its arguments.

    With `forked`, its kernels start in a fraction of the time. `tests/forked_kernels` says how.
    """

    def __init__(self, *arguments, port=None, python=sys.executable, cwd=None, forked=False, variables=()):
        self.port = port or addresses.spare_port()
        self.url = f"http://localhost:{self.port}"
        self.folder = Path(tempfile.mkdtemp(prefix="upstairs-test-"))
        names = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", DATA_VARIABLE)
        path = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {name: str(self.folder / name) for name in names} | {"PATH": path}
        if forked:
            environment.update(forked_kernels.variables())
        environment.update(variables)
        if sys.platform == "linux" and (arguments[0] != "upstairs" or "lab" in arguments):
            # Under Jupyter's own servers, a kernel can lose a race for its TCP ports. Socket files have none.
            (config := self.folder / "JUPYTER_CONFIG_DIR").mkdir()
            (config / "jupyter_config.json").write_text('{"KernelManager": {"transport": "ipc"}}')
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [python, "-m", *(str(argument).replace("{port}", str(self.port)) for argument in arguments)],
                stdout=log,
                stderr=log,
                stdin=subprocess.DEVNULL,
                env=environment,
                cwd=cwd or self.folder,
            )
        wait_for(self._listens, "the server to listen")

    def _listens(self):
        assert self.process.poll() is None, self.log
        with contextlib.suppress(OSError), socket.create_connection(("localhost", self.port), timeout=1):
            return True

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def kernel_of(self, page):
        name = kernel_id(page)
        return next(kernel for kernel in self.kernels() if name in " ".join(kernel.cmdline()))

    def page(self, name):
        notebook, mark, fragment = name.partition("#")
        return f"{self.url}/voila/render/{notebook}.ipynb{mark}{fragment}"

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


def kernel_id(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def app_server(*options, **how):
    return Server("upstairs", "--no-browser", "--port", "{port}", *options, **how)


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return result


class Visitor:
    """One person with one tab, who uses a finger on a phone and a mouse elsewhere."""

    def __init__(self, browser, device=DESKTOP, context=None, page=None, **options):
        self.context = context or browser.new_context(**device, **options)
        self.context.set_default_timeout(PATIENCE)
        self.page = page or self.context.new_page()
        self.touch = device.get("has_touch", False)

    def stored(self, key):
        return self.page.evaluate("(key) => localStorage.getItem(`upstairs:1:${key}`)", key)

    def stored_game(self):
        """This tab's game, as the browser has stored it."""
        key = self.page.evaluate("sessionStorage.getItem('upstairs:1:tab:game')")
        return Game.loads(json.loads(self.stored(key))["text"])

    def open(self, url):
        if self.page.url.partition("#")[0] == url.partition("#")[0]:
            self.page.goto("about:blank")
        self.page.goto(url)
        self.loaded()

    def leave(self):
        """Close the tab as a person would, so that its kernel ends."""
        if not self.page.is_closed():
            self.page.goto("about:blank")
            self.page.close()

    def reload(self):
        self.page.reload()
        self.loaded()

    def loaded(self):
        """Wait until the shell has opened and every board is drawn."""
        self.page.wait_for_function(IS_LOADED, polling=POLLING)
        self.settle()

    def settle(self):
        """Wait until Python has dealt with all that was done, and the page has stopped scrolling."""
        self.page.evaluate(SETTLE, PATIENCE)

    def use(self, element):
        element.tap() if self.touch else element.click()
        self.settle()

    def press(self, name, within=None):
        """Press a button, after opening the menu that it is in."""
        place = within or self.page
        if place.locator(".up-menu:not([open]) > div").get_by_text(name, exact=True).count():
            self.menu()
        self.use(place.get_by_role("button", name=name, exact=True))

    def menu(self):
        """Open the menu, unless it is open."""
        if (closed := self.page.locator(".up-menu:not([open]) > summary")).count():
            self.use(closed.first)

    def download(self, name, folder):
        """Press a button, and put the file that the browser saves into a folder. Gives its path."""
        if self.context.browser.browser_type.name == "chromium":
            with self.page.expect_download() as download:
                self.press(name)
            download.value.save_as(path := folder / download.value.suggested_filename)
            return path
        # Playwright misses Firefox's download of a blob, so this watches where it lands.
        downloads = self.context.browser.downloads
        self.press(name)

        def finished():
            files = list(downloads.iterdir())
            return all(file.suffix != ".part" and file.stat().st_size for file in files) and files

        [file] = wait_for(finished, "the download")
        return Path(shutil.move(file, folder))

    def follow(self, name):
        with self.page.expect_navigation():
            link = self.page.get_by_role("link", name=name).first
            link.tap() if self.touch else link.click()
        self.loaded()

    def spot(self, field, within=None):
        """Where a field is on the screen, after scrolling to it if it is out of view or covered."""
        field, board = Field(field), (within or self.page).locator(".up-board").first
        return board.evaluate(SPOT, [field.column, field.floor])

    def pick(self, field, within=None):
        """One click or tap, and a second tap if the board itself asks for it."""
        self.point(field, within)
        if self.touch and self.page.locator(f".up-pointer[data-ask~='{field}']").count():
            self.point(field, within)

    def point(self, field, within=None):
        x, y = self.spot(field, within)
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)
        self.settle()

    def choose(self, move, within=None):
        """Take the die or pick the guard that a move needs."""
        kind, *words = str(move).split()
        if kind == "agent":
            self.use((within or self.page).locator(f"[data-action=TakeDie][value='{words[0]}']").first)
        elif kind == "guard":
            self.pick(words[0], within)

    def make(self, move, within=None):
        """Make a move in notation, as a person would."""
        stage, target = within or self.page, str(move).split()[-1]
        if str(move).startswith("roll"):
            self.press("Roll the dice", stage)
            return
        self.choose(move, stage)
        self.pick(target, stage)
        if stage.get_by_text(re.compile(f"Pick {target} again|{target} noch einmal")).count():
            self.pick(target, stage)
        self.overrule_coach(stage)

    def overrule_coach(self, within=None):
        """Play the move that the coach has held back, if any."""
        held = (within or self.page).locator("[data-action=PlayAnyway]")
        if held.count():
            self.use(held)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def type(self, line):
        """Type wherever the focus is, and press Enter."""
        self.page.keyboard.type(f"{line}\n")
        self.settle()

    def tab_to(self, element, key="Tab"):
        element.wait_for(state="attached")
        for _stop in range(150):
            if element.evaluate_all("found => found[0] === document.activeElement"):
                return self.settle()
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} does not lead to {element}.")

    def colour_at(self, field, within=None, right=0, down=0):
        """The colour on the screen at a field's centre, or so many fields away from it."""
        x, y = self.spot(field, within)
        board = (within or self.page).locator(".up-board").first
        grid, box = json.loads(board.get_attribute("data-grid")), board.locator(".up-pointer").bounding_box()
        x, y = x + right * grid["width"] * box["width"], y + down * grid["height"] * box["height"]
        pixel = {"x": round(x), "y": round(y), "width": 1, "height": 1}
        picture = Image.open(io.BytesIO(self.page.screenshot(scale="css", clip=pixel)))
        return "#" + picture.convert("RGB").tobytes().hex()
