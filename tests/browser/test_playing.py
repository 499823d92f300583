"""The play page under Voila."""

import re

from playwright.sync_api import expect

from tests.browser import friends, harness
from tests.ui.user import game_at
from upstairs import Game, Layout, Rules, Seat, bots
from upstairs.art import decor, palette
from upstairs.engine import links


def open_game(app, visitor, game):
    visitor.open(app.page(f"play#{links.fragment(game)}"))
    return visitor


def upload(visitor, game):
    """On a play page that is open, this takes a quarter of the time of a link."""

    def has_arrived():
        stored = visitor.stored_game()
        return (stored.position, stored.history) == (game.position, game.history)

    file = {"name": "game.toml", "mimeType": "application/toml", "buffer": game.dumps().encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)
    harness.wait_for(has_arrived, "the uploaded game")
    visitor.settle()
    return visitor


def assert_board_is_drawn(visitor):
    """For an agent on a1 and a guard on a8 of the example tower."""
    assert visitor.colour_at("a1", right=-0.24, down=0.34) == palette.PLAYERS[0]
    assert visitor.colour_at("a8", right=-0.24, down=0.34) == palette.GUARD
    assert palette.BLOCKED in {visitor.colour_at("a5", right=right) for right in (0.1, 0.27)}
    assert visitor.colour_at("d1", right=-0.4, down=-0.3) == decor.look("G").wall
    assert visitor.colour_at("l3", right=0.27) == palette.LIFT


def test_jupyterlab_keeps_the_board_over_a_reload_and_hosts_a_room(visit, tmp_path):
    options = ("--no-browser", "--allow-root", "--port={port}", "--IdentityProvider.token=test")
    with harness.Server(
        "upstairs", "lab", *options, "--LabApp.expose_app_in_browser=True", cwd=tmp_path
    ) as lab:
        visitor = visit({"viewport": {"width": 1366, "height": 1100}}, fresh=True)
        page = visitor.page
        page.goto(f"{lab.url}/lab/tree/play.ipynb?token=test#")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        page.get_by_text("Open a game or tower").click()
        page.get_by_label("Paste a link").fill(
            links.fragment(game_at(["a1", "k1"], ["a8"], "roll 1 1 / 2 3"))
        )
        visitor.press("Open a link")
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        visitor.reload()
        page.locator(".up-board").scroll_into_view_if_needed()
        assert_board_is_drawn(visitor)
        visitor.make("agent 2 c2")
        expect(page.get_by_text("Your turn, Orange")).to_be_visible()

        visitor.press("New game")
        visitor.press("Play with friends")
        friends.open_room(visitor, "Ada")
        expect(page.locator(".up-room")).to_contain_text("This link works only on this computer")
        (friend := visit(fresh=True)).page.goto(friends.invitation(visitor))
        friend.page.get_by_label("Password or token").fill("test")
        friend.page.get_by_role("button", name="Log in", exact=True).click()
        friends.take_seat(friend, "Ben")
        friends.play({"Ada": visitor, "Ben": friend}, 3)

        # A link opens its notebook, and JupyterLab itself stays.
        page.evaluate("window.notReloaded = true")
        page.locator(".up-nav").get_by_role("link", name="Puzzles").click()
        page.wait_for_function("jupyterapp.shell.currentWidget.context?.path == 'puzzles.ipynb'")
        assert page.evaluate("window.notReloaded")


def against_the_computer():
    """The dice are fixed, so that a test always takes the same time."""
    return Game(Layout.load("headquarters"), seed=3, seats=[Seat(), Seat(bot="runner")])


def played_out(game):
    """A copy of a game, in which everyone has run for the roof until the end."""
    game, runner = game.copy(), bots.create("runner", seed=1)
    while not game.outcome:
        game.roll() if game.phase == "roll" else game.play(runner.choose(game))
    return game


def near_its_end(game, rounds):
    """A copy of a game, played on until about so many rounds are left."""
    game = played_out(game)
    last = game.round
    while game.round > last - rounds:
        game.undo()
    return game


def turns(visitor):
    """Each move for the visitor to make against the computer, with the game before it, until that is over."""
    runner = bots.create("runner", seed=1)

    def decided():
        expect(visitor.page.locator(".up-turn h2")).to_contain_text(re.compile("Your turn|You win|wins"))
        game = visitor.stored_game()
        return (game.outcome or game.player == 0) and game

    made = -1
    while not (game := harness.wait_for(decided, "the computer to move")).outcome:
        assert len(game.history) > made, "The last move was not made."
        made = len(game.history)
        yield game, "roll" if game.phase == "roll" else runner.choose(game)


def start_as_a_newcomer(app, visitor):
    visitor.open(app.url)
    visitor.follow("Play")
    visitor.press("Start the game")
    expect(visitor.page.get_by_text("Pick a field on floor 1")).to_be_visible()
    for part in (".up-board", ".up-turn", ".up-players"):
        expect(visitor.page.locator(part)).to_be_in_viewport(ratio=1)


def click_to_the_end(visitor):
    for _game, move in turns(visitor):
        visitor.make(move)
    expect(visitor.page.locator(".up-prompt")).to_contain_text(re.compile("reaches the roof|is trapped"))
    assert visitor.stored_game().round > 5


def test_a_newcomer_plays_a_whole_game_by_clicking(app, visit):
    visitor = visit(reduced_motion="no-preference")
    start_as_a_newcomer(app, visitor)
    click_to_the_end(upload(visitor, against_the_computer()))


def test_the_set_up_downloads_and_uploads(app, visit, tmp_path):
    visitor = visit()
    page, name = visitor.page, "<img src=x onerror=x()>"
    visitor.open(app.page("play"))
    page.get_by_text("Names, and more players").click()
    page.get_by_label("Name of player 1").fill(name)
    for choice in ("A friend", "Armed, seeing one card", "Grand Hotel"):
        visitor.use(page.get_by_label(choice))
    visitor.press("Start the game")
    expect(page.locator(".up-players")).to_contain_text(name)
    assert page.locator(".up img").count() == 0
    with page.expect_download() as download:
        visitor.press("Download")
    download.value.save_as(saved := tmp_path / "game.toml")
    game = Game.load(saved)
    assert (game.layout, game.rules) == (Layout.load("hotel"), Rules(armed=True, short_sight=True))

    (big := tmp_path / "big.toml").write_bytes(b"#" * 11_000_000)
    page.locator("input[type=file]").set_input_files(big)
    expect(page.locator(".up-note")).to_contain_text("larger than 1 MB")
    for _twice in range(2):
        visitor.make(game.legal_moves()[0])
        page.locator("input[type=file]").set_input_files(saved)
        expect(page.locator(".up-moves button")).to_have_count(0)
    visitor.reload()
    visitor.press("New game")
    expect(page.get_by_label("Name of player 1")).to_have_value(name)
    expect(page.get_by_label("A friend")).to_be_checked()
