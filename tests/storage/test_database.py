"""The rooms' store, on SQLite and on PostgreSQL."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Barrier

import pytest
import sqlalchemy as sa

from upstairs import Game, Layout, Rules, Seat
from upstairs.storage.rooms import database as storing
from upstairs.storage.rooms import room as limits
from upstairs.storage.rooms import schema
from upstairs.storage.rooms.database import RoomDatabase
from upstairs.storage.rooms.room import NoSuchRoom, RoomError, RoomSeat, TakeBack, new_room
from upstairs.ui.pages.play.room.session import AnswerTakeBack, InRoom

DAY = 24 * 60 * 60
NAME = "<b>'); DROP TABLE x;--😀"
SAMPLE = Path(__file__).parents[1] / "formats" / "rooms-1.sql"


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database(url, clock, monkeypatch):
    monkeypatch.setattr(schema, "PATIENCE", 1)
    yield (database := RoomDatabase(url, clock))
    database.engine.dispose()


def full_room():
    game = Game(Layout.load("headquarters"), rules=Rules(armed=True), seats=[Seat("Ada"), Seat("Ben")])
    return replace(new_room(game, "ada"), seats=(RoomSeat("Ada", holder="ada"), RoomSeat(NAME, holder="ben")))


@pytest.fixture
def room(database):
    return database.create(full_room())


def move(database, seen, text):
    return database.change(seen.id, lambda room: room.moving("ada", seen, 0, text))


def side_by_side(job, count=4):
    """What each of some threads gets, or the error that it meets."""
    barrier = Barrier(count)

    def run(index):
        barrier.wait()
        try:
            return job(index)
        except RoomError as error:
            return error

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(run, range(count)))


def test_another_server_reads_what_was_stored(url, database, room):
    room = move(database, move(database, room, "place a1"), "place k1")
    room = database.change(room.id, lambda now: now.asking("ada", room, TakeBack(0, 0, (1,))))
    assert RoomDatabase(url).load(room.id) == room
    assert (room.moves, room.seats[1].name, room.revision) == (("place a1", "place k1"), NAME, 3)
    assert database.revision(room.id) == 3


def test_servers_can_start_on_an_empty_database_at_once(url):
    made = side_by_side(lambda _index: RoomDatabase(url).create(full_room()))
    assert [RoomDatabase(url).load(room.id) for room in made] == made


def test_of_moves_that_race_exactly_one_counts(url, room):
    databases = [RoomDatabase(url) for _server in range(4)]
    for count in range(1, 6):
        results = side_by_side(lambda index, seen=room: move(databases[index], seen, f"move {index}"))
        [room] = [result for result in results if not isinstance(result, RoomError)]
        assert databases[0].load(room.id) == room
        assert len(room.moves) == count


def test_a_move_from_before_a_takeback_is_stale_though_the_count_is_the_same(database, room):
    seen = move(database, room, "place a1")
    back = database.change(room.id, lambda now: now.asking("ada", seen, TakeBack(0, 0, ())))
    move(database, back, "place b1")
    with pytest.raises(RoomError, match="had moved on"):
        move(database, seen, "place k1")
    assert database.load(room.id).moves == ("place b1",)


def test_a_move_for_anothers_seat_is_refused(database, room):
    for visitor in ("ben", "a watcher"):
        with pytest.raises(RoomError, match="Only the player in a seat"):
            database.change(room.id, lambda now, visitor=visitor: now.moving(visitor, room, 0, "place a1"))
    assert database.load(room.id) == room


def test_all_who_want_a_rematch_get_the_same_one(url, room):
    [rematch] = set(side_by_side(lambda _index: RoomDatabase(url).create_rematch(room.id)))
    assert RoomDatabase(url).load(rematch).seats == room.seats[::-1]


def test_a_code_is_read_as_people_type_it(database, room):
    assert database.find(f" {room.code[:3].lower()}-{room.code[3:]}\n") == room.id
    with pytest.raises(RoomError, match="six letters and digits"):
        database.find(room.code[1:])


def test_two_rooms_never_share_a_code(database, room):
    other = database.create(replace(full_room(), code=room.code))
    assert (database.find(room.code), database.find(other.code)) == (room.id, other.id)


def test_wrong_codes_count_for_all_servers_and_are_forgiven_in_time(url, database, room, clock):
    for _try in range(storing.MAX_WRONG_CODES):
        with pytest.raises(RoomError, match="has the code 000000"):
            database.find("000000")
    with pytest.raises(RoomError, match="Too many wrong codes"):
        RoomDatabase(url, clock).find(room.code)
    clock.now += 60 * storing.WRONG_CODE_MINUTES + 1
    assert database.find(room.code) == room.id


def test_a_room_goes_90_days_after_it_was_last_opened(database, room, clock):
    forgotten = move(database, database.create(full_room()), "place a1")
    for _visit in range(2):
        clock.now += 89 * DAY
        database.enter(room.id, "a watcher")
    with pytest.raises(NoSuchRoom, match="90 days"):
        database.load(forgotten.id)
    with schema.reading(database.engine) as connection:
        assert not connection.execute(schema.moves.select()).all()


def test_a_visitor_who_says_nothing_is_away(database, room, clock):
    database.enter(room.id, "ada")
    database.enter(room.id, "ben")
    clock.now += storing.AWAY_SECONDS + 1
    database.stay(room.id, "ben")
    assert database.present(room.id) == {"ben"}


def test_rooms_watchers_and_moves_have_limits(database, room, clock, monkeypatch):
    for name in ("MAX_ROOMS", "MAX_WATCHERS", "MAX_MOVES"):
        monkeypatch.setattr(limits, name, 1)
    with pytest.raises(RoomError, match="which is its limit"):
        database.create(full_room())
    with pytest.raises(RoomError, match="at most 1 moves"):
        move(database, move(database, room, "place a1"), "place k1")
    for visitor in ("one", "one", "ben"):
        database.enter(room.id, visitor)
    with pytest.raises(RoomError, match="This room is full"):
        database.enter(room.id, "two")
    clock.now += storing.AWAY_SECONDS + 1
    assert database.enter(room.id, "two").moves == ("place a1",)


def test_a_locked_database_says_so_and_can_still_be_read(url, database, room):
    with schema.writing(RoomDatabase(url).engine, room.id):
        with pytest.raises(RoomError, match="is locked"):
            move(database, room, "place a1")
        assert database.load(room.id) == room
    assert move(database, room, "place a1").moves == ("place a1",)


def test_a_full_database_says_so_and_stores_no_half_of_a_change(database, room):
    room = move(database, room, "place a1")
    with schema.connected(database.engine) as connection:
        if database.engine.name == "sqlite":
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        else:
            connection.exec_driver_sql(
                "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER no_space BEFORE INSERT ON upstairs_moves EXECUTE FUNCTION no_space()"
            )
    with pytest.raises(RoomError, match="is full"):
        move(database, room, "x" * 100_000)
    assert database.load(room.id) == room


def test_a_room_tells_of_a_database_that_is_away_and_goes_on_when_it_is_back(postgres):
    database = RoomDatabase(postgres.new_database())
    room = move(database, database.create(full_room()), "place a1")
    watched = InRoom(database, room.id, "key")
    postgres.stop()
    try:
        assert watched.look_for_news()
        watched.catch_up()
        assert "cannot be reached" in watched.trouble
        assert str(postgres.port) not in watched.trouble
    finally:
        postgres.start()
    move(database, room, "place k1")
    assert watched.look_for_news()
    watched.catch_up()
    assert (watched.trouble, watched.game.agents) == ("", ("a1", "k1"))


def test_a_later_versions_database_is_left_alone(url, database):
    with schema.connected(database.engine) as connection:
        connection.execute(schema.versions.update().values(version=schema.VERSION + 1))
    with pytest.raises(RoomError, match="later version"):
        RoomDatabase(url)


def test_the_frozen_sample_opens_whole_and_can_be_played_on(tmp_path, clock):
    with closing(sqlite3.connect(file := tmp_path / "rooms.sqlite")) as connection:
        connection.executescript(SAMPLE.read_text(encoding="utf-8"))
    database = RoomDatabase(f"sqlite:///{file}", clock)
    ben = InRoom(database, database.find("KRT 47M"), "b" * 20)
    assert (ben.seat, ben.game.rules, len(ben.game.history)) == (1, Rules(backtracking=True), 5)
    assert ben.game.seats == (Seat("Ada"), Seat("Jürgen"), Seat("", "club"))
    ben.apply(AnswerTakeBack(4, True))
    assert database.load(ben.room.id).moves == ("place a1", "place k1", "place b1", "roll 1 2 / 3 4 5")


def test_the_tables_are_those_of_the_frozen_sample(tmp_path, sqlite_url):
    """If this fails, the schema needs its next version."""
    with closing(sqlite3.connect(file := tmp_path / "sample.sqlite")) as connection:
        connection.executescript(SAMPLE.read_text(encoding="utf-8"))

    def columns(engine):
        found = sa.inspect(engine).get_multi_columns()
        return {table: [(one["name"], str(one["type"])) for one in found[table]] for table in found}

    assert columns(RoomDatabase(sqlite_url).engine) == columns(sa.create_engine(f"sqlite:///{file}"))


@pytest.mark.parametrize(
    "text", ["", "rooms.db", "sqlite://", "sqlite:///:memory:", "mysql://a/b", "a://b:c"]
)
def test_a_database_that_could_never_work_is_refused_with_an_example(text):
    with pytest.raises(RoomError, match=r"named like sqlite:///rooms\.db"):
        RoomDatabase(text)


def test_a_file_that_is_no_database_is_left_as_it_is(tmp_path):
    (file := tmp_path / "notes.txt").write_text("Dear diary, " * 100)
    with pytest.raises(RoomError, match="cannot be reached"):
        RoomDatabase(f"sqlite:///{file}")
    assert file.read_text() == "Dear diary, " * 100
