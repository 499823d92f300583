"""How often a test with the editor's defaults finds a planted flaw, and finds one in a sound tower.

python -m benchmarks.findings [--seeds N] [--jobs J]
"""

import argparse

from tests.flaws import PLANTED
from upstairs import Layout, resources
from upstairs.analysis.simulation import simulate
from upstairs.analysis.simulation.findings import TEST_GAMES

FIRST_SEED = 2
"""The limits come from the bundled towers' games with the seed 1."""


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the findings on flawed and on sound towers.")
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    towers = {**PLANTED, **{name: (Layout.load(name), ()) for name in resources.bundled_layouts()}}
    for name, (layout, cards) in towers.items():
        seeds = range(FIRST_SEED, FIRST_SEED + options.seeds)
        tests = [simulate(layout, TEST_GAMES, seed, jobs=options.jobs).findings for seed in seeds]
        hits = sum(any(one.kind == name and one.card in cards for one in test) for test in tests)
        others = [f"{one.kind} on {one.card}" for test in tests for one in test if one.card not in cards]
        planted = f"found in {hits} of {len(tests)} tests" if cards else "sound"
        print(f"{name}: {planted}. On other cards: {', '.join(others) or 'nothing'}.", flush=True)


if __name__ == "__main__":
    main()
