"""Friends in a room, each with a play page and a browser's store of their own."""

from dataclasses import replace

from tests.ui.user import User, deliver, opened
from upstairs import bots
from upstairs.ui import Page, Play
from upstairs.ui.shell.invitation import FRIENDS, RoomLink


class Time:
    """Stands in for the time module. It moves only when a test lets it."""

    def __init__(self):
        self.seconds = 1_800_000_000

    def time(self):
        return self.seconds

    monotonic = time

    def passes(self, seconds, *staying):
        """Those who stay go on reporting that they are there."""
        for _step in range(seconds // 15):
            self.seconds += 15
            for now in staying:
                now.look_for_news()
        for now in staying:
            now.catch_up()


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
        return RoomLink(self.now.room.series).fragment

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


def host(*others, **choices):
    ada = Friend(FRIENDS)
    seats = {f"seat{seat}": kind for seat, kind in enumerate(others, 1)}
    ada.send("OpenRoom", form={**ada.session.setup.form, "name0": "Ada", **seats, **choices})
    return ada


def join(friend, name):
    (newcomer := Friend(friend.link)).send("TakeSeat", name)
    friend.look()
    return newcomer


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
