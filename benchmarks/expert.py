"""How long the expert thinks, on one tower after another in one process: ``python -m benchmarks.expert``.

Experts take all the seats, and numpy gets one thread, as in the app.
It fails if any move takes more processor time than the limit.
"""

import gc
import os
import sys
import time
from collections.abc import Iterator
from itertools import cycle
from statistics import fmean

import click

from upstairs import Game, Layout, bots
from upstairs.bots.calling import ONE_THREAD
from upstairs.resources import bundled_layouts

LIMIT = 1.5
ROUNDS = 20
"""A game is stopped after so many rounds."""


def thinking_times(game: Game) -> Iterator[float]:
    expert = bots.create("expert")
    while game.phase != "over" and game.round <= ROUNDS:
        if game.phase == "roll":
            game.roll()
            continue
        began = time.process_time()
        move = expert.choose(game)
        if len(game.legal_moves()) > 1:
            yield time.process_time() - began
        game.play(move)


@click.command()
@click.option("--towers", default=8, help="For each number of players, with one game on each.")
@click.option("--players", "counts", default=(2, 4), type=int, multiple=True)
def main(towers: int, counts: tuple[int, ...]) -> None:
    os.environ.update(ONE_THREAD)
    decks, longest, clock = cycle(map(Layout.load, bundled_layouts())), 0.0, []
    gc.callbacks.append(lambda _phase, _details: clock.append(time.process_time()))
    for players in counts:
        clock.clear()
        games = (
            Game(next(decks).shuffled(10 * seed + players), players, seed=seed) for seed in range(towers)
        )
        seconds = sorted(second for game in games for second in thinking_times(game))
        pause = max(end - start for start, end in zip(clock[::2], clock[1::2], strict=True))
        print(
            f"{players} players, {len(seconds)} choices: mean {fmean(seconds):.2f} s, "
            f"99th percentile {seconds[len(seconds) * 99 // 100]:.2f} s, longest {seconds[-1]:.2f} s. "
            f"The longest garbage collection took {pause:.2f} s.",
            flush=True,
        )
        longest = max(longest, seconds[-1])
    sys.exit(longest > LIMIT)


if __name__ == "__main__":
    main()
