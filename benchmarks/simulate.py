"""How much faster a simulation is in two processes than in one, the starting of the processes included.

    python benchmarks/simulate.py [--games N] [--repeats R] [--jobs J]

It needs a quiet machine. It fails if the gain is under 85% of the ideal, or if the reports differ.
"""

import argparse
import sys
from statistics import median
from time import perf_counter

from upstairs import Layout
from upstairs.analysis.simulation import simulate

EFFICIENCY = 0.85


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a simulation in one process and in several.")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    layout, gains, reports = Layout.load("headquarters"), [], set()
    for _repeat in range(options.repeats):
        seconds = []
        for jobs in (1, options.jobs):
            began = perf_counter()
            reports.add(simulate(layout, options.games, jobs=jobs).to_json())
            seconds.append(perf_counter() - began)
            print(f"jobs={jobs}: {seconds[-1]:.1f} s, {options.games / seconds[-1]:.0f} games a second")
        gains.append(seconds[0] / seconds[1])
    target = EFFICIENCY * options.jobs
    print(f"Median gain: {median(gains):.2f}x ({min(gains):.2f} to {max(gains):.2f}). Target: {target:.2f}x.")
    print("All reports are equal." if len(reports) == 1 else "The reports differ.")
    sys.exit(median(gains) < target or len(reports) > 1)


if __name__ == "__main__":
    main()
