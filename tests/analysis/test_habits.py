"""What a habit sees, and that the chapter on playing well says what its stored scores show."""

import json
from functools import cache

import pytest

from scripts import measure_habits
from upstairs import Game, Layout
from upstairs.analysis.habits import Standing, choke_points, options, play_match
from upstairs.analysis.habits.matches import SCORES, Score, match_name
from upstairs.analysis.habits.players import HabitBot

TOWER = Layout.load("headquarters")
STORED = json.loads(SCORES.read_bytes())
HUNTER = "spring nearest threaten wall"
pairings = cache(lambda: {match_name(*sides): sides for sides in measure_habits.pairings().values()})


def score(name):
    return Score(*STORED[name]["score"])


def test_an_option_shows_the_position_that_the_engine_reaches():
    game = Game.from_position(TOWER, ["d17", "e19"], ["e21", "h20"])
    for move in ("roll 4 3 / 2 3", "agent 2 f17"):
        game.play(move)
        for option in options(game):
            (after := game.copy()).play(option.move)
            assert option.me.field == after.agents[0]
            assert sorted(guard.field for guard in option.guards) == list(after.guards)
            is_trapped = all(die not in option.rival.gains for die in option.dice_left)
            assert after.phase == "guard" or is_trapped == (after.winner == 0)


def test_a_guard_on_a_choke_point_cuts_the_way_and_one_beside_it_does_not():
    def detour(guard):
        return Standing(Game.from_position(TOWER, ["b1", "k1"], [guard]).position).detour

    assert {detour(field) for field in choke_points(TOWER)} == {16}
    assert detour("e7") == 0


def test_a_player_takes_the_roof_whatever_its_habits():
    game = Game.from_position(TOWER, ["g20", "a1"])
    game.play("roll 1 1 / 2 3")
    assert HabitBot([lambda option: option.me.steps]).choose(game).target == "e21"


def test_habits_need_two_players():
    with pytest.raises(ValueError, match="two players"):
        options(Game(TOWER, players=3))


@pytest.mark.parametrize("name", STORED)
def test_a_stored_score_begins_as_the_notebooks_habits_play(name):
    assert pairings().keys() == STORED.keys()
    *_earlier, first = play_match(*pairings()[name], measure_habits.FIRST_GAMES, measure_habits.SEED)
    assert list(first) == STORED[name]["first"], "Run: python -m scripts.measure_habits"


def test_the_prose_says_what_the_scores_show():
    better = {name for name in STORED if score(name).interval[0] > 0.5}
    assert better == {
        "nearest / highest",
        "nearest wall / nearest",
        "nearest lock / nearest",
        "nearest lock_if_behind / nearest",
        f"{HUNTER} / nearest wall",
        f"spring careful nearest threaten wall / {HUNTER}",
    }
    for name in ("nearest chase / nearest wall", "careful nearest wall / nearest wall"):
        assert score(name).interval[1] < 0.5
    for name in ("nearest fill_shafts / nearest", "hold_cabin wall / nearest wall", "grudging / nearest"):
        assert score(name).interval[0] < 0.5 < score(name).interval[1]
    assert score("biggest_die nearest / nearest").interval[0] > 0.45
    assert max(STORED, key=lambda name: score(name).won) == "nearest wall / nearest"
    assert score("nearest lock / nearest").interval[1] < score("nearest lock_if_behind / nearest").interval[0]
    assert all(2 * score(name).traps >= score(name).games for name in STORED if "spring" in name)
