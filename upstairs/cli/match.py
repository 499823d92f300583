"""The command ``upstairs match``."""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NoReturn

import click

from upstairs import bots
from upstairs.analysis.simulation import trial
from upstairs.analysis.simulation.player_files import PlayerFile
from upstairs.analysis.simulation.workers import TIME_LIMIT
from upstairs.analysis.tournament import TIME_LIMITS, tournament
from upstairs.bots.calling import Entrant, check_entrant
from upstairs.cli import series
from upstairs.cli.console import cause, open_document, say
from upstairs.engine.cards import LayoutError
from upstairs.engine.files import MAX_NAME
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import PLAYER_COUNTS
from upstairs.engine.seats import bot_name
from upstairs.i18n import _


@click.command(
    context_settings={"show_default": True},
    help=_(
        "Hold a tournament of computer players, with the seats turned on the same dice. "
        "A player is one of {names}, a .py file with one Bot in it, or module:Class. "
        "Players are code that runs with your rights, so run only those that you trust."
    ).format(names=", ".join(bots.NAMES)),
)
@click.argument("written", metavar="PLAYER PLAYER...", nargs=-1, required=True)
@click.option(
    "--layout",
    "paths",
    metavar="LAYOUT",
    multiple=True,
    default=["headquarters"],
    help=_("The tower. Several take turns."),
)
@click.option(
    "--games",
    type=series.within(trial.GAMES),
    default=trial.DEFAULT_GAMES,
    help=_("How many games each pair or group plays."),
)
@click.option(
    "--forfeit", is_flag=True, help=_("A player that fails loses that game, and the tournament goes on.")
)
@click.option(
    "--time-limit",
    metavar="SECONDS",
    type=click.FloatRange(*TIME_LIMITS),
    default=TIME_LIMIT,
    help=_("How long a player of your own may take for one decision."),
)
@series.SEED
@series.JOBS
@series.JSON
@series.CSV
@click.option(
    "--players",
    type=series.within(PLAYER_COUNTS),
    default=min(PLAYER_COUNTS),
    help=_("How many play in each game."),
)
@series.RULES
@series.GUARDS
@series.MAX_ROUNDS
def match(
    written: tuple[str, ...], paths: tuple[str, ...], as_json: bool, csv: Path | None, **options: Any
) -> None:
    series.check_before_playing(csv, paths)
    entrants = dict(zip(_labels(written), map(_entrant, written), strict=True))
    layouts = list(map(_layout, paths))
    try:
        with series.worker_failures_explained():
            table = tournament(entrants, layouts, **options)
    except bots.PlayerError as error:
        _stop(error)
    except LayoutError as error:
        say(str(error), err=True)
        sys.exit(1)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    series.hand_over(table, as_json, csv)


def _stop(error: bots.PlayerError) -> NoReturn:
    if not error.fault.while_loading:
        error.game.save(path := Path(mkdtemp(prefix="upstairs-"), "game.toml"))
        say(f"{error}\n{_('The game up to there is saved in {path}').format(path=path)}", err=True)
    elif str(error.game.seats[error.seat].bot).endswith(".py"):
        say(str(error), err=True)
    else:
        raise click.UsageError(str(error))  # Most likely, module:Class is misspelt.
    sys.exit(1)


def _labels(written: Sequence[str]) -> list[str]:
    """The players' names in the table.

    A file gives its name or, if that is taken, its path. Repeated players are numbered, and a long name is
    cut at its beginning.
    """
    short = {text: Path(text).stem if text.endswith(".py") else bot_name(text) for text in written}
    uses = Counter(short.values())
    names = [text if text.endswith(".py") and uses[short[text]] > 1 else short[text] for text in written]
    names = [name[3 - MAX_NAME :] for name in names]
    labels: list[str] = []
    for name in names:
        numbered = (f"{name} {number}" for number in count(1))
        free = (label for label in numbered if label not in names + labels)
        labels.append(next(free) if names.count(name) > 1 else name)
    return labels


def _entrant(text: str) -> Entrant:
    """Like `python -m`, module:Class is looked for in the current folder first."""
    source, _colon, attribute = (text, "", "") if text.endswith(".py") else text.rpartition(":")
    if source.endswith(".py"):
        path = Path(source).absolute()
        try:
            path.stat()
        except OSError as error:
            say(_("{path} cannot be read: {cause}").format(path=source, cause=cause(error)), err=True)
            sys.exit(1)
        return PlayerFile(path.parent, path.name, attribute)
    if source and attribute:
        return PlayerFile(Path.cwd(), source, attribute)
    try:
        check_entrant(text)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    return text


def _layout(path: str) -> Layout:
    opened = open_document(path)
    if opened is None:
        sys.exit(1)
    return opened.layout if isinstance(opened, Game) else opened
