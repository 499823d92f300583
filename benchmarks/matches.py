"""Matches between the computer players: ``python -m benchmarks.matches [MATCH...] [--jobs J]``.

Games come in sets with the same dice, in which the challenger takes each seat once. Each finished set is
added to a log, so a run that is stopped goes on where it was. Delete the log after changing a player.
None of these towers is among those that the evaluation was fitted on.
"""

import statistics
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks import resuming
from upstairs import Game, Layout, Rules, bots
from upstairs.analysis.decks import surprise
from upstairs.analysis.simulation.statistics import wilson
from upstairs.resources import bundled_layouts

LONGEST = 100
"""Rounds after which a game is stopped. Like a draw, it counts as not won."""
GENERATED = (1, 2, 3, 4, 5, 6)


class Match(NamedTuple):
    challenger: str
    baseline: str
    sets: int
    players: int = 2
    rules: Rules = Rules()


MATCHES = {
    "club": Match("club", "runner", 500),
    "club-four": Match("club", "runner", 50, players=4),
    "club-armed": Match("club", "runner", 100, rules=Rules(armed=True)),
    "expert": Match("expert", "club", 200),
    "expert-three": Match("expert", "club", 134, players=3),
    "expert-four": Match("expert", "club", 100, players=4),
    "expert-armed": Match("expert", "club", 50, rules=Rules(armed=True)),
}


@cache
def towers() -> list[Layout]:
    return [*map(Layout.load, bundled_layouts()), *map(surprise, GENERATED)]


def play_set(name: str, number: int) -> dict[str, object]:
    match = MATCHES[name]
    layout = towers()[number * len(towers()) // match.sets]
    results, seconds = [], []
    for seat in range(match.players):
        game = Game(layout, match.players, match.rules, seed=number)
        names = [match.challenger if player == seat else match.baseline for player in range(match.players)]
        players = [bots.create(bot, number * 4 + player) for player, bot in enumerate(names)]
        while game.player is not None and game.round <= LONGEST:
            if game.phase != "place" and not game.agents[seat]:
                break
            if game.phase == "roll":
                game.roll()
                continue
            began = time.process_time()
            move = players[game.player].choose(game)
            if game.player == seat and len(game.legal_moves()) > 1:
                seconds.append(round(time.process_time() - began, 4))
            game.play(move)
        undecided = game.winner is None and game.agents[seat]
        results.append("undecided" if undecided else "won" if game.winner == seat else "lost")
    return {"results": results, "seconds": seconds}


def report(name: str, records: list[dict]) -> str:
    results = [result for record in records for result in record["results"]]
    seconds = sorted(second for record in records for second in record["seconds"])
    wins = results.count("won")
    low, high = wilson(wins, len(results))
    return (
        f"{name}: {wins} of {len(results)} = {wins / len(results):.1%} ({low:.1%} to {high:.1%}), "
        f"{results.count('undecided')} undecided. Seconds a choice: mean {statistics.mean(seconds):.3f}, "
        f"99th percentile {seconds[len(seconds) * 99 // 100]:.3f}, longest {seconds[-1]:.3f}."
    )


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--jobs", default=2)
@click.option("--log", type=Path, default="matches.jsonl")
def main(names: tuple[str, ...], jobs: int, log: Path) -> None:
    for name in names or MATCHES:
        print(report(name, resuming.results(play_set, name, MATCHES[name].sets, log, jobs)), flush=True)


if __name__ == "__main__":
    main()
