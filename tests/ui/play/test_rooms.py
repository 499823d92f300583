"""Opening a room, joining it and playing in it."""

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

from tests.ui.play.friends import Friend, finish, host, join, play, stored_moves
from upstairs import Game
from upstairs.engine.moves import Place, Roll
from upstairs.storage.database import trouble
from upstairs.storage.database.connection import Database
from upstairs.storage.rooms import database as storing
from upstairs.storage.rooms import room as limits
from upstairs.storage.rooms.database import open_database
from upstairs.ui.pages.play.chooser import Rematch
from upstairs.ui.pages.play.viewer import EnterRoll
from upstairs.ui.shell.invitation import FRIENDS
from upstairs.ui.toolkit.commands import EnterMove, RollDice

pytestmark = pytest.mark.usefixtures("rooms")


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
    monkeypatch.setattr(trouble, "PATIENCE", 0)
    ada = host("club")
    with Database(sqlite_url).writing("all"):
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
    assert "Your move stands: Cleo did not allow" in ada.look().text
    assert stored_moves(ada) == ("place a1",)
    ada.press("Ask to take your move back")
    for friend in (ben, cleo):
        friend.look().press("Allow it")
    assert stored_moves(ada) == ben.look().widget.game.history == ()
    assert "Your move was taken back." in ada.look().text
    ada.make("place b1")
    assert "taken back" not in ada.text


def test_a_request_that_a_move_overtakes_gets_an_answer():
    ada = host("human", "human")
    ben, cleo = join(ada, "Ben"), join(ada, "Cleo")
    ada.make("place a1")
    ada.press("Ask to take your move back")
    ben.look().press("Allow it")
    ben.make("place k1")
    cleo.look().make("place b1")
    for page in (ada.look(), ada.reloaded()):
        assert "Your move stands: Ben played on" in page.text


@pytest.mark.parametrize("panel", ["Seats and invitation", "New game"])
def test_a_request_can_be_answered_in_every_panel(pair, panel):
    ada, ben = pair
    ada.make("place a1")
    ben.look().press(panel)
    ada.press("Ask to take your move back")
    assert "Ada asks to take back" in ben.look().text
    ben.press("Allow it")
    assert stored_moves(ada) == ()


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
    assert not {"Hint", "Share"} & {*ada.labels}
    assert (ada.session.viewer.coaching, "SetCoach" in ada.panel.html) == (None, False)
    game = finish(pair)
    ben.press("Download")
    [[file]] = (buffers for _message, buffers in ben.sent if buffers)
    assert Game.loads(file.decode()).history == game.history
    ben.press("Review the game")
    assert ben.session.review
    ada.press("Rematch")
    assert "A rematch is waiting." in ben.look().text
    ben.press("Go to the rematch")
    assert (ben.now.room.id, ben.now.seat, ada.now.seat, stored_moves(ben)) == (ada.now.room.id, 0, 1, ())


def test_anyone_can_download_the_game_so_far(pair):
    ada, ben = pair
    play(pair, 3)
    watcher = Friend(ada.link)
    ben.press("Seats and invitation")
    for friend in (ada, ben, watcher):
        friend.press("Download")
        [[file]] = (buffers for _message, buffers in friend.sent if buffers)
        assert Game.loads(file.decode()).history == ada.widget.game.history


def test_only_players_start_a_rematch_and_one_invitation_and_code_lead_to_the_current_game(pair):
    ada, ben = pair
    link, code, watcher = ada.link, ada.now.room.code, Friend(ada.link)
    finish(pair)
    assert "Rematch" not in watcher.look().labels
    watcher.session.apply(Rematch())
    assert watcher.session.message.text == "Only a player can start a rematch."
    ada.press("Rematch")
    finish([ada])
    ada.press("Rematch")
    ada.press("Seats and invitation")
    assert link in ada.panel.html
    assert f"{code[:3]} {code[3:]}" in ada.text
    (by_code := Friend(FRIENDS)).send("EnterCode", code)
    watcher.look().press("Go to the rematch")
    back = Friend(link, ben.page.store.entries)
    assert {friend.now.room.id for friend in (by_code, watcher, back)} == {ada.now.room.id}
    assert back.now.seat == 1
    assert ben.reloaded().widget.game.outcome, "A reload keeps the game that was on the page."


