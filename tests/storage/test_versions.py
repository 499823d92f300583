"""Every version of the database opens whole, on SQLite and on PostgreSQL."""

import re
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.storage.rooms import DAY, full_room, side_by_side
from upstairs import Rules, Seat
from upstairs.storage.database import versions
from upstairs.storage.database.connection import Database, read_url
from upstairs.storage.database.trouble import DatabaseTrouble
from upstairs.storage.rooms.database import RoomDatabase
from upstairs.storage.rooms.taking_back import Reply, TakeBackAnswer
from upstairs.ui.pages.play.room.keys import SeatKey
from upstairs.ui.pages.play.room.session import AnswerTakeBack, InRoom, TakeSeatAgain

FIRST = "0123456789abcdef0123"


def run(url, *statements):
    """Without Upstairs. Gives the rows of the last statement."""
    with sa.create_engine(read_url(url), poolclass=sa.NullPool).begin() as connection:
        results = [connection.exec_driver_sql(statement) for statement in statements]
        return results[-1].returns_rows and results[-1].all()


def restore(url, version):
    """The samples are SQLite's. PostgreSQL spells one type differently, and needs the rooms first."""
    text = (Path(__file__).parents[1] / "formats" / f"rooms-{version}.sql").read_text(encoding="utf-8")
    statements = text.replace("DOUBLE NOT", "DOUBLE PRECISION NOT").split(";\n")[1:-2]
    run(url, *sorted(statements, key=lambda one: not re.match(r'\w+ \w+ "?upstairs_rooms', one)))


def copy_of_first(name, series, rematch, opened=1.8e9):
    return (
        f"INSERT INTO upstairs_rooms SELECT '{name}', '{series}', '{name}', host, rules, seats, 0, NULL, "
        f"nullif('{rematch}', ''), 0, {opened}, layout FROM upstairs_rooms WHERE id = '{FIRST}'"
    )


def shape(url):
    found = sa.inspect(sa.create_engine(read_url(url), poolclass=sa.NullPool))
    return {
        table: (
            [(one["name"], one["type"].python_type, one["nullable"]) for one in found.get_columns(table)],
            sorted(index["name"] for index in found.get_indexes(table)),
        )
        for table in found.get_table_names()
    }


def test_version_1_opens_whole_when_many_start_at_once_and_can_be_played_on(url):
    restore(url, 1)
    database, *_others = side_by_side(lambda _index: RoomDatabase(url))
    ben = InRoom(database, database.find("KRT 47M", "one"), [SeatKey("b" * 20)])
    assert (ben.seat, ben.game.rules, len(ben.game.history)) == (1, Rules(backtracking=True), 5)
    assert ben.game.seats == (Seat("Ada"), Seat("Jürgen"), Seat("", "club"))
    ben.apply(AnswerTakeBack(4, True))
    assert database.load(FIRST).moves == ("place a1", "place k1", "place b1", "roll 1 2 / 3 4 5")
    rematch = database.create_rematch(FIRST, ben.visitor, "one")
    assert database.find("KRT47M", "one") == rematch


def test_invitations_and_codes_of_version_1_lead_through_its_rematches_and_their_gaps(url, clock):
    restore(url, 1)
    run(
        url,
        f"UPDATE upstairs_rooms SET rematch = 'WHOLE2' WHERE id = '{FIRST}'",
        copy_of_first("WHOLE2", FIRST, "WHOLE3"),
        copy_of_first("WHOLE3", FIRST, ""),
        copy_of_first("GAPPY2", "GAPPY1", "GAPPY3", opened=1.9e9),
        copy_of_first("GAPPY4", "GAPPY1", ""),
        copy_of_first("SHORT1", "SHORT1", "SHORT2"),
        copy_of_first("ALONE1", "ALONE1", ""),
    )
    database = RoomDatabase(url, clock)
    for _day in range(6):
        clock.now += DAY
        database.create(full_room(), "one")
    leads = {"WHOLE2": "WHOLE3", "GAPPY2": "GAPPY4", "SHORT1": "SHORT1", "ALONE1": "ALONE1"}
    for code, current in (leads | {"KRT47M": "WHOLE3"}).items():
        assert database.current(database.find(code, "one")) == current
        assert database.load(current).rematch is None
    assert (database.current(FIRST), database.current("GAPPY1")) == ("WHOLE3", "GAPPY4")


def test_a_migration_that_fails_changes_nothing(url):
    restore(url, 1)
    run(url, "DROP TABLE upstairs_wrong_codes")
    before = shape(url)
    with pytest.raises(DatabaseTrouble, match="damaged"):
        Database(url)
    assert (shape(url), run(url, "SELECT version FROM upstairs_schema")) == (before, [(1,)])


def test_version_2_opens_whole_and_can_be_played_on(url):
    restore(url, 2)
    database = RoomDatabase(url)
    cleo = InRoom(database, database.find("KRT47M", "one"), [SeatKey("c" * 20)])
    assert (cleo.room.series, cleo.room.moves) == (FIRST, ("place a1",))
    assert cleo.room.answer == TakeBackAnswer(0, Reply.REFUSED, 2)
    assert database.load(FIRST).rematch == cleo.room.id
    cleo.apply(TakeSeatAgain())
    assert cleo.game.seats == (Seat("Jürgen"), Seat("Cleo"), Seat("Ada"))


@pytest.mark.parametrize("version", range(1, versions.VERSION + 1))
def test_each_sample_ends_with_the_tables_of_a_new_database(url, tmp_path, version):
    """If this fails, the tables need their next version."""
    restore(url, version)
    Database(url).close()
    Database(fresh := f"sqlite:///{tmp_path / 'fresh.sqlite'}").close()
    columns = [{table: found[0] for table, found in shape(one).items()} for one in (url, fresh)]
    assert columns[0] == columns[1]
    assert {*shape(fresh)["upstairs_rooms"][1]} <= {*shape(url)["upstairs_rooms"][1]}


@pytest.mark.parametrize(("version", "said"), [(versions.VERSION + 1, "later version"), (0, "damaged")])
def test_an_unknown_version_is_left_alone(sqlite_url, version, said):
    Database(sqlite_url).close()
    run(sqlite_url, f"UPDATE upstairs_schema SET version = {version}")
    with pytest.raises(DatabaseTrouble, match=said):
        Database(sqlite_url)
    assert run(sqlite_url, "SELECT version FROM upstairs_schema") == [(version,)]
