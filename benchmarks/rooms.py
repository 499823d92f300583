"""Rooms: how soon a move is on the other device, what an idle tab costs, and writers that are killed.

Run it from the repository's root: ``python -m benchmarks.rooms [moves] [writers]``.
"""

import multiprocessing
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.pixels import timed_visitor
from tests.browser import friends, harness
from tests.storage.postgres import Postgres
from upstairs import Game, Layout, bots
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.hosting import DATABASE_VARIABLE
from upstairs.storage.database.trouble import NotDone
from upstairs.storage.rooms.database import RoomDatabase
from upstairs.storage.rooms.room import new_room, visitor_with
from upstairs.ui.pages.play.room.keys import SeatKey
from upstairs.ui.pages.play.room.session import InRoom, TakeSeat

MOVES = 40
IDLE_SECONDS = 60
ROOMS = 200
WRITERS = 4
KILLS = 100
KEYS = ("Ada", "Ben")
_CLOCKS = """
addEventListener("mousedown", () => (window.clickedAt = Date.now()), true);
const paint = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...given) {
  paint.apply(this, given);
  if (this.canvas.isConnected) window.paintedAt ??= Date.now();
};
"""


def databases() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        yield "SQLite", f"sqlite:///{folder}/rooms.sqlite"
    with Postgres(durable=True) as postgres:
        yield "PostgreSQL", postgres.new_database()


def moves(browser: Browser, url: str) -> None:
    with harness.app_server(variables={DATABASE_VARIABLE: url}) as app:
        players = {name: timed_visitor(browser) for name in KEYS}
        ada, ben = players.values()
        for visitor in (ada, ben):
            visitor.page.add_init_script(_CLOCKS)
        ada.open(app.page("play#friends"))
        friends.open_room(ada, "Ada")
        ben.open(friends.invitation(ada))
        friends.take_seat(ben, "Ben")
        own, other = map(statistics.median, zip(*delays(players), strict=True))
        print(f"  A move: {other:.0f} ms on the other device, {own:.0f} on its own, ratio {other / own:.1f}")
        idle(browser, app, ada)
        for visitor in (ada, ben):
            visitor.leave()


def delays(players: dict[str, harness.Visitor]) -> list[tuple[int, int]]:
    """Milliseconds from each click to the next pixels, on the mover's device and on the other."""
    found: list[tuple[int, int]] = []
    bot, pauses = bots.create("random", seed=1), random.Random(1)
    while len(found) < MOVES and not (game := friends.agreed_game(players)).outcome:
        if game.phase == "roll" or not isinstance(move := bot.choose(game), AgentMove | GuardMove):
            friends.play(players, 1)
            continue
        mover = players[game.seats[game.player].name]
        pages = [mover.page, *(one.page for one in players.values() if one is not mover)]
        mover.choose(move)
        x, y = mover.spot(move.target)
        mover.page.mouse.move(x, y)
        time.sleep(1 + pauses.random())  # The last move's walk ends, and clicks keep no time with the polls.
        for page in pages:
            page.evaluate("window.paintedAt = undefined")
        mover.page.mouse.click(x, y)
        time.sleep(0.6)
        own, other = (page.wait_for_function("window.paintedAt").json_value() for page in pages)
        clicked = mover.page.evaluate("clickedAt")
        if mover.page.get_by_text(f"Pick {move.target} again").count():
            mover.pick(move.target)
        else:
            found.append((own - clicked, other - clicked))
    return found


def idle(browser: Browser, app: harness.Server, in_room: harness.Visitor) -> None:
    (alone := harness.Visitor(browser)).open(app.page("play"))
    time.sleep(10)
    kernels = [app.kernel_of(in_room.page), app.kernel_of(alone.page), psutil.Process(app.process.pid)]
    for kernel in kernels:
        kernel.cpu_percent()
    time.sleep(IDLE_SECONDS)
    room, plain, server = (kernel.cpu_percent() for kernel in kernels)
    print(f"  An idle tab's kernel: {room}% of a core in a room, {plain}% in none. The server: {server}%")
    alone.leave()


def write(url: str, rooms: list[str], log: Path) -> None:
    """Play for both sides in any room. Each move that a page would show as made gets a line in the log."""
    database, bot = RoomDatabase(url), bots.create("random")
    with log.open("a", buffering=1) as shown:
        while True:
            # All writers are in the same few rooms at a time, so that they race.
            room = rooms[int(time.time() * 8 + random.randrange(2)) % len(rooms)]
            with suppress(NotDone):
                now = InRoom(database, room, [SeatKey(random.choice(KEYS))])
                while now.may_act:
                    now.play(
                        now.copy_with_dice().roll() if now.game.phase == "roll" else bot.choose(now.game)
                    )
                    shown.write(f"{room},{len(now.room.moves)},{now.room.moves[-1]}\n")


def writers(url: str) -> None:
    database, game = RoomDatabase(url), Game(Layout.load("headquarters"), players=2)
    opener = visitor_with(KEYS[0])
    rooms = [database.create(new_room(game, opener), f"browser {number}").id for number in range(ROOMS)]
    for room in rooms:
        InRoom(database, room, [SeatKey(KEYS[1])]).apply(TakeSeat(KEYS[1]))
    database.sql.close()
    with tempfile.TemporaryDirectory() as folder:
        log, running, chance = Path(folder, "shown"), [], random.Random(1)
        for _writer in range(KILLS):
            running.append(multiprocessing.Process(target=write, args=(url, rooms, log), daemon=True))
            running[-1].start()
            time.sleep(chance.random())
            if len(running) > WRITERS:
                running.pop(chance.randrange(len(running))).kill()
        for writer in running:
            writer.kill()
            writer.join()
        shown = log.read_text().splitlines()
    # Entering a room replays its moves, so a move that was stored twice would be refused here.
    made = {room: InRoom(database, room, [SeatKey(KEYS[0])]).game.history for room in rooms}
    stored = {f"{room},{number},{move}" for room in rooms for number, move in enumerate(made[room], 1)}
    lost = set(shown) - stored
    doubled = [
        place for place, count in Counter(line.rpartition(",")[0] for line in shown).items() if count > 1
    ]
    print(
        f"  {KILLS} writers killed in {sum(map(bool, made.values()))} rooms: {len(shown)} moves shown, "
        f"{len(stored)} stored, {len(lost)} lost, {len(doubled)} doubled"
    )
    if lost or doubled:
        sys.exit(1)


def main() -> None:
    parts = sys.argv[1:] or ["moves", "writers"]
    for name, url in databases():
        print(name)
        if "moves" in parts:
            with sync_playwright() as playwright:
                moves(harness.launch(playwright), url)
        if "writers" in parts:
            writers(url)


if __name__ == "__main__":
    main()
