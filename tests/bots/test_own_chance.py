"""Players that take their chance from somewhere else than `self.random`."""

import os
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

from upstairs import Layout, Rules, bots
from upstairs.analysis.simulation import Trial, simulate
from upstairs.analysis.tournament import tournament

HQ = Layout.load("headquarters")
CELL = """
from random import choice
from numpy.random import rand

class Lucky:
    def choose(self, game):
        moves = list(set(game.legal_moves()))
        return choice(moves) if rand() < 0.5 else moves[0]
"""


class Lucky(bots.Bot):
    def __init__(self, draw):
        super().__init__()
        self.luck = lambda: draw()

    def choose(self, game):
        return max(game.legal_moves(), key=lambda move: move.target.floor + 3 * self.luck())


def histories(result, games):
    return [result.game(index).history for index in range(games)]


@pytest.mark.parametrize("module", [random, numpy.random], ids=["random", "numpy"])
def test_the_seed_decides_what_a_module_draws_and_the_callers_own_draws_go_on(module):
    def played(threads, callers_seed):
        module.seed(callers_seed)
        expected = module.random()
        module.seed(callers_seed)
        with ThreadPoolExecutor(threads) as pool:
            table = tournament({"mine": Lucky(module.random), "runner": "runner"}, games=6, executor=pool)
        assert module.random() == expected
        return histories(table, 6)

    assert played(threads=1, callers_seed=1) == played(threads=3, callers_seed=2)


def test_each_game_draws_other_numbers():
    drawn = []

    def player(seed):
        drawn.append((random.random(), numpy.random.random()))
        return bots.create("runner", seed)

    for seed, index in [(1, 0), (1, 1), (2, 0)]:
        Trial(HQ, bot=[player, "runner"], max_rounds=1).play(seed, index)
    assert len({number for pair in drawn for number in pair}) == 6


def test_a_player_from_a_cell_that_imports_single_functions_and_uses_a_set_repeats_in_processes():
    exec(CELL, cell := {"__name__": "__main__"})
    trial = Trial(HQ, bot=[cell["Lucky"](), "runner"], max_rounds=4)
    first = simulate(trial, 2, jobs=1)
    cell["choice"](range(9)), cell["rand"]()
    assert histories(simulate(trial, 2, jobs=1), 2) == histories(first, 2)


def test_the_games_shown_are_those_counted_whatever_a_player_does():
    wild = Lucky(lambda: os.urandom(1)[0] / 255)
    with ThreadPoolExecutor(1) as thread:
        table = tournament({"one": wild, "other": wild}, ["hotel", "citadel"], games=10, executor=thread)
        report = simulate(Trial(HQ, bot=wild, rules=Rules(backtracking=True)), 4, executor=thread)
    for index, (seats, winner) in enumerate(table.results):
        game = table.game(index)
        assert tuple(seat.name for seat in game.seats) == seats
        assert (None if game.winner is None else seats[game.winner]) == winner
    assert histories(table, 10) == histories(table, 10)

    games = [report.game(index) for index in range(4)]
    assert [(game.round, game.winner) for game in games] == [(r.rounds, r.winner) for r in report.results]
    passed = Counter()
    for game in games:
        own = [ply for ply in game.plies if str(ply.move).startswith(("place", "agent"))]
        visits = {(ply.player, field) for ply in own for field in (ply.move.target, *ply.move.route)}
        passed.update(field for _seat, field in visits)
    assert passed == report.to_dict()["traffic"]["passed"]
