"""Are the coach's percentages honest? ``python -m benchmarks.calibration [--armed] [--player club]``

Cheap games are played on towers that the evaluation was not fitted on. From each, a few positions are drawn,
and for one seat, also drawn, the coach's chance is set against who won. The rival model is a logistic fit to
the agents' distances to the roof, and has the advantage of being fitted to these very positions.
"""

import random
from concurrent.futures import ProcessPoolExecutor

import click
import numpy as np

from upstairs import Game, Rules, bots
from upstairs.analysis.coach import judging
from upstairs.analysis.towers.generator import surprise
from upstairs.bots.evaluation import fitted
from upstairs.bots.search import Search

FIRST_TOWER = 200
GAMES_A_TOWER = 100
POSITIONS_A_GAME = 8
LONGEST = 100


def sample(tower: int, armed: bool, player: str) -> list[tuple[float, float, int, int]]:
    """For each position: the coach's chance, the result, and the seat's and the rival's distance."""
    layout, rules, chance = surprise(tower), Rules(armed=armed), random.Random(tower)
    distances, club, found = layout.tower.distances(rules), bots.create("club", tower), []
    for number in range(GAMES_A_TOWER):
        game = Game(layout, 2, rules, seed=tower * GAMES_A_TOWER + number)
        while game.phase != "over" and game.round <= LONGEST:
            if game.phase == "roll":
                game.roll()
            else:
                game.play(
                    club.choose(game)
                    if player == "club"
                    else Search(game.position, fitted(), 1).lines[0].move
                )
        running = [
            ply.position for ply in game.plies if all(ply.position.agents) and not ply.position.outcome
        ]
        for position in chance.choices(running, k=POSITIONS_A_GAME):
            seat = chance.randrange(2)
            result = 0.5 if game.winner is None else float(game.winner == seat)
            steps = (distances[position.agents[who]] for who in (seat, 1 - seat))
            found.append((judging.chances(position)[seat], result, *steps))
    return found


def by_distances(mine: np.ndarray, theirs: np.ndarray, results: np.ndarray) -> np.ndarray:
    """Logistic regression, by Newton's method, on the lead in steps, their roots and their logarithms."""
    table = np.column_stack([scale(theirs) - scale(mine) for scale in (np.abs, np.sqrt, np.log1p)])
    weights = np.zeros(table.shape[1])
    for _step in range(20):
        chances = 1 / (1 + np.exp(-table @ weights))
        weights += np.linalg.solve(table.T * (chances * (1 - chances)) @ table, table.T @ (results - chances))
    return chances


@click.command()
@click.option("--towers", default=100)
@click.option("--armed", is_flag=True)
@click.option(
    "--player", type=click.Choice(["glance", "club"]), default="glance", help="Who plays the games."
)
@click.option("--jobs", default=2)
def main(towers: int, armed: bool, player: str, jobs: int) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        seeds = range(FIRST_TOWER, FIRST_TOWER + towers)
        parts = pool.map(sample, seeds, [armed] * towers, [player] * towers)
        chances, results, mine, theirs = np.array([row for part in parts for row in part]).T
    tenths = np.minimum(chances * 10, 9).astype(int)
    for tenth in range(10):
        said, won = chances[tenths == tenth], results[tenths == tenth]
        print(
            f"{10 * tenth:3} to {10 * tenth + 10:3}%: {len(said):5} positions, predicted {said.mean():6.1%}, "
            f"won {won.mean():6.1%}, off by {100 * (won - said).mean():+.1f}"
        )
    ours, rival = (np.mean((said - results) ** 2) for said in (chances, by_distances(mine, theirs, results)))
    print(f"Brier score: {ours:.4f}; from the distances alone: {rival:.4f}")


if __name__ == "__main__":
    main()
