"""Friends in a room, each with a play page and a browser's store of their own."""

import asyncio
import json
import random
import re
import sqlite3
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.ui.user import User, deliver, opened
from upstairs import Game, bots
from upstairs.engine.moves import Place, Roll
from upstairs.storage.rooms import database as storing
from upstairs.storage.rooms import room as limits
from upstairs.storage.rooms import schema
from upstairs.storage.rooms.database import open_database
from upstairs.ui import Page, Play
from upstairs.ui.pages.play.room.session import HandOver
from upstairs.ui.pages.play.viewer import EnterRoll
from upstairs.ui.shell.invitation import FRIENDS, RoomLink
from upstairs.ui.toolkit.commands import EnterMove, RollDice

pytestmark = pytest.mark.usefixtures("sqlite_url")


class Friend(User):
    def __init__(self, fragment="", stored=None):
        self.page = Page()
        super().__init__(Play(page=self.page))
        deliver(self.page, "address", "http://localhost:8866/voila/render/play.ipynb")
        opened(self.page, stored, fragment)
        self.session = self.widget._session

    @property
    def now(self):
        return self.session.chooser.room

    @property
    def link(self):
        return RoomLink(self.now.room.id).fragment

    @property
    def labels(self):
        return [button[0] for button in self.buttons()]

    def reloaded(self):
        return Friend(stored=self.page.store.entries)

    def look(self):
        """What the kernel does several times a second."""
        if self.now.look_for_news():
            self.now.catch_up()
        self.widget.refresh()
        return self


@pytest.fixture(autouse=True)
def host_starts(monkeypatch):
    monkeypatch.setattr(limits.secrets, "randbelow", lambda _count: 0)


def host(*others, **choices):
    ada = Friend(FRIENDS)
    seats = {f"seat{seat}": kind for seat, kind in enumerate(others, 1)}
    ada.send("OpenRoom", form={**ada.session.setup.form, "name0": "Ada", **seats, **choices})
    return ada


def join(friend, name):
    (newcomer := Friend(friend.link)).send("TakeSeat", name)
    friend.look()
    return newcomer


@pytest.fixture
def pair():
    return (ada := host("human")), join(ada, "Ben")


def play(friends, moves):
    """Each by clicks on their own page."""
    bot = bots.create("runner", seed=1)
    for _move in range(moves):
        game = friends[0].look().widget.game
        friends[game.player].look().make("roll" if game.phase == "roll" else bot.choose(game))
    for friend in friends:
        friend.look()


def finish(friends):
    game, bot, now = friends[0].widget.game.copy(), bots.create("runner", seed=1), friends[0].now
    while not game.outcome:
        game.roll() if game.phase == "roll" else game.play(bot.choose(game))
    now.database.change(now.room.id, lambda room: replace(room, moves=tuple(map(str, game.history))))
    play(friends, 0)
    return game


def stored_moves(friend):
    return friend.now.database.load(friend.now.room.id).moves


def leave_for_a_while(monkeypatch, *staying):
    database = staying[0].now.database
    later = database._now() + storing.AWAY_SECONDS + 1
    monkeypatch.setattr(database, "_now", lambda: later)
    for friend in staying:
        friend.now._stayed = -1e9
        friend.look()


def test_the_host_chooses_and_friends_fill_the_seats_by_link_and_by_code():
    ada = host("human", "human", "club", armed="on", guards="5")
    ben, cleo = join(ada, "Ben"), Friend(FRIENDS)
    assert "Waiting for friends" in ben.text
    assert ada.session.viewer.picker is None
    cleo.send("EnterCode", ada.now.room.code.lower())
    cleo.send("TakeSeat", " Cleo ")
    game = ben.look().widget.game
    assert [seat.name or seat.bot for seat in game.seats] == ["Ada", "Ben", "Cleo", "club"]
    assert (game.rules.armed, len(game.guards)) == (True, 5)
    assert "Your turn, Ada" in ada.look().text
    assert "You are watching." in Friend(ada.link).text


