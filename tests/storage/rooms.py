"""A room, a clock and racing threads, for the tests of the database."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

from upstairs import Game, Layout, Rules, Seat
from upstairs.storage.rooms.room import RoomError, RoomSeat, new_room

DAY = 24 * 60 * 60
NAME = "<b>'); DROP TABLE x;--😀"


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


def full_room():
    game = Game(Layout.load("headquarters"), rules=Rules(armed=True), seats=[Seat("Ada"), Seat("Ben")])
    return replace(new_room(game, "ada"), seats=(RoomSeat("Ada", holder="ada"), RoomSeat(NAME, holder="ben")))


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
