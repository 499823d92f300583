"""The rooms' store, on SQLite and on PostgreSQL."""

from dataclasses import replace

import pytest

from tests.storage.rooms import DAY, NAME, full_room, move, side_by_side
from upstairs.storage.rooms import database as storing
from upstairs.storage.rooms import room as limits
from upstairs.storage.rooms import tables
from upstairs.storage.rooms.database import RoomDatabase
from upstairs.storage.rooms.room import NoSuchRoom, Presence, RoomError, RoomSeat
from upstairs.storage.rooms.taking_back import TakeBack


def use_daily(database, clock, days, room):
    for _day in range(days):
        clock.now += DAY
        database.enter(room.id, "a watcher")


def test_another_server_reads_what_was_stored(url, database, room):
    room = move(database, move(database, room, "place a1"), "place k1")
    room = database.change(room.id, lambda now: now.asking("ada", room, TakeBack(0, 0, (1,))))
    assert RoomDatabase(url).load(room.id) == room
    assert (room.moves, room.seats[1].name, room.revision) == (("place a1", "place k1"), NAME, 3)
    assert database.revision(room.id) == 3


def test_servers_can_start_on_an_empty_database_at_once(url):
    made = side_by_side(lambda _index: RoomDatabase(url).create(full_room(), "one"))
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
    [rematch] = set(side_by_side(lambda _index: RoomDatabase(url).create_rematch(room.id, "ben", "one")))
    assert RoomDatabase(url).load(rematch).seats == room.seats[::-1]


def test_a_code_is_read_as_people_type_it(database, room):
    assert database.find(f" {room.code[:3].lower()}-{room.code[3:]}\n", "one") == room.id
    with pytest.raises(RoomError, match="six letters and digits"):
        database.find(room.code[1:], "one")


def test_two_rooms_never_share_a_code(database, room):
    other = database.create(replace(full_room(), code=room.code), "one")
    assert (database.find(room.code, "one"), database.find(other.code, "one")) == (room.id, other.id)


def test_one_code_and_one_invitation_lead_through_all_rematches(database, room):
    with pytest.raises(RoomError, match="Only a player can start"):
        database.create_rematch(room.id, "a watcher", "one")
    second = database.create_rematch(room.id, "ada", "one")
    third = database.create_rematch(second, "ben", "one")
    assert len({room.id, second, third}) == 3
    assert database.current(room.id) == database.current(second) == database.find(room.code, "one") == third
    assert database.create_rematch(room.id, "a watcher", "one") == third
    assert {database.load(one).code for one in (room.id, second, third)} == {room.code}


def test_wrong_codes_lock_one_browser_long_before_all_and_are_forgiven(database, room, clock, monkeypatch):
    assert storing.MAX_WRONG_CODES >= 10 * storing.MAX_OWN_WRONG_CODES
    monkeypatch.setattr(storing, "MAX_OWN_WRONG_CODES", 2)
    monkeypatch.setattr(storing, "MAX_WRONG_CODES", 4)

    def guess(browser, answer):
        for _try in range(2):
            with pytest.raises(RoomError, match=answer):
                database.find("000000", browser)

    guess("one", "has the code 000000")
    guess("one", "Too many wrong codes")
    assert database.find(room.code, "two") == room.id
    guess("two", "has the code 000000")
    guess("three", "Too many wrong codes")
    clock.now += 60 * storing.WRONG_CODE_MINUTES + 1
    assert database.find(room.code, "one") == room.id


