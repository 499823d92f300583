"""Using widgets without a browser, by the messages that their scripts would send."""

import re
from html import unescape
from pathlib import Path

from upstairs import Game, Layout, Rules
from upstairs.engine.fields import Field
from upstairs.ui import Page

TOWER = Layout.load(Path(__file__).parents[1] / "cases" / "tower.toml")


def game_at(agents, guards=(), *moves, chips=None, seats=None, **rules):
    game = Game.from_position(TOWER, agents, guards, chips, Rules(**rules), seed=1, seats=seats)
    for move in moves:
        game.play(move)
    return game


def deliver(widget, action, value="", data=None, **details):
    message = {"action": action, "value": str(value), **details}
    widget._handle_custom_msg(message, [] if data is None else [data])


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def opened(page=None, stored=None, fragment=""):
    """A page whose browser has reported in. What it is told goes into `page.sent`."""
    page = page or Page()
    page.sent = []
    page.send = lambda message, buffers=None: page.sent.append(message)
    deliver(page, "open", fragment, form=stored or {})
    return page


class User:
    """Works a stage, and can press only the buttons that it shows."""

    def __init__(self, stage):
        self.stage, self.panel, self.board = stage, stage._panel, stage._board
        self.sent = []
        self.panel.send = lambda message, buffers=None: self.sent.append((message, buffers))
        deliver(self.board.pointer, "size", 600)

    @property
    def text(self):
        return text_of(self.panel.html)

    @property
    def scene(self):
        return self.board.scene

    def buttons(self):
        """(label, action, value) of each enabled button."""
        found = re.findall(r"<button([^>]*)>(.*?)</button>", self.panel.html)
        tables = [
            (dict(re.findall(r'([\w-]+)="([^"]*)"', written)), text_of(inner)) for written, inner in found
        ]
        return [
            (unescape(table.get("aria-label", label)), table.get("data-action"), table.get("value", ""))
            for table, label in tables
            if "disabled" not in table
        ]

    def press(self, label):
        action, value = next((button[1:] for button in self.buttons() if button[0] == label), (None, None))
        assert action, f"There is no button {label!r} among {self.buttons()}."
        self.send(action, value)

    def take(self, die):
        assert ("die", str(die)) in [button[1:] for button in self.buttons()]
        self.send("die", die)

    def send(self, action, value="", **details):
        deliver(self.panel, action, value, **details)

    def point(self, how, name, **details):
        field = Field(name)
        deliver(self.board.pointer, how, f"{field.column} {field.floor}", **details)

    def click(self, *names):
        for name in names:
            self.point("click", name)

    def make(self, move):
        kind, *words = str(move).split()
        if kind == "roll":
            self.press("Roll the dice")
            return
        if kind == "agent":
            self.take(words.pop(0))
        self.click(*words)
        if f"Pick {words[-1]} again" in self.text or "Careful!" in self.text:
            self.click(words[-1])
