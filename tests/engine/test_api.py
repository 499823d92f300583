"""What programs rely on: games, positions, moves, layouts and their sentences."""

import copy
import pickle
import random
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from tests import reference, towers
from upstairs import Game, IllegalMove, Layout, LayoutError, Rules, Seat
from upstairs.engine.events import Ended, Played, Shot, ShotOut
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, Place

LAYOUT = Layout.load(Path(__file__).parents[1] / "cases" / "tower.toml")
ARMED = Rules(armed=True)
STAIRS = {"stairs": ["a1-a2-a3-a4-a5-a6"]}


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def nine_of(card):
    return Layout.loads(towers.layout_text({"A": card}, ["AAA"] * 3))


def test_importing_loads_no_widget_library():
    code = "import sys; from upstairs import *; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "upstairs.engine.game" in modules.split()
    assert not {"anywidget", "ipycanvas", "ipywidgets", "IPython", "traitlets"} & set(modules.split())


def test_every_rule_is_off_by_default():
    assert asdict(Rules()) == dict.fromkeys(towers.FLAGS, False)


def test_a_round_from_the_beginning():
    game = Game(LAYOUT, players=3, seed=7)

    def seen():
        return game.phase, game.player, game.dice, game.guard_points

    assert (game.agents, game.chips, game.history) == ((None,) * 3, (5,) * 3, ())
    assert seen() == ("place", 0, (), 0)
    assert [str(move) for move in game.legal_moves()] == [f"place {column}1" for column in "abcdijk"]
    played(game, "place a1", "place k1", "place d1")
    assert (seen(), game.legal_moves()) == (("roll", 0, (), 0), ())
    game.play("roll 1 3 / 6 3 4")
    assert seen() == ("agent", 0, (3, 4, 6), 0)
    game.play("agent 3 d3")
    assert seen() == ("guard", 0, (4, 6), 1)
    game.play("guard f21 e21")
    assert seen() == ("agent", 1, (4, 6), 0)
    played(game, "agent 4 i3", "agent 6 b3")
    assert seen() == ("roll", 1, (), 0)
    assert (game.agents, sorted(game.guards)) == (("d3", "i3", "b3"), ["b18", "e21", "g15", "k18"])
    assert (game.winner, game.outcome, game.round, len(game.history)) == (None, None, 1, 8)


def test_a_winning_move_names_its_field_on_floor_21():
    game = played(Game.from_position(LAYOUT, ["f20", "k1"]), "roll 6 6 / 5 1", "agent 5 g21")
    assert (game.phase, game.player, game.winner, game.outcome) == ("over", None, 0, "roof")
    assert (game.agents, game.legal_moves(), game.history[-1].route) == (("g21", "k1"), (), ("f20", "g21"))
    with pytest.raises(IllegalMove, match="over"):
        game.roll()


def test_notation_is_read_leniently_and_written_in_one_way():
    game = Game.from_position(LAYOUT, ["a1", "k1"])
    assert str(game.play(" ROLL 1,1/3 ,2")) == "roll 1 1 / 3 2"
    move = game.play("Agent  3\tD3")
    assert (str(move), move.route, move.hits) == ("agent 3 d3", ("a1", "b1", "c2", "d3"), 0)
    assert {move} == {AgentMove(3, Field("d3"))}


def test_names_are_accepted_wherever_fields_are():
    assert {Field(" C4")} == {"c4"}
    game = Game(LAYOUT)
    with pytest.raises(IllegalMove, match="floor 1"):
        game.play(Place("a2"))
    assert game.play(Place("a1")).target.floor == 1
    assert Game.from_position(LAYOUT, ["a5", "k1"], rules=ARMED).position.seen_by("l5") == (0,)


def test_values_cannot_be_changed():
    position = Game(LAYOUT).position
    for value, attribute in [(LAYOUT, "name"), (Rules(), "easy"), (position, "player"), (Seat(), "name")]:
        with pytest.raises(AttributeError):
            setattr(value, attribute, None)
    with pytest.raises(TypeError):
        LAYOUT.cards["A"] = LAYOUT.cards["B"]
    with pytest.raises(AttributeError):
        Field("a1").floor = 2


def test_positions_that_play_alike_are_equal():
    def position(layout, guards, roll, **more):
        return played(Game.from_position(layout, ["a1", "k1"], guards, **more), roll).position

    one = position(LAYOUT, ["b18", "k18"], "roll 2 5 / 1 3")
    assert {one} == {position(Layout.loads(LAYOUT.dumps()), ["k18", "b18"], "roll 4 3 / 3 1")}
    assert one != position(LAYOUT, ["b18", "k18"], "roll 2 4 / 1 3")
    assert one != position(LAYOUT, ["b18", "k18"], "roll 2 5 / 1 3", rules=ARMED)
    assert one != position(nine_of(STAIRS), ["b18", "k18"], "roll 2 5 / 1 3")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_everything_can_be_pickled_and_copied(clone):
    game = played(Game.from_position(LAYOUT, ["a1", "k1"], ["k18"], seed=1), "roll 2 2 / 3 1")
    for value in (LAYOUT, game.rules, game.position, game.legal_moves(), Field("a1")):
        assert {clone(value)} == {value}
    twin = played(clone(game), "agent 3 d3", "guard k18 j18")
    assert (twin.guards, game.guards) == (("j18",), ("k18",))
    with pytest.raises(IllegalMove) as caught:
        game.play("agent 1 d3")
    assert str(clone(caught.value)) == str(caught.value)


