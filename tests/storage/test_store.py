"""No sequence of commands, tabs and storage failures destroys a game or a draft unasked."""

import json
import random
from dataclasses import replace

import pytest

from tests.storage.browser import Browser, Tab
from tests.ui.user import TOWER, game_at
from upstairs import Game, Layout
from upstairs.engine import links
from upstairs.storage.learners import OwnEntries
from upstairs.storage.progress import keep_best
from upstairs.storage.saved_files import read_saved
from upstairs.ui.pages.editor import commands
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.file_menu.session import DraftFiles, OpenBlank, StartOver
from upstairs.ui.pages.editor.history import Snapshot
from upstairs.ui.pages.home.session import ImportBackup, import_backup
from upstairs.ui.pages.play.chooser import Arrive, PlayOnFrom, StartFirstGame
from upstairs.ui.pages.play.session import PlaySession
from upstairs.ui.toolkit.opening import OpenLink, OpenSaved


class Player(Tab):
    def __init__(self, browser, quick=True):
        super().__init__(browser, quick)
        self.session = PlaySession(None, self.store, lambda: None, pytest.fail)
        self.do(Arrive(""))

    def do(self, command):
        self.session.apply(command)
        self.session.save()

    def move(self, chance=random.Random(0)):  # noqa: B008 (one seeded stream for all who give none)
        game = self.session.game
        if game and not game.outcome:
            game.play(chance.choice(game.legal_moves() or [game.copy().roll()]))
            self.session.save()


class Designer(Tab):
    def __init__(self, browser, quick=True, given=None):
        super().__init__(browser, quick)
        self.draft = Draft(Snapshot(given or TOWER, stock=given is None))
        self.files = DraftFiles(self.draft, DraftStore(self.store, given))
        self.files.resume("")

    def do(self, command):
        (self.draft if isinstance(command, commands.DraftCommand) else self.files).apply(command)
        self.files.keep()


def files(entries):
    return [file for key, text in entries.items() if (file := read_saved(key, text))]


def lines(entries):
    """Each stored game as its seed and its moves."""
    return [(game.seed, *game.history) for game in (Game.loads(file.text) for file in files(entries))]


def entry(text, title=""):
    return json.dumps({"title": title, "text": text, "options": {}, "saved": 1})


def export(entries):
    return ImportBackup("x", json.dumps({"format": 1, "kind": "backup", "entries": entries}).encode())


def imported(tab, entries):
    told = []
    import_backup(tab.store, export(entries), told.append)
    tab.deliver()
    return told


def trouble(chance, browser, tab):
    match chance.choice(["deliver"] * 3 + ["lose writes", "lose answers", "unheard", "fill", "free"]):
        case "deliver":
            tab.deliver()
        case "lose writes":
            tab.inbox.clear()
        case "lose answers":
            tab.deliver(answering=False)
        case "unheard":
            tab.deliver(telling_others=False)
        case "fill":
            browser.room = 0
        case "free":
            browser.room = float("inf")


def mend(browser):
    """The line works again, there is room, and each tab pings."""
    browser.room = float("inf")
    for tab in browser.tabs:
        tab.store.send_again()
        tab.deliver()


@pytest.mark.parametrize("seed", range(25))
def test_every_line_that_was_played_stays_stored(seed):
    chance, browser, played, backups = random.Random(seed), Browser(), set(), [{}]
    Player(browser).do(OpenLink(links.fragment(game_at(["a1", "k1"]))))
    tabs = [Player(browser, quick=False) for _tab in range(2)]
    for _step in range(30):
        tab = chance.choice(tabs)
        game, others = tab.session.game, tab.session.games.files.others()
        match chance.choice(["move"] * 5 + ["cut", "link", "new", "earlier", "export", "import"]):
            case "move":
                tab.move(chance)
            case "cut":
                tab.do(PlayOnFrom(chance.randint(0, len(game.history))))
            case "link":
                tab.do(OpenLink(links.fragment(chance.choice(tabs).session.game)))
            case "new":
                tab.do(OpenLink(links.fragment(Game(TOWER, seed=chance.randrange(3)))))
            case "earlier" if others:
                tab.do(OpenSaved(chance.choice(others).key))
            case "export":
                backups.append(dict(browser.entries))
            case "import":
                import_backup(tab.store, export(chance.choice(backups)), lambda _note: None)
        played.add((tab.session.game.seed, *tab.session.game.history))
        trouble(chance, browser, chance.choice(tabs))
    mend(browser)
    stored = lines(browser.entries)
    assert [line for line in played if not any(one[: len(line)] == line for one in stored)] == []


