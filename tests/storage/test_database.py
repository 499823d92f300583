"""Connecting to the database, and how it fails."""

import psycopg
import pytest

from tests.storage.rooms import NAME, full_room, move
from upstairs.storage.database.connection import Database
from upstairs.storage.database.trouble import DatabaseTrouble
from upstairs.storage.rooms.database import RoomDatabase
from upstairs.ui.pages.play.room.keys import SeatKey
from upstairs.ui.pages.play.room.session import InRoom


def run(url, statement):
    """As the owner of a PostgreSQL server."""
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.description and cursor.fetchall()


def test_a_locked_database_says_so_and_can_still_be_read(impatient, url, database, room):
    with Database(url).writing(room.id):
        with pytest.raises(DatabaseTrouble, match="is locked"):
            move(database, room, "place a1")
        assert database.load(room.id) == room
    assert move(database, room, "place a1").moves == ("place a1",)


def test_a_full_database_says_so_and_stores_no_half_of_a_change(url, database, room):
    room = move(database, room, "place a1")
    if url.startswith("sqlite"):
        with database.sql.writing("all") as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
    else:
        run(
            url,
            "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_space BEFORE INSERT ON upstairs_moves EXECUTE FUNCTION no_space()",
        )
    with pytest.raises(DatabaseTrouble, match="is full"):
        move(database, room, "x" * 100_000)
    assert database.load(room.id) == room


@pytest.mark.parametrize(
    "text", ["", "rooms.db", "sqlite://", "sqlite:///:memory:", "mysql://a/b", "a://b:c"]
)
def test_a_database_that_could_never_work_is_refused_with_an_example(text):
    with pytest.raises(DatabaseTrouble, match=r"named like sqlite:///rooms\.db"):
        Database(text)


def test_a_folder_that_cannot_be_made_is_named_in_the_terminal(tmp_path, caplog):
    (tmp_path / "taken").touch()
    with pytest.raises(DatabaseTrouble, match="cannot be written to"):
        Database(f"sqlite:///{tmp_path / 'taken' / 'rooms.sqlite'}")
    assert str(tmp_path / "taken") in caplog.text


def test_all_servers_follow_when_another_file_takes_the_deleted_ones_place(sqlite_url, tmp_path, caplog):
    old = RoomDatabase(sqlite_url)
    old.create(full_room(), "one")
    (tmp_path / "rooms.sqlite").unlink()
    new = RoomDatabase(sqlite_url)
    room = move(old, new.create(full_room(), "one"), "place a1")
    assert new.load(room.id) == room
    assert "Another file has taken its place" in caplog.text


@pytest.mark.parametrize(
    ("outage", "said"), [("stopped", "cannot be reached"), ("paused", "does not answer")]
)
def test_a_room_tells_of_a_server_that_is_away_and_goes_on_later(impatient, postgres, caplog, outage, said):
    database = RoomDatabase(postgres.new_schema().replace("upstairs@", "upstairs:sesame@"))
    room = move(database, database.create(full_room(), "one"), "place a1")
    watched = InRoom(database, room.id, [SeatKey("key")])
    with getattr(postgres, outage)():
        assert watched.look_for_news()
        watched.catch_up()
    assert said in watched.trouble
    assert str(postgres.port) not in watched.trouble
    assert str(postgres.port) in caplog.text
    assert "sesame" not in caplog.text
    move(database, room, "place k1")
    assert watched.look_for_news()
    watched.catch_up()
    assert (watched.trouble, watched.game.agents) == ("", ("a1", "k1"))


def test_a_dropped_connection_is_not_noticed(postgres):
    database = RoomDatabase(url := postgres.new_schema())
    room = database.create(full_room(), "one")
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    assert (True,) in run(url, f"SELECT pg_terminate_backend(pid, 10000) {others}")
    assert move(database, room, "place a1").moves == ("place a1",)


def test_more_pages_than_connections_are_all_served(postgres):
    run(url := postgres.new_schema(), "CREATE ROLE few LOGIN CONNECTION LIMIT 5")
    run(url, f"GRANT ALL ON SCHEMA {url.rpartition('%3D')[2]} TO few")
    pages = [RoomDatabase(url.replace("upstairs@", "few@")) for _page in range(8)]
    room = pages[0].create(full_room(), "one")
    for page in pages:
        room = move(page, room, "a move")
    assert [len(page.load(room.id).moves) for page in pages] == [8] * 8


def test_a_database_in_sql_ascii_works(postgres):
    database = RoomDatabase(postgres.new_database("SQL_ASCII"))
    room = move(database, database.create(full_room(), "one"), NAME)
    assert database.load(room.id) == room


def test_the_urls_options_count_and_nothing_outlasts_a_transaction(postgres):
    """PgBouncer refuses options at the start, and may give each transaction another session."""
    run(url := postgres.url("postgres"), "CREATE SCHEMA club")
    database = RoomDatabase(f"{url}?options=-csearch_path=club%20-c%20application_name=100%25")
    room = database.create(full_room(), "one")
    assert [database.revision(room.id) for _poll in range(10)] == [0] * 10
    assert run(url, "SELECT id FROM club.upstairs_rooms") == [(room.id,)]
    with database.sql.backend.engine.connect() as session:
        assert session.connection.driver_connection.info.options == ""
        assert not session.exec_driver_sql("SELECT * FROM pg_prepared_statements").all()
        assert not session.exec_driver_sql("SELECT name FROM pg_settings WHERE source = 'session'").all()
