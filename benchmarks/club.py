"""What a game of `club` costs, counted in random moves of python-chess: ``python -m benchmarks.club``.

Each tower is freshly shuffled, so filling its tables is included. The two sides take turns, tower by tower,
and both are measured in processor time.
"""

import gc
import time
from itertools import cycle

import click

from benchmarks.playouts import chess_playouts, rate
from upstairs import Layout, Rules
from upstairs.analysis.simulation import Trial
from upstairs.analysis.simulation.tally import play_batch
from upstairs.analysis.simulation.workers import OBJECTS_PER_COLLECTION
from upstairs.resources import bundled_layouts

CASES = {
    "two players, 1 game on each tower": (2, Rules(), 1),
    "two players, 20 games on each tower": (2, Rules(), 20),
    "two players, 200 games on each tower": (2, Rules(), 200),
    "four players, 20 games on each tower": (4, Rules(), 20),
    "two players, armed, 20 games on each tower": (2, Rules(armed=True), 20),
    "two players, backtracking, 20 games on each tower": (2, Rules(backtracking=True), 20),
}


@click.command()
@click.option("--towers", default=8, help="For each case.")
def main(towers: int) -> None:
    gc.set_threshold(OBJECTS_PER_COLLECTION)  # As in the processes that play a simulation.
    decks, chess, seed = cycle(map(Layout.load, bundled_layouts())), chess_playouts(), 0
    for name, (players, rules, games) in CASES.items():
        seconds = moves = 0.0
        for _tower in range(towers):
            seed += 1
            trial = Trial(next(decks).shuffled(seed, rules), players=players, rules=rules)
            began = time.process_time()
            play_batch(trial, seed, range(games))
            spent = (time.process_time() - began) / (games * towers)
            seconds, moves = seconds + spent, moves + spent * rate(chess, seconds=0.25)
        print(f"{name}: {1000 * seconds:.1f} ms a game, as much as {moves:,.0f} moves of chess", flush=True)


if __name__ == "__main__":
    main()
