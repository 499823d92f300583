"""axe-core finds no serious or critical fault on any page."""

from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.analysis.test_coach import last_shot
from tests.bots.test_strong import in_corridors
from tests.browser import harness
from tests.browser.axe import faults, faults_in_the_dark
from tests.browser.harness import PHONE
from tests.ui.user import game_at
from upstairs.engine import links

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
ENGLISH = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
# Another language has the same markup, so a few of its pages are enough.
OTHERS = [
    f"{home.parent.name}/{name}" for home in NOTEBOOKS.glob("*/home.ipynb") for name in ("home", "play")
]


def unfold(visitor):
    visitor.page.evaluate("document.querySelectorAll('.up details').forEach((fold) => (fold.open = true))")
    visitor.settle()


@pytest.mark.parametrize("name", ENGLISH + OTHERS)
def test_every_page_with_all_unfolded(app, visit, name):
    visitor = visit()
    visitor.open(app.page(name))
    unfold(visitor)
    assert faults(visitor.page) == []
    assert faults_in_the_dark(visitor.page) == []


def test_the_check_can_fail(app, visit):
    visitor = visit()
    visitor.open(app.page("play"))
    visitor.page.evaluate(
        """() => {
          document.querySelector('.up-board').removeAttribute('aria-label');
          document.querySelector('.up-board').role = 'img';
          document.querySelector('.up-start .up-primary').textContent = '';
          document.querySelector('.up-start legend').style.color = '#bbb';
        }"""
    )
    rules = {fault.partition(":")[0] for fault in faults(visitor.page)}
    assert rules == {"role-img-alt", "button-name", "color-contrast"}
    visitor.open(app.page("02-stairs"))
    ink = '<span style="color: #1b2233">Dark ink, with no card under it</span>'
    visitor.page.locator(".up-footer").evaluate("(footer, ink) => (footer.innerHTML += ink)", ink)
    assert faults(visitor.page) == []
    assert len(faults_in_the_dark(visitor.page)) == 1


def test_a_game_on_a_phone_from_a_refusal_to_its_end(app, visit):
    game = game_at(["f20", "k1", "a1", "c5"], ["a8", "k18"], "roll 3 4 / 1 2 5 6", armed=True)
    visitor = visit(PHONE)
    visitor.open(app.page(f"play#{links.fragment(game)}"))
    visitor.press("Share")
    visitor.tab_to(visitor.page.get_by_role("application"), "Shift+Tab")
    unfold(visitor)
    for lines, shown in (
        (["1 a1"], "too far"),
        (["1 e20"], "Pick any guard"),
        (["undo", "6", "e22"], "Blue wins!"),
    ):
        for line in lines:
            visitor.type(line)
        expect(visitor.page.locator(".up-turn")).to_contain_text(shown)
        assert faults(visitor.page) == []


def test_the_coach(app, visit):
    visitor = visit()
    page = visitor.page
    visitor.open(app.page(f"play#{links.fragment(in_corridors('2 2 / 1 3', ['k1', 'a1'], ['d3']))}"))
    unfold(visitor)
    visitor.menu()
    visitor.use(page.get_by_label("Coach: a warning"))
    visitor.keys("Escape", "Escape")
    steps = (
        (["3 l3"], "Are you sure?"),
        (["hint"], "The best moves"),
        (["3 l3", "play anyway", "undo", "1 l1", "d3 c1", "review"], "Good moves"),
    )
    for lines, shown in steps:
        for line in lines:
            visitor.type(line)
        expect(page.get_by_text(shown)).to_be_visible()
        unfold(visitor)
        assert faults(page) == []

    game = last_shot()
    visitor.open(app.page(f"play#{links.fragment(game)}"))
    visitor.press("Review the game")
    expect(page.get_by_role("button", name="Retry").first).to_be_visible()
    assert faults(page) == []
    page.get_by_role("button", name="Show", exact=True).first.press("Enter")
    expect(page.get_by_role("button", name="Back to the review")).to_be_visible()
    assert faults(page) == []
    visitor.press("Back to the review")
    page.get_by_role("button", name="Retry").first.press("Enter")
    expect(page.get_by_role("application")).to_be_focused()
    assert faults(page) == []


def test_tasks_and_the_editor_in_use_on_a_phone(app, visit):
    visitor = visit(PHONE)
    visitor.open(app.page("start"))
    for step in (lambda: visitor.press("Hint"), lambda: visitor.pick("a1")):
        step()
        assert faults(visitor.page) == []
    visitor.open(app.page("build"))
    visitor.use(visitor.page.locator(".up-file summary").first)
    for name in ("Blank cards", "Duplicate", "Play this tower"):
        visitor.press(name)
    unfold(visitor)
    visitor.page.get_by_label("Take a card from").select_option("hotel")
    visitor.settle()
    assert faults(visitor.page) == []


def test_in_a_dark_jupyterlab_there_is_no_fault_and_no_key_reaches_the_notebook(visit, tmp_path):
    game_at(["a1", "k1"], ["k18"], "roll 2 2 / 3 5").save(tmp_path / "game.toml")
    sources = (
        "from upstairs import Game\nfrom upstairs.ui import BarChart, Dice, TowerEditor, LessonPage, Play\n"
        "lesson = LessonPage('stairs')\nlesson",
        "Play(Game.load('game.toml'))",
        "dice, chart = Dice(players=3), BarChart('Chance', 'Points', shares=[0.25, 0.75])\ndice.roll()\n"
        "display(lesson.tasks('stairs-gap'), dice, chart, lesson.footer())",
        "TowerEditor()",
    )
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "own.ipynb")
    options = ("--no-browser", "--allow-root", "--port={port}", "--IdentityProvider.token=test")
    with harness.Server("jupyterlab", *options, "--expose-app-in-browser", cwd=tmp_path) as lab:
        visitor = visit({"viewport": {"width": 1366, "height": 3600}}, fresh=True)
        page, notebook = visitor.page, "jupyterapp.shell.currentWidget"
        page.add_init_script(harness.LIKE_SAFARI_16)
        page.goto(f"{lab.url}/lab/tree/own.ipynb?token=test")
        page.wait_for_function(
            f"window.{notebook.replace('.', '?.')}?.sessionContext?.session?.kernel?.status == 'idle'"
        )
        page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.get_by_role("application")).to_have_count(4)
        visitor.loaded()
        state = f"{notebook}.model.toJSON().cells.map((c) => [c.cell_type, c.source, c.execution_count])"
        before = page.evaluate(state)

        page.locator(".up-play > .up-board").focus()
        visitor.keys("ArrowUp", "ArrowDown", "d", "d", "x", "m", "Escape")
        visitor.type("3")
        visitor.keys("Shift+Space", "Enter")
        expect(page.locator(".up-moves")).to_contain_text("a1 → d3")
        visitor.tab_to(page.locator(".up-enlarged-card"))
        visitor.keys("d", "d", "a", "b", "ArrowUp", "x", "m")
        assert page.evaluate(state) == before
        expect(page.locator(".up-enlarged-card")).to_be_focused()

        page.locator(".up-file summary").first.click()
        page.get_by_label("Path").fill("game.toml")
        visitor.keys("Enter")
        expect(page.locator(".up-says").get_by_role("button", name="Replace that file")).to_be_visible()

        page.get_by_role("button", name="Play this tower").press("Enter")
        expect(page.locator(".up-editor")).to_be_focused()
        visitor.keys("Tab", "Enter")
        expect(page.locator(".up-enlarged-card")).to_be_visible()
        unfold(visitor)
        assert faults(page) == []
