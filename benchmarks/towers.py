"""Measure how the bundled towers shuffle and play, and what each rule does to the game.

    python -m benchmarks.towers [--games N] [--seed S] [--jobs J] [--write]

It prints the last tables of docs/figures.md. With --write, it puts them there.
"""

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from benchmarks.shuffles import ORDERS, playable_orders
from upstairs import Layout, Rules, resources
from upstairs.analysis.simulation import Comparison, Report, Trial, simulate
from upstairs.analysis.simulation.statistics import Share, change_text, share_text
from upstairs.engine.rules import flags_on

PAGE = Path(__file__).parents[1] / "docs" / "figures.md"
LAYOUTS = {name: Layout.load(name) for name in resources.bundled_layouts()}
EARLY = 5
"""A game that is over by this round was hardly a game."""
CHANGES = [
    ("headquarters", Rules(), Rules(easy=True)),
    ("headquarters", Rules(), Rules(armed=True)),
    ("headquarters", Rules(), Rules(backtracking=True)),
    ("headquarters", Rules(), Rules(exact_finish=True)),
    ("headquarters", Rules(), Rules(forced_escalators=True)),
    ("emporium", Rules(), Rules(forced_escalators=True)),
    ("headquarters", Rules(armed=True), Rules(armed=True, short_sight=True)),
]

Rows = Iterator[Sequence[object]]
Simulate = Callable[[Trial, int], Report]


def shuffles() -> Rows:
    yield "Tower", "Steps from the starts", "Playable orders", "With `forced_escalators`"
    for layout in LAYOUTS.values():
        lengths = [layout.tower.distances(Rules())[start] for start in layout.tower.good_starts(Rules())]
        counts = [playable_orders(layout, Rules(forced_escalators=forced)) for forced in (False, True)]
        yield layout.name, f"{min(lengths)}–{max(lengths)}", *(f"{n:,} ({n / ORDERS:.1%})" for n in counts)


def games(play: Simulate, count: int) -> Rows:
    yield (
        "Tower",
        "Players",
        "Games",
        "Rounds",
        f"Over by round {EARLY}",
        "Trapped",
        "Unfinished",
        "Start player wins",
    )
    for layout in LAYOUTS.values():
        for players, played in ((2, count), (4, count // 5)):
            report = play(Trial(layout, players=players), played)
            early = Share(sum(result.rounds <= EARLY for result in report.results), played)
            yield (
                *(layout.name, players, f"{played:,}"),
                "{} ({}–{})".format(*map(report.percentile, (50, 10, 90))),
                *map(share_text, (early, report.endings["trapped"])),
                report.endings["unfinished"].part,
                share_text(report.wins_by_seat[0]),
            )


def rules(play: Simulate, count: int) -> Rows:
    endings = ("roof", "trapped", "shot", "draw", "unfinished")
    yield "Rules", "Tower", "Mean rounds", "Change in rounds", *map(str.capitalize, endings)
    for name, before, after in CHANGES:
        trial = Trial(LAYOUTS[name], rules=before)
        both = Comparison(play(trial, count), play(replace(trial, rules=after), count))
        cells = []
        for ending in endings:
            low, high = both.endings[ending].interval or (0, 0)
            shares = "{:.0%} → {:.0%}".format(*(report.endings[ending].value for report in both.reports))
            happens = any(report.endings[ending].part for report in both.reports)
            cells.append("–" if not happens else shares if low <= 0 <= high else f"**{shares}**")
        yield (
            " → ".join(", ".join(f"`{flag}`" for flag in flags_on(one)) or "base" for one in (before, after)),
            trial.layout.name,
            " → ".join(f"{report.rounds.value:.1f}" for report in both.reports),
            change_text(both.rounds),
            *cells,
        )


def markdown(rows: Rows) -> str:
    heading, *body = rows
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (heading, ["---"] * len(heading), *body))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how the bundled towers shuffle and play.")
    parser.add_argument("--games", type=int, default=1500, help="some tables get a third or a fifth as many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--write", action="store_true", help="replace them in docs/figures.md")
    options = parser.parse_args()
    play = cache(partial(simulate, seed=options.seed, jobs=options.jobs))
    count, tables = options.games, []
    for rows in (shuffles(), games(play, count), rules(play, count // 3)):
        tables.append(markdown(rows))
        print(tables[-1], flush=True)
    if options.write:
        before, heading, figures = PAGE.read_text(encoding="utf-8").partition("\n## The towers\n")
        figures = re.sub(r"(?m)(^\|.*\n)+", lambda _old: tables.pop(0), figures)
        PAGE.write_text(before + heading + figures, encoding="utf-8")


if __name__ == "__main__":
    main()
