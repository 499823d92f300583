"""Who gets a copy on the server, and removing all work from the home page."""

import asyncio
import os
import sqlite3

import pytest

from tests.storage.browser import Browser
from tests.storage.test_store import entry
from tests.ui.reloading import PageTab
from tests.ui.user import deliver, text_of, use
from upstairs.hosting import DATA_VARIABLE, SERVER_VARIABLE, VISITOR_VARIABLE
from upstairs.storage import copy_file
from upstairs.ui.pages import Home

WORK = {"task:a": "3", "game:1": entry("mine", "My game")}
VOILA, HUB = {"VOILA_KERNEL_ID": "1"}, {"JUPYTERHUB_USER": "ada"}
OURS = VOILA | {SERVER_VARIABLE: "open"}


class NamedTab(PageTab):
    """It also names its store, and empties it when it is told to."""

    def __init__(self, browser, show=Home):
        super().__init__(browser, show)

    def open(self, fragment=""):
        deliver(self.page, "store", "{} {}".format(*self.browser.mark))
        super().open(fragment)

    def answer(self, outcomes):
        deliver(self.page, "answered", "{} {}".format(*self.browser.mark), form=outcomes)

    def _hear(self, message, buffers=None):
        super()._hear(message)
        if message.get("empty") and message.get("only") in (None, self.browser.mark.name):
            self.browser.empty()
            for tab in {self, *self.browser.tabs}:
                tab.own.empty()
                tab.open()

    def keep(self, key, text):
        """Store a text as a kernel would, whose event loop goes on to write the copy."""

        async def keep():
            self.store.keep(key, text)
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        asyncio.run(keep())


@pytest.fixture(autouse=True)
def copies(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA_VARIABLE, str(tmp_path))
    return tmp_path / "copies"


@pytest.mark.parametrize(
    ("variables", "has_jupyter", "is_copied"),
    [
        pytest.param({}, True, True, id="JupyterLab"),
        pytest.param(HUB | VOILA, True, True, id="a hub"),
        pytest.param(OURS | {VISITOR_VARIABLE: "a"}, False, True, id="our server"),
        pytest.param(OURS, False, False, id="our server, if it has not named the visitor"),
        pytest.param(VOILA, False, False, id="a plain Voila"),
        pytest.param(VOILA, True, False, id="JupyterLab's Voila, which guests of a room use"),
        pytest.param(HUB | VOILA, False, False, id="a plain Voila that a hub's user has started"),
        pytest.param(HUB | {"BINDER_LAUNCH_HOST": "x"}, True, False, id="Binder"),
    ],
)
def test_there_is_a_copy_where_its_owner_is_known_and_else_a_warning(
    variables, has_jupyter, is_copied, monkeypatch, tmp_path, copies
):
    for name, value in (variables | {"JUPYTER_RUNTIME_DIR": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    if has_jupyter:
        (tmp_path / f"jpserver-{os.getppid()}.json").write_text("{}")
    page = text_of(NamedTab(Browser(WORK)).shown.html)
    assert page.count("seven days") == (0 if is_copied else 2)
    assert (NamedTab(Browser()).browser.entries, copies.exists()) == (WORK if is_copied else {}, is_copied)


@pytest.mark.parametrize(("place", "name"), [(OURS, VISITOR_VARIABLE), ({}, "JUPYTERHUB_USER")])
def test_nobody_gets_or_removes_anothers_work(place, name, monkeypatch):
    def home_of(owner, entries=()):
        for variable, value in (place | {name: owner}).items():
            monkeypatch.setenv(variable, value)
        return NamedTab(Browser(entries))

    home_of("ada", WORK)
    ben = home_of("ben", {"task:b": "1"})
    assert ben.browser.entries == {"task:b": "1"}
    use(ben.shown, "RemoveWork")
    assert home_of("ada").browser.entries == WORK


def test_a_store_that_cannot_be_read_deletes_nothing():
    browser = NamedTab(Browser(WORK)).browser
    browser.entries = {}
    NamedTab(browser, lambda page: deliver(page, "no-storage"))
    assert NamedTab(Browser()).browser.entries == WORK


def test_what_a_second_browser_saves_through_one_kernel_is_not_missed_in_the_first():
    tab = NamedTab(first := Browser(WORK))
    tab.browser = Browser()
    tab.open()
    tab.keep("task:b", "2")
    assert NamedTab(first).browser.entries == WORK | {"task:b": "2"}


def test_removed_work_comes_back_from_no_tab_and_no_port(copies):
    home = NamedTab(here := Browser(WORK))
    beside, elsewhere, stale = NamedTab(here), NamedTab(Browser()), NamedTab(Browser()).browser
    use(home.shown, "RemoveWork")
    assert "All your work has been removed." in home.shown.html
    assert "My game" not in home.shown.html
    home.keep("task:new", "1")
    for tab in (beside, elsewhere):
        tab.keep("game:1", entry("mine, one move on"))
        assert tab.warnings == [
            "Your work has been removed. Notebooks that were open save nothing until run again."
        ]
    for browser in (stale, elsewhere.browser, here, Browser()):
        assert NamedTab(browser).browser.entries == {"task:new": "1"}
    assert [file for file in copies.iterdir() if b"mine" in file.read_bytes()] == []


def test_nothing_is_removed_unless_the_copy_goes_too(copies, monkeypatch):
    home = NamedTab(Browser(WORK))
    [file] = copies.iterdir()
    monkeypatch.setattr(copy_file, "PATIENCE_SECONDS", 0)
    (other := sqlite3.connect(file)).execute("BEGIN EXCLUSIVE")
    use(home.shown, "RemoveWork")
    other.close()
    assert "Nothing was removed, because the server cannot change its copy." in home.shown.html
    assert home.browser.entries == NamedTab(Browser()).browser.entries == WORK
