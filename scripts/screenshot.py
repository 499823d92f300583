"""Take the README's picture of the play page: ``python -m scripts.screenshot``."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import harness
from upstairs import Game, Layout, Seat, bots
from upstairs.engine import links

PICTURE = Path(__file__).parents[1] / "docs" / "play.png"


def main() -> None:
    seats = [Seat(), Seat(bot="runner"), Seat(bot="runner")]
    game, bot = Game(Layout.load("headquarters"), seed=11, seats=seats), bots.create("runner", seed=1)
    while (game.round, game.phase, game.player) != (6, "agent", 0):
        game.roll() if game.phase == "roll" else game.play(bot.choose(game))
    move = bot.choose(game)
    with harness.app_server() as app, sync_playwright() as playwright:
        visitor = harness.Visitor(harness.launch(playwright), {"viewport": {"width": 960, "height": 768}})
        visitor.open(app.page(f"play#{links.fragment(game)}"))
        visitor.choose(move)
        visitor.page.mouse.move(*visitor.spot(move.target))
        visitor.settle()
        visitor.page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
