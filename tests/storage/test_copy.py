"""The server's copy: whatever ports, tabs and failures do, no work is lost and nothing deleted comes back."""

import random
import sqlite3
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.storage.browser import Browser, Tab
from tests.storage.test_store import entry, files
from upstairs.storage import copy_file
from upstairs.storage.copy_merge import WorkRemoved
from upstairs.storage.learners import OwnEntries
from upstairs.storage.progress import keep_best
from upstairs.storage.saved_files import SavedFiles
from upstairs.storage.server_copy import ServerCopy
from upstairs.storage.store import Store

SAMPLE = Path(__file__).parents[1] / "formats" / "copy-1.sql"
WORK = {"task:a": "2", "game:1": entry("one"), "game:2": entry("two")}


class CopiedTab(Tab):
    def __init__(self, browser, path, quick=True):
        self.path = path
        super().__init__(browser, quick)

    def load(self):
        self.inbox.clear()
        self.written, self.store = {}, Store(self.receive)
        self.copy = ServerCopy(self.path, self.store, lambda: self.browser.mark, self.warnings.append)
        self.copy.open(self.browser.entries | self.own.entries)
        self.games = SavedFiles(self.store, "game")
        self.games.work_on(file := self.games.resume())
        self.line = file.text if file else ""

    def answer(self, outcomes):
        super().answer(outcomes)
        self.copy.write_changes()

    def move(self, step):
        """A text that only grows shows which game has come of which."""
        self.line += f"{step}."
        self.games.save("", self.line, {})


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    def connect(*arguments, real=sqlite3.connect, **options):
        database = real(*arguments, **options)
        with suppress(sqlite3.DatabaseError):
            database.execute("PRAGMA synchronous = OFF")
        return database

    monkeypatch.setattr(sqlite3, "connect", connect)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "copies" / "ada.sqlite"


@pytest.fixture
def visit(path):
    return lambda browser=None, quick=True: CopiedTab(browser or Browser(), path, quick)


def lines(browser):
    return sorted(file.text for file in files(browser.entries))


@pytest.mark.parametrize("seed", range(20))
def test_all_ports_end_up_with_all_that_was_not_deleted(seed, visit, path):
    chance, ports = random.Random(seed), [Browser() for _port in range(3)]
    tabs = [visit(port, quick=False) for port in [*ports, ports[0]]]
    played, deleted, stars = set(), set(), {}
    for step in range(40):
        tab = chance.choice(tabs)
        match chance.choice(["move"] * 4 + ["load"] * 3 + ["new", "star", "delete"]):
            case "move":
                tab.move(step)
            case "load":
                tab.load()
            case "new":
                tab.games.work_on(None)
                tab.line = ""
            case "star":
                key, count = f"task:{chance.randrange(2)}", chance.choice("123")
                keep_best(OwnEntries(tab.store), key, count)
                stars[key] = max(count, stars.get(key, ""))
            case "delete" if others := tab.games.others():
                deleted.add((file := chance.choice(others)).text)
                tab.games.delete(file.key)
        tab.deliver(answering=chance.random() < 0.7)  # Without an answer, the copy hears nothing.
        if tab.store.is_waiting and chance.random() < 0.5:
            tab.store.send_again()
            tab.deliver()
        elif tab.store.is_waiting:
            tab.load()
            tab.deliver()
        played.update(lines(tab.browser))
    for port in ports * 2:
        visit(port)
    assert [port.entries for port in ports] == [visit().browser.entries] * 3
    left = [*lines(ports[0]), *deleted]
    assert [line for line in played if not any(one.startswith(line) for one in left)] == []
    assert {key: ports[0].entries[key] for key in stars} == stars


@pytest.mark.parametrize("seed", range(10))
def test_one_port_at_a_time_is_like_one_store(seed, visit):
    """So nothing is doubled, and nothing comes back, though ports are stale and stores are wiped."""
    chance, ports, wanted = random.Random(seed), [Browser() for _port in range(3)], {}
    for step in range(20):
        if chance.random() < 0.15:
            ports[chance.randrange(3)] = Browser()
        tab = visit(chance.choice(ports), quick=False)
        assert {key: text for key, text in tab.store.entries.items() if "tab:" not in key} == wanted
        for _change in range(chance.randrange(3)):
            key = chance.choice(["game:1", "game:2", "draft:3", "sounds"])
            text = chance.choice([None, "on" if key == "sounds" else entry(str(step))])
            tab.store.keep(key, text)
            wanted = {name: kept for name, kept in (wanted | {key: text}).items() if kept}
            if chance.random() < 0.5:
                tab.deliver()
        tab.deliver()
        assert tab.browser.entries == wanted


def test_two_ports_that_play_on_in_one_game_get_two_games_and_each_stays_with_its_own(visit):
    here, there = visit(Browser({"game:1": entry("0.")})), visit()
    for _move in range(3):
        here.move("a")
        there.move("b")
    for tab, line in ((there, "0.b.b.b."), (here, "0.a.a.a.")):
        tab.load()
        assert (tab.line, lines(tab.browser)) == (line, ["0.a.a.a.", "0.b.b.b."])


def test_a_game_that_was_deleted_here_and_played_on_there_stays(visit):
    here, there = visit(Browser({"game:1": entry("0.")})), visit()
    there.move("b")
    here.games.delete("game:1")
    assert lines(visit(here.browser).browser) == ["0.b."]


