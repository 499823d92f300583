"""The PettingZoo environment: its own tests, and that it plays the engine's game."""

import copy
import random
import subprocess
import sys

import numpy
import pytest
from pettingzoo.test import api_test, seed_test

from upstairs import Game, IllegalMove, Layout, Rules, bots
from upstairs.engine.fields import Field
from upstairs.engine.rules import FLAGS
from upstairs.environment import env

RULES = {"base": Rules()} | {flag: Rules(**{flag: True}) for flag in FLAGS}


# PettingZoo gives this advice to all board games with masks, but for its own, which it knows by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each")
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_pettingzoo_accepts_it(players, rules):
    def made():
        return env(players=players, rules=rules)

    game = made()
    game.reset(seed=0)
    for number, agent in enumerate(game.possible_agents):
        game.action_space(agent).seed(number)
    api_test(game, num_cycles=60)
    seed_test(made, num_cycles=30)


def play_out(game, choose):
    """How it ended for each agent: reward, terminated, truncated."""
    ends = {}
    for agent in game.agent_iter():
        observation, reward, terminated, truncated, _info = game.last()
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
        else:
            assert (reward, agent) == (0, f"player_{game.game.player}")
        game.step(None if agent in ends else choose(observation))
    return ends


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_mask_is_the_legal_moves_and_only_the_winner_gains(players):
    game, chance = env("hotel", players, Rules(armed=True), guards=6), random.Random(players)

    def choose(observation):
        assert game.observation_space("player_0").contains(observation)
        actions = numpy.flatnonzero(observation["action_mask"])
        assert sorted(str(game.move(action)) for action in actions) == sorted(
            map(str, game.game.legal_moves())
        )
        action = chance.choice(actions)
        assert game.action(str(game.move(action))) == action
        return action

    game.reset(seed=1)
    ends = play_out(game, choose)
    assert ends == {
        f"player_{seat}": (1 if seat == game.game.winner else -1, True, False) for seat in range(players)
    }
    with pytest.raises(ValueError, match="game is over"):
        game.step(None)


def test_a_seed_gives_the_engines_dice_and_the_games_after_it():
    game, runner = env(), bots.create("runner", 1)
    game.reset(seed=7)
    play_out(game, lambda _observation: game.action(runner.choose(game.game)))
    plain, runner = Game(Layout.load("headquarters"), seed=7), bots.create("runner", 1)
    while not plain.outcome:
        plain.roll() if plain.phase == "roll" else plain.play(runner.choose(plain))
    assert game.game.history == plain.history
    other = env()
    other.reset(seed=7)
    game.reset(), other.reset()
    assert game.game.seed == other.game.seed != 7


def test_the_round_limit_truncates():
    game = env(players=3, max_rounds=2)
    game.reset(seed=1)
    ends = play_out(game, lambda observation: observation["action_mask"].argmax())
    assert (list(ends.values()), game.game.round) == ([(0, False, True)] * 3, 2)


def test_the_planes_and_the_actions_are_those_of_the_manual():
    game = env(players=3)
    game.reset(seed=7)
    for column in (0, 1, 10):
        game.step(column)
    state = game.game
    assert (state.agents, state.phase, state.player) == (("a1", "b1", "k1"), "agent", 0)
    planes, mask = (game.observe("player_1")[key] for key in ("observation", "action_mask"))

    def fields(plane):
        return [
            f"{'abcdefghijkl'[column]}{floor + 1}" for floor, column in numpy.argwhere(planes[..., plane])
        ]

    assert (planes.shape, mask.shape, mask.any()) == ((21, 12, 28), (1512,), False)
    assert list(map(fields, range(10))) == [["b1"], ["k1"], ["a1"], [], *([g] for g in state.guards), [], []]
    assert planes[[20, 19, 0], [4, 5, 5], 10].tolist() == [0, 1, 127]
    dice = [state.dice.count(face) for face in range(1, 7)]
    everywhere = [0, 1, 0, *dice, sum(state.history[-1].coloured), 0, 5, 5, 5, 0, 2, 2]
    assert (planes[..., 11:] == everywhere).all()
    for move in state.legal_moves():
        target = Field(move.target)
        assert game.action(move) == 252 * (move.die - 1) + 12 * (target.floor - 1) + target.column


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (12, IllegalMove, "floor 1"),
        *((wrong, ValueError, "stands for no move") for wrong in (5, 252, -1, 1512, None, 0.0, "a1", [0])),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, error, words):
    game = env()
    with pytest.raises(error, match=words):
        game.step(action)
    assert (game.game.history, game.agent_selection) == ((), "player_0")


def test_a_copy_goes_on_by_itself():
    game = env()
    twin = copy.deepcopy(game)
    twin.step(0)
    assert (game.game.agents[0], twin.game.agents[0]) == (None, "a1")


def test_it_renders_as_text_and_as_a_picture(capsys):
    text, printed, picture = (env(render_mode=mode) for mode in ("ansi", "human", "rgb_array"))
    before = picture.render()
    for game in (text, printed, picture):
        game.step(0)
    assert "Blue is on a1." in text.render()
    assert "Blue is on a1." in capsys.readouterr().out
    after = picture.render()
    assert (after.dtype, after.shape[2], after.shape) == (numpy.uint8, 3, before.shape)
    assert (after != before).any()
    with pytest.raises(ValueError, match="ansi, human, rgb_array"):
        env(render_mode="svg")


def test_only_the_environment_needs_the_extra_and_it_says_so():
    code = "import sys; sys.modules['pettingzoo'] = None; import upstairs.cli.group, upstairs.environment"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False).stderr
    assert said.splitlines()[-1].startswith('ModuleNotFoundError: The environment needs the extra "rl"')
