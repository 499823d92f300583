"""What a search for a better order gains, and its time beside that of a plain test in the same run.

python -m benchmarks.orders [LAYOUT] [--jobs J]
"""

import argparse
import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from upstairs import Layout
from upstairs.analysis.simulation import find_order, simulate
from upstairs.analysis.simulation.report import AIMS
from upstairs.analysis.simulation.statistics import mean_text, share_text

T = TypeVar("T")


def timed(call: Callable[[], T]) -> tuple[T, float, float]:
    """The result, the seconds on the clock, and the processor seconds, the workers' included."""
    before = os.times()
    result, after = call(), os.times()
    return result, after.elapsed - before.elapsed, sum(after[:4]) - sum(before[:4])


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a search for each aim, and show its offers.")
    parser.add_argument("layout", nargs="?", default="headquarters")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    layout = Layout.load(options.layout)
    _report, clock, baseline = timed(partial(simulate, layout, jobs=options.jobs))
    print(f"A test: {clock:.0f} s, {baseline:.0f} processor seconds", flush=True)
    for aim, (figure, _sign, _words) in AIMS.items():
        found, clock, work = timed(partial(find_order, layout, aim, jobs=options.jobs))
        print(f"{aim}: {clock:.0f} s, {work:.0f} processor seconds, {work / baseline:.1f} tests")
        was, *offers = (
            mean_text(one.rounds) if figure == "rounds" else share_text(one.endings[figure])
            for one in found.reports
        )
        print(f"  {was} -> {', '.join(offers)}. {found.verdict}", flush=True)


if __name__ == "__main__":
    main()
