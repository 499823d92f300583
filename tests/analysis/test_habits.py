"""What a habit sees, and that the chapter on playing well says what its stored scores show."""

import json
import re
from functools import cache

import pytest

from scripts import measure_habits
from scripts.measure_habits import match_name
from upstairs import Game, Layout
from upstairs.analysis.habits import (
    SCORES,
    HabitBot,
    Score,
    Standing,
    choke_points,
    options,
    play_match,
    stored_score,
)
from upstairs.resources import NOTEBOOKS

TOWER = Layout.load("headquarters")
STORED = json.loads(SCORES.read_bytes())["matches"]
HUNTER = "spring nearest threaten wall"
pairings = cache(
    lambda: {match_name(*sides): sides for sides in measure_habits.pairings(measure_habits.cells()).values()}
)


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


def scored(sources):
    """The matches that get a stored score when the chapter has this code."""
    found = {match_name(*sides): stored_score(*sides) for sides in measure_habits.pairings(sources).values()}
    return {name: score for name, score in found.items() if score}


def habits_only(sources):
    """The cells that define habits, without the boards that take time to make."""
    kept = [source.partition("\n\n\ngame = ")[0] for source in sources if "(option):" in source]
    return ["from upstairs.ui.habits import Matches", *kept]


def test_the_stored_code_is_the_notebooks():
    code = measure_habits.code_of(pairings(), measure_habits.cells())
    assert json.loads(SCORES.read_bytes())["code"] == code, "Run: python -m scripts.measure_habits"


@pytest.mark.parametrize("folder", ["", "de"])
def test_the_chapter_gets_every_stored_score_in_each_language(folder, monkeypatch):
    monkeypatch.setattr(measure_habits, "CHAPTER", NOTEBOOKS / folder / "playing-well.ipynb")
    assert scored(habits_only(measure_habits.cells())) == {name: score(name) for name in STORED}


@pytest.mark.parametrize(
    ("old", "new", "affected"),
    [
        ("return option.me.field.floor", "return 0", "highest"),
        ("1.5 * ", "2.5 * ", "hold_cabin"),
        ("option.rival.risk", "option.me.risk", "threaten"),
        ("one.floor - other.floor", "one.floor + other.floor", "chase"),
        ("guard.steps < option", "guard.steps > option", "lock"),  # lock_if_behind calls it.
        ("return -option.me.steps", "return option.me.steps", ""),  # Every match has it, or calls it.
        ("def fill_shafts", "sum = max\ndef fill_shafts", "fill_shafts|grudging"),
        ("# To the roof", "# Up to the roof", "nothing"),
    ],
)
def test_changed_code_gets_no_stored_score_and_the_other_matches_keep_theirs(old, new, affected):
    sources = habits_only(measure_habits.cells())
    changed = [source.replace(old, new) for source in sources]
    assert changed != sources
    assert scored(changed).keys() == {name for name in STORED if not re.search(affected, name)}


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