@pytest.mark.parametrize("seed", range(25))
def test_every_draft_that_was_left_stays_stored(seed):
    chance, browser, left = random.Random(seed), Browser(), set()
    Designer(browser).do(commands.RenameTower("first"))
    tabs = [Designer(browser, quick=False) for _tab in range(2)]
    for step in range(30):
        tab = chance.choice(tabs)
        if chance.random() < 0.7:
            # A name that only grows shows which draft has come of which.
            tab.do(commands.RenameTower(f"{tab.draft.layout.name}.{step}"))
            left.add(tab.draft.layout.name + ".")
        else:
            tab.do(
                chance.choice([OpenBlank(), *(OpenSaved(one.key) for one in tab.files.drafts.saved.all())])
            )
        trouble(chance, browser, chance.choice(tabs))
    mend(browser)
    stored = [Layout.loads(file.text).name + "." for file in files(browser.entries)]
    assert [name for name in left if not any(one.startswith(name) for one in stored)] == []


@pytest.mark.parametrize("lost", ["write", "answer"])
def test_a_lost_save_is_sent_again_and_makes_no_second_game(lost):
    Player(browser := Browser()).do(StartFirstGame())
    tab = Player(browser, quick=False)
    for _move in range(2):
        tab.move()
        tab.inbox.clear() if lost == "write" else tab.deliver(answering=False)
    mend(browser)
    assert lines(browser.entries) == [(tab.session.game.seed, *tab.session.game.history)]


def test_a_game_played_over_links_keeps_one_row():
    here, there = Player(Browser()), Player(Browser())
    here.do(StartFirstGame())
    for mover, other in [(here, there), (there, here)] * 8:
        mover.move()
        other.do(OpenLink(links.fragment(mover.session.game)))
    assert [len(files(tab.browser.entries)) for tab in (here, there)] == [1, 1]


@pytest.mark.parametrize("heard", [True, False])
def test_an_import_keeps_the_newer_game_of_another_tab(heard):
    home, player = Tab(browser := Browser()), Player(browser, quick=False)
    player.do(StartFirstGame())
    player.deliver(telling_others=heard)
    exported = dict(browser.entries)
    player.move()
    player.deliver(telling_others=heard)
    assert imported(home, exported)[0].text == "1 new item was imported."
    assert sorted(map(len, lines(browser.entries))) == [1, 2]


def test_an_import_takes_settings_along_but_does_not_count_them():
    tab = Tab(Browser(), quick=False)
    [note] = imported(tab, {"game:a": entry("a"), "sounds": "on", "dice": "0123", "guide:1": "2"})
    assert note.text == "1 new item was imported."
    assert tab.browser.entries["sounds"] == "on"


def test_an_import_that_does_not_fit_gives_the_true_count():
    tab = Tab(Browser(room=1000), quick=False)
    [note] = imported(tab, {f"game:{number}": entry(f"{number:0100}") for number in range(9)})
    assert note.text.startswith("6 new items were imported. There was no room for 3 more. Delete")
    assert tab.store.entries == tab.browser.entries


@pytest.mark.parametrize("stored", [entry("", title="\ud83d"), entry("x").replace("1}", "NaN}"), "{"])
def test_an_unreadable_game_is_imported_aside(stored):
    imported(tab := Tab(Browser()), {"game:a": stored})
    assert tab.browser.entries == {"damaged:game:a": stored}


@pytest.mark.parametrize(("text", "room"), [("no game", 0), ('format = 99\nkind = "game"', float("inf"))])
def test_an_unreadable_game_stays_if_there_is_no_room_or_its_format_is_later(text, room):
    tab = Player(Browser({"game:a": entry(text)}, room))
    assert tab.browser.entries == {"game:a": entry(text)}
    assert ("later version" in tab.session.message.heading) == bool(room)


def test_setting_aside_overwrites_nothing_that_was_set_aside_before():
    tab = Player(Browser({"game:a": "{", "damaged:game:a": "["}))
    assert sorted(tab.browser.entries.values()) == ["[", "{"]


@pytest.mark.parametrize("theirs", ["1", "3"])
def test_of_two_tabs_stars_the_better_stay(theirs):
    tab = Tab(browser := Browser())
    browser.put("task:a", theirs)
    keep_best(OwnEntries(tab.store), "task:a", "2")
    assert browser.entries == tab.store.entries == {"task:a": max(theirs, "2")}


def test_the_exercise_and_the_editor_each_keep_their_own_draft_and_the_exercise_can_start_over():
    browser, exercise = Browser(), replace(TOWER, name="Exercise")
    Designer(browser).do(commands.RenameTower("Mine"))
    Designer(browser, given=exercise).do(OpenBlank())
    assert Designer(browser).draft.layout.name == "Mine"
    (again := Designer(browser, given=exercise)).do(StartOver())
    assert again.draft.layout == Designer(browser, given=exercise).draft.layout == exercise
