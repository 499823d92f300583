"""What the commands share that play a series of games: their options, and what can stop their workers."""

import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

import click

from upstairs.analysis.simulation import trial
from upstairs.cli.console import cause, say
from upstairs.engine import files
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, Rules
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
