"""One journey in WebKit, which is Safari's engine. Selenium drives it, since Playwright cannot."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.webkitgtk.service import Service

from tests.browser import harness
from tests.ui.user import game_at
from upstairs import Game, Layout
from upstairs.engine import links
from upstairs.engine.fields import Field
from upstairs.lessons import Task, course, solve
from upstairs.serving.addresses import spare_port

WITHOUT_GRAPHICS_CARD = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}


class WebKitVisitor:
    """The little of `harness.Visitor` that the journey needs, with the same scripts."""

    def __init__(self, driver):
        self.driver = driver

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def open(self, url=None):
        """Without an address, reload."""
        self.driver.get(url) if url else self.driver.refresh()
        harness.wait_for(lambda: self.run(f"() => Boolean(({harness.IS_LOADED})())"), "the page")
        self.run(harness.SETTLE, harness.PATIENCE)

    def find(self, selector, within=None):
        return (within or self.driver).find_element("css selector", selector)

    def click_at(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()
        self.run(harness.SETTLE, harness.PATIENCE)

    def use(self, element):
        """The driver's own click takes some of our buttons for covered."""
        middle = """(element) => {
          element.scrollIntoView({ block: 'center', behavior: 'instant' });
          const box = element.getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        self.click_at(*self.run(middle, element))

    def pick(self, field, board):
        field = Field(field)
        self.click_at(*self.run(harness.SPOT, board, [field.column, field.floor]))

    def make(self, move, stage):
        _agent, points, target = str(move).split()
        self.use(self.find(f"[data-action=TakeDie][value='{points}']", stage))
        self.pick(target, self.find(".up-board", stage))

    def stored(self, kind):
        entry = "(kind) => localStorage[`upstairs:1:${sessionStorage[`upstairs:1:tab:${kind}`]}`]"
        return json.loads(self.run(entry, kind))["text"]


@pytest.fixture
def visitor(tmp_path):
    if not all(map(shutil.which, ("WebKitWebDriver", "Xvfb"))):
        pytest.skip("WebKit is missing. On Debian, install webkit2gtk-driver and xvfb.")
    with ExitStack() as running:
        # Xvfb picks a free display, and prints its number once it is ready.
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
        screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        running.callback(screen.terminate)
        variables = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "GDK_BACKEND": "x11",
            "HOME": str(tmp_path),
        }
        environment = os.environ | WITHOUT_GRAPHICS_CARD | variables
        service = Service(shutil.which("WebKitWebDriver"), port=spare_port(), env=environment)
        driver = running.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))
        driver.set_script_timeout(harness.PATIENCE / 1000)
        driver.set_window_size(1280, 900)
        yield WebKitVisitor(driver)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium itself does that.
def test_a_task_a_move_an_edit_and_a_reload(app, visitor):
    assert visitor.run("() => navigator.vendor").startswith("Apple")
    task = next(task for task in course.lesson("stairs").tasks if isinstance(task, Task))
    visitor.open(app.page("02-stairs"))
    stage = visitor.find(f".up-with-panel:has([data-task='{task.id}'])")
    for move in solve(task):
        visitor.make(move, stage)
    assert "Well done!" in stage.get_property("textContent")

    visitor.open(app.page(f"play#{links.fragment(game_at(['a1', 'k1'], ['a8'], 'roll 1 1 / 2 3'))}"))
    visitor.make("agent 3 d3", visitor.find(".up-with-panel"))
    visitor.open()
    assert str(Game.loads(visitor.stored("game")).history[-1]) == "agent 3 d3"
    assert "a1 → d3" in visitor.find(".up-moves").get_property("textContent")

    visitor.open(app.page("build"))
    for label in ("Clear", "Escalator"):
        visitor.use(visitor.driver.find_element("xpath", f"//button[normalize-space()='{label}']"))
    for field in ("d16", "b18"):
        visitor.pick(field, visitor.find(".up-enlarged-card"))
    assert Layout.loads(visitor.stored("draft")).cards["Balcony"].entries()["escalators"] == ["d4-b6"]
    visitor.driver.get("about:blank")  # This ends the page's kernel.
