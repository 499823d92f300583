"""The command ``upstairs order``."""

import sys
from pathlib import Path
from typing import Any

import click

from upstairs.analysis.simulation import orders
from upstairs.analysis.simulation.orders import OFFERS
from upstairs.analysis.simulation.report import AIMS, Aim
from upstairs.analysis.simulation.workers import shown_progress
from upstairs.cli import series
from upstairs.cli.console import say, write_file
from upstairs.cli.series import check_before_playing, hand_over, open_trial, trial_options
from upstairs.i18n import _

_AIMS: dict[str, Aim] = {aim.replace("_", "-"): aim for aim in AIMS}


@click.command(
    context_settings={"show_default": True, "token_normalize_func": lambda word: word.replace("_", "-")},
    help=_("Search for a better order of a layout's nine cards, and offer three."),
)
@click.argument("path", metavar="LAYOUT")
@click.option(
    "--aim",
    type=click.Choice(list(_AIMS), case_sensitive=False),
    required=True,
    help=_("What should change."),
)
@click.option(
    "--pin", metavar="CARD", multiple=True, help=_("A card that keeps its place. Give it once for each.")
)
@click.option(
    "-o",
    "--output",
    "outputs",
    metavar="OUT",
    multiple=True,
    type=Path,
    help=_("Save the first order as a layout file. Give it again for the second and the third."),
)
@click.option(
    "--effort", type=click.FloatRange(*orders.EFFORTS), default=1, help=_("Multiplies the number of games.")
)
@trial_options
def order(
    path: str,
    aim: str,
    pin: tuple[str, ...],
    outputs: tuple[Path, ...],
    effort: float,
    seed: int,
    jobs: int | None,
    as_json: bool,
    csv: Path | None,
    **conditions: Any,
) -> None:
    if len(outputs) > OFFERS:
        raise click.UsageError(_("There are only three orders to save."))
    check_before_playing(csv, [path], outputs)
    trial = open_trial(path, **conditions)
    try:
        with shown_progress(100, _("Searching")) as advance, series.worker_failures_explained():
            found = orders.find_order(
                trial, _AIMS[aim], pin, seed, effort=effort, jobs=jobs, progress=advance
            )
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    hand_over(found, as_json, csv)
    for output, layout in zip(outputs, found.layouts, strict=False):
        write_file(output, layout.dumps().encode())
    for output in outputs[len(found.layouts) :]:
        say(_("No order is left for {path}.").format(path=output), err=True)
    sys.exit(len(outputs) > len(found.layouts))
