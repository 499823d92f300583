"""Fit the expert's evaluation to self-play: ``python -m scripts.fit_evaluation unarmed`` or ``armed``.

The first generation of games is played by the club player, and each later one by the network so far, one
move at a time. A position's target is a mix of the next estimates and the game's result (TD-lambda). The
towers come from the generator, with seeds from FIRST_TOWER up, so no bundled tower is among them.
"""

import json
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from upstairs import Game, Rules, bots
from upstairs.analysis.towers.generator import surprise
from upstairs.bots import features
from upstairs.bots.evaluation import WEIGHTS, Array, Evaluation, Network
from upstairs.engine import turns

FIRST_TOWER = 1000
GAMES_A_TOWER = 60
LONGEST = 50
HIDDEN = 32
LAMBDA = 0.88
KEPT_GENERATIONS = 6
EXPLORE = 0.03
"""How often a player takes one of its five best moves in place of the best."""


class Games(NamedTuple):
    """All positions of some games, in order."""

    rows: np.ndarray
    """The features of each agent on the board, position after position."""
    present: np.ndarray
    """For each position and each of four seats, whether it has a row."""
    results: np.ndarray
    """For a game's last position, each seat's share of the win. NaN for all others, and if it was cut off."""
    last: np.ndarray


def self_play(tower: int, armed: bool, evaluation: Evaluation | None) -> Games:
    chance = random.Random(tower)
    house = {
        flag: chance.random() < 0.15 for flag in ("backtracking", "exact_finish", "forced_escalators", "easy")
    }
    rules = Rules(armed=armed, short_sight=armed and chance.random() < 0.4, **house)
    layout, club = surprise(tower), bots.create("club", tower)
    rows: list[bytes] = []
    present, results, last = [], [], []
    for number in range(GAMES_A_TOWER):
        players, guards = chance.choice((2,) * 8 + (3, 4)), chance.choice((4, 4, 4, 4, 5, 6))
        game = Game(layout, players, rules, tower * GAMES_A_TOWER + number, guards)
        while game.phase == "place":
            game.play(chance.choice(game.legal_moves()))
        while game.phase != "over" and game.round <= LONGEST:
            rows += features.rows(game.position)
            present.append([seat in game.position.seats_in for seat in range(4)])
            results.append([np.nan] * 4)
            last.append(False)
            if game.phase == "roll":
                game.roll()
            elif evaluation is None:
                game.play(club.choose(game))
            else:
                moves, seat = game.legal_moves(), game.player or 0
                values = evaluation([turns.advance(game.position, move).position for move in moves])
                ranked = sorted(range(len(moves)), key=lambda index: -values[index][seat])
                best = values[ranked[0]][seat]
                near = [index for index in ranked[:5] if values[index][seat] > best - 0.1]
                game.play(moves[chance.choice(near) if chance.random() < EXPLORE else ranked[0]])
        last[-1] = True
        if game.phase == "over":
            results[-1] = [*Evaluation({})([game.position])[0], *[0.0] * (4 - players)]
    table = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    return Games(table, np.array(present), np.array(results, np.float32), np.array(last))


def softmax(scores: Array, present: np.ndarray) -> Array:
    table = np.full(present.shape, -np.inf, scores.dtype)
    table[present] = scores
    odds = np.exp(table - table.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def targets(games: Games, estimates: Array, keep: float) -> Array:
    """From each game's end backwards: mostly the next position's target, and a little of its estimate."""
    found = np.where(np.isnan(games.results), estimates, games.results)
    at = np.flatnonzero(games.last)
    while len(at := at[(at > 0) & ~games.last[at - 1]] - 1):
        found[at] = keep * found[at + 1] + (1 - keep) * estimates[at + 1]
    return found


def train(games: Games, network: Network | None, epochs: int, chance: np.random.Generator) -> Network:
    """Adam on the cross-entropy, with the features brought to one scale."""
    mean = games.rows.mean(axis=0, dtype=np.float64)
    scale = np.maximum(games.rows[::7].std(axis=0), 0.5)
    inputs = ((games.rows - mean.astype(np.float32)) / scale.astype(np.float32)).astype(np.float32)
    if network is None:
        hidden = chance.normal(0, 0.1, (len(mean), HIDDEN))
        parts = [hidden, np.zeros(HIDDEN), chance.normal(0, 0.05, HIDDEN), np.zeros(len(mean))]
    else:
        hidden, bias, output, direct = network
        parts = [hidden * scale[:, None], bias + mean @ hidden, output, direct * scale]
    net = Network(*(part.astype(np.float32) for part in parts))
    speed, spread = [np.zeros_like(part) for part in net], [np.zeros_like(part) for part in net]
    index = np.cumsum(games.present).reshape(-1, 4) - 1
    batches, step = len(index) // 1024, 0
    for epoch in range(epochs):
        first_sight = network is None and epoch == 0
        goal = targets(games, softmax(net.scores(inputs), games.present), 1 if first_sight else LAMBDA)
        for batch in np.array_split(chance.permutation(len(index)), batches):
            present = games.present[batch]
            rows = inputs[index[batch][present]]
            active = np.maximum(rows @ net.hidden + net.bias, 0)
            scores = active @ net.output + rows @ net.direct
            error = (softmax(scores, present) - goal[batch])[present] / len(batch)
            back = np.outer(error, net.output) * (active > 0)
            slopes = (
                rows.T @ back + 1e-4 * net.hidden,
                back.sum(axis=0),
                error @ active + 1e-4 * net.output,
                error @ rows,
            )
            step += 1
            rate = 0.003 * min(step / 100, 1) * (1 - step / (batches * epochs + 1))
            for part, slope, fast, wide in zip(net, slopes, speed, spread, strict=True):
                fast += 0.1 * (slope - fast)
                wide += 0.01 * (slope**2 - wide)
                part -= rate * fast / (np.sqrt(wide) + 1e-8)
    hidden = net.hidden / scale[:, None]
    return Network(hidden, net.bias - mean @ hidden, net.output.astype(np.float64), net.direct / scale)


def save(path: Path, name: str, network: Network) -> None:
    stored = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    rounded = np.vectorize(lambda weight: float(f"{weight:.4g}") if abs(weight) > 1e-7 else 0.0)
    stored[name] = [rounded(part).tolist() for part in network]
    path.write_text(json.dumps(stored, separators=(",", ":"), sort_keys=True) + "\n", encoding="utf-8")


@click.command()
@click.argument("name", type=click.Choice(["unarmed", "armed"]))
@click.option("--generations", default=12)
@click.option("--towers", default=20, help="For each generation.")
@click.option("--jobs", default=2)
@click.option("--output", type=Path, default=WEIGHTS)
def main(name: str, generations: int, towers: int, jobs: int, output: Path) -> None:
    network, kept, chance = None, [], np.random.default_rng(1)
    with ProcessPoolExecutor(jobs) as pool:
        for generation in range(generations):
            seeds = range(FIRST_TOWER + generation * towers, FIRST_TOWER + (generation + 1) * towers)
            player = network and Evaluation({name: network})
            fresh = list(pool.map(self_play, seeds, [name == "armed"] * towers, [player] * towers))
            kept = [*kept, *fresh][-KEPT_GENERATIONS * towers :]
            games = Games(*map(np.concatenate, zip(*kept, strict=True)))
            network = train(games, network, 6 if network is None else 3, chance)
            save(output, name, network)
            print(f"Generation {generation + 1}: fitted to {len(games.last):,} positions.", flush=True)


if __name__ == "__main__":
    main()
