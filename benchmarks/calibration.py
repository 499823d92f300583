"""Are the coach's percentages honest? ``python -m benchmarks.calibration [TABLE...] [--towers N]``

Cheap games are played on towers that the evaluation was not fitted on, by `club` or by the move that the
evaluation likes best at a glance. From each, a few positions are drawn, and the coach's chance for each seat
that is in is set against who won. The rival model is a logistic fit to the agents' distances to the roof, and
has the advantage of being fitted to these very positions. Delete the log after changing the evaluation.
"""

import random
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks import resuming
from upstairs import Game, Rules, bots
from upstairs.analysis.coach import judging
from upstairs.analysis.decks import surprise
from upstairs.bots.evaluation import fitted
from upstairs.bots.search import Search

FIRST_TOWER = 200
GAMES_A_TOWER = 50
DRAWN = 0.04
"""The share of positions that is judged. A fixed number from each game would favour short games."""
LONGEST = 100
ENOUGH = 2000
"""A tenth with fewer chances in it is shown, but not judged."""


class Table(NamedTuple):
    player: str
    players: int
    rules: Rules = Rules()


TABLES = {
    f"{player}-{players}{'-armed' * armed}": Table(player, players, Rules(armed=armed))
    for armed in (False, True)
    for player in ("glance", "club")
    for players in (2, 3, 4)
}


def sample(name: str, number: int) -> list[tuple[float, float, int, int, int]]:
    """For each seat in each position: the coach's chance, the result, and what `by_distances` takes."""
    (player, players, rules), tower = TABLES[name], FIRST_TOWER + number
    layout, chance = surprise(tower), random.Random(tower)
    distances, club, found = layout.tower.distances(rules), bots.create("club", tower), []
    for seed in range(tower * GAMES_A_TOWER, (tower + 1) * GAMES_A_TOWER):
        game = Game(layout, players, rules, seed)
        while game.phase != "over" and game.round <= LONGEST:
            if game.phase == "roll":
                game.roll()
            elif player == "club":
                game.play(club.choose(game))
            else:
                game.play(Search(game.position, fitted(), 1).lines[0].move)
        for ply in game.plies[players:-1]:
            if chance.random() < DRAWN:
                steps = {seat: distances[ply.position.agents[seat]] for seat in ply.position.seats_in}
                said = judging.chances(ply.position)
                for seat, mine in steps.items():
                    result = 1 / players if game.winner is None else float(game.winner == seat)
                    rivals = [steps[other] for other in steps if other != seat]
                    found.append((said[seat], result, mine, min(rivals), len(rivals)))
    return found


def by_distances(mine: np.ndarray, theirs: np.ndarray, rivals: np.ndarray, results: np.ndarray) -> np.ndarray:
    """Logistic regression, by Newton's method, on the lead over the best rival and the number of rivals."""
    leads = [scale(theirs) - scale(mine) for scale in (np.abs, np.sqrt, np.log1p)]
    table = np.column_stack([*leads, *(rivals == count for count in np.unique(rivals))])
    weights = np.zeros(table.shape[1])
    for _step in range(20):
        chances = 1 / (1 + np.exp(-table @ weights))
        weights += np.linalg.solve(table.T * (chances * (1 - chances)) @ table, table.T @ (results - chances))
    return chances


def report(name: str, rows: np.ndarray) -> None:
    chances, results, *standing = rows.T
    tenths, errors = np.minimum(chances * 10, 9).astype(int), []
    for tenth in np.unique(tenths):
        said, won = chances[tenths == tenth], results[tenths == tenth]
        error = 100 * (won - said).mean()
        errors += [abs(error)] * (len(said) >= ENOUGH)
        print(
            f"{10 * tenth:3} to {10 * tenth + 10:3}%: {len(said):5} chances, predicted {said.mean():6.1%}, "
            f"won {won.mean():6.1%}, off by {error:+.1f}"
        )
    ours, rival = (np.mean((said - results) ** 2) for said in (chances, by_distances(*standing, results)))
    print(
        f"{name}: {len(errors)} tenths are full, the worst off by {max(errors, default=np.nan):.1f}. "
        f"Brier score: {ours:.4f}; from the distances alone: {rival:.4f}",
        flush=True,
    )


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--towers", default=100)
@click.option("--jobs", default=2)
@click.option("--log", type=Path, default="calibration.jsonl")
def main(names: tuple[str, ...], towers: int, jobs: int, log: Path) -> None:
    for name in names or TABLES:
        parts = resuming.results(sample, name, towers, log, jobs)
        report(name, np.array([row for part in parts for row in part]))


if __name__ == "__main__":
    main()
