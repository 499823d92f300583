"""Every puzzle is proved again, by the engine and by the reference rules."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from itertools import product

import pytest

from scripts import mine_puzzles, puzzle_quality
from tests.lessons.puzzle_referee import judge
from tests.lessons.referee import plain_tower
from tests.reference import Figure, floor_of
from upstairs.lessons import script
from upstairs.lessons.puzzles import (
    FILE,
    LEVELS,
    THEMES,
    Puzzle,
    TriedTurn,
    level_of,
    of_the_day,
    puzzle_tower,
    puzzles,
    tower_names,
    tried_turns,
)
from upstairs.ui.pages.puzzles.attempt import why_right

ALL = list(puzzles().values())


# The engine keeps the routes of only a few towers at a time.
@pytest.mark.parametrize(
    "puzzle", sorted(ALL, key=lambda one: (one.tower, *one.rules)), ids=lambda puzzle: puzzle.id
)
def test_a_puzzle_accepts_the_right_answers_and_no_others(puzzle):
    tried = list(tried_turns(puzzle.task))
    assert {tuple(map(str, line.moves)): line.right for line in tried} == judge(puzzle)
    assert level_of(tried) == puzzle.level
    assert puzzle_quality.is_puzzle(puzzle, tried)
    for line in tried:
        if line.right:
            check_the_reason(puzzle, line.moves)


def after(puzzle, moves):
    state = script.start(puzzle.task)[-1].state
    for move in moves:
        state = script.advance(puzzle.task, state, move)[-1].state
    return state.position


def check_the_reason(puzzle, moves):
    """The figures that a reason names hold the rival by themselves, and each is needed."""
    end = after(puzzle, moves)
    sentence, named, _route = why_right(puzzle, moves, end)
    assert re.search(r"\b[a-l]\d+\b", sentence)
    if puzzle.theme in ("win", "escape"):
        return
    rival, left = puzzle.agents[1], list(puzzle.dice)
    left.remove(moves[0].die)
    limit = 0 if "Shut in" in sentence else {"block": 20, "die": floor_of(rival)}[puzzle.theme]

    def held_by(figures):
        guards = set(figures) & set(end.guards)
        tower = plain_tower(puzzle_tower(puzzle.tower))
        figure = Figure(tower, puzzle.rules, [rival, *set(figures) - guards], guards, rival)
        return all(floor_of(field) <= limit for die in left for field in figure.moves(die))

    assert held_by(named), sentence
    assert not any(held_by(set(named) - {one}) for one in named), sentence


def test_a_rival_who_must_walk_into_the_last_shot_has_lost_too():
    puzzle = Puzzle(
        id="win-forced",
        level=1,
        tower="headquarters",
        agents=["a1", "k5"],
        guards=["b5"],
        coloured=[1, 1],
        dice=[2, 2],
        rules=["armed"],
        chips=[5, 1],
    )
    tried = list(tried_turns(puzzle.task))
    assert {tuple(map(str, line.moves)): line.right for line in tried} == judge(puzzle)
    moves = next(line.moves for line in tried if line.right)
    assert why_right(puzzle, moves, after(puzzle, moves)).sentence.startswith("Orange must move from k5")


def test_the_puzzles_are_many_varied_and_unlike_each_other():
    kinds = Counter((puzzle.theme, puzzle.level) for puzzle in ALL)
    assert len(ALL) >= 120
    assert all(kinds[kind] >= 5 for kind in product(THEMES, LEVELS))
    assert {puzzle.tower for puzzle in ALL} == set(tower_names())
    assert len(set(map(puzzle_quality.likeness, ALL))) == len(ALL)


def test_an_id_is_the_digest_of_its_position_and_tower():
    for puzzle in ALL:
        position = after(puzzle, [])
        assert mine_puzzles.draft(puzzle.theme, puzzle.tower, position, puzzle.coloured).id == puzzle.id


def test_every_puzzle_has_its_day_before_one_comes_again():
    days = [of_the_day(date(2031, 12, 1) + timedelta(offset)) for offset in range(len(ALL) + 1)]
    assert set(days[:-1]) == set(ALL)
    assert days[-1] is days[0]


@pytest.mark.parametrize(
    ("chance", "level"),
    [("0", 0), ("1/4", 0), ("1/5", 1), ("1/24", 1), ("1/25", 2), ("1/59", 2), ("1/60", 3), ("1/900", 3)],
)
def test_the_level_follows_from_the_chance_of_a_random_turn(chance, level):
    right = Fraction(chance)
    assert level_of([TriedTurn((), True, right), TriedTurn((), False, 1 - right)]) == level


def test_the_chances_of_all_turns_add_up():
    assert sum(line.chance for line in tried_turns(ALL[0].task)) == 1


def test_the_file_is_as_the_script_writes_it():
    written = mine_puzzles.file_text([replace(puzzle, number=0) for puzzle in ALL])
    assert written == FILE.read_text(encoding="utf-8")


def test_mining_repeats_with_its_seed_and_finds_true_puzzles():
    first, again = (mine_puzzles.mine("runner", seed=2, games=2) for _run in range(2))
    assert first
    assert mine_puzzles.file_text(first) == mine_puzzles.file_text(again)
    assert all(any(judge(puzzle).values()) for puzzle in first)
