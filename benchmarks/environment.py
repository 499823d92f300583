"""Random steps of the environment, beside PettingZoo's Connect Four: ``python -m benchmarks.environment``.

Both run PettingZoo's usual loop, in turns of a tenth of a second of processor time: observe, sample an action
under the mask, and step. Resets are included, and so is making the route tables, afresh for each case. Only
steps with an action count. Connect Four is measured as ``env()`` gives it, and also bare of its wrappers.
"""

import time
from collections.abc import Iterator
from itertools import count

import click
from pettingzoo import AECEnv
from pettingzoo.classic import connect_four_v3

from upstairs import Rules
from upstairs.engine import route_tables
from upstairs.engine.rules import FLAGS
from upstairs.environment import env


def episodes(game: AECEnv) -> Iterator[int]:
    for number, agent in enumerate(game.possible_agents):
        game.action_space(agent).seed(number)
    for seed in count():
        game.reset(seed=seed)
        steps = 0
        for agent in game.agent_iter():
            observation, _reward, terminated, truncated, _info = game.last()
            if terminated or truncated:
                game.step(None)
            else:
                game.step(game.action_space(agent).sample(observation["action_mask"]))
                steps += 1
        yield steps


def rate(played: Iterator[int]) -> float:
    began, steps = time.process_time(), 0
    while time.process_time() - began < 0.1:
        steps += next(played)
    return steps / (time.process_time() - began)


@click.command()
@click.option("--turns", default=50, help="For each side of each case.")
def main(turns: int) -> None:
    cases = {f"{players} players": env(players=players) for players in (2, 3, 4)}
    cases |= {flag: env(rules=Rules(**{flag: True})) for flag in FLAGS}
    for name, ours in cases.items():
        route_tables.forget()
        sides = [episodes(one) for one in (ours, connect_four_v3.env(), connect_four_v3.raw_env())]
        rates = [list(map(rate, sides)) for _turn in range(turns)]
        mine, peer, bare = (sum(side) / turns for side in zip(*rates, strict=True))
        print(
            f"{name}: {mine:,.0f} a second, connect_four_v3 {peer:,.0f}, ratio {mine / peer:.2f} "
            f"(to the bare one {mine / bare:.2f})"
        )


if __name__ == "__main__":
    main()
