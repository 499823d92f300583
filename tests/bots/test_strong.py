"""The club player and the expert. How strong they are is measured by benchmarks/matches.py."""

import random
import subprocess
import sys

import pytest

from tests import towers
from tests.bots.test_bots import TOWER, decisions, rolled
from tests.engine.test_route_tables import DENSE
from upstairs import Game, Layout, Rules, bots
from upstairs.bots.evaluation import fitted
from upstairs.bots.search import Search

both = pytest.mark.parametrize("name", ["club", "expert"])
# Floors 1 to 3 of each wing are joined by one staircase at their right end.
CORRIDORS = Layout.loads(
    towers.layout_text({card: {"stairs": ["d1-d2-d3-d4-d5-d6"], "lifts": ["a4-a6"]} for card in "ABCDEFGHI"})
)


def in_corridors(roll, agents, guards, *moves):
    game = Game.from_position(CORRIDORS, agents, guards)
    for move in (f"roll {roll}", *moves):
        game.play(move)
    return game


def after_turn(game, name):
    bot, seat, number = bots.create(name, 1), game.player, game.round
    while game.player == seat and game.phase != "roll" and game.round == number:
        game.play(bot.choose(game))
    return game


@both
@pytest.mark.parametrize("rules", [Rules(), Rules(exact_finish=True), Rules(armed=True)])
def test_a_win_is_taken(name, rules):
    assert after_turn(rolled("3 3 / 2 1", ["e20", "k1"], rules=rules), name).winner == 0


@both
def test_a_rival_is_trapped_with_a_guard(name):
    game = in_corridors("2 3 / 2 1", ["k1", "a1"], ["d2", "h12"], "agent 2 l2")
    assert after_turn(game, name).outcome == "trapped"


@both
def test_the_last_chip_is_shot(name):
    game = rolled("2 2 / 1 1", ["k1", "e5"], ["a8", "g15"], chips=[5, 1], rules=Rules(armed=True))
    game.play("agent 1 j1")
    assert after_turn(game, name).outcome == "shot"


@both
def test_no_one_walks_into_the_last_shot(name):
    game = rolled("1 1 / 2 2", ["f20", "k1"], ["h21"], chips=[1, 5], rules=Rules(armed=True))
    assert after_turn(game, name).agents[0]


def test_the_expert_takes_the_worse_die_for_the_sake_of_its_guard_move():
    def outcome(name):
        return after_turn(in_corridors("2 2 / 1 3", ["k1", "a1"], ["d3"]), name).outcome

    # With the 1, the guard comes down to c1 and the 3 is useless. With the 3 it gets only to d2.
    assert (outcome("club"), outcome("expert")) == (None, "trapped")


def test_the_expert_steps_back_to_take_the_die_that_a_rival_would_win_with():
    def rival_can_win(name):
        game = in_corridors("1 1 / 3 1", ["d1", "g20"], ["d3"])
        return any(move.target.floor == 21 for move in after_turn(game, name).legal_moves())

    assert (rival_can_win("runner"), rival_can_win("expert")) == (True, False)


@pytest.mark.parametrize("flags", towers.RULE_SETS)
def test_every_set_of_rules_on_a_random_tower(monkeypatch, flags):
    monkeypatch.setattr("upstairs.bots.players.EXPERT_NODES", 150)
    chance = random.Random(towers.RULE_SETS.index(flags))
    agents, guards = towers.random_position(chance)
    layout = Layout.loads(towers.random_layout(chance, draft=True))
    game = Game.from_position(layout, agents, guards, rules=Rules(**dict.fromkeys(flags, True)), seed=1)
    for move in decisions(game, [bots.create(name) for name in ("expert", "club") * 2], rounds=1):
        assert move in game.legal_moves()
    assert game.round


@pytest.mark.parametrize("layout", [TOWER, DENSE])
def test_a_search_keeps_to_its_nodes_and_repeats(layout):
    game = Game.from_position(layout, ["c9", "k9"], ["b12", "f12", "k13", "g8"])
    game.play("roll 4 3 / 2 3")

    def searched():
        search = Search(game.position, fitted(), 1200)
        search.sample_rolls()
        return search.nodes, search.lines

    nodes, lines = searched()
    assert 600 < nodes < 1200 + 4 * 216 * 4
    assert searched() == (nodes, lines)


def test_club_beats_runner():
    wins = 0
    for seed in range(20):
        game, seat = Game(TOWER, seed=seed // 2), seed % 2
        players = [bots.create("club" if player == seat else "runner", seed) for player in range(2)]
        list(decisions(game, players, rounds=60))
        wins += game.winner == seat
    assert wins >= 15


def test_numpy_is_left_alone_until_an_expert_moves():
    code = "import sys; from upstairs import bots; bots.create('expert'); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
