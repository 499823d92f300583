"""Random playouts through the public API, beside python-chess: ``python -m benchmarks.playouts``.

Both list the legal moves and play a random one, in turns of one second of processor time. Only choices count
as decisions. The time for rolling dice, for setting games up and for filling the route tables is included.
"""

import random
import time
from collections.abc import Iterator
from itertools import count

import chess
import click

from upstairs import Game, Layout, Rules
from upstairs.engine.route_tables import forget

LONGEST = 300
"""Decisions after which a playout is cut off. Chess is spared its costly tests for a draw."""


def upstairs_playouts(layout: Layout, rules: Rules, players: int) -> Iterator[int]:
    choice = random.Random(1).choice
    for seed in count():
        game, decisions = Game(layout, players, rules, seed), 0
        while decisions < LONGEST:
            if moves := game.legal_moves():
                game.play(choice(moves))
                decisions += 1
            elif game.phase == "roll":
                game.roll()
            else:
                break
        yield decisions


def chess_playouts() -> Iterator[int]:
    choice = random.Random(1).choice
    while True:
        board, decisions = chess.Board(), 0
        while decisions < LONGEST and (moves := list(board.legal_moves)):
            board.push(choice(moves))
            decisions += 1
        yield decisions


def rate(playouts: Iterator[int], seconds: float = 1) -> float:
    clock = time.process_time
    began, decisions = clock(), 0
    while clock() - began < seconds:
        decisions += next(playouts)
    return decisions / (clock() - began)


@click.command()
@click.option("--seconds", default=10, help="For each side of each case.")
@click.option("--first", is_flag=True, help="Only the first case.")
def main(seconds: int, first: bool) -> None:
    cases = [
        ("headquarters", Rules(), 2),
        ("emporium", Rules(), 4),
        ("hotel", Rules(backtracking=True), 2),
        ("citadel", Rules(armed=True), 2),
        ("headquarters", Rules(armed=True, short_sight=True), 2),
        ("emporium", Rules(easy=True, exact_finish=True, forced_escalators=True), 2),
        ("hotel", Rules(armed=True, backtracking=True), 2),
    ]
    for name, rules, players in cases[: 1 if first else None]:
        forget()
        ours, theirs = upstairs_playouts(Layout.load(name), rules, players), chess_playouts()
        rates = [(rate(ours), rate(theirs)) for _second in range(seconds)]
        mine, peer = (sum(side) / seconds for side in zip(*rates, strict=True))
        flags = [flag for flag, on in vars(rules).items() if on] or ["base rules"]
        print(
            f"{name}, {players} players, {', '.join(flags)}: {mine:,.0f} a second, python-chess {peer:,.0f}, "
            f"ratio {mine / peer:.2f} (first second {rates[0][0] / rates[0][1]:.2f}, "
            f"last {rates[-1][0] / rates[-1][1]:.2f})"
        )


if __name__ == "__main__":
    main()