def test_one_browser_cannot_use_up_the_rooms(database, clock, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS_A_DAY", 2)
    first = database.create(full_room(), "one")
    second = database.create_rematch(first.id, "ada", "one")
    with pytest.raises(RoomError, match="2 rooms in a day"):
        database.create(full_room(), "one")
    with pytest.raises(RoomError, match="2 rooms in a day"):
        database.create_rematch(second, "ada", "one")
    assert database.find(first.code, "one") == second
    database.create(full_room(), "two")
    clock.now += DAY + 1
    database.create(full_room(), "one")


def test_rooms_that_never_began_go_soon_and_others_late_with_all_their_games(
    database, room, clock, monkeypatch
):
    monkeypatch.setattr(limits, "KEPT_DAYS", 9)
    unbegun, forgotten = (database.create(full_room(), "one") for _room in range(2))
    move(database, forgotten, "place a1")
    rematch = database.load(database.create_rematch(room.id, "ada", "one"))
    use_daily(database, clock, 4, rematch)
    assert database.load(unbegun.id) == unbegun
    use_daily(database, clock, 1, rematch)
    with pytest.raises(NoSuchRoom, match="3 days if nobody has moved"):
        database.load(unbegun.id)
    use_daily(database, clock, 5, rematch)
    assert database.load(forgotten.id).moves
    use_daily(database, clock, 1, rematch)
    with pytest.raises(NoSuchRoom):
        database.load(forgotten.id)
    assert database.load(room.id).rematch == rematch.id
    with database.sql.reading() as connection:
        assert not connection.execute(tables.moves.select()).all()


@pytest.mark.parametrize("wrong", [1_800_000_000 + 200 * DAY, 0], ids=["200 days ahead", "1970"])
def test_a_wrong_clock_deletes_nothing_and_locks_nobody_out(database, room, clock, monkeypatch, wrong):
    for module, name in (
        (limits, "MAX_WATCHERS"),
        (limits, "MAX_ROOMS_A_DAY"),
        (storing, "MAX_OWN_WRONG_CODES"),
    ):
        monkeypatch.setattr(module, name, 1)
    other, right = database.create(full_room(), "two"), clock.now
    for _flip in range(6):
        for clock.now in (wrong, right):
            database.enter(room.id, f"a watcher at {clock.now}")
    clock.now = wrong
    made = database.create(full_room(), "one")
    with pytest.raises(RoomError, match="has the code"):
        database.find("000000", "one")
    clock.now = right
    database.create(full_room(), "one")
    assert [database.find(one.code, "one") for one in (room, other, made)] == [room.id, other.id, made.id]


def test_a_silent_player_is_away_and_later_gone(database, room, clock):
    database.enter(room.id, "ada")
    database.enter(room.id, "ben")
    seen = {}
    for seconds in range(10, 130, 10):
        clock.now += 10
        database.stay(room, "ben")
        seen[seconds] = database.presence(room, "ben")
    assert (seen[10], seen[20], seen[110]) == (Presence(), Presence({"ada"}), Presence({"ada"}))
    assert seen[120] == Presence({"ada"}, gone={"ada"})


@pytest.mark.parametrize("jump", [200 * DAY, -200 * DAY])
def test_a_jump_of_the_clock_costs_nobody_their_seat(database, room, clock, jump):
    for step in (0, 10, 10, jump, 5):
        clock.now += step
        for visitor in ("ada", "ben"):
            database.stay(room, visitor)
            assert not database.presence(room, visitor).gone


def test_the_limit_of_watchers_holds_while_a_seat_is_free(database, room, clock, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WATCHERS", 2)
    room = database.change(room.id, lambda now: replace(now, seats=(now.seats[0], RoomSeat())))
    database.enter(room.id, "one whose tab was hidden")
    clock.now += limits.AWAY_SECONDS + 1
    entries = side_by_side(lambda index: database.enter(room.id, f"watcher {index}"))
    assert sum("This room is full" in str(entry) for entry in entries) == 2
    with pytest.raises(RoomError, match="This room is full"):
        database.stay(room, "one whose tab was hidden")


def test_rooms_watchers_and_moves_have_limits(database, room, clock, monkeypatch):
    for name in ("MAX_ROOMS", "MAX_WATCHERS", "MAX_MOVES"):
        monkeypatch.setattr(limits, name, 1)
    with pytest.raises(RoomError, match="which is its limit"):
        database.create(full_room(), "one")
    with pytest.raises(RoomError, match="at most 1 moves"):
        move(database, move(database, room, "place a1"), "place k1")
    for visitor in ("one", "one", "ben"):
        database.enter(room.id, visitor)
    with pytest.raises(RoomError, match="This room is full"):
        database.enter(room.id, "two")
    clock.now += limits.AWAY_SECONDS + 1
    assert database.enter(room.id, "two").moves == ("place a1",)