def test_of_two_who_want_the_last_seat_one_watches():
    ada = host("human")
    slow = Friend(ada.link)
    join(ada, "Ben")
    slow.send("TakeSeat", "Cleo")
    assert "Someone else was quicker" in slow.text
    assert slow.widget.game.seats[1].name == "Ben"


def test_only_the_player_to_move_has_it_in_the_tabs_title(pair):
    for mover, other in (pair, pair[::-1]):
        assert 'data-title="Your turn"' in mover.look().panel.html
        assert "data-title" not in other.look().panel.html
        play(pair, 1)


def test_a_move_for_anothers_seat_changes_nothing(pair):
    ada, ben = pair
    for other in (ben, Friend(ada.link)):
        other.click("a1")
        other.type("place a1")
        other.session.apply(EnterMove(Place("a1")))
        assert other.session.message.text == "It is not your turn."
    assert stored_moves(ada) == ()


def test_a_stale_move_changes_nothing_and_brings_the_page_up_to_date(pair):
    ada, _ben = pair
    other_tab = ada.reloaded()
    ada.make("place a1")
    other_tab.make("place b1")
    assert "The game had moved on" in other_tab.text
    assert (stored_moves(ada), other_tab.widget.game.agents[0]) == (("place a1",), "a1")


def test_nobody_can_roll_twice_or_name_the_dice(pair):
    ada, _ben = pair
    play(pair, 2)
    ada.session.apply(EnterRoll(Roll((6, 6), (8, 8))))
    assert len(stored_moves(ada)) == 2
    for _click in range(2):
        ada.session.apply(RollDice())
    assert len(stored_moves(ada)) == 3


def test_no_seed_tells_the_next_roll(pair):
    ada, _ben = pair
    play(pair, 2)
    rolls = set()
    for _try in range(8):
        random.seed(1)
        ada.look().make("roll")
        rolls.add(stored_moves(ada)[-1])
        ada.now.database.change(ada.now.room.id, lambda room: replace(room, moves=room.moves[:2]))
    assert len(rolls) > 1


def test_a_move_that_cannot_be_stored_is_not_shown(sqlite_url, monkeypatch):
    monkeypatch.setattr(schema, "PATIENCE", 0)
    ada = host("club")
    with schema.writing(storing.RoomDatabase(sqlite_url).engine, "all"):
        ada.make("place a1")
        assert "database is locked" in ada.text
        assert ada.widget.game.history == ()
    ada.make("place a1")
    assert stored_moves(ada) == ("place a1",)


def test_taking_back_needs_everyones_consent():
    ada = host("human", "human")
    ben, cleo = join(ada, "Ben"), join(ada, "Cleo")
    ada.make("place a1")
    ada.press("Ask to take your move back")
    assert "Ada asks to take back their last move." in ben.look().text
    ben.press("Allow it")
    assert "Still to answer: Cleo." in ada.look().text
    cleo.look().press("Refuse")
    assert "Your move stands" in ada.look().text
    assert stored_moves(ada) == ("place a1",)
    ada.press("Ask to take your move back")
    for friend in (ben, cleo):
        friend.look().press("Allow it")
    assert stored_moves(ada) == ben.look().widget.game.history == ()


def test_taking_back_never_crosses_a_roll(pair):
    play(pair, 2)
    assert all("Ask to take your move back" in friend.labels for friend in pair)
    play(pair, 1)
    for friend in pair:
        friend.type("undo")
        assert "Ask to take your move back" not in friend.labels
        assert friend.now.room.request is None


def test_help_comes_only_after_the_game_and_then_a_review_a_file_and_a_rematch(pair):
    ada, ben = pair
    play(pair, 3)
    assert not {"Hint", "Share", "Download"} & {*ada.labels}
    assert (ada.session.viewer.coaching, "SetCoach" in ada.panel.html) == (None, False)
    game = finish(pair)
    ben.press("Download")
    [[file]] = (buffers for _message, buffers in ben.sent if buffers)
    assert Game.loads(file.decode()).history == game.history
    ben.press("Review the game")
    assert ben.session.review
    ada.press("Rematch")
    ben.press("Back to the game")
    assert "A rematch is waiting." in ben.look().text
    ben.press("Rematch")
    assert (ben.link, ben.now.seat, ada.now.seat, stored_moves(ben)) == (ada.link, 0, 1, ())


