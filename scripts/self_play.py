"""The games that the evaluation is fitted to.

At a table sit only networks, which look one move ahead, or only club players, or one network among club
players. The towers come from the generator, with the seeds in TOWERS, which the benchmarks never use.
"""

import random
from typing import NamedTuple

import numpy as np

from upstairs import Game, Rules, bots
from upstairs.analysis.decks import surprise
from upstairs.bots import evaluation
from upstairs.bots.evaluation import BEST, CLUB, Array, Evaluation, Network, Skill
from upstairs.bots.search import Search
from upstairs.engine import turns
from upstairs.engine.moves import Roll
from upstairs.engine.position import Position
from upstairs.engine.rules import coloured_sides

TOWERS = range(1000, 2000)
GAMES_A_TOWER = 40
LONGEST = 50
OTHER_ROLLS = 8
"""A roll is set against so many others, to take its luck out of the targets."""
EXPLORE = 0.015
"""How often a player makes any legal move. What follows then says nothing of the positions before it."""


class Games(NamedTuple):
    """All positions of some games, in order."""

    rows: np.ndarray
    """The inputs for each agent on the board, position after position."""
    present: np.ndarray
    """For each position and each of four seats, whether it has a row."""
    results: np.ndarray
    """For a game's last position, each seat's share of the win. NaN for all others, and if it was cut off."""
    last: np.ndarray
    """Whether the game ends here, or goes on with an exploring move."""
    luck: np.ndarray
    """For a position before a roll, how much better each seat stands after it than after other rolls."""


def draw_rules(armed: bool, chance: random.Random) -> Rules:
    flags = ("backtracking", "exact_finish", "forced_escalators", "easy")
    house = {flag: chance.random() < 0.12 for flag in flags}
    return Rules(armed=armed, short_sight=armed and chance.random() < 0.4, **house)


def draw_table(chance: random.Random) -> tuple[int, int, tuple[Skill, ...]]:
    """The players, the guards and the skills."""
    players, guards = chance.choice((2, 2, 3, 3, 4, 4, 4)), chance.choice((4, 4, 4, 4, 5, 6))
    mixed = evaluation.among_clubs(chance.randrange(players))
    skills = chance.choices([mixed, (bytes((BEST, BEST)),) * 4, (bytes((CLUB, CLUB)),) * 4], (2, 1, 1))
    return players, guards, skills[0]


def self_play(armed: bool, network: Network | None, number: int) -> Games:
    """Without a network, only club players play."""
    chance = random.Random(number)
    layout, rules = surprise(TOWERS[number % len(TOWERS)]), draw_rules(armed, chance)
    club = bots.create("club", number)
    rows: list[bytes] = []
    present, results, last, luck = [], [], [], []
    for seed in range(number * GAMES_A_TOWER, (number + 1) * GAMES_A_TOWER):
        players, guards, skills = draw_table(chance)
        judge = Evaluation({evaluation.kind(armed): network} if network else {}, skills)
        game = Game(layout, players, rules, seed, guards)
        while game.phase == "place":
            game.play(chance.choice(game.legal_moves()))
        while game.phase != "over" and game.round <= LONGEST:
            seats = game.position.seats_in
            rows += evaluation.inputs(game.position, skills)
            present.append([seat in seats for seat in range(4)])
            results.append([np.nan] * 4)
            last.append(False)
            luck.append(np.zeros(4))
            if game.phase == "roll":
                before = game.position
                game.roll()
                if network:
                    luck[-1][:players] = luck_of(before, game.position, judge, chance)
            elif chance.random() < EXPLORE:
                last[-1] = True
                game.play(chance.choice(game.legal_moves()))
            elif not network or skills[game.player or 0][0] == CLUB:
                game.play(club.choose(game))
            else:
                game.play(Search(game.position, judge, 1).lines[0].move)
        if game.phase == "over" and not last[-1]:
            results[-1] = [*judge([game.position])[0], *[0.0] * (4 - players)]
        last[-1] = True
    table = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    return Games(
        table, np.array(present), np.array(results, np.float32), np.array(last), np.array(luck, np.float32)
    )


def luck_of(before: Position, after: Position, judge: Evaluation, chance: random.Random) -> Array:
    def throw(dice: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(chance.randint(1, sides) for sides in dice)

    coloured, neutral = coloured_sides(before.rules), (6,) * len(before.seats_in)
    others = [
        turns.advance(before, Roll(throw(coloured), throw(neutral))).position for _ in range(OTHER_ROLLS)
    ]
    chances = np.array(judge([after, *others]))
    return chances[0] - chances[1:].mean(axis=0)