def test_anothers_own_link_does_not_take_the_place_of_ones_own_seat(pair):
    ada, ben = pair
    lent = Friend(f"{ada.link}x{ben.now.key}", ada.page.store.entries)
    assert lent.now.seat == 1
    back = Friend(ada.link, lent.page.store.entries)
    assert back.now.seat == 0
    assert "more than one seat" in back.text
    back.press("I am Ben")
    assert back.now.seat == back.reloaded().now.seat == 1


def test_names_can_be_told_apart():
    ada = host("human", "human", "club")
    assert "so you are ADA 2." in join(ada, " ADA").text
    assert "so you are Purple 2." in join(ada, "Purple").text
    assert [seat.name for seat in ada.widget.game.seats] == ["Ada", "ADA 2", "Purple 2", ""]


def test_a_typed_name_is_remembered(pair):
    link = host("human").link
    for friend, name in zip(pair, ("Ada", "Ben"), strict=True):
        for fragment in (FRIENDS, link):
            assert f'value="{name}"' in Friend(fragment, friend.page.store.entries).panel.html


def test_deleting_a_rooms_game_says_first_that_the_seat_goes_with_it(pair):
    _ada, ben = pair
    for _game in range(2):
        ben.press("New game")
        ben.start()
    ben.press("New game")
    assert ben.labels.count("Delete for good") == 2
    assert ben.text.count("you lose it, and can only watch. Delete for good") == 1


def test_the_limits_are_the_browsers_and_outlast_a_reload(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS_A_DAY", 1)
    monkeypatch.setattr(storing, "MAX_OWN_WRONG_CODES", 1)
    again = Friend(FRIENDS, host("human").page.store.entries)
    again.send("OpenRoom", form=again.session.setup.form)
    assert "rooms in a day" in again.text
    code = host("human").now.room.code
    for typed in ("000000", code):
        again.send("EnterCode", typed)
    assert "Too many wrong codes" in again.text
    (other := Friend(FRIENDS)).send("EnterCode", code)
    assert other.now.room.code == code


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


def test_the_page_says_how_long_a_room_lasts(monkeypatch):
    assert "90 days" in Friend(FRIENDS).text
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    assert "ends with this launch" in host("human").text


def test_the_frozen_link_and_stored_seat_lead_back_to_the_seat(tmp_path):
    formats = Path(__file__).parents[2] / "formats"
    sqlite3.connect(tmp_path / "rooms.sqlite").executescript((formats / "rooms-1.sql").read_text("utf-8"))
    sample = json.loads((formats / "room-seats-1.json").read_text("utf-8"))
    assert Friend(sample["invitation"]).now.seat is None
    assert Friend(sample["own link"]).now.seat == 0
    assert Friend(sample["invitation"], sample["entries"]).now.seat == 1


def test_the_frozen_browser_with_a_carried_key_has_its_own_seat_and_its_name(tmp_path):
    formats = Path(__file__).parents[2] / "formats"
    sqlite3.connect(tmp_path / "rooms.sqlite").executescript((formats / "rooms-2.sql").read_text("utf-8"))
    sample = json.loads((formats / "room-seats-2.json").read_text("utf-8"))
    back = Friend(sample["invitation"], sample["entries"])
    assert (back.widget.game.seats[back.now.seat].name, back.session.setup.own_name) == ("Ada", "Ada")
    assert "I am Jürgen" in back.labels


def test_a_page_without_a_room_opens_no_database(tmp_path):
    code = (
        "import sys; from tests.ui.user import User, opened; from upstairs.ui import Page, Play\n"
        "user = User(Play(page=(page := Page()))); opened(page, fragment='friends')\n"
        "user.press('At this screen'); user.start()\n"
        "assert user.widget.game and 'sqlalchemy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])
    assert not list(tmp_path.iterdir())
