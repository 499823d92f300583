"""Friends in a room, each in a browser of their own: for the tests, the benchmark and the rehearsals."""

from playwright.sync_api import expect

from tests.browser.harness import wait_for
from upstairs import bots


def open_room(host, name, *others):
    """From the set-up for friends. `others` are the kinds of the further seats, such as "human" or "club"."""
    host.page.get_by_label("Your name").fill(name)
    for number, kind in enumerate(others, 2):
        host.page.get_by_label(f"Player {number}").select_option(kind)
        host.settle()
    host.press("Open a room")


def invitation(visitor):
    return visitor.page.get_by_role("textbox", name="Invitation").input_value()


def code(visitor):
    return visitor.page.locator(".up-code").inner_text()


def type_code(visitor, text):
    visitor.page.get_by_label("Invited? Type the room’s code").fill(text)
    visitor.press("Join")


def take_seat(visitor, name):
    visitor.page.get_by_label("Your name").fill(name)
    visitor.press("Take a seat")


def agreed_game(players):
    """The game, once all of the players, who are given by name, have the same one on their boards."""
    for visitor in players.values():
        expect(visitor.page.locator(".up-turn")).to_be_visible()

    def same():
        first, *others = (visitor.stored_game() for visitor in players.values())
        return all((other.history, other.seats) == (first.history, first.seats) for other in others) and first

    return wait_for(same, "all to see the same game")


def play(players, moves=10_000):
    """Make so many moves and rolls, each on its player's device, or finish the game. Gives the game."""
    game, bot = agreed_game(players), bots.create("runner", seed=1)
    for _move in range(moves):
        if game.outcome:
            break
        made, mover = len(game.history), players[game.seats[game.player].name]
        mover.settle()
        mover.make("roll" if game.phase == "roll" else bot.choose(game))
        game = agreed_game(players)
        assert len(game.history) == made + 1
    return game
