from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from upstairs import Game, Layout, Rules, bots
from upstairs.engine.rules import FLAGS

TOWER = Layout.load(Path(__file__).parents[1] / "cases" / "tower.toml")
ARMED = Rules(armed=True)
ALL_FLAGS = Rules(**dict.fromkeys(FLAGS, True))
each_bot = pytest.mark.parametrize("name", bots.NAMES)


@pytest.fixture(autouse=True)
def _hasty_expert(monkeypatch):
    monkeypatch.setattr("upstairs.bots.players.EXPERT_NODES", 200)


def decisions(game, players, rounds=12):
    """Play on, and yield each choice before it is made."""
    while game.phase != "over" and game.round <= rounds:
        if game.phase == "roll":
            game.roll()
        else:
            move = players[game.player].choose(game)
            yield move
            game.play(move)


def rolled(roll, agents, guards=(), **options):
    game = Game.from_position(TOWER, agents, guards, **options)
    game.play(f"roll {roll}")
    return game


def runner_choices(game):
    return {bots.create("runner", seed).choose(game) for seed in range(40)}


def distance(game, move):
    return game.layout.tower.distances(game.rules)[move.target]


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"genius.*random, runner"):
        bots.create("genius")


@each_bot
def test_there_is_no_choice_before_the_roll_or_after_the_end(name):
    with pytest.raises(ValueError, match="dice are rolled"):
        bots.create(name).choose(Game.from_position(TOWER, ["a1", "k1"]))
    game = rolled("3 3 / 1 1", ["f20", "k1"])
    game.play("agent 1 g21")
    with pytest.raises(ValueError, match="game is over"):
        bots.create(name).choose(game)


@each_bot
@pytest.mark.parametrize("rules", [Rules(), ARMED, ALL_FLAGS])
def test_choices_are_legal_and_leave_the_game_alone(name, rules):
    game, twin = (Game(TOWER, 3, rules, seed=4) for _game in range(2))
    for move in decisions(game, [bots.create(name, 1)] * 3):
        if twin.phase == "roll":
            twin.roll()
        assert game.dumps() == twin.dumps()
        assert move in twin.legal_moves()
        twin.play(move)
    assert game.round > 1 or game.outcome


@each_bot
def test_the_seed_decides_the_game(name):
    def played(seed):
        return list(decisions(Game(TOWER, seed=2), [bots.create(name, seed)] * 2))

    assert played(1) == played(1)
    assert (played(1) == played(2)) is (name == "expert")  # The expert leaves nothing to chance.


@each_bot
def test_a_bot_needs_nothing_but_the_position(name):
    game = rolled("3 5 / 5 2", ["a1", "k1"], ["b18"])
    blind = SimpleNamespace(position=game.position)
    assert bots.create(name, 1).choose(blind) == bots.create(name, 1).choose(game)


def test_random_picks_uniformly():
    game, bot = Game(TOWER), bots.create("random", 1)
    counts = Counter(bot.choose(game) for _draw in range(300 * len(game.legal_moves())))
    assert set(counts) == set(game.legal_moves())
    assert all(240 < count < 360 for count in counts.values())


def test_runner_starts_nearest_the_roof():
    game = Game(TOWER)
    nearest = min(distance(game, move) for move in game.legal_moves())
    assert runner_choices(game) == {move for move in game.legal_moves() if distance(game, move) == nearest}


@pytest.mark.parametrize("rules", [Rules(), Rules(exact_finish=True), ARMED])
def test_runner_takes_a_win(rules):
    game = rolled("3 3 / 2 1", ["e20", "k1"], rules=rules)
    for move in runner_choices(game):
        won = game.copy()
        won.play(move)
        assert won.winner == 0


def test_runner_takes_the_small_die_when_that_ends_nearer():
    game = rolled("3 3 / 1 3", ["b1", "k1"], ["d3"])
    assert {str(move) for move in runner_choices(game)} == {"agent 1 c2"}


def test_runner_pays_a_chip_for_the_roof_but_not_its_last():
    def targets(chips):
        game = rolled("3 3 / 1 1", ["f20", "k1"], ["h21"], chips=[chips, 5], rules=ARMED)
        return {move.target.floor for move in runner_choices(game)}

    assert targets(2) == {21}
    assert 21 not in targets(1)


def test_runner_still_moves_when_every_move_is_fatal():
    game = rolled("3 3 / 1 1", ["a1", "k1"], ["d1"], chips=[1, 5], rules=ARMED)
    game.play(bots.create("runner").choose(game))
    assert game.winner == 1


def test_runner_breaks_a_tie_by_hits():
    def targets(rules):
        return {
            move.target for move in runner_choices(rolled("3 3 / 2 2", ["e5", "k1"], ["l4"], rules=rules))
        }

    assert targets(Rules()) == {"c5", "e4"}
    assert targets(ARMED) == {"c5"}


def test_runner_moves_guards_at_random():
    game = rolled("1 1 / 1 1", ["a1", "k1"], ["b18", "k18"])
    game.play("agent 1 b1")
    assert runner_choices(game) == set(game.legal_moves())


def test_runner_beats_random():
    wins = 0
    for seed in range(20):
        game, seat = Game(TOWER, seed=seed), seed % 2
        players = [bots.create("runner" if player == seat else "random", seed) for player in range(2)]
        list(decisions(game, players, rounds=60))
        wins += game.winner == seat
    assert wins >= 15
