"""The short cuts that make the computer players quick must change none of their choices."""

import gc
import random
import weakref
from zlib import crc32

import pytest

from tests import towers
from upstairs import Game, Layout, Rules, bots
from upstairs.analysis.simulation import Trial
from upstairs.bots.rules_of_thumb import lead_after
from upstairs.bots.short_list import TIE, best_moves
from upstairs.bots.tower_facts import tower_facts
from upstairs.engine import turns
from upstairs.engine.position import Phase, arrange
from upstairs.engine.route_tables import tables_of

KNOWN_GAMES = [
    ("headquarters", 2, "", 664418547),
    ("emporium", 4, "easy", 1151185324),
    ("hotel", 3, "armed", 3077178812),
    ("citadel", 2, "backtracking exact_finish", 2462144901),
    ("emporium", 3, "armed short_sight forced_escalators", 3420270286),
]
"""A deck, the players, the rules, and the checksum of two games on a shuffled tower."""


def rules_with(flags):
    return Rules(**dict.fromkeys(flags, True))


@pytest.mark.parametrize(("deck", "players", "flags", "checksum"), KNOWN_GAMES)
def test_club_plays_the_games_that_stored_reports_count(deck, players, flags, checksum):
    """A stored report keeps no moves. To show one of its games, it lets `club` play that again."""
    rules = rules_with(flags.split())
    trial = Trial(Layout.load(deck).shuffled(1, rules), players=players, rules=rules)
    moves = [str(move) for index in range(2) for move in trial.play(1, index).history]
    assert crc32("\n".join(moves).encode()) == checksum


def crowded_positions(seed):
    """Figures that are close together, each time with an agent to move and with a guard to move."""
    chance = random.Random(seed)
    tower = Layout.loads(towers.random_layout(chance)).tower
    rules = rules_with(chance.choice(towers.RULE_SETS))
    for _position in range(8):
        agents, guards = towers.random_position(chance)
        position = arrange(tower, rules, agents, guards, [chance.randint(1, 2) for _agent in agents])
        dice = tuple(chance.randint(1, 6) for _agent in agents)
        yield turns.offer(position, 0, dice, 7)[0]
        left = tuple(sorted(dice[1:]))
        yield position._replace(
            phase=Phase.GUARD, dice=left, coloured_sum=7, guard_points=chance.randint(1, 4)
        )


def test_the_best_moves_are_those_that_rating_every_move_in_full_gives():
    trapping = shooting = 0
    for position in (position for seed in range(10) for position in crowded_positions(seed)):
        moves = turns.legal_moves(position)
        played = [turns.advance(position, move).position for move in moves]
        assert [turns.preview(position, move) for move in moves] == played
        leads = [lead_after(position, move) for move in moves]
        best = [move for move, lead in zip(moves, leads, strict=True) if lead >= max(leads) - TIE]
        assert best_moves(position, moves) == best
        if position.phase is Phase.GUARD:
            shooting += sum(move.hits > 0 for move in moves)
            trapping += sum(not position.rules.armed and after.agents != position.agents for after in played)
    assert min(trapping, shooting) > 2


def test_an_old_towers_tables_are_freed_without_a_garbage_collection(monkeypatch):
    """Otherwise they pile up, and the collection that comes at last holds up a move for a second or more."""
    monkeypatch.setattr("upstairs.bots.players.EXPERT_NODES", 50)
    tables = []
    gc.disable()
    try:
        for seed in range(101, 103):
            game = Game(Layout.load("hotel").shuffled(seed), seed=seed)
            bots.create("expert").choose(game)
            tables.append(
                [weakref.ref(kept(game.layout.tower, Rules())) for kept in (tower_facts, tables_of)]
            )
        assert [table() for table in tables[0]] == [None, None]
    finally:
        gc.enable()


def test_towers_that_take_turns_all_keep_their_tables():
    shuffled = [Layout.load("citadel").shuffled(seed).tower for seed in range(101, 105)]
    _first, second, third = ([tower_facts(tower, Rules()) for tower in shuffled] for _turn in range(3))
    assert second == third