def test_errors_are_value_errors():
    assert issubclass(LayoutError, ValueError)
    assert issubclass(IllegalMove, ValueError)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": 1}, "2 to 4 players, not 1"),
        ({"players": 5}, "2 to 4 players, not 5"),
        ({"guards": 3}, "4 to 6 guards, not 3"),
        ({"guards": 7}, "4 to 6 guards, not 7"),
        ({"guards": 5.0}, "4 to 6 guards, not 5.0"),
        ({"seed": "x"}, "whole number"),
        ({"players": 3, "seats": [Seat(), Seat()]}, "one seat for each player"),
    ],
)
def test_impossible_games(arguments, words):
    with pytest.raises(ValueError, match=words):
        Game(LAYOUT, **arguments)


@pytest.mark.parametrize(
    ("agents", "guards", "chips", "words"),
    [
        (["a1"], [], None, "2 to 4 players"),
        (["a1", None], [], None, "only one agent"),
        (["a1", "a1"], [], None, "cannot share a1"),
        (["a1", "k1"], ["k1"], None, "cannot share k1"),
        (["a1", "e1"], [], None, "no field 'e1'"),
        (["a1", "e21"], [], None, "already have won"),
        (["a1", "k1"], ["e22"], None, "roof"),
        (["a1", "k1"], "k18", None, "lists of fields"),
        (["a1", "k1"], [f"a{floor}" for floor in range(2, 9)], None, "at most six guards"),
        (["a1", "k1"], [], [5], "one number of chips"),
        (["a1", "k1"], [], [5, 0], "1 to 5 chips, not 0"),
        (["a1", "k1"], [], [6, 5], "1 to 5 chips, not 6"),
    ],
)
def test_impossible_positions(agents, guards, chips, words):
    with pytest.raises(ValueError, match=words):
        Game.from_position(LAYOUT, agents, guards, chips)


def test_the_log_of_an_ordinary_turn():
    game = Game(LAYOUT, seats=[Seat("Ada"), Seat()])
    played(game, "place a1", "place k1", "roll 2 3 / 3 5", "agent 3 d3", "guard k18 i18", "agent 5 j3")
    assert game.log() == [
        "Ada starts on a1.",
        "Orange starts on k1.",
        "Ada rolls a coloured sum of 5 and the neutral dice 3 and 5.",
        "Ada takes the 3 and moves from a1 to d3.",
        "Ada moves a guard from k18 to i18, which blocks the lift.",
        "Orange takes the 5 and moves from k1 to j3.",
        "That leaves no points for a guard.",
    ]


def test_a_trapped_player_keeps_the_chips():
    game = played(Game.from_position(LAYOUT, ["a1", "k1"], ["b1"], [3, 5]), "roll 1 1 / 2 1")
    assert (game.agents, game.chips, game.winner, game.outcome) == ((None, "k1"), (3, 5), 1, "trapped")
    assert game.log()[1:] == [
        "Blue is trapped on a1, can use none of the dice 1 and 2, and is out.",
        "Orange wins as the only agent left: the last rival was trapped.",
    ]


def test_a_guard_move_that_lapses():
    game = played(Game.from_position(LAYOUT, ["c1", "k1"], ["a1"]), "roll 1 2 / 1 1", "agent 1 b1")
    assert (game.log()[-1], game.player) == ("No guard can move 2 steps, so none moves.", 1)


def test_chips_stop_at_zero():
    game = Game.from_position(LAYOUT, ["f20", "k1"], ["e21", "h21"], [1, 5], ARMED)
    move = played(game, "roll 1 1 / 1 1").play("agent 1 g21")
    assert (move.hits, game.chips, game.agents) == (2, (0, 5), (None, "k1"))
    assert game.plies[-1].events == (Played(0, move), Shot(0, "e21", 0), ShotOut(0, "g21"), Ended(1, "shot"))
    assert game.log()[2:] == [
        "The guard on e21 shoots at Blue, who has 0 chips left.",
        "Blue has lost the last chip on g21 and is out.",
        "Orange wins as the only agent left: the last rival ran out of chips.",
    ]


