"""The command ``upstairs simulate``."""

import json
import sys
from collections.abc import Sequence
from typing import Any

import click

from upstairs import bots
from upstairs.analysis.simulation import trial
from upstairs.analysis.simulation.report import FORMAT, Summary
from upstairs.cli import INTERRUPTED, series
from upstairs.cli.console import open_document, say
from upstairs.engine.cards import LayoutError
from upstairs.engine.game import Game
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.i18n import _


@click.command(
    context_settings={"show_default": True},
    help=_("Let computers play a layout many times, and report how long and how fair its games are."),
)
@click.argument("path", metavar="LAYOUT")
@click.option(
    "--games", type=series.within(trial.GAMES), default=trial.DEFAULT_GAMES, help=_("How many games.")
)
@series.SEED
@series.JOBS
@series.JSON
@click.option(
    "--players", type=series.within(PLAYER_COUNTS), default=min(PLAYER_COUNTS), help=_("How many players.")
)
@series.RULES
@series.GUARDS
@click.option(
    "--bot",
    "names",
    type=click.Choice(bots.NAMES, case_sensitive=False),
    multiple=True,
    default=[trial.DEFAULT_BOT],
    help=_("Who plays. Give it once for all seats, or once for each."),
)
@series.MAX_ROUNDS
@click.option("--choose-starts", is_flag=True, help=_("Let the bots choose their start fields, not the lot."))
@click.option(
    "--against",
    metavar="LAYOUT",
    multiple=True,
    help=_("Compare with another layout, on the same dice. Give it once for each."),
)
@click.option(
    "--against-rules",
    metavar="RULE,...",
    multiple=True,
    callback=series.read_rules,
    help=_('Compare with other rules, on the same dice. "base" stands for none.'),
)
def simulate(
    path: str,
    games: int,
    seed: int,
    jobs: int | None,
    as_json: bool,
    rules: Rules | None,
    names: tuple[str, ...],
    choose_starts: bool,
    against: tuple[str, ...],
    against_rules: Rules | None,
    **shared: Any,
) -> None:
    shared |= {"bot": names[0] if len(names) == 1 else names, "starts_by_lot": not choose_starts}
    trials = [_trial(path, rules or Rules(), shared)]
    for other in against or ([path] if against_rules else []):
        trials.append(_trial(other, against_rules or trials[0].rules, shared))
    try:
        summary = _play(trials, games, seed, jobs)
    except KeyboardInterrupt:
        say(_("The simulation was stopped."), err=True)
        sys.exit(INTERRUPTED)
    say(_json(summary) if as_json else "\n\n\n".join(map(str, summary)))


def _json(summary: Sequence[Summary]) -> str:
    if len(summary) == 1:
        return summary[0].to_json().rstrip()
    each = [one.to_dict() for one in summary]
    return json.dumps({"format": FORMAT, "kind": "comparisons", "comparisons": each}, indent=2)


def _trial(path: str, rules: Rules, shared: dict[str, Any]) -> trial.Trial:
    opened = open_document(path)
    if opened is None:
        sys.exit(1)
    try:
        return trial.Trial(opened.layout if isinstance(opened, Game) else opened, rules=rules, **shared)
    except LayoutError as error:
        say(f"{path}: {error}", err=True)
        sys.exit(1)
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def _play(trials: list[trial.Trial], games: int, seed: int, jobs: int | None) -> Sequence[Summary]:
    from upstairs.analysis.simulation import run
    from upstairs.analysis.simulation.progress import shown_progress

    with shown_progress(games * len(trials)) as advance, series.worker_failures_explained():
        if len(trials) == 1:
            return [run.simulate(trials[0], games, seed, jobs=jobs, progress=advance)]
        return run.compare_each(trials[0], trials[1:], games, seed, jobs=jobs, progress=advance)
