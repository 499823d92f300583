"""Mine the puzzles from self-play on the file's own towers, and write the file anew.

python -m scripts.mine_puzzles
"""

import hashlib
import json
from collections import Counter
from dataclasses import fields, replace
from itertools import product

import click

from scripts.puzzle_quality import likeness, rate, worth_a_look
from upstairs import Game, Rules, bots
from upstairs.engine.chance import Chance
from upstairs.engine.rules import flags_on
from upstairs.lessons.puzzles import collection
from upstairs.lessons.puzzles.collection import Puzzle
from upstairs.lessons.puzzles.themes import LEVELS, THEMES

EACH = 9
"""Puzzles wanted for each theme at each level."""
MOST_ON_A_TOWER = 2
"""Of one theme and level."""
MOST_ROUNDS = 30
TABLES = [
    *[(2, Rules())] * 3,
    *[(3, Rules())] * 3,
    (4, Rules()),
    (2, Rules(armed=True)),
    (3, Rules(exact_finish=True)),
]
HEADER = "# Written by scripts/mine_puzzles.py, which keeps the towers at the end as they are.\n"


def turns_of_a_game(tower, bot, seed):
    """Play a game, and give the position and the coloured dice at the beginning of each turn."""
    players, rules = Chance(seed, "table").choice(TABLES)
    game = Game(collection.tower(tower), players, rules, seed)
    player = bots.create(bot, seed)
    while game.phase != "over" and game.round <= MOST_ROUNDS:
        if game.phase == "roll":
            coloured = game.roll().coloured
            continue
        if game.phase == "agent":
            yield game.position, coloured
        game.play(player.choose(game))


def draft(theme, tower, position, coloured):
    """The turn as a puzzle without a level, its player in the first seat."""
    first = position.seats_in.index(position.player)
    seats = position.seats_in[first:] + position.seats_in[:first]
    facts = {
        "agents": [str(position.agents[seat]) for seat in seats],
        "guards": [str(guard) for guard in position.guards],
        "coloured": list(coloured),
        "dice": list(position.dice),
        "rules": flags_on(position.rules),
        "chips": [position.chips[seat] for seat in seats] if position.rules.armed else None,
    }
    digest = hashlib.sha256(json.dumps([collection.tower(tower).dumps(), facts]).encode()).hexdigest()
    return Puzzle(id=f"{theme}-{digest[:6]}", level=0, tower=tower, **facts)


class Mine:
    """Takes at most one puzzle from a game, until each theme has enough at each level."""

    def __init__(self, each):
        self.each, self.found, self.counts = each, {}, Counter()

    def open_levels(self, theme, tower):
        return [
            level
            for level in LEVELS
            if self.counts[theme, level] < self.each and self.counts[theme, level, tower] < MOST_ON_A_TOWER
        ]

    def search(self, tower, turns):
        """Themes come in the order of how few they have, since a game gives only one puzzle."""
        themes = sorted(THEMES, key=lambda theme: sum(self.counts[theme, level] for level in LEVELS))
        # With somebody out, the dice that are left need not be those of the players to come.
        whole = [(position, coloured) for position, coloured in turns if all(position.agents)]
        for theme, (position, coloured) in product(themes, whole):
            levels = self.open_levels(theme, tower)
            if not levels or not worth_a_look(theme, position):
                continue
            puzzle = draft(theme, tower, position, coloured)
            if likeness(puzzle) not in self.found and (level := rate(puzzle, min(levels))) in levels:
                self.found[likeness(puzzle)] = replace(puzzle, level=level)
                self.counts.update([(theme, level), (theme, level, tower)])
                return


def mine(bot, seed, games, each=EACH):
    """The puzzles in the order of their days, on which themes and levels take turns."""
    pit, towers, chance = Mine(each), collection.tower_names(), Chance(seed, "mine")
    for number in range(games):
        tower, game_seed = towers[number % len(towers)], chance.below(2**48)
        if any(pit.open_levels(theme, tower) for theme in THEMES):
            pit.search(tower, turns_of_a_game(tower, bot, game_seed))
    heaps = {kind: [] for kind in product(THEMES, LEVELS)}
    for puzzle in pit.found.values():
        heaps[puzzle.theme, puzzle.level].append(puzzle)
    # Five themes and three levels have no common factor, so stepping both at once meets every pair.
    days = zip(list(THEMES) * len(LEVELS) * each, list(LEVELS) * len(THEMES) * each, strict=True)
    return [heaps[kind].pop() for kind in days if heaps[kind]]


def file_text(puzzles):
    def line(puzzle):
        values = ((field.name, getattr(puzzle, field.name)) for field in fields(puzzle))
        return ", ".join(f"{key} = {json.dumps(value, separators=',:')}" for key, value in values if value)

    entries = "".join(f"  {{{line(puzzle)}}},\n" for puzzle in puzzles)
    towers = "".join(
        f"{name} = '''\n{collection.tower(name).dumps()}'''\n" for name in collection.tower_names()
    )
    return f"{HEADER}puzzles = [\n{entries}]\n\n[towers]\n{towers}"


@click.command(help=__doc__)
@click.option("--bot", type=click.Choice(bots.NAMES), default="club", show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--games", default=2000, show_default=True, help="The most games to play.")
def main(bot, seed, games):
    puzzles = mine(bot, seed, games)
    collection.FILE.write_text(file_text(puzzles), encoding="utf-8")
    counts = Counter((puzzle.theme, puzzle.level) for puzzle in puzzles)
    for theme in THEMES:
        click.echo(f"{theme:8}" + "".join(f"{counts[theme, level]:4}" for level in LEVELS))


if __name__ == "__main__":
    main()
