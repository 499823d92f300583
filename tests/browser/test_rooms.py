"""One game in three browser profiles, through all that can befall it."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser import friends, harness
from tests.browser.axe import faults
from tests.browser.test_playing import played_out
from upstairs import Game, bots
from upstairs.hosting import DATA_VARIABLE
from upstairs.storage.rooms.database import RoomDatabase

_NOTE_SOCKETS = """
window.sockets = [];
WebSocket = class extends WebSocket { constructor(...given) { super(...given); sockets.push(this); } };
"""


def token_of(server):
    return harness.wait_for(lambda: re.search(r"\?token=(\w+)", server.log), "the address")[1]


def comes_back_by_itself(visitor):
    """Call it after the trouble has begun. Before that, the page gets a mark that a reload takes away."""
    visitor.page.wait_for_function("!window.beforeTrouble")
    visitor.loaded()


def mark(*visitors):
    for visitor in visitors:
        visitor.page.evaluate("window.beforeTrouble = true")


def skip_to_the_last_move(game, code, data_folder):
    """Put the moves of the middle game straight into the room's database, where every page finds them."""
    moves = tuple(map(str, played_out(game).history[:-1]))
    database = RoomDatabase(f"sqlite:///{data_folder / 'rooms.sqlite'}")
    database.change(database.find(code, "the test"), lambda room: replace(room, moves=moves))
    database.sql.close()


def test_a_game_through_a_reload_a_sleep_a_killed_kernel_and_a_restart(visit, tmp_path):
    devices = {"Ada": harness.DESKTOP, "Ben": harness.PHONE, "Cleo": harness.DESKTOP}
    players = {name: visit(device, fresh=True) for name, device in devices.items()}
    ada, ben, cleo = players.values()
    ben.page.add_init_script(_NOTE_SOCKETS)
    how = {"forked": True, "variables": {DATA_VARIABLE: str(tmp_path)}}

    with harness.app_server("--host", "0.0.0.0", **how) as server:
        token = token_of(server)
        ada.open(f"{server.url}/?token={token}")
        ada.follow("Play with friends")
        assert faults(ada.page) == []
        friends.open_room(ada, "Ada", "human", "human")
        expect(ada.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
        assert faults(ada.page) == []
        link = urlsplit(friends.invitation(ada))
        ben.open(link._replace(netloc=f"localhost:{server.port}").geturl())
        friends.take_seat(ben, "Ben")
        cleo.open(f"{server.page('play')}?token={token}")
        cleo.press("Play with friends")
        friends.type_code(cleo, (room_code := friends.code(ada)).lower())
        friends.take_seat(cleo, "Cleo")

        game = friends.play(players, 3)
        expect(ben.page.locator(".up-players li", has=ben.page.locator(".up-you:visible"))).to_contain_text(
            "Ben"
        )
        roller = players[game.seats[game.player].name]
        for visitor in players.values():
            harness.wait_for(
                lambda one=visitor: ("Your turn" in one.page.title()) == (one is roller), "titles"
            )
        roller.page.get_by_role("button", name="Roll the dice").dblclick()
        roller.settle()
        game = friends.agreed_game(players)
        assert len(game.history) == 4

        move = bots.create("runner", seed=1).choose(game)
        other = ada if roller is cleo else cleo
        expect(other.page.locator("[data-action=TakeDie]:enabled")).to_have_count(0)
        other.pick(game.agents[game.player])
        other.pick(move.target)
        assert friends.agreed_game(players).history == game.history

        ada.reload()
        friends.play(players, 4)

        mark(cleo)
        server.kernel_of(cleo.page).kill()
        comes_back_by_itself(cleo)
        game = friends.play(players, 4)

        while game.seats[game.player].name == "Ben":
            game = friends.play(players, 1)
        mark(ben)
        ben.context.set_offline(True)
        ben.page.evaluate("sockets.forEach((socket) => socket.close())")
        missed = friends.play({"Ada": ada, "Cleo": cleo}, 1)
        assert ben.stored_game().history == game.history != missed.history
        ben.context.set_offline(False)
        comes_back_by_itself(ben)
        game = friends.play(players, 2)
        mark(ada, ben, cleo)
        assert "A callback failed" not in server.log

    with harness.app_server("--host", "0.0.0.0", port=server.port, **how) as server:
        assert token_of(server) == token
        for visitor in players.values():
            comes_back_by_itself(visitor)
        assert friends.agreed_game(players).history == game.history
        skip_to_the_last_move(game, room_code, tmp_path)
        harness.wait_for(lambda: friends.agreed_game(players).history != game.history, "the skipped moves")
        game = friends.play(players)
        assert game.outcome
        assert Game.load(ada.download("Download", tmp_path)).history == game.history
        ada.press("Rematch")
        for visitor in (ben, cleo):
            visitor.press("Go to the rematch")
        assert friends.agreed_game(players).seats == (*game.seats[1:], game.seats[0])
        assert "A callback failed" not in server.log