def test_the_log_of_an_escape_and_of_a_draw():
    game = played(Game.from_position(LAYOUT, ["f20", "k1"]), "roll 1 1 / 1 1", "agent 1 g21")
    assert game.log()[-1] == "Blue reaches the roof and gets away in the helicopter."
    game = Game.from_position(LAYOUT, ["c9", "l9"], ["f9"], [2, 1], ARMED)
    played(game, "roll 1 1 / 1 1", "agent 1 d9", "guard f9 g9")
    assert game.log()[2] == "The guard on f9 shoots at Blue, who has 1 chip left."
    assert game.log()[-1] == "One guard took the last chips of all who were left, so the game is a draw."
    assert (game.winner, game.outcome) == (None, "draw")


def test_a_layouts_own_guards_stand_whatever_the_seed():
    assert {Game(LAYOUT, seed=seed).guards for seed in range(5)} == {("b18", "f21", "g15", "k18")}
    assert set(Game(LAYOUT, guards=6).guards) > set(LAYOUT.guards)


def test_guards_by_the_seed_stand_on_the_four_highest_cards():
    layout, posts = replace(LAYOUT, guards=()), set()
    for seed in range(40):
        four, six = Game(layout, seed=seed).guards, Game(layout, seed=seed, guards=6).guards
        assert sorted((f.column // 4, f.floor) for f in four) == [(0, 18), (1, 15), (1, 21), (2, 18)]
        assert len(set(six) - set(four)) == len(six) - 4 == 2
        assert all(guard.floor >= (10 if guard[0] in "efgh" else 13) for guard in six)
        posts.add(four)
    assert len(posts) > 20


def test_a_floor_without_a_way_is_a_problem_but_no_bar_to_playing():
    assert LAYOUT.problems() == []
    layout = nine_of({"stairs": ["a1-a2-a3-a4-a5"], "escalators": ["b5-b6"]})
    [problem] = layout.problems()
    assert (problem, problem.kind) == ('Floor 6 of card "A" has no way up or down.', "no_way")
    assert {"a6", "h21"} < set(problem.fields)
    assert Game(layout, players=4).phase == "place"


def test_a_tower_needs_a_start_field_for_each_player():
    layout = nine_of({"lifts": ["a1-a6", "b1", "c1"]})
    assert layout.problems() == ["Floor 1 has 2 start fields that are not lifts, and 4 players need 4."]
    assert Game(layout, players=2).phase == "place"
    with pytest.raises(ValueError, match="3 players need 3"):
        Game(layout, players=3)


def test_a_game_is_refused_under_its_own_rules():
    layout = nine_of({"lifts": ["a2-a6"], "stairs": ["d1-d2"], "escalators": ["b2-b1"]})
    assert Game(nine_of(STAIRS), rules=Rules(forced_escalators=True)).phase == "place"
    assert Game(layout).phase == "place"
    with pytest.raises(ValueError, match="0 start fields have a way to the roof"):
        Game(layout, rules=Rules(forced_escalators=True))


def test_playable_means_that_four_start_fields_have_a_way_to_the_roof():
    verdicts = set()
    for seed in range(40):
        text = towers.random_layout(random.Random(seed))
        tower, good = reference.Tower(text), set(reference.FLOORS[21])
        while more := {a for a in set(reference.FIELDS) - good if any(b in good for b, _ in tower.ways[a])}:
            good |= more
        playable = len(good & set(reference.FLOORS[1]) - tower.lifts) >= 4
        assert (Layout.loads(text).problems() == []) == playable, text
        verdicts.add(playable)
    assert verdicts == {True, False}


def test_shuffling_deals_the_same_cards_into_a_playable_tower():
    deals = [LAYOUT.shuffled(seed) for seed in range(10)]
    assert len({deal.grid for deal in deals}) == 10
    assert deals[3] == LAYOUT.shuffled(3)
    for deal in deals:
        assert sorted(name for row in deal.grid for name in row) == list("ABCDEFGHI")
        assert (deal.cards, deal.guards, deal.problems()) == (LAYOUT.cards, (), [])


def test_shuffling_uses_spare_cards_and_gives_up_on_a_hopeless_deck():
    layout = Layout.loads(towers.layout_text({"A": STAIRS, "B": STAIRS}, ["AAA"] * 3))
    assert any("B" in row for seed in range(5) for row in layout.shuffled(seed).grid)
    with pytest.raises(LayoutError, match="None of 500 shuffles"):
        nine_of({}).shuffled(1)


@pytest.mark.parametrize(
    ("mistake", "example"),
    [
        ({"layout": 7}, "Layout.load"),
        ({"rules": {"easy": True}}, "Rules"),
        ({"seats": ["A", "B"]}, "Seat"),
    ],
)
def test_an_argument_of_the_wrong_type_gets_an_example(mistake, example):
    arguments = {"layout": Layout.load("hotel")} | mistake
    with pytest.raises(TypeError, match=f"like {example}"):
        Game(**arguments)
    with pytest.raises(TypeError, match=f"like {example}"):
        Game.from_position(agents=["a1", "b1"], **arguments)
