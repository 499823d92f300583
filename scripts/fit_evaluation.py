"""Fit the expert's evaluation to self-play: ``python -m scripts.fit_evaluation unarmed`` or ``armed``.

A position's target is a mix of the next estimates and the game's result (TD-lambda), less the luck of the
rolls between. A fitting that is stopped goes on from its checkpoint. Delete that to start afresh.
"""

import json
import pickle
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import numpy as np

from scripts.self_play import Games, self_play
from upstairs.bots.evaluation import EITHER, WEIGHTS, Array, Network, of_rivals

GENERATIONS = {"unarmed": 100, "armed": 20}
TOWERS_A_GENERATION = 16
UNITS = (96, 48)
LAMBDA = 0.93
KEPT_GENERATIONS = 20
LESSONS = 2
"""For each new position, how many of those that are kept are learnt from."""
BATCH = 512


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
        found[at] = keep * found[at + 1] + (1 - keep) * estimates[at + 1] - games.luck[at]
    return found


class Learner:
    """Adam on the cross-entropy, with the inputs brought to one scale."""

    def __init__(self, rows: np.ndarray) -> None:
        self.mean = rows.mean(axis=0).astype(np.float32)
        self.scale = np.maximum(rows.std(axis=0), 0.5).astype(np.float32)
        self.chance = np.random.default_rng(1)
        self.net = untrained(rows.shape[1])
        self.speed, self.spread = ([np.zeros_like(part) for part in self.net] for _moment in range(2))
        self.steps = self.generations = 0
        self.kept: list[tuple[np.ndarray, np.ndarray, Array]] = []

    def network(self) -> Network:
        """For inputs as they come."""
        first = self.net.first / self.scale[:, None]
        bias = self.net.first_bias - self.mean @ first
        return self.net._replace(first=first, first_bias=bias, direct=self.net.direct / self.scale)

    def learn(self, fresh: list[Games], keep: float, rate: float) -> None:
        for games in fresh:
            scores = self.network().layers(games.rows.astype(np.float32), games.present.sum(axis=1))[-1]
            goals = targets(games, softmax(scores, games.present), keep)
            self.kept.append((self._with_skills_hidden(games), games.present, goals))
        # The oldest games go soonest at first, when the network changes most.
        self.generations += 1
        del self.kept[: -min(1 + self.generations // 4, KEPT_GENERATIONS) * len(fresh)]
        rows, present, goals = map(np.concatenate, zip(*self.kept, strict=True))
        index = np.cumsum(present).reshape(-1, 4) - 1
        for _batch in range(LESSONS * sum(len(games.last) for games in fresh) // BATCH):
            batch = self.chance.integers(len(index), size=BATCH)
            inputs = (rows[index[batch][present[batch]]] - self.mean) / self.scale
            self.steps += 1
            self._step(
                slopes(self.net, inputs, present[batch], goals[batch]), rate * min(self.steps / 200, 1)
            )

    def _with_skills_hidden(self, games: Games) -> np.ndarray:
        """Half the positions among equals do not tell how strong those are, as the coach cannot know."""
        rows = games.rows.copy()
        hidden = (self.chance.random(len(games.last)) < 0.5).repeat(games.present.sum(axis=1))
        rows[hidden & (rows[:, -2] == rows[:, -1]), -2:] = EITHER
        return rows

    def _step(self, slopes: Network, rate: float) -> None:
        for part, slope, fast, wide in zip(self.net, slopes, self.speed, self.spread, strict=True):
            slope = slope + 1e-5 * part
            fast += 0.1 * (slope - fast)
            wide += 0.01 * (slope**2 - wide)
            part -= rate * fast / (np.sqrt(wide) + 1e-8)


def untrained(width: int) -> Network:
    chance, (first, second) = np.random.default_rng(1), UNITS
    shapes = ((width, first), first, (first, second), (first, second), second, second, width)
    spreads = (0.08, 0, 0.12, 0.08, 0, 0.03, 0)
    return Network(
        *(chance.normal(0, *pair).astype(np.float32) for pair in zip(spreads, shapes, strict=True))
    )


def slopes(net: Network, inputs: Array, present: np.ndarray, goals: Array) -> Network:
    """How the mean cross-entropy changes with each weight."""
    counts = present.sum(axis=1)
    first, second, scores = net.layers(inputs, counts)
    error = (softmax(scores, present) - goals)[present] / len(present)
    at_second = np.outer(error, net.output) * (second > 0)
    at_rivals = of_rivals(at_second, counts)
    at_first = (at_second @ net.own.T + at_rivals @ net.rivals.T) * (first > 0)
    return Network(
        first=inputs.T @ at_first,
        first_bias=at_first.sum(axis=0),
        own=first.T @ at_second,
        rivals=first.T @ at_rivals,
        second_bias=at_second.sum(axis=0),
        output=error @ second,
        direct=error @ inputs,
    )


def save(path: Path, name: str, network: Network) -> None:
    stored = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    rounded = np.vectorize(lambda weight: float(f"{weight:.4g}") if abs(weight) > 1e-7 else 0.0)
    stored[name] = [rounded(part).tolist() for part in network]
    path.write_text(json.dumps(stored, separators=(",", ":"), sort_keys=True) + "\n", encoding="utf-8")


def fit(name: str, generations: int, checkpoint: Path, pool: Executor) -> Network:
    learner = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else None
    for generation in range(learner.generations if learner else 0, generations):
        numbers = range(generation * TOWERS_A_GENERATION, (generation + 1) * TOWERS_A_GENERATION)
        fresh = list(pool.map(partial(self_play, name == "armed", learner and learner.network()), numbers))
        learner = learner or Learner(np.concatenate([games.rows for games in fresh]))
        # At first there are no estimates, and the targets are the results.
        learner.learn(fresh, LAMBDA if generation else 1, 0.002 * (1 - generation / generations))
        unfinished = checkpoint.with_suffix(".part")
        unfinished.write_bytes(pickle.dumps(learner))
        unfinished.replace(checkpoint)
        print(f"Generation {generation + 1} of {generations}.", flush=True)
    return learner.network()


@click.command()
@click.argument("name", type=click.Choice(list(GENERATIONS)))
@click.option("--generations", type=click.IntRange(1))
@click.option("--jobs", default=2)
@click.option("--output", type=Path, default=WEIGHTS)
def main(name: str, generations: int | None, jobs: int, output: Path) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        save(output, name, fit(name, generations or GENERATIONS[name], Path(f"{name}.checkpoint"), pool))


if __name__ == "__main__":
    main()
