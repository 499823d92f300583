"""What the commands that play many games have in common: options, checks before playing, and output."""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from upstairs import bots
from upstairs.analysis.simulation import trial
from upstairs.analysis.simulation.report import Summary
from upstairs.analysis.tournament import ScoreTable
from upstairs.cli import series
from upstairs.cli.console import cannot_write, cause, check_outputs, open_document, say, write_file
from upstairs.engine import files
from upstairs.engine.cards import LayoutError
from upstairs.engine.files import FileKind, is_read_only
from upstairs.engine.game import Game
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.i18n import _

_BASE = "base"


def within(allowed: range) -> click.IntRange:
    return click.IntRange(allowed[0], allowed[-1])


def read_rules(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> Rules | None:
    names = [name.lower().replace("-", "_") for text in texts for name in text.replace(",", " ").split()]
    for name in names:
        if name not in (*FLAGS, _BASE):
            message = _("No rule is called {name}. The rules are: {names}.")
            message = message.format(name=files.quoted(name), names=", ".join(FLAGS))
            raise click.BadParameter(files.suggest(message, name, FLAGS))
    return Rules(**{flag: flag in names for flag in FLAGS}) if texts else None


SEED = click.option(
    "--seed", type=int, default=trial.DEFAULT_SEED, help=_("The same seed gives the same report.")
)
JOBS = click.option(
    "--jobs", type=within(trial.JOBS), help=_("How many processes. The default is one for each core.")
)
CSV = click.option(
    "--csv", metavar="FILE", type=Path, help=_("Also write one row for each game to this file.")
)
JSON = click.option("--json", "as_json", is_flag=True, help=_("Print JSON instead of text."))
RULES = click.option(
    "--rules",
    metavar="RULE,...",
    multiple=True,
    callback=read_rules,
    help=_("Variants and house rules, from: {names}.").format(names=", ".join(FLAGS)),
)
GUARDS = click.option(
    "--guards", type=within(GUARD_COUNTS), help=_("How many guards. The default is what the layout has.")
)
MAX_ROUNDS = click.option(
    "--max-rounds",
    type=within(trial.ROUNDS),
    default=trial.DEFAULT_ROUNDS,
    help=_("Stop a game after so many rounds."),
)


@contextmanager
def worker_failures_explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        say(_("A worker process was ended, perhaps for lack of memory. Try fewer with --jobs."), err=True)
        sys.exit(1)
    except OSError as error:
        say(_("The worker processes cannot be started: {cause}").format(cause=cause(error)), err=True)
        sys.exit(1)


F = TypeVar("F", bound=Callable[..., None])

_OPTIONS = (
    series.SEED,
    series.JOBS,
    series.JSON,
    series.CSV,
    click.option(
        "--players",
        type=series.within(PLAYER_COUNTS),
        default=min(PLAYER_COUNTS),
        help=_("How many players."),
    ),
    series.RULES,
    series.GUARDS,
    click.option(
        "--bot",
        type=click.Choice(bots.NAMES, case_sensitive=False),
        multiple=True,
        default=[trial.DEFAULT_BOT],
        help=_("Who plays. Give it once for all seats, or once for each."),
    ),
    series.MAX_ROUNDS,
    click.option(
        "--choose-starts", is_flag=True, help=_("Let the bots choose their start fields, not the lot.")
    ),
)


def trial_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def open_trial(
    path: str, rules: Rules | None, bot: tuple[str, ...], choose_starts: bool, **conditions: Any
) -> trial.Trial:
    """The trial that the options stand for. If there is none, the command says why and ends."""
    opened = open_document(path)
    if opened is None:
        sys.exit(1)
    conditions |= {
        "rules": rules or Rules(),
        "bot": bot if bot[1:] else bot[0],
        "starts_by_lot": not choose_starts,
    }
    try:
        return trial.Trial(opened.layout if isinstance(opened, Game) else opened, **conditions)
    except LayoutError as error:
        say(f"{path}: {error}", err=True)
        sys.exit(1)
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def check_before_playing(csv: Path | None, inputs: Iterable[str], layouts: Iterable[Path] = ()) -> None:
    """Check the files to be written now, so that the command does not fail after its last game."""
    outputs = [(path, FileKind.LAYOUT) for path in layouts] + ([(csv, FileKind.CSV)] if csv else [])
    check_outputs(outputs, inputs)
    for path, _kind in outputs:
        try:
            if path.is_dir() or not path.parent.is_dir():
                raise click.UsageError(_("{path} is no file in an existing folder.").format(path=path))
            if is_read_only(path):
                raise click.UsageError(_("{path} is read-only.").format(path=path))
        except OSError as error:
            cannot_write(path, error)


def hand_over(summary: Summary | ScoreTable, as_json: bool, csv: Path | None) -> None:
    say(summary.to_json().rstrip() if as_json else str(summary))
    if csv:
        write_file(csv, summary.to_csv().encode())
