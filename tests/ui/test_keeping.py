"""Nothing is lost: the shelf, uploads, links, and the export."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.user import TOWER, User, deliver, game_at, opened, text_of
from upstairs import Game
from upstairs.engine import links
from upstairs.ui import Page, Play, backup
from upstairs.ui.pages import FinalCheck, Home, QuickPath
from upstairs.ui.shelf import Shelf

GAME = game_at(["a1", "k1"], ["k18"], "roll 1 1 / 2 3")
SAMPLE = Path(__file__).parents[1] / "formats" / "backup-1.json"


def arrive(stored=None, fragment=""):
    page = Page()
    user = User(Play(page=page))
    opened(page, stored, fragment)
    return page, user


def games(page):
    return [Game.loads(entry.text).history for entry in Shelf(page, "game").entries()]


def test_a_reload_goes_back_to_the_game_and_its_options():
    page, user = arrive(fragment=links.fragment(GAME))
    user.make("agent 2 c2")
    user.send("real", "on")
    _page, again = arrive(page.stored)
    assert again.stage.game.history == user.stage.game.history
    assert again.stage._lobby.table.real_dice


@pytest.mark.parametrize("fragment", ["first", links.fragment(TOWER), links.fragment(game_at(["b1", "j1"]))])
def test_a_link_leaves_the_old_game_on_the_shelf(fragment):
    page, user = arrive(arrive(fragment=links.fragment(GAME))[0].stored, fragment)
    assert games(page) == [(), GAME.history]
    user.press("New game")
    user.press("Blue and Orange: round 1 on Example tower")
    assert user.stage.game.history == GAME.history


def test_an_earlier_game_can_be_deleted():
    page, user = arrive(fragment=links.fragment(GAME))
    user.press("New game")
    user.press("Quick start")
    user.press("New game")
    user.press("Delete for good")
    assert games(page) == [()]


def test_a_game_that_another_tab_has_changed_goes_on_as_a_copy():
    page, user = arrive(fragment=links.fragment(GAME))
    first = page.stored["tab:game"]
    user.make("agent 2 c2")
    deliver(page, "conflict", first)
    assert page.stored["tab:game"] != first
    assert games(page) == [user.stage.game.history]


def test_a_download_uploads_as_the_same_game():
    user = User(Play(GAME.copy()))
    user.press("Download")
    message, [data] = user.sent[0]
    other = User(Play())
    other.send("upload", message["download"], data=data)
    assert message["download"] == "upstairs-example-tower-1.toml"
    assert other.stage.game.dumps() == GAME.dumps()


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
    user.send("upload", "<b>.toml", data=data)
    assert said in user.text
    assert "<b>" not in user.panel.html
    assert [user.stage.game.history] == games(page) == [GAME.history]


def test_a_tampered_link_says_so_and_leaves_the_game():
    _page, user = arrive(arrive(fragment=links.fragment(GAME))[0].stored, links.fragment(GAME)[:-30])
    assert "damaged or cut short" in user.text
    assert user.stage.game.history == GAME.history


def test_a_path_in_an_upload_or_link_is_not_read(tmp_path):
    GAME.save(path := tmp_path / "secret.toml")
    _page, user = arrive(fragment=f"game={path}")
    user.send("upload", path, data=str(path).encode())
    user.send("link", form={"link": str(path)})
    assert user.stage.game is None


@pytest.mark.parametrize(
    "stored",
    ["{", "[]", "[" * 9999, json.dumps({"title": "", "text": "x", "options": {}, "saved": 1})],
    ids=len,
)
def test_a_damaged_entry_gets_a_notice_and_is_set_aside(stored):
    page, user = arrive({"game:a": stored})
    assert "set aside" in user.text + str(page.sent)
    assert page.stored == {"damaged:game:a": stored}
    user.press("Quick start")
    assert games(page) == [()]


def test_the_first_export_format_opens_whole():
    home = Home(page := opened())
    deliver(home, "import", "backup.json", data=SAMPLE.read_bytes())
    assert page.stored == json.loads(SAMPLE.read_text())["entries"]
    assert "1 of 14 tasks" in text_of(home.html)
    assert [str(move) for move in arrive(page.stored)[1].stage.game.history] == [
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
    added = backup.additions(stored, imported)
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
    assert all(isinstance(text, str) for text in backup.additions({}, entries).values())
