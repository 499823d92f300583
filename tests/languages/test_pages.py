"""No English gets past the catalogue.

The German notebooks run here as in the app: in another folder, and in a process that has spoken English.
Whatever comes from the catalogue is put in brackets, so no word may stand outside them.
"""

import asyncio
import json
import random
import re

import htpy
import pytest

from scripts import notebook_text
from tests.languages.reader import Reader
from tests.lessons import coding_reader
from tests.ui.user import User, deliver, game_at, opened, text_of
from upstairs import Game, Layout, Rules, i18n
from upstairs.analysis.simulation import Trial, compare, find_order
from upstairs.analysis.simulation.report_html import as_html
from upstairs.analysis.tournament import tournament
from upstairs.engine.fields import FIELDS
from upstairs.lessons import Judge
from upstairs.lessons.coding.steps import STEPS as CODING_STEPS
from upstairs.resources import NOTEBOOKS
from upstairs.ui import Exercise, Page, Play
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.pages import Checker, Welcome
from upstairs.ui.toolkit.panel import Panel, StaticPanel

PAGES = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
STEPS = 25


@pytest.fixture
def reader(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Reader(monkeypatch)


def run(path):
    notebook, namespace = json.loads(path.read_bytes()), {"__name__": "__main__"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "skip-execution" not in cell["metadata"].get("tags", ()):
            exec(compile("".join(cell["source"]), str(path), "exec"), namespace)
    return notebook


def wander(reader, panel, chance):
    """Press buttons and pick fields at random, and read all that comes up."""
    boards = {beside.children[1]: beside.children[0] for beside in reader.of_kind(BoardWithPanel)}
    board = boards.get(panel)
    if board:
        deliver(board.pointer, "size", 600)
        deliver(panel, "ShowTextView", "on")
    for _step in range(STEPS):
        reader.read(panel)
        buttons = [(button.action, button.value) for button in panel.controls.buttons]
        if board and (not buttons or chance.random() < 0.5):
            scene = board.pointer.view.scene
            wanted = [target.field for target in scene.targets] + [chance.choice(FIELDS)]
            field = chance.choice(wanted)
            deliver(board.pointer, "click", f"{field.column} {field.floor}")
        elif buttons:
            deliver(panel, *chance.choice(buttons))
    reader.read(*reader.of_kind(Panel))


@pytest.mark.parametrize("name", PAGES)
def test_a_german_page_runs_and_shows_only_what_the_catalogue_gives(name, reader):
    run(NOTEBOOKS / name)
    reader.widgets.clear()
    reader.texts.clear()
    notebook = run(NOTEBOOKS / "de" / name)
    [page] = reader.of_kind(Page)
    deliver(page, "open", form={})
    for panel in reader.of_kind(Panel):
        wander(reader, panel, random.Random(name))
    assert 'lang="de"' in page.html
    assert len(reader.texts) > 10
    players = re.findall(r"bot=(\w+)\(", json.dumps(notebook))  # A page shows the name of their class.
    # Emphasis and mathematics cut a task's sentence into several texts.
    pieces = [piece for text in notebook_text.messages(notebook) for piece in re.split(r"\*+|\$.*?\$", text)]
    worded = [piece.strip() for piece in pieces if re.search(r"\w\w", piece)]
    for own in sorted(notebook_text.messages(notebook) + worded + players, key=len, reverse=True):
        reader.texts = {text.replace(own, " ") for text in reader.texts}
    assert reader.bare_words() == ""


def test_the_welcome_page_and_the_checks_of_code_show_only_what_the_catalogue_gives(reader):
    i18n.set_language("de")
    check, shown = Checker(opened(), seed=1), [Welcome()._repr_html_()]
    for step in CODING_STEPS:
        for body in ("...", "return set()", "return 0", "return 1 / 0"):
            panel = check(coding_reader.reader(f"def {step.function}(*_): {body}")[step.function])
            deliver(panel, "ShowSolution")
            shown.append(re.sub(r"<(code|textarea|svg)\b.*?</\1>", "", panel.html, flags=re.DOTALL))
    reader.texts = set(map(text_of, shown))
    assert reader.bare_words() == ""


def test_the_brackets_expose_bare_words_and_early_translations(reader):
    early = i18n._("Undo")
    i18n.set_language("de")
    panel = StaticPanel(htpy.p(title="Tooltip")[i18n._("Hint"), early, " ", i18n._("Unmarked")])
    reader.read(panel)
    assert reader.bare_words() == "Tooltip Undo Unmarked"


def test_the_coach_and_the_review_show_only_what_the_catalogue_gives(reader):
    i18n.set_language("de")
    game = Game.from_position(Layout.load("headquarters"), ["f20", "g20"], ["b18"])
    for move in ("roll 1 1 / 1 2", "agent 1 e20", "guard b18 a18", "agent 2 e21"):
        game.play(move)

    async def look_back():
        user = User(Play(game))
        for action in ("ShowReview", "ShowSwing", "ShowReview", "Retry", "Hint"):
            while not (values := [value for _label, name, value in user.buttons() if name == action]):
                await asyncio.sleep(0.01)
            reader.read(user.panel)
            user.send(action, values[0])
            reader.read(user.panel)

    asyncio.run(asyncio.wait_for(look_back(), 60))
    assert reader.bare_words() == ""


def test_a_comparison_shows_only_what_the_catalogue_gives(reader):
    i18n.set_language("de")
    trials = [Trial(Layout.load("hotel"), bot="runner", rules=Rules(armed=armed)) for armed in (False, True)]
    brief = Trial(Layout.load("hotel"), bot="runner", max_rounds=1)
    for summary in (
        compare(*trials, games=3, jobs=1),
        find_order(brief, "shorter", ["Spa"], effort=0.01, jobs=1),
    ):
        reader.read(StaticPanel(as_html(summary.sections())))
        reader.texts.add(str(summary))
    assert reader.bare_words() == ""


def test_a_tournament_shows_only_what_the_catalogue_gives(reader):
    i18n.set_language("de")
    table = tournament(dict.fromkeys("123", "random"), games=1, max_rounds=1, rules=Rules(armed=True), jobs=1)
    reader.texts |= {str(table), text_of(table._repr_html_().partition("</style>")[2])}
    assert reader.bare_words() == ""


def test_the_words_that_the_german_guide_offers_can_be_typed():
    i18n.set_language("de")
    user = User(Play(game := game_at(["a1", "k1"])))
    user.type("würfeln")
    user.type(game.legal_moves()[0], "rückgängig")
    assert (game.phase, len(game.history)) == ("agent", 1)
    user = User(Exercise(Judge(agents=["b1"], points=1, target="c1", prompt="?", idea="Zähl nach.")))
    user.type("tipp")
    assert "Zähl nach." in user.text
    user.type("ja")
    assert "Gut gemacht!" in user.text
