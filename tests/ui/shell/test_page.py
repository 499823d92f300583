"""What the shell says about saving, and how a hub's user takes over what belongs to no account."""

import random

import pytest

from tests.storage.browser import Browser
from tests.storage.test_store import entry
from tests.ui.reloading import PageTab
from tests.ui.user import deliver
from upstairs.ui import Page
from upstairs.ui.toolkit.scripted import ScriptedWidget

REAL_REPORT = ScriptedWidget.report


class ShellTab(PageTab):
    """It also follows the notice of a full store, and holds the entries that belong to no account."""

    def __init__(self, browser, unclaimed=()):
        self.warns = self.is_taken = False
        self.unclaimed = dict(unclaimed)
        super().__init__(browser, lambda page: page)

    def _hear(self, message, buffers=None):
        super()._hear(message)
        if "storage" in (message.get("topic"), message.get("dismiss")):
            self.warns = "banner" in message
        for key in self.unclaimed.keys() & message.get("release", {}):
            self.browser.room += len(key + self.unclaimed.pop(key))
        self.is_taken |= "taken" in message

    def take_over(self):
        self.quick = False
        deliver(self.page, "take-over", form=dict(self.unclaimed))
        self.deliver()


def test_the_notice_of_a_full_store_comes_once_and_goes_when_there_is_room_again():
    browser = Browser({"game:old": "x" * 90}, room=100)
    tab, other = ShellTab(browser), ShellTab(browser)
    for text in ("first", "second"):
        tab.store.keep("game:new", text)
        tab.store.keep("tab:game", text)
        deliver(tab.page, "ping")
    assert (tab.warns, len(tab.warnings)) == (True, 1)
    other.store.keep("game:old", None)
    deliver(tab.page, "changed", "game:old")
    assert (tab.warns, browser.entries) == (False, {"game:new": "second"})
    tab.store.keep("game:large", "x" * 100)
    assert tab.warns


def test_the_notice_of_a_blocked_store_stays():
    tab = ShellTab(Browser())
    deliver(tab.page, "no-storage")
    tab.store.keep("tab:game", "game:a")
    assert tab.warns


def test_an_error_between_a_change_and_its_save_promises_nothing(monkeypatch):
    monkeypatch.setattr(ScriptedWidget, "report", REAL_REPORT)
    tab = ShellTab(Browser())
    with tab.page.reporting():
        raise OSError("no luck")
    assert tab.warnings == [
        "Something went wrong, so your last step may not have been saved. The cause: OSError: no luck"
    ]


def test_a_hubs_user_owns_a_store_but_a_binder_launch_does_not(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "<ada>")
    assert (Page().store_owner, "yours, &lt;ada&gt;?" in Page().html) == ("<ada>", True)
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.test/")
    assert (Page().store_owner, "yours" in Page().html) == ("", False)


def test_taking_over_adds_to_what_the_user_has():
    browser = Browser({"task:a": "3", "task:b": "1", "game:1": entry("mine")})
    tab = ShellTab(browser, {"task:a": "1", "task:b": "2", "game:1": entry("older")})
    tab.take_over()
    assert (tab.is_taken, tab.unclaimed) == (True, {})
    assert sorted(browser.entries.values()) == sorted(["3", "2", entry("mine"), entry("older")])


@pytest.mark.parametrize("seed", range(20))
def test_however_little_room_there_is_taking_over_loses_nothing(seed):
    dice = random.Random(seed)
    games = {f"game:{number}": entry(f"{number} " * dice.randrange(1, 99)) for number in range(30)}
    browser = Browser(room=(room := dice.choice([0, 150, 250, 500, 2000])))
    tab = ShellTab(browser, games)
    tab.take_over()
    assert browser.entries | tab.unclaimed == games
    assert tab.is_taken == (not tab.unclaimed) == (not tab.warnings)
    assert tab.is_taken or room < max(len(key + text) for key, text in games.items())
