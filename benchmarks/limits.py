"""Measure the engine at its limits, each case beside a normal one.

    python benchmarks/limits.py [--positions N] [--moves N]

Times are processor time. It prints the tables of docs/figures.md.
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from statistics import mean

from upstairs import Game, Layout, Rules
from upstairs.engine import turns
from upstairs.engine.cards import Card
from upstairs.engine.chance import Chance
from upstairs.engine.fields import FIELDS, TOP_FLOOR
from upstairs.engine.position import Phase, Position, arrange
from upstairs.engine.route_tables import forget

POINTS = 11
GUARDS = 6
RULES = {
    "base": Rules(),
    "backtracking": Rules(backtracking=True),
    "armed": Rules(armed=True),
    "both": Rules(backtracking=True, armed=True),
}


def dense(name: str, lifts: str) -> Layout:
    """Lifts in these columns, and every flight of stairs that fits in the others."""
    pairs = [pair for pair in product("abcd", repeat=2) if not set(pair) & set(lifts)]
    near = [(low, high) for low, high in pairs if abs(ord(low) - ord(high)) <= 1]
    stairs = [f"{low}{floor}-{high}{floor + 1}" for low, high in near for floor in range(1, 6)]
    card = Card.parse(stairs=stairs, lifts=[f"{column}1-{column}6" for column in lifts])
    return Layout(name, (("A",) * 3,) * 3, {"A": card})


NORMAL = Layout.load("headquarters")
DENSE = (
    dense("Three lifts", "abc"),
    dense("Two lifts", "ad"),
    dense("One lift", "a"),
    dense("All stairs", ""),
)


def seconds(job: Callable[[], object]) -> float:
    forget()
    start = time.process_time()
    job()
    return time.process_time() - start


def megabytes(job: Callable[[], object]) -> float:
    forget()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def turn_positions(layout: Layout, rules: Rules, seed: int) -> tuple[Position, Position]:
    """Figures on random fields: an agent to move with four dice, and a guard with all the points."""
    fields = Chance(seed, "limits").shuffled([field for field in FIELDS if field.floor < TOP_FLOOR])
    position = arrange(layout.tower, rules, fields[:4], fields[4 : 4 + GUARDS], None)
    return (
        position._replace(phase=Phase.AGENT, dice=(3, 4, 5, 6)),
        position._replace(phase=Phase.GUARD, guard_points=POINTS),
    )


def slowest_turn(layout: Layout, rules: Rules, count: int) -> tuple[float, float]:
    """The time and memory that the legal moves take, in the slowest of some positions."""
    positions = [position for seed in range(count) for position in turn_positions(layout, rules, seed)]
    times = {position: seconds(partial(turns.legal_moves, position)) for position in positions}
    slowest = max(times, key=times.__getitem__)
    return times[slowest], megabytes(partial(turns.legal_moves, slowest))


def dawdle(layout: Layout, rules: Rules, moves: int, seed: int) -> Game:
    """A legal game of this many moves and rolls, played at random and taken back whenever it ends."""
    game, chance = Game(layout, players=2, rules=rules, seed=seed), Chance(seed, "dawdle")
    while len(game.history) < moves:
        if game.phase == "over":
            for _move in range(min(12, len(game.history))):
                game.undo()
        elif game.phase == "roll":
            game.roll()
        else:
            game.play(chance.choice(game.legal_moves()))
    return game


def loading(games: Sequence[Game]) -> float:
    """The mean time that these games take to load, each at its best of three."""
    jobs = [partial(Game.loads, game.dumps()) for game in games]
    return mean(min(seconds(job) for _run in range(3)) for job in jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the engine at its limits.")
    parser.add_argument("--positions", type=int, default=20, help="for each tower and set of rules")
    parser.add_argument("--moves", type=int, default=100, help="the length of a usual game")
    options = parser.parse_args()

    print(f"| Tower | Rules | Slowest legal moves | Against {NORMAL.name} | Memory |\n|---|---|---|---|---|")
    for name, rules in RULES.items():
        normal = slowest_turn(NORMAL, rules, options.positions)
        found = {layout.name: slowest_turn(layout, rules, options.positions) for layout in DENSE}
        worst = max(found, key=found.__getitem__)
        for tower, (taken, memory) in ((NORMAL.name, normal), (worst, found[worst])):
            print(
                f"| {tower} | {name} | {taken * 1000:.0f} ms | {taken / normal[0]:.1f}× | {memory:.1f} MB |"
            )

    print("\n| Tower | Rules | Moves and rolls | Loading | Against a usual game |\n|---|---|---|---|---|")
    usual = loading([dawdle(NORMAL, Rules(), options.moves, seed) for seed in range(20)])
    print(f"| {NORMAL.name} | base | {options.moves:,} | {usual * 1000:.0f} ms | 1.0× |")
    moves = 10 * options.moves
    for name, layout in product(("base", "both"), (NORMAL, DENSE[0], DENSE[-1])):
        taken = loading([dawdle(layout, RULES[name], moves, seed=0)])
        print(f"| {layout.name} | {name} | {moves:,} | {taken * 1000:.0f} ms | {taken / usual:.1f}× |")


if __name__ == "__main__":
    main()
