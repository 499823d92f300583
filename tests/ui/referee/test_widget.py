"""What the referee keeps in the browser, and playing on from it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.ui.referee.test_session import HOTEL, after
from tests.ui.user import User, opened, use
from upstairs.engine import links
from upstairs.storage.referee_case import Desk
from upstairs.ui import Page
from upstairs.ui.pages import Referee


def visit(stored, fragment=""):
    page = Page("rules")
    referee = Referee(page=page)
    opened(page, stored, fragment)
    return page, User(referee)


def test_an_uploaded_tower_survives_a_reload_and_its_name_stays_text():
    page, referee = visit({})
    referee.send("OpenFile", "mine.toml", data=replace(HOTEL, name="<b>Mine").dumps().encode())
    referee.send("SetPoints", 2)
    _page, reloaded = visit(page.store.entries)
    assert reloaded.scene == referee.scene != visit({})[1].scene
    assert reloaded.text == referee.text
    assert "Tower: &lt;b&gt;Mine</summary>" in reloaded.panel.html


def test_a_link_in_the_address_is_opened_and_kept():
    page, _referee = visit({}, links.fragment(HOTEL))
    assert Desk.loads(page.store.entries["referee"]).case.layout == HOTEL


@pytest.mark.parametrize(("sample", "chips"), [("referee-1.json", (5, 5, 5)), ("referee-2.json", (2, 0, 4))])
def test_every_stored_format_opens(sample, chips):
    page, referee = visit({"referee": (Path(__file__).parents[2] / "formats" / sample).read_text()})
    referee.send("SetPoints", 1)  # This makes the referee store the case that it shows.
    case = Desk.loads(page.store.entries["referee"]).case
    assert case.points == 1
    assert (case.agents, case.chips, case.rules.armed) == (("c9", None, "j9"), chips, True)


def test_the_stored_steps_for_undo_open():
    stored = Desk.loads((Path(__file__).parents[2] / "formats" / "referee-2-earlier.json").read_text())
    assert [(case.layout.name, "a1" in case.guards, case.rules.armed) for case in stored.earlier] == [
        ("Headquarters", False, False),
        ("Headquarters", True, False),
        (stored.case.layout.name, True, False),
    ]
    assert stored.case.layout.name != "Headquarters"


def test_chips_are_counted_between_one_and_five_and_survive_a_reload():
    page, referee = visit({})
    assert "up-chips" not in referee.panel.html
    referee.send("SetRules", form={"armed": "on"})
    for count in (4, 3, 2, 1):
        referee.send("SetChips", f"0 {count}")
    _page, reloaded = visit(page.store.entries)
    offered = [label for label, action, _value in reloaded.buttons() if action == "SetChips"]
    assert offered == ["Give a chip to Blue", "Take a chip from Orange"]
    assert "Blue has 1 chip left." in reloaded.text
    assert "Orange has 5 chips left." in reloaded.text


def test_in_a_notebook_the_game_takes_the_referees_place_until_one_goes_back():
    referee = Referee()
    before = referee.children
    User(referee).send("PlayOn", form={"human": "1", "bot": "runner", "start": "1"})
    way_back, play = referee.children
    assert (play.game.agents, play.game.player, play.game.seats[0].bot) == (("c9", "j9"), 1, "runner")
    use(way_back, "BackToReferee")
    assert referee.children == before


GOOD = json.loads(Desk(after().case).dumps())
DAMAGE = [{key: value} for key in GOOD for value in (None, 99, ["x"])] + [{"figure": "a1"}, {"points": 2.0}]
DAMAGE += [{"earlier": value} for value in (None, "x", [1], [{}], [GOOD | {"figure": "a1"}])]


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", "[" * 9999, *(json.dumps(GOOD | d) for d in DAMAGE)],
    ids=lambda text: str(len(text)),
)
def test_damaged_state_gives_a_notice_and_is_set_aside(text):
    page, referee = visit({"referee": text})
    assert "damaged" in referee.panel.html
    assert page.store.entries == {"damaged:referee": text}
