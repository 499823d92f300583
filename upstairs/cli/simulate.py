"""The command ``upstairs simulate``."""

import sys
from pathlib import Path
from typing import Any

import click

from upstairs.analysis.simulation import run, trial
from upstairs.analysis.simulation.workers import shown_progress
from upstairs.cli import INTERRUPTED, series
from upstairs.cli.console import say
from upstairs.cli.series import check_before_playing, hand_over, open_trial, trial_options
from upstairs.engine.rules import Rules
from upstairs.i18n import _


def _read_sets(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[Rules | None]:
    """Giving the option again adds to a set of rules, as it does for --rules. A slash begins the next set."""
    sets = ",".join(texts).split("/") if texts else []
    return [series.read_rules(context, option, (text,)) for text in sets]


@click.command(
    context_settings={"show_default": True},
    help=_("Let computers play a layout many times, and report how long and how fair its games are."),
)
@click.argument("path", metavar="LAYOUT")
@click.option(
    "--games", type=series.within(trial.GAMES), default=trial.DEFAULT_GAMES, help=_("How many games.")
)
@trial_options
@click.option(
    "--against",
    metavar="LAYOUT",
    multiple=True,
    help=_("Compare with another layout, on the same dice. Give it once for each."),
)
@click.option(
    "--against-rules",
    metavar="RULE,...[/RULE,...]",
    multiple=True,
    callback=_read_sets,
    help=_(
        'Compare with other rules, on the same dice. A slash parts several sets, and "base" stands for none.'
    ),
)
def simulate(
    path: str,
    games: int,
    seed: int,
    jobs: int | None,
    as_json: bool,
    csv: Path | None,
    rules: Rules | None,
    against: tuple[str, ...],
    against_rules: list[Rules | None],
    **conditions: Any,
) -> None:
    check_before_playing(csv, [path, *against])
    trials = [open_trial(path, rules, **conditions)]
    for other in against or ([path] if against_rules else []):
        trials += [open_trial(other, one, **conditions) for one in against_rules or [rules]]
    try:
        with shown_progress(games * len(trials)) as advance, series.worker_failures_explained():
            summary = run.summarise(trials, games, seed, jobs=jobs, progress=advance)
    except KeyboardInterrupt:
        say(_("The simulation was stopped."), err=True)
        sys.exit(INTERRUPTED)
    hand_over(summary, as_json, csv)
