"""The command ``upstairs match``."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from pkgutil import resolve_name
from tempfile import mkdtemp
from typing import Any, cast

import click

from upstairs import bots
from upstairs.analysis.simulation import trial
from upstairs.bots.calling import Entrant, check_entrant
from upstairs.cli import series
from upstairs.cli.console import open_document, say
from upstairs.engine.cards import LayoutError
from upstairs.engine.files import MAX_NAME, quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import PLAYER_COUNTS
from upstairs.engine.seats import bot_name
from upstairs.i18n import _


@click.command(
    context_settings={"show_default": True},
    help=_(
        "Hold a tournament of computer players, with the seats turned on the same dice. "
        "A player is one of {names}, or your own as module:Class."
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
@series.SEED
@series.JOBS
@series.JSON
@click.option(
    "--players",
    type=series.within(PLAYER_COUNTS),
    default=min(PLAYER_COUNTS),
    help=_("How many play in each game."),
)
@series.RULES
@series.GUARDS
@series.MAX_ROUNDS
def match(written: tuple[str, ...], paths: tuple[str, ...], as_json: bool, **options: Any) -> None:
    from upstairs.analysis.tournament import tournament

    entrants = dict(zip(_labels(written), map(_entrant, written), strict=True))
    layouts = list(map(_layout, paths))
    try:
        with series.worker_failures_explained():
            table = tournament(entrants, layouts, **options)
    except bots.PlayerError as error:
        error.game.save(path := Path(mkdtemp(prefix="upstairs-"), "game.toml"))
        say(f"{error}\n{_('The game up to there is saved in {path}').format(path=path)}", err=True)
        sys.exit(1)
    except LayoutError as error:
        say(str(error), err=True)
        sys.exit(1)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    say(table.to_json().rstrip() if as_json else str(table))


def _labels(written: Sequence[str]) -> list[str]:
    """The players' names in the table.

    Repeated names are numbered, and a long name is cut at its beginning.
    """
    names = [bot_name(text)[3 - MAX_NAME :] for text in written]
    return [
        f"{name} {names[: i + 1].count(name)}" if names.count(name) > 1 else name
        for i, name in enumerate(names)
    ]


def _entrant(text: str) -> Entrant:
    entrant = _imported(text) if ":" in text else text
    try:
        check_entrant(entrant)
    except (TypeError, ValueError) as error:
        raise click.UsageError(str(error)) from None
    return entrant


def _imported(text: str) -> Entrant:
    """Import a player that is given as module:Class.

    Like `python -m`, this looks in the current folder first.
    """
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        with redirect_stdout(sys.stderr):
            return cast(Entrant, resolve_name(text.replace(".py:", ":")))
    except (Exception, SystemExit) as error:
        message = _("The player {name} cannot be loaded: {cause}")
        cause = f"{type(error).__name__}: {error}"
        raise click.UsageError(message.format(name=quoted(text), cause=cause)) from None


def _layout(path: str) -> Layout:
    opened = open_document(path)
    if opened is None:
        sys.exit(1)
    return opened.layout if isinstance(opened, Game) else opened
