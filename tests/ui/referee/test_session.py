"""The referee, on the Headquarters: agents on c9 and j9, guards on h21, c18, l18 and g15."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upstairs import Game, Layout, Rules, bots
from upstairs.analysis.question import Question
from upstairs.engine import links
from upstairs.engine.fields import FIELDS, ROOF, Field
from upstairs.engine.position import arrange
from upstairs.engine.rules import FLAGS
from upstairs.lessons import topics
from upstairs.storage.referee_case import Case, Desk
from upstairs.storage.store import Store
from upstairs.ui.pages.referee import session
from upstairs.ui.pages.referee.cited_rules import rules_behind
from upstairs.ui.pages.referee.session import RefereeSession, RefereeTool
from upstairs.ui.toolkit.commands import Pick, Undo
from upstairs.ui.toolkit.opening import OpenFile, OpenLink
from upstairs.ui.toolkit.towers.session import ChooseTower

HEADQUARTERS, HOTEL = Layout.load("headquarters"), Layout.load("hotel")


COMMANDS = {
    "": lambda name: Pick(Field(name)),
    "tool": lambda name: session.UseTool(RefereeTool(name)),
    "figure": lambda name: session.AskAbout(Field(name)),
    "points": lambda number: session.SetPoints(int(number)),
    "rules": lambda flags: session.SetRules(dict.fromkeys(flags.split(","), "on")),
    "chips": lambda both: session.SetChips(*map(int, both.split("="))),
    "make": lambda name: session.MoveAsRuled(Field(name)),
    "tower": ChooseTower,
    "reset": lambda _nothing: session.ResetFigures(),
    "undo": lambda _nothing: Undo(),
}


def after(*steps, referee=None):
    """A step is a field to pick, or one of the commands and its value."""
    referee = referee or RefereeSession(Store())
    for step in steps:
        name, _space, value = step.rpartition(" ")
        referee.apply(COMMANDS[name](value))
    return referee


def opened(thing):
    (referee := after()).apply(OpenLink(f"https://example.org/play.ipynb#{links.fragment(thing)}"))
    return referee


def scene(referee):
    return referee.case.question.scene(referee.target)


def test_a_field_in_reach_gets_its_route():
    referee = after("points 3", "e10")
    assert referee.note() == ("good", "The route is c9 → d9 → e9 → e10.", "Allowed.")
    assert scene(referee).route == ("c9", "d9", "e9", "e10")


def test_a_guard_put_in_the_shaft_gets_the_blame():
    referee = after("tool guard", "e8", "points 3", "e10")
    assert "The guard on e8 has the cabin" in referee.note().text
    assert (scene(referee).blamed, scene(referee).refused) == (("e8",), ("e10",))
    assert after("tool remove", "e8", "points 3", "e10", referee=referee).note().kind == "good"


def test_the_field_in_doubt_stays_while_the_rules_change():
    referee = after("points 3", "d9")
    assert referee.note().kind == "bad"
    assert after("rules backtracking", referee=referee).note().kind == "good"


def test_another_figure_is_first_a_target_and_then_chosen():
    referee = after("g15")
    assert "occupies that field" in referee.note().text
    assert after("g15", referee=referee).case.figure == "g15"


def test_an_agent_has_no_more_points_than_a_die():
    assert after("figure g15", "points 11", "figure c9").case.points == 6


def test_shots_at_an_agent_and_from_a_guard():
    referee = after("rules armed", "tool guard", "a10", "points 3", "e10")
    assert referee.note().text.endswith("The guard on a10 fires, which costs 1 chip. Blue has 4 chips left.")
    assert {target.field: target.hits for target in scene(referee).targets if target.hits} == {"e10": 1}
    after("tool move", "a10", "e10", "points 1", "e9", referee=referee)
    assert referee.note().text.endswith(
        "The guard then fires at the agents on c9 and j9. Blue has 4 chips left. Orange has 4 chips left."
    )


UNDER_FIRE = "rules armed", "tool guard", "a10", "points 3"


def test_making_the_move_pays_its_chips_and_undo_gives_them_back():
    referee = after(*UNDER_FIRE, "chips 0=3", "e10", "make e10")
    assert (referee.case.agents, referee.case.chips, referee.case.figure) == (("e10", "j9"), (2, 5), "e10")
    after("figure a10", "points 1", "make b10", referee=referee)
    assert (referee.case.guards[-1], referee.case.chips, referee.case.figure) == ("b10", (1, 5), "b10")
    assert after("undo ", "undo ", referee=referee).case.chips == (3, 5)


def test_the_last_chip_puts_an_agent_out_and_its_seat_gets_new_chips():
    referee = after("tool agent", "a1", "figure c9", *UNDER_FIRE, "chips 0=1", "e10")
    assert referee.note().text.endswith("Blue has lost the last chip on e10 and is out.")
    assert after("make e10", referee=referee).case.agents == (None, "j9", "a1")
    assert after("tool agent", "b1", referee=referee).case.chips == (5, 5, 5)


@pytest.mark.parametrize(
    ("agents", "guards", "chips", "figure", "points", "target", "ending"),
    [
        (["f20", "k1"], ["h21"], [2, 5], "f20", 2, "e21", "Blue has 1 chip left. That wins."),
        (["f20", "k1"], ["h21"], [1, 5], "f20", 2, "e21", "the last rival ran out of chips."),
        (["f20"], ["h21"], [1], "f20", 2, "e21", "No agent is left."),
        (["c9", "j9"], ["e10"], [1, 1], "e10", 1, "e9", "so the game is a draw."),
    ],
)
def test_the_chips_decide_how_a_game_ends(agents, guards, chips, figure, points, target, ending):
    position = arrange(HEADQUARTERS.tower, Rules(armed=True), agents, guards, chips)
    question = Question(position, Field(figure), points)
    assert question.ruling(Field(target)).text.endswith(ending)
    assert not question.can_be_made(Field(target))


def test_a_game_brings_its_chips():
    game = Game.from_position(HEADQUARTERS, ["b1", None, "k1"], chips=[2, 0, 4], rules=Rules(armed=True))
    assert opened(game).case.chips == (2, 0, 4)


def test_playing_on_keeps_the_whole_position():
    referee = after("tower hotel", "tool agent", "a1", "tool remove", "c9", *UNDER_FIRE, "chips 2=1")
    game = referee.game({"human": "2", "bot": "expert", "start": "2"})
    assert game.position == referee.case.question.position._replace(player=2, starter=2)
    assert [seat.bot for seat in game.seats] == ["expert", "expert", None]


def test_a_lone_agent_gets_a_rival_on_a_free_start_field():
    referee = after("tool remove", "j9", "tool move", "a1")
    assert referee.game({"human": "0", "bot": "club", "start": "1"}).agents == ("a1", "b1")
    assert referee.case.agents == ("a1", None)


@pytest.mark.parametrize("bot", bots.LABELS)
def test_a_computer_plays_on_where_no_way_leads_to_the_roof(bot):
    bare = Layout.loads(
        'format = 1\nname = ""\ngrid = [["A","A","A"],["A","A","A"],["A","A","A"]]\n[cards.A]'
    )
    game = opened(bare).game({"human": "0", "bot": bot, "start": "1"})
    game.play("roll 3 3 / 1 2")
    assert bots.create(bot, seed=1).choose(game) in game.legal_moves()


def test_nobody_plays_a_seat_without_an_agent():
    referee = after()
    assert referee.game({"human": "3", "bot": "club", "start": "0"}) is None
    assert "no agent" in referee.note().text


def test_a_trapped_agent_is_said_to_be():
    referee = after("tool guard", "b9", "d9")
    assert "cannot use up these points" in referee.case.question.summary()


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
    referee = after(*steps)
    assert referee.note().text == sentence
    assert referee.case == after(*steps[:-1]).case


def test_a_game_brings_its_tower_rules_figures_and_points_and_undo_takes_them_back():
    game = Game.from_position(HEADQUARTERS, ["b1", None, "k1"], ["g15"], rules=Rules(armed=True))
    game.play("roll 6 6 / 5 2")
    game.play("agent 5 e4")
    referee = opened(game)
    assert referee.case == Case(HEADQUARTERS, game.rules, ("e4", None, "k1"), ("g15",), (5, 5, 5), "g15", 7)
    assert after("undo ", referee=referee).case == after().case


def test_games_before_placing_and_after_the_end_open_too():
    fresh = Game(HOTEL)
    assert opened(fresh).case.guards == fresh.guards
    won = Game.from_position(HEADQUARTERS, ["f20", "k1"])
    won.play("roll 1 1 / 3 3")
    won.play("agent 3 e21")
    referee = opened(won)
    assert (referee.case.figure, referee.case.points) == ("f20", 3)
    assert "before the last move" in referee.note().text


@pytest.mark.parametrize("command", [OpenFile("x", b"\xff"), OpenLink("game=A")])
def test_what_cannot_be_opened_loses_nothing(command):
    referee = after("tool guard", "e8")
    case = referee.case
    referee.apply(command)
    assert "could not be opened" in referee.note().heading
    assert referee.case == case


STEPS = st.one_of(
    st.sampled_from([*FIELDS, *ROOF]),
    st.sampled_from(["c9", "j9", "g15", "undo ", "reset ", "tower hotel", "points 1", "points 5"]),
    st.sampled_from(["chips 0=1", "chips 1=2", "make d9", "make f9", "make k9"]),
    st.sampled_from([f"tool {tool}" for tool in RefereeTool]),
    st.sets(st.sampled_from(FLAGS)).map(lambda flags: "rules " + ",".join(flags)),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(STEPS, min_size=8, max_size=20), st.sampled_from(FIELDS))
def test_after_any_clicks_every_field_is_ringed_or_refused_and_the_case_can_be_stored(steps, field):
    referee = after(*steps, "tool ask", field)
    ringed = field in [target.field for target in scene(referee).targets]
    assert referee.note().kind == ("good" if ringed else "bad")
    assert scene(referee).refused == (() if ringed else (field,))
    desk = Desk(referee.case, tuple(referee.earlier))
    assert Desk.loads(desk.dumps()) == desk
    seat = referee.case.question.position.seats_in[0]
    assert set(referee.case.game(seat, "club", seat).position.figures) >= {
        *referee.case.question.position.figures
    }


@pytest.mark.parametrize(
    ("agents", "guards", "points", "target", "rules"),
    [
        (["b1"], [], 1, "c1", ["walk"]),
        (["b1"], [], 2, "b2", ["stairs"]),
        (["b1", "c1"], [], 2, "d1", ["jumping"]),
        (["g20"], [], 4, "e21", ["roof"]),
        (["b1"], [], 2, "c1", ["all-points"]),
        (["b1"], ["c1"], 2, "d1", ["guards-are-walls"]),
        (["l7"], ["l15"], 1, "l8", ["shaft-blocked"]),
    ],
)
def test_a_ruling_names_its_rule(agents, guards, points, target, rules):
    position = arrange(Layout.load("headquarters").tower, Rules(), agents, guards)
    assert rules_behind(Question(position, Field(agents[0]), points), Field(target)) == rules


@pytest.mark.parametrize(
    ("flags", "agents", "guards", "move", "rules"),
    [
        ("armed", "l7", "a8", "l7 2 l9", "safe-passing"),
        ("armed", "d7", "k8", "d7 1 a10", "safe-passing"),
        ("armed", "a1", "d2", "a1 2 c3", "safe-passing"),
        ("armed", "a1", "k1", "a1 1 b1", "sight-wings"),
        ("armed", "b1", "d4", "b1 1 a1", "sight-ends"),
        ("armed", "c7", "a10", "c7 1 d7", "sight-ends"),
        ("armed", "a6", "k6", "a6 1 b6", "sight-floor chips"),
        ("armed", "a6", "b6", "a6 2 c6", "armed-jump sight-floor chips"),
        ("armed", "a6", "k18", "a6 1 b6", "walk"),
        ("armed short_sight", "a6", "k6", "a6 1 b6", "short-sight"),
        ("armed", "a1", "c4", "c4 1 d4", "guard-fires sight-ends"),
        ("armed", "a1", "k1", "k1 1 l1", "sight-wings"),
        ("armed", "a6", "k6", "k6 1 l6", "guard-fires"),
        ("", "a1", "k1", "a1 1 b1", "walk"),
        ("", "d9", "e11", "d9 2 f9", "shaft-walkable"),
        ("", "d7", "", "d7 1 c7", "escalator-choice"),
        ("backtracking", "b1", "", "b1 3 c1", "backtracking"),
    ],
)
def test_a_legal_move_names_the_rules_that_decide_it(flags, agents, guards, move, rules):
    figure, points, target = move.split()
    chosen = Rules(**dict.fromkeys(flags.split(), True))
    question = Question(
        arrange(HEADQUARTERS.tower, chosen, agents.split(), guards.split()), Field(figure), int(points)
    )
    assert rules_behind(question, Field(target)) == rules.split()


def test_a_last_chip_and_a_draw_name_their_rules():
    position = arrange(HEADQUARTERS.tower, Rules(armed=True), ["c9", "j9"], ["a9"], [1, 1])
    assert rules_behind(Question(position, Field("c9"), 1), Field("d9"))[-1] == "fatal-move"
    assert rules_behind(Question(position, Field("a9"), 1), Field("b9")) == ["guard-fires", "draw"]


@pytest.mark.parametrize("flags", [(), ("armed", "exact_finish", "forced_escalators")])
def test_every_ruling_names_a_rule_that_can_be_linked_to(flags):
    rules = Rules(**dict.fromkeys(flags, True))
    position = arrange(Layout.load("headquarters").tower, rules, ["g19", "k15"], ["g20", "l16"])
    for figure in position.figures:
        for target in (field for field in (*FIELDS, *ROOF) if field.floor > 13):
            named = rules_behind(Question(position, figure, 4), target)
            assert named
            assert set(named) <= topics.TITLES.keys()
