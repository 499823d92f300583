"""The referee, on the Headquarters: agents on c9 and j9, guards on h21, c18, l18 and g15."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upstairs import Game, Layout, Rules
from upstairs.engine import links
from upstairs.engine.fields import FIELDS, ROOF
from upstairs.engine.rules import FLAGS
from upstairs.ui import Page
from upstairs.ui.bridge import Action
from upstairs.ui.rules import Referee
from upstairs.ui.rules.case import Case
from upstairs.ui.rules.desk import Desk, Tool

HEADQUARTERS, HOTEL = Layout.load("headquarters"), Layout.load("hotel")


def after(*steps, desk=None):
    """A step is a field to pick, or an action and its value."""
    desk = desk or Desk()
    for step in steps:
        name, _space, value = step.rpartition(" ")
        form = dict.fromkeys(value.split(","), "on") if name == "rules" else {}
        desk.act(Action(name or "click", value, form))
    return desk


def opened(thing):
    desk = Desk()
    desk.act(Action("link", form={"link": f"https://example.org/play.ipynb#{links.fragment(thing)}"}))
    return desk


def test_a_field_in_reach_gets_its_route():
    desk = after("points 3", "e10")
    assert desk.note() == ("good", "The route is c9 → d9 → e9 → e10.", "Allowed.")
    assert desk.scene().route == ("c9", "d9", "e9", "e10")


def test_a_guard_put_in_the_shaft_gets_the_blame():
    desk = after("tool guard", "e8", "points 3", "e10")
    assert "The guard on e8 has the cabin" in desk.note().text
    assert (desk.scene().blamed, desk.scene().refused) == (("e8",), ("e10",))
    assert after("tool remove", "e8", "points 3", "e10", desk=desk).note().kind == "good"


def test_the_field_in_doubt_stays_while_the_rules_change():
    desk = after("points 3", "d9")
    assert desk.note().kind == "bad"
    assert after("rules backtracking", desk=desk).note().kind == "good"


def test_another_figure_is_first_a_target_and_then_chosen():
    desk = after("g15")
    assert "occupies that field" in desk.note().text
    assert after("g15", desk=desk).case.figure == "g15"


def test_an_agent_has_no_more_points_than_a_die():
    assert after("figure g15", "points 11", "figure c9").case.points == 6


def test_shots_at_an_agent_and_from_a_guard():
    desk = after("rules armed", "tool guard", "a10", "points 3", "e10")
    assert desk.note().text.endswith("The guard on a10 fires, which costs 1 chip.")
    assert {target.field: target.hits for target in desk.scene().targets if target.hits} == {"e10": 1}
    after("tool move", "a10", "e10", "points 1", "e9", desk=desk)
    assert desk.note().text.endswith("The guard then fires at the agents on c9 and j9.")


def test_a_trapped_agent_is_said_to_be():
    desk = after("tool guard", "b9", "d9")
    assert "cannot use up these points" in desk.case.question.summary()


@pytest.mark.parametrize(
    ("steps", "sentence"),
    [
        (["tool guard", "c9"], "Two figures cannot share c9."),
        (["tool guard", "a1", "a2", "a3"], "There are at most six guards, not 7."),
        (["tool agent", "a1", "a2", "a3"], "A position needs one to four agents."),
        (["tool move", "e21"], "An agent on e21 would already have won."),
        (["tool guard", "e22"], "No figure can stand on the roof field e22."),
        (["tool remove", "a1"], "No figure stands on a1."),
        (["tool remove", "c9", "j9"], "A position needs one to four agents."),
    ],
)
def test_an_impossible_arrangement_is_refused_and_changes_nothing(steps, sentence):
    desk = after(*steps)
    assert desk.note().text == sentence
    assert desk.case == after(*steps[:-1]).case


def test_a_game_brings_its_tower_rules_figures_and_points_and_undo_takes_them_back():
    game = Game.from_position(HEADQUARTERS, ["b1", None, "k1"], ["g15"], rules=Rules(armed=True))
    game.play("roll 6 6 / 5 2")
    game.play("agent 5 e4")
    desk = opened(game)
    assert desk.case == Case(HEADQUARTERS, game.rules, ("e4", None, "k1"), ("g15",), "g15", 7)
    assert after("undo ", desk=desk).case == Desk().case


def test_games_before_placing_and_after_the_end_open_too():
    fresh = Game(HOTEL)
    assert opened(fresh).case.guards == fresh.guards
    won = Game.from_position(HEADQUARTERS, ["f20", "k1"])
    won.play("roll 1 1 / 3 3")
    won.play("agent 3 e21")
    desk = opened(won)
    assert (desk.case.figure, desk.case.points) == ("f20", 3)
    assert "before the last move" in desk.note().text


@pytest.mark.parametrize(
    "action", [Action("upload", "x", data=b"\xff"), Action("link", form={"link": "game=A"})]
)
def test_what_cannot_be_opened_loses_nothing(action):
    desk = after("tool guard", "e8")
    case = desk.case
    desk.act(action)
    assert "could not be opened" in desk.note().heading
    assert desk.case == case


STEPS = st.one_of(
    st.sampled_from([*FIELDS, *ROOF]),
    st.sampled_from(["c9", "j9", "g15", "undo ", "reset ", "tower hotel", "points 1", "points 5"]),
    st.sampled_from([f"tool {tool}" for tool in Tool]),
    st.sets(st.sampled_from(FLAGS)).map(lambda flags: "rules " + ",".join(flags)),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(STEPS, min_size=8, max_size=20), st.sampled_from(FIELDS))
def test_after_any_clicks_every_field_is_ringed_or_refused_and_the_case_can_be_stored(steps, field):
    desk = after(*steps, "tool ask", field)
    ringed = field in [target.field for target in desk.scene().targets]
    assert desk.note().kind == ("good" if ringed else "bad")
    assert desk.scene().refused == (() if ringed else (field,))
    assert Case.loads(desk.case.dumps()) == desk.case


def visit(send, stored, fragment=""):
    page = Page("rules")
    referee = Referee(page=page)
    send(page, "open", fragment, form=stored)
    return page, referee


def test_an_uploaded_tower_survives_a_reload_and_its_name_stays_text(send):
    page, referee = visit(send, {})
    send(referee._panel, "upload", "mine.toml", data=replace(HOTEL, name="<b>Mine").dumps().encode())
    send(referee._panel, "points", 2)
    _page, reloaded = visit(send, page.stored)
    assert reloaded._desk.case == referee._desk.case != Desk().case
    assert 'selected="">&lt;b&gt;Mine' in reloaded._panel.html


def test_a_link_in_the_address_is_opened_and_kept(send):
    page, _referee = visit(send, {}, links.fragment(HOTEL))
    assert Case.loads(page.stored["referee"]).layout == HOTEL


GOOD = json.loads(Desk().case.dumps())
DAMAGE = [{key: value} for key in GOOD for value in (None, 99, ["x"])] + [{"figure": "a1"}, {"points": 2.0}]


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", "[" * 9999, *(json.dumps(GOOD | d) for d in DAMAGE)],
    ids=lambda text: str(len(text)),
)
def test_damaged_state_gives_a_notice_and_is_set_aside(send, text):
    page, referee = visit(send, {"referee": text})
    assert "damaged" in referee._panel.html
    assert page.stored == {"damaged:referee": text}