def test_a_seat_survives_a_new_kernel_the_invitation_and_a_move_to_another_device(pair):
    ada, ben = pair
    play(pair, 1)
    open_database.cache_clear()
    assert ben.reloaded().now.seat == Friend(ada.link, ben.page.store.entries).now.seat == 1
    ben.press("Seats and invitation")
    assert ben.now.key not in ben.panel.html
    ben.press("Go on with another device")
    phone = Friend(re.search(r"\?(room=\w+)", ben.panel.html)[1])
    phone.reloaded().make("place k1")
    assert stored_moves(ada) == ("place a1", "place k1")


def test_the_database_does_not_hold_the_keys(pair, tmp_path):
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("rooms.sqlite*"))
    assert b"Ben" in stored
    assert not any(friend.now.key.encode() in stored for friend in pair)


def test_only_an_abandoned_seat_can_be_handed_over_and_only_by_the_host(pair, monkeypatch):
    ada, ben = pair
    play(pair, 1)
    ada.session.apply(HandOver(1, None))
    watcher = Friend(ada.link)
    leave_for_a_while(monkeypatch, ada, watcher)
    watcher.session.apply(HandOver(1, None))
    assert "Ben is away." in watcher.look().text
    assert ada.look().now.room.seats[1].name == "Ben"
    ada.press("Hand the seat over")
    ada.session.apply(HandOver(1, None))
    watcher.look().send("TakeSeat", "Cleo")
    ben.make("place j1")
    watcher.make("place k1")
    assert (stored_moves(ada), ben.look().now.seat) == (("place a1", "place k1"), None)


def test_a_page_follows_by_itself_and_computers_move_while_the_host_is_gone():
    async def session():
        ada = host("runner", "human")
        ben = join(ada, "Ben")
        ada.make("place a1")
        ada.widget.close()
        async with asyncio.timeout(60):
            while "Your turn, Ben" not in ben.text:
                await asyncio.sleep(0.05)
        assert len(stored_moves(ben)) == 2
        ben.widget.close()

    asyncio.run(session())


def test_names_stay_text():
    ada = host("human")
    join(ada, "<img src=x> {0}")
    ada.make("place a1")
    ada.press("Seats and invitation")
    assert "<img src=x> {0}" in ada.text
    assert "<img src=x>" not in ada.panel.html


def test_a_room_that_is_gone_leaves_the_game_as_it_was_last_seen(pair, monkeypatch, tmp_path):
    ada, _ben = pair
    play(pair, 2)
    monkeypatch.setenv("UPSTAIRS_DATABASE", f"sqlite:///{tmp_path / 'other.sqlite'}")
    assert "no longer has the room" in (again := ada.reloaded()).text
    assert again.widget.game.history == ada.widget.game.history
    assert "no such room" in Friend(ada.link).text


def test_the_page_says_how_long_a_room_lasts(monkeypatch):
    assert "90 days" in Friend(FRIENDS).text
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    assert "ends with this launch" in host("human").text


def test_the_frozen_link_and_stored_seat_lead_back_to_the_seat(tmp_path, monkeypatch):
    formats = Path(__file__).parents[2] / "formats"
    sqlite3.connect(tmp_path / "rooms.sqlite").executescript((formats / "rooms-1.sql").read_text("utf-8"))
    monkeypatch.setattr(limits, "KEPT_DAYS", 100_000)
    sample = json.loads((formats / "room-seats-1.json").read_text("utf-8"))
    assert Friend(sample["invitation"]).now.seat is None
    assert Friend(sample["own link"]).now.seat == 0
    assert Friend(sample["invitation"], sample["entries"]).now.seat == 1


def test_a_page_without_a_room_opens_no_database(tmp_path):
    code = (
        "import sys; from tests.ui.user import User, opened; from upstairs.ui import Page, Play\n"
        "user = User(Play(page=(page := Page()))); opened(page, fragment='friends')\n"
        "user.press('At this screen'); user.start()\n"
        "assert user.widget.game and 'sqlalchemy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])
    assert not list(tmp_path.iterdir())
