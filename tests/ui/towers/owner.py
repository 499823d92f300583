"""Someone who has drafts of their own, on the pages that have the chooser of towers."""

import json
import re
from dataclasses import replace
from html import unescape

from tests.storage.browser import Browser
from tests.ui.reloading import PageTab
from tests.ui.user import User
from upstairs import Layout
from upstairs.ui import Play
from upstairs.ui.pages import FinalCheck, Referee

HOTEL = Layout.load("hotel")
MINE = replace(HOTEL, name="<b>Mine", guards=("e21", "f21", "a18", "b18", "i18", "e15"))
PAGES = {
    "play": lambda page: User(Play(page=page)),
    "referee": lambda page: User(Referee(page=page)),
    "check": lambda page: User(FinalCheck(page, seed=4)),
}


def draft(layout, saved=1):
    text = layout if isinstance(layout, str) else layout.dumps()
    return json.dumps({"title": "x", "text": text, "options": {}, "saved": saved})


def with_drafts(*layouts):
    """A browser whose drafts are draft:0, draft:1 and so on, the oldest first."""
    return Browser({f"draft:{day}": draft(layout, day) for day, layout in enumerate(layouts)})


def tab_at(name, browser, fragment=""):
    return PageTab(browser, PAGES[name], fragment)


def tiles(user):
    """The state and the name of each tower that is shown, by its key."""
    tile = r'name="tower" value="(.*?)" ?(checked|disabled|)>.*?<strong>(.*?)</strong>'
    return {key: (state, unescape(name)) for key, state, name in re.findall(tile, user.panel.html, re.DOTALL)}


def chosen(user):
    [key] = (key for key, (state, _name) in tiles(user).items() if state == "checked")
    return key
