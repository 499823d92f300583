"""Mine the puzzles from self-play on the file's own towers, and write the file anew.

python -m scripts.mine_puzzles
"""

import hashlib
import json
from collections import Counter
from dataclasses import fields, replace
from itertools import product

import click

from scripts.puzzle_quality import is_tense, likeness, rate, worth_a_look
from upstairs import Game, Rules, bots
from upstairs.engine import turns
from upstairs.engine.chance import Chance
from upstairs.engine.rules import DIE_FACES, coloured_sides, flags_on
from upstairs.lessons.puzzles import FILE, LEVELS, THEMES, Puzzle, puzzle_tower, tower_names

EACH = 9
"""Puzzles wanted for each theme at each level."""
MOST_ON_A_TOWER = 3
"""Of one theme and level."""
MOST_WITH_A_VARIANT = 4
"""Of one theme and level."""
MOST_ROUNDS = 30
OTHER_ROLLS = 50
"""Tried where a block or an escape is in the air. The dice as they fell seldom make one."""
GAMES_IN_A_ROW = 20
"""On one tower, since the engine keeps the routes of only a few."""
TABLES = [
    *[(2, Rules(), 4), (3, Rules(), 4), (3, Rules(), 6)] * 3,
    (2, Rules(), 6),
    (4, Rules(), 4),
    (2, Rules(armed=True), 4),
    (2, Rules(exact_finish=True), 4),
]
"""Players, rules and guards."""
HEADER = "# Written by scripts/mine_puzzles.py, which keeps the towers at the end as they are.\n"


def turns_of_a_game(tower, bot, seed):
    """Play until somebody is out, and give the position and the coloured dice as each turn begins."""
    players, rules, guards = Chance(seed, "table").choice(TABLES)
    game = Game(puzzle_tower(tower), players, rules, seed, guards)
    player = bots.create(bot, seed)
    while game.phase != "over" and game.round <= MOST_ROUNDS:
        if game.round and not all(game.agents):
            return
        if game.phase == "roll":
            coloured = game.roll().coloured
            continue
        if game.phase == "agent":
            yield game.position, coloured
        game.play(player.choose(game))


def candidates(theme, played, chance):
    """The turns of a game, and then the most promising of them with other dice."""
    yield from played
    for position in (position for position, _coloured in played if is_tense(theme, position)):
        dealt = {}
        for _roll in range(OTHER_ROLLS):
            coloured = [chance.die(sides) for sides in coloured_sides(position.rules)]
            dice = [chance.die(len(DIE_FACES)) for _die in position.dice]
            again, trapped = turns.offer(position, position.player, dice, sum(coloured))
            if not trapped:
                dealt[again] = coloured
        yield from dealt.items()


def draft(theme, tower, position, coloured):
    """The turn as a puzzle without a level, its player in the first seat."""
    seats = position.seats_in[position.player :] + position.seats_in[: position.player]
    facts = {
        "agents": [str(position.agents[seat]) for seat in seats],
        "guards": [str(guard) for guard in position.guards],
        "coloured": list(coloured),
        "dice": list(position.dice),
        "rules": flags_on(position.rules),
        "chips": [position.chips[seat] for seat in seats] if position.rules.armed else None,
    }
    digest = hashlib.sha256(json.dumps([puzzle_tower(tower).dumps(), facts]).encode()).hexdigest()
    return Puzzle(id=f"{theme}-{digest[:6]}", level=0, tower=tower, **facts)


class Mine:
    """Takes at most one puzzle from a game, until each theme has enough at each level."""

    def __init__(self):
        self.found, self.counts = {}, Counter()

    def open_levels(self, theme, tower, rules):
        return [
            level
            for level in LEVELS
            if self.counts[theme, level] < EACH
            and self.counts[theme, level, tower] < MOST_ON_A_TOWER
            and (rules == Rules() or self.counts[theme, level, rules] < MOST_WITH_A_VARIANT)
        ]

    def search(self, tower, played, chance):
        """Themes come in the order of how few they have, since a game gives only one puzzle."""
        themes = sorted(THEMES, key=lambda theme: sum(self.counts[theme, level] for level in LEVELS))
        tries = ((theme, *turn) for theme in themes for turn in candidates(theme, played, chance))
        for theme, position, coloured in tries:
            levels = self.open_levels(theme, tower, position.rules)
            if not levels or not worth_a_look(theme, position):
                continue
            puzzle = draft(theme, tower, position, coloured)
            if likeness(puzzle) not in self.found and (level := rate(puzzle, min(levels))) in levels:
                self.found[likeness(puzzle)] = replace(puzzle, level=level)
                self.counts.update([(theme, level), (theme, level, tower), (theme, level, position.rules)])
                return


def mine(bot, seed, games):
    """The puzzles in the order of their days, on which themes and levels take turns."""
    pit, towers, chance = Mine(), tower_names(), Chance(seed, "mine")
    for number in range(games):
        tower = towers[number // GAMES_IN_A_ROW % len(towers)]
        if any(pit.open_levels(theme, tower, Rules()) for theme in THEMES):
            pit.search(tower, list(turns_of_a_game(tower, bot, chance.below(2**48))), chance)
    heaps = {kind: [] for kind in product(THEMES, LEVELS)}
    for puzzle in pit.found.values():
        heaps[puzzle.theme, puzzle.level].append(puzzle)
    # Five themes and three levels have no common factor, so stepping both at once meets every pair.
    days = zip(list(THEMES) * len(LEVELS) * EACH, list(LEVELS) * len(THEMES) * EACH, strict=True)
    return [heaps[kind].pop() for kind in days if heaps[kind]]


def file_text(puzzles):
    def line(puzzle):
        values = ((field.name, getattr(puzzle, field.name)) for field in fields(puzzle))
        return ", ".join(f"{key} = {json.dumps(value, separators=',:')}" for key, value in values if value)

    entries = "".join(f"  {{{line(puzzle)}}},\n" for puzzle in puzzles)
    towers = "".join(f"{name} = '''\n{puzzle_tower(name).dumps()}'''\n" for name in tower_names())
    return f"{HEADER}puzzles = [\n{entries}]\n\n[towers]\n{towers}"


@click.command(help=__doc__)
@click.option("--bot", type=click.Choice(bots.NAMES), default="club", show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--games", default=800, show_default=True, help="The most games to play.")
def main(bot, seed, games):
    puzzles = mine(bot, seed, games)
    FILE.write_text(file_text(puzzles), encoding="utf-8")
    counts = Counter((puzzle.theme, puzzle.level) for puzzle in puzzles)
    for theme in THEMES:
        click.echo(f"{theme:8}" + "".join(f"{counts[theme, level]:4}" for level in LEVELS))


if __name__ == "__main__":
    main()