def test_a_page_that_ended_while_it_got_its_work_back_brings_no_deleted_game_back(visit):
    here, there = visit(Browser(WORK)), visit(quick=False)
    there.deliver(answering=False)
    here.games.delete("game:1")
    assert lines(visit(there.browser).browser) == ["two"]


def test_what_a_browser_has_no_room_for_or_loses_in_a_crash_is_not_deleted(visit):
    visit(Browser(WORK))
    visit(small := Browser(room=100))
    assert len(visit(small).browser.entries) == 2
    crashed = visit().browser
    crashed.entries, crashed.saves = {}, 0
    assert visit(crashed).browser.entries == visit().browser.entries == WORK


def test_a_store_that_was_emptied_where_no_copy_is_kept_stays_empty(visit):
    (browser := visit(Browser(WORK)).browser).empty()
    assert visit(browser).browser.entries == visit().browser.entries == {}


def test_after_a_removal_even_a_store_that_was_long_forgotten_is_refused(visit, monkeypatch):
    monkeypatch.setattr(copy_file, "MAX_STORES", 1)
    old = visit(Browser(WORK)).browser
    visit().copy.remove_all()
    with pytest.raises(WorkRemoved):
        visit(old)


def test_only_work_makes_a_file_and_only_its_owner_can_read_it(visit, path):
    tab = visit()
    tab.store.keep("tab:game", "game:1")
    assert not path.parent.exists()
    tab.store.keep("task:a", "1")
    modes = [stat.S_IMODE(one.stat().st_mode) for one in (path.parent, path)]
    assert modes == [0o700, 0o600] or sys.platform == "win32"


def test_odd_texts_come_back_as_they_were_or_stay_in_their_browser(visit):
    odd, uncopied = {"a'; --": "\0 ü 🚁", "empty": ""}, {"half": "\ud83d", "k" * 201: "long"}
    assert visit(visit(Browser(odd | uncopied)).browser).browser.entries == odd | uncopied
    assert visit().browser.entries == odd


def test_what_is_set_aside_is_set_aside_in_the_copy(visit):
    visit(Browser({"game:1": "{"}))
    assert visit(quick=False).store.entries == {"damaged:game:1": "{"}


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_BYTES", 999), ("MAX_ENTRIES", 3), ("MAX_BYTES_IN_ALL", 1)]
)
def test_a_full_copy_takes_only_deletions_and_catches_up_later(limit, value, visit, monkeypatch, path):
    tab, large = visit(Browser(WORK)), {"game:3": entry("x" * 9000), "game:4": entry("four")}
    with monkeypatch.context() as limited:
        limited.setattr(copy_file, limit, value)
        with tab.store.batch():
            for key, text in (large | {"game:1": None}).items():
                tab.store.keep(key, text)
        tab.load()
        assert (tab.store.is_copied, len(lines(tab.browser)), lines(visit().browser)) == (False, 3, ["two"])
        assert f"{path}. The cause: The copy, or the folder of copies, has reached" in tab.warnings[0]
    tab.load()
    assert (tab.store.is_copied, visit().browser.entries) == (True, tab.browser.entries)


@pytest.mark.parametrize("limit", ["MAX_COPIES", "MAX_BYTES_IN_ALL"])
def test_a_full_folder_turns_a_newcomer_away_and_keeps_everyone_else(limit, visit, path, monkeypatch):
    visit(Browser(WORK))
    monkeypatch.setattr(copy_file, limit, 1)
    newcomer = CopiedTab(Browser({"task:b": "1"}), path.with_stem("ben"))
    assert (newcomer.store.is_copied, newcomer.browser.entries) == (False, {"task:b": "1"})
    assert (list(path.parent.iterdir()), visit().browser.entries) == ([path], WORK)


def test_a_server_that_cannot_write_loses_nothing(visit, path):
    path.parent.write_text("A file is in the way.")
    tab = visit()
    for step in range(2):
        tab.move(step)
    assert (lines(tab.browser), tab.store.is_copied, len(tab.warnings)) == (["0.1."], False, 1)
    path.parent.unlink()
    tab.load()
    assert lines(visit().browser) == ["0.1."]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_text("junk"),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"task:a", b"task:b", 1)),
        lambda path: run_sql(path, "DROP TABLE held"),
        lambda path: run_sql(path, "UPDATE entries SET text = x'ff'"),
        lambda path: run_sql(path, "UPDATE held SET store = '1'"),
        lambda path: run_sql(path, "PRAGMA user_version = 2"),
    ],
    ids=["junk", "cut short", "a wrong byte", "no table", "no text", "no name", "a later format"],
)
def test_a_copy_that_cannot_be_read_stays_as_it_is_until_its_owner_removes_it(damage, visit, path):
    tab = visit(Browser(WORK))
    damage(path)
    before = path.read_bytes()
    tab.load()
    tab.store.keep("task:new", "1")
    assert (path.read_bytes(), tab.browser.entries) == (before, WORK | {"task:new": "1"})
    assert [str(path) in warning for warning in tab.warnings] == [True]
    tab.copy.remove_all()
    assert not path.exists()


def test_the_frozen_sample_opens_whole(visit, path):
    path.parent.mkdir()
    run_sql(path, SAMPLE.read_text(encoding="utf-8"))
    stale, removed = Browser(WORK), Browser(WORK)
    stale.number, removed.number = 1_000_003, 1_000_000
    visit(stale)
    assert (stale.entries["task:a"], lines(stale)) == ("3", ["two here.", "two there."])
    assert visit().browser.entries == stale.entries
    with pytest.raises(WorkRemoved):
        visit(removed)
