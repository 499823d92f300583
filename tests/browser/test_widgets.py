"""The public widgets in someone's own notebook, under plain Voila."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.test_playing import assert_board_is_drawn
from tests.ui.test_game_from_parts import FROM_PARTS
from tests.ui.user import game_at
from upstairs import Game, Layout, bots
from upstairs.art import palette

TALL = {"viewport": {"width": 1000, "height": 1700}}
"""Plain Voila scrolls a box within the page, where the harness scrolls the page."""
NOTEBOOKS = {
    "parts": FROM_PARTS,
    "twins": [
        "import ipywidgets as w",
        "from upstairs import Game, Layout\nfrom upstairs.ui import Play, TowerEditor",
        "game = Game.from_position(Layout.load('headquarters'), ['b1', 'k1'])\nPlay(game)",
        "Play(game)",
        "button = w.Button(description='In code')",
        "button.on_click(lambda _: game.play('roll 1 1 / 5 2'))\nbutton",
        "w.AppLayout(center=TowerEditor())",
        "TowerEditor()",
    ],
    "cold": [
        "from upstairs import Game\nfrom upstairs.ui import Page, Play\nPage()",
        "game = Game.load('game.toml')\nPlay(game)",
    ],
    "failing": [
        "from upstairs import Game\nfrom upstairs.ui import Page, Play\ndisplay(Page())\n"
        "game = Game.load('game.toml')\ngame.dumps = lambda: 1 / 0\nPlay(game)"
    ],
}


@pytest.fixture(scope="module")
def plain_voila(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    game_at(["a1", "k1"], ["a8"], "roll 1 1 / 2 3").save(folder / "game.toml")
    for name, cells in NOTEBOOKS.items():
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        nbformat.write(notebook, folder / f"{name}.ipynb")
    with harness.Server("voila", folder, "--no-browser", "--port={port}") as server:
        yield server


@pytest.fixture
def voila(plain_voila):
    """A failed callback fails the test."""
    seen = len(plain_voila.log)
    yield plain_voila
    assert "A callback failed" not in plain_voila.log[seen:]


def arrive(visitor, url, boards):
    visitor.page.goto(url)
    visitor.page.wait_for_function(
        "n => [...document.querySelectorAll('.up-board')].filter(b => b.firstChild?.width > 1).length == n",
        arg=boards,
    )
    visitor.settle()
    return visitor.page


def agent_colour(visitor, field, within):
    return visitor.colour_at(field, within, right=-0.24, down=0.34)


def test_the_board_has_its_pixels_on_a_cold_load_and_is_sharp(voila, visit):
    """No kernel waits for the page, and the browser has none of this server's scripts."""
    visitor = visit(harness.PHONE | {"device_scale_factor": 3}, fresh=True)
    visitor.open(voila.page("cold"))
    assert_board_is_drawn(visitor)
    assert visitor.page.locator("canvas").first.evaluate("c => c.width / c.clientWidth") >= 3


def test_an_exception_in_a_callback_is_on_the_page_and_in_the_log_and_the_game_goes_on(plain_voila, visit):
    visitor = visit()
    visitor.open(plain_voila.page("failing"))
    visitor.press("Download")
    expect(visitor.page.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    harness.wait_for(lambda: "ZeroDivisionError" in plain_voila.log, "the log")
    visitor.press("Close")
    visitor.make("agent 2 c2")
    expect(visitor.page.get_by_text("Your turn, Orange")).to_be_visible()


def test_a_short_notebook_makes_a_game_and_a_replay_from_the_parts(voila, visit):
    visitor = visit(TALL)
    page = arrive(visitor, voila.page("parts"), boards=2)
    playing, replay = page.locator(".jp-OutputArea-output").all()
    game = Game.from_position(Layout.load("headquarters"), ["b1", "k1"], ["c18"], seed=3)
    runner, moves = bots.create("runner", seed=1), page.get_by_label("Move", exact=True)
    while game.round < 3:
        if game.phase == "roll":
            game.roll()
            visitor.press("Roll the dice")
        else:
            move = runner.choose(game)
            if game.round == 1 and [one.target for one in game.legal_moves()].count(move.target) == 1:
                visitor.point(move.target, playing)
            else:
                moves.select_option(label=str(move))
            game.play(move)
        expect(moves.locator("option")).to_have_text(["", *map(str, game.legal_moves())])
    total = len(game.history)
    expect(replay).to_contain_text(f"Move {total} of {total}")

    visitor.press("To the start")
    assert agent_colour(visitor, "b1", replay) == palette.PLAYERS[0] != agent_colour(visitor, "b1", playing)
    replay.get_by_role("slider").press("ArrowRight")
    expect(replay).to_contain_text(f"Move 1 of {total}")
    replay.locator(".widget-play button").first.click()
    page.wait_for_function("document.querySelector('input[type=range]').value > 2")
    harness.wait_for(
        lambda: agent_colour(visitor, "b1", replay) != palette.PLAYERS[0], "the agent to move on"
    )


def test_two_plays_stay_in_step_and_two_editors_do_not_share_keys(voila, visit):
    visitor = visit(TALL)
    page = arrive(visitor, voila.page("twins"), boards=6)
    first, second = page.locator(".up-play").all()
    visitor.press("In code")
    expect(second).to_contain_text("Take a neutral")
    visitor.make("agent 5 e4", first)
    expect(second).to_contain_text("Your turn, Orange")
    visitor.press("Undo", second)
    expect(first).to_contain_text("Your turn, Blue")

    used, other = page.locator(".up-editor").all()
    visitor.press("Clear", used)  # It becomes disabled.
    page.evaluate("document.activeElement.blur()")
    other.locator(".up-says").hover()
    visitor.keys("l")
    for editor, tool in ((used, "Lift"), (other, "Stairs")):
        expect(editor.locator(".up-tools [aria-pressed=true]")).to_contain_text(tool)
