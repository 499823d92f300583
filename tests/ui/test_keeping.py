"""Nothing is lost: earlier games, uploads, links, and the export."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.user import TOWER, User, deliver, game_at, opened, text_of
from upstairs import Game
from upstairs.engine import links
from upstairs.storage import backup
from upstairs.storage.saved_files import SavedFiles
from upstairs.storage.store import Store
from upstairs.ui import Page, Play
from upstairs.ui.pages import FinalCheck, Home, QuickPath

GAME = game_at(["a1", "k1"], ["k18"], "roll 1 1 / 2 3")
SAMPLE = Path(__file__).parents[1] / "formats" / "backup-1.json"


def arrive(stored=None, fragment=""):
    page = Page()
    user = User(Play(page=page))
    opened(page, stored, fragment)
    return page, user


def games(page):
    return [Game.loads(entry.text).history for entry in SavedFiles(page.store, "game").all()]


def test_a_reload_goes_back_to_the_game_and_its_options():
    page, user = arrive(fragment=links.fragment(GAME))
    user.make("agent 2 c2")
    user.send("SetRealDice", "on")
    _page, again = arrive(page.store.entries)
    assert again.widget.game.history == user.widget.game.history
    assert again.widget._session.game.real_dice


@pytest.mark.parametrize("fragment", ["first", links.fragment(TOWER), links.fragment(game_at(["b1", "j1"]))])
def test_a_link_leaves_the_old_game_among_the_earlier_ones(fragment):
    page, user = arrive(arrive(fragment=links.fragment(GAME))[0].store.entries, fragment)
    assert games(page) == [(), GAME.history]
    user.press("New game")
    user.press("Blue and Orange: round 1 on Example tower")
    assert user.widget.game.history == GAME.history


def test_a_game_before_its_first_roll_is_listed_without_a_round():
    _page, user = arrive(arrive(fragment="first")[0].store.entries, links.fragment(GAME))
    user.press("New game")
    assert "setting up on Headquarters" in user.text


def test_an_earlier_game_can_be_deleted():
    page, user = arrive(fragment=links.fragment(GAME))
    user.press("New game")
    user.start()
    user.press("New game")
    user.press("Delete for good")
    assert games(page) == [()]


def test_a_game_that_another_tab_has_changed_goes_on_as_a_copy():
    page, user = arrive(fragment=links.fragment(GAME))
    first = page.store.entries["tab:game"]
    theirs = page.store.entries[first]
    user.make("agent 2 c2")
    [write] = (write for write in page.sent[-1]["keep"] if write["key"] == first)
    deliver(page, "answered", form={str(write["number"]): f"conflict:{theirs}"})
    assert page.store.entries["tab:game"] != first
    assert games(page) == [user.widget.game.history, GAME.history]


def test_a_download_uploads_as_the_same_game():
    user = User(Play(GAME.copy()))
    user.press("Download")
    message, [data] = user.sent[0]
    other = User(Play())
    other.send("OpenFile", message["download"], data=data)
    assert message["download"] == "upstairs-example-tower-1.toml"
    assert other.widget.game.dumps() == GAME.dumps()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "is empty"),
        (GAME.dumps().encode()[:40], "<b>.toml"),
        (bytes(range(1, 256)), "not a text file"),
        (b"a = " + b"[" * 5000, "nested"),
        (b"#" * 1_000_001, "larger than 1 MB"),
        (GAME.dumps().replace("roll 1 1 / 2 3", "agent 2 c2").encode(), 'Move 1, "agent 2 c2", is illegal'),
    ],
    ids=["empty", "truncated", "binary", "nested", "large", "illegal"],
)
def test_a_bad_upload_says_why_and_leaves_the_game(data, said):
    page, user = arrive(fragment=links.fragment(GAME))
    user.send("OpenFile", "<b>.toml", data=data)
    assert said in user.text
    assert "<b>" not in user.panel.html
    assert [user.widget.game.history] == games(page) == [GAME.history]


def test_a_tampered_link_says_so_and_leaves_the_game():
    _page, user = arrive(arrive(fragment=links.fragment(GAME))[0].store.entries, links.fragment(GAME)[:-30])
    assert "damaged or cut short" in user.text
    assert user.widget.game.history == GAME.history


def test_a_path_in_an_upload_or_link_is_not_read(tmp_path):
    GAME.save(path := tmp_path / "secret.toml")
    _page, user = arrive(fragment=f"game={path}")
    user.send("OpenFile", path, data=str(path).encode())
    user.send("OpenLink", path)
    assert user.widget.game is None


@pytest.mark.parametrize(
    "stored",
    ["{", "[]", "[" * 9999, json.dumps({"title": "", "text": "x", "options": {}, "saved": 1})],
    ids=len,
)
def test_a_damaged_entry_gets_a_notice_and_is_set_aside(stored):
    page, user = arrive({"game:a": stored})
    assert "set aside" in user.text + str(page.sent)
    assert page.store.entries == {"damaged:game:a": stored}
    user.start()
    assert games(page) == [()]


def test_the_first_export_format_opens_whole():
    home = Home(page := opened())
    deliver(home, "ImportBackup", "backup.json", data=SAMPLE.read_bytes())
    deliver(page, "answered", form={str(write["number"]): "stored" for write in page.sent[1]["keep"]})
    assert "new items were imported" in home.html
    assert page.store.entries == json.loads(SAMPLE.read_text())["entries"]
    assert "1 of 14 tasks" in text_of(home.html)
    assert [str(move) for move in arrive(page.store.entries)[1].widget.game.history] == [
        "roll 1 1 / 2 3",
        "agent 2 c2",
    ]
    learner = User(QuickPath(page))
    assert "Task 2 of 14" in learner.text
    assert learner.scene.figures[0].field == "b2"
    assert "Question 3 of 10" in User(FinalCheck(page)).text


def test_the_first_link_format_opens_whole():
    game_link, layout_link = (SAMPLE.parent / "links-1.txt").read_text().split()
    assert links.read(game_link).history == GAME.history
    assert links.read(game_link).layout == links.read(layout_link) == TOWER


def test_an_import_only_adds():
    def entry(text):
        return json.dumps({"title": "", "text": text, "options": {}, "saved": 1})

    stored = {"task:a": "3", "task:b": "1", "game:1": entry("mine"), "check": "5 1"}
    imported = {
        "task:a": "2",
        "task:b": "2",
        "game:1": entry("theirs"),
        "game:2": entry("mine"),
        "check": "6 ",
    }
    (store := Store()).open(stored)
    assert len(backup.add(store, imported)) == 2
    added = dict(store.entries.items() - stored.items())
    assert added.pop("task:b") == "2"
    [(key, text)] = added.items()
    assert key not in stored
    assert text == entry("theirs")


JSON = st.recursive(
    st.none() | st.integers() | st.text(), lambda inner: st.dictionaries(st.text(), inner), max_leaves=4
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.binary()
    | st.builds(
        lambda f, e: json.dumps({"kind": "backup", "format": f, "entries": e}).encode(),
        JSON | st.just(1),
        JSON,
    )
)
def test_any_import_gives_entries_or_a_value_error(data):
    try:
        entries = backup.read(data)
    except ValueError:
        return
    backup.add(store := Store(), entries)
    assert all(isinstance(text, str) for text in store.entries.values())
