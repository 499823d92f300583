"""Using widgets without a browser, by the messages that their scripts would send."""

import re
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

from upstairs import Game, Layout, Rules
from upstairs.engine.fields import Field, field_at
from upstairs.ui import Page
from upstairs.ui.board.widget import GestureBoard
from upstairs.ui.toolkit.panel import Panel
from upstairs.ui.toolkit.scripted import BrowserEvent

TOWER = Layout.load(Path(__file__).parents[1] / "cases" / "tower.toml")


def game_at(agents, guards=(), *moves, chips=None, seats=None, **rules):
    game = Game.from_position(TOWER, agents, guards, chips, Rules(**rules), seed=1, seats=seats)
    for move in moves:
        game.play(move)
    return game


def parts_of(widget, kind=object, style=None):
    """The widgets of a kind that a widget shows, itself included. `style` is a CSS class that they have."""
    is_wanted = isinstance(widget, kind) and (style is None or style in widget.get_state()["_dom_classes"])
    inside = [part for child in getattr(widget, "children", ()) for part in parts_of(child, kind, style)]
    return [widget, *inside] if is_wanted else inside


def html_of(widget):
    """The HTML of all the panels that a widget shows."""
    return "".join(panel.html for panel in parts_of(widget, Panel))


def deliver(widget, action, value="", data=None, **details):
    """Send a message as the widget's script would. The comm's public way in would swallow exceptions."""
    message = {"action": action, "value": str(value), **details}
    widget._handle_custom_msg(message, [] if data is None else [data])


def use(widget, action, value="", data=None, **details):
    """Work a control, which one of the widget's panels must show."""
    event = BrowserEvent(action, str(value), details.get("form", {}), data or b"", False)
    offering = [panel for panel in parts_of(widget, Panel) if panel.controls.command(event)]
    assert offering, f"{action} {value} is not offered."
    deliver(offering[0], action, value, data, **details)


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class FormReader(HTMLParser):
    """`values` are what a browser would submit for the form with this action, if nothing is changed."""

    def __init__(self, html, action):
        super().__init__()
        self.action, self.values, self.is_inside, self.select = action, {}, False, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.is_inside = given.get("data-action") == self.action
        elif tag == "select":
            self.select = given.get("name") if self.is_inside and "disabled" not in given else None
        elif tag == "option" and self.select and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given["value"]
        elif tag == "input" and self.is_inside and "name" in given and "disabled" not in given:
            if given.get("type") not in ("checkbox", "radio"):
                self.values[given["name"]] = given.get("value") or ""
            elif "checked" in given:
                self.values[given["name"]] = given.get("value", "on")

    def handle_endtag(self, tag):
        self.is_inside &= tag != "form"


def arrows(start, end):
    """The arrow keys from one field to another. They go sideways where both columns have a floor."""
    start, end = Field(start), Field(end)
    columns = range(min(start.column, end.column), max(start.column, end.column) + 1)
    whole = [floor for floor in range(1, 23) if all(field_at(column, floor) for column in columns)]
    turn = min(whole, key=lambda floor: abs(floor - start.floor) + abs(floor - end.floor))
    if start.floor < 4 and end.floor < 4 and turn == 4:
        across = abs(end.column - start.column) - 4  # The cursor crosses the sky between the wings.
        turn = start.floor
    else:
        across = abs(end.column - start.column)

    def climb(floors):
        return ["up" if floors > 0 else "down"] * abs(floors)

    sideways = ["right" if end.column > start.column else "left"] * across
    return climb(turn - start.floor) + sideways + climb(end.floor - turn)


def opened(page=None, stored=None, fragment=""):
    """A page whose browser has reported in. What it is told goes into `page.sent`."""
    page = page or Page()
    page.sent = []
    page.send = lambda message, buffers=None: page.sent.append(message)
    deliver(page, "open", fragment, form=stored or {})
    return page


class User:
    """Works a board with its panel, and can press only the buttons that it shows."""

    def __init__(self, widget):
        self.widget = widget
        [self.board], [self.panel] = parts_of(widget, GestureBoard), parts_of(widget, Panel)
        self.sent = []
        self.panel.send = lambda message, buffers=None: self.sent.append((message, buffers))
        self.heard = []
        self.board.pointer.send = lambda message, buffers=None: self.heard.extend(
            filter(None, [message.get("say")])
        )
        deliver(self.board.pointer, "size", 600)

    @property
    def text(self):
        """What the widget itself says, without the typing box and the text view."""
        below_the_box = self.panel.html.partition("</form>")[2]
        return text_of(below_the_box.rpartition('<details class="up-fold up-text-view"')[0])

    @property
    def scene(self):
        return self.board.pointer.view.scene

    def buttons(self):
        """(label, action, value) of each enabled button."""
        return [button[:3] for button in self.panel.controls.buttons]

    def press(self, label):
        action, value = next((button[1:] for button in self.buttons() if button[0] == label), (None, None))
        assert action, f"There is no button {label!r} among {self.buttons()}."
        self.send(action, value)

    def start(self):
        """Hand in the set-up as it stands."""
        self.send("StartGame", form=FormReader(self.panel.html, "StartGame").values)

    def take(self, die):
        self.send("TakeDie", die)

    def send(self, action, value="", **details):
        use(self.panel, action, value, **details)

    def point(self, how, name, **details):
        field = Field(name)
        deliver(self.board.pointer, how, f"{field.column} {field.floor}", **details)

    def click(self, *names):
        for name in names:
            self.point("click", name)

    def keys(self, *keys):
        """Keys on the board, by the names that its script gives them."""
        for key in keys:
            deliver(self.board.pointer, *(["enter"] if key == "enter" else ["key", key]))

    def steer(self, name):
        self.keys(*arrows(self.board.pointer.field, name))
        assert self.board.pointer.field == name

    def type(self, *lines):
        for line in lines:
            self.send("TypeLine", line)

    def text_view(self):
        self.send("ShowTextView", "on")
        return text_of(self.panel.html.partition("Keys and text view")[2])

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
