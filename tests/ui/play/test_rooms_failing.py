"""What players see, and what the terminal says, when a room or its database is damaged or gone."""

import sqlite3
from contextlib import closing

import pytest

from tests.ui.play.friends import Friend, host, play, stored_moves
from upstairs.storage.rooms.database import open_database

pytestmark = pytest.mark.usefixtures("rooms")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "rooms.sqlite"


def restart(friend):
    friend.now.database.sql.close()
    open_database.cache_clear()


@pytest.mark.parametrize(
    ("spoil", "said", "cause"),
    [
        (lambda data: b"Dear diary, " * 100, "is damaged", "file is not a database"),
        (lambda data: data[:5000], "is damaged", "malformed"),
        # SQLite only reads a file with this mark. Permissions would not stop root.
        (lambda data: data[:18] + b"\3" + data[19:], "cannot be written to", "readonly"),
    ],
    ids=["junk", "cut short", "read-only"],
)
def test_the_browsers_copy_opens_and_the_room_again_once_it_is_mended(pair, file, caplog, spoil, said, cause):
    ada, _ben = pair
    play(pair, 2)
    restart(ada)
    file.write_bytes(spoilt := spoil(sound := file.read_bytes()))
    for again in (Friend(ada.link, ada.page.store.entries), ada.reloaded()):
        assert said in again.text
        assert str(file.parent) not in again.panel.html
        assert again.widget.game.history == ada.widget.game.history
    assert str(file) in caplog.text
    assert cause in caplog.text
    assert file.read_bytes() == spoilt
    file.unlink()
    file.write_bytes(sound)
    open_database.cache_clear()
    assert again.reloaded().now.seat == 0


def test_a_deleted_file_is_noticed_at_once_and_new_rooms_work(pair, file, caplog):
    ada, ben = pair
    file.unlink()
    ada.make("place a1")
    assert ada.widget.game.history == ()
    for friend in (ada, ben.look()):
        assert "has been deleted or moved" in friend.text
    assert str(file) in caplog.text
    cleo = host("club")
    cleo.make("place a1")
    assert stored_moves(cleo) == ("place a1",)
    assert "no such room" in ben.look().text


def test_a_room_that_is_gone_leaves_the_game_as_it_was_last_seen(pair, monkeypatch, tmp_path):
    ada, _ben = pair
    play(pair, 2)
    monkeypatch.setenv("UPSTAIRS_DATABASE", f"sqlite:///{tmp_path / 'other.sqlite'}")
    again = ada.reloaded()
    assert "no longer has the room" in again.text
    assert again.widget.game.history == ada.widget.game.history
    assert "no such room" in Friend(ada.link).text
    again.make("roll")
    assert len(again.reloaded().widget.game.history) == 3


@pytest.mark.parametrize(
    "damage",
    [
        "rooms SET seats = '[{'",
        "rooms SET seats = '[{}, {}]'",
        "rooms SET seats = '[]'",
        "rooms SET seats = replace(seats, '\"Ada\"', '7')",
        "rooms SET seats = replace(seats, 'null', '\"nobody\"')",
        "rooms SET request = '{\"seat\": 0}'",
        'rooms SET request = \'{"seat": 0, "moves": 0, "waits_for": [9]}\'',
        "rooms SET answer = '[1]'",
        "rooms SET handovers = '3'",
        "rooms SET rules = '[\"flying\"]'",
        "rooms SET layout = 'x'",
        "rooms SET revision = 'x'",
        "moves SET move = 'dance'",
        "moves SET move = 'place a9'",
    ],
)
def test_a_damaged_row_gets_a_plain_message_and_other_rooms_work(file, caplog, damage):
    ada = host("club")
    ada.make("place a1")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(f"UPDATE upstairs_{damage}")
    again = ada.reloaded()
    assert "This room is damaged." in again.text
    assert again.widget.game.history == ada.widget.game.history
    assert f"{file}: The room {ada.now.room.id} is damaged" in caplog.text
    again.press("Play with friends")
    again.send("OpenRoom", form=again.session.setup.form)
    assert "Waiting for friends" in again.text


def test_a_row_that_is_damaged_in_mid_game_is_noticed(pair, file):
    ada, ben = pair
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE upstairs_rooms SET seats = 'x', revision = 99")
    ada.make("place a1")
    for friend in (ada, ben.look(), ben.look()):
        assert "This room is damaged." in friend.text
