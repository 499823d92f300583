"""The command ``upstairs``, which serves the app unless one of the other commands follows it."""

import os
import sys
from pathlib import Path

import click

from upstairs.cli import INTERRUPTED
from upstairs.cli.check import check
from upstairs.cli.class_table import class_table
from upstairs.cli.console import say
from upstairs.cli.draw import draw
from upstairs.cli.handout import handout
from upstairs.cli.jupyterlab import jupyterlab
from upstairs.cli.match import match
from upstairs.cli.order import order
from upstairs.cli.simulate import simulate
from upstairs.hosting import DATABASE_VARIABLE
from upstairs.i18n import _


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # Click would end with status 1, which here means a file with problems.
            say(_("The command was stopped."), err=True)
            sys.exit(INTERRUPTED)


@click.group(
    cls=_Commands,
    commands=[check, class_table, draw, handout, jupyterlab, match, order, simulate],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=_("Learn and play Upstairs. With no command, this serves the app and opens it in your browser."),
)
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    help=_("The port. The default is 8866, or another if that is taken."),
)
@click.option(
    "--host", default="localhost", help=_("The address to serve on. Any but localhost needs a token.")
)
@click.option(
    "--max-pages",
    type=click.IntRange(min=1),
    help=_("How many pages may be open at once. The default fits this computer's memory."),
)
@click.option(
    "--folder",
    metavar="FOLDER",
    type=Path,
    help=_("Serve your own copy of the notebooks, which “upstairs lab” has made."),
)
@click.option(
    "--database",
    metavar="URL",
    envvar=DATABASE_VARIABLE,
    help=_("Where rooms are kept, as in postgresql://user@host/name. The default is an SQLite file."),
)
@click.option("--new-token", is_flag=True, help=_("Make a new token, and end all logins with the old one."))
@click.option("--no-browser", is_flag=True, help=_("Do not open a browser."))
@click.version_option(package_name="upstairs")
@click.pass_context
def upstairs(
    context: click.Context,
    port: int | None,
    host: str,
    max_pages: int | None,
    folder: Path | None,
    database: str | None,
    new_token: bool,
    no_browser: bool,
) -> None:
    if folder and context.invoked_subcommand:
        raise click.UsageError(
            _("Before a command, --folder means nothing. Write: upstairs lab --folder FOLDER")
        )
    if database and context.invoked_subcommand in (None, "lab"):
        _use_database(database)
    if context.invoked_subcommand is None:
        from upstairs.serving import addresses, server

        try:
            server.serve(host, port, max_pages, browser=not no_browser, folder=folder, new_token=new_token)
        except addresses.CannotServe as error:
            say(str(error), err=True)
            sys.exit(1)


def _use_database(text: str) -> None:
    """Pass the database's URL on to the kernels.

    If the database cannot be reached, only warn, since everything but rooms works without it.
    """
    from upstairs.storage.database.connection import Database, read_url
    from upstairs.storage.database.trouble import DatabaseTrouble

    try:
        url = read_url(text).render_as_string(hide_password=False)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--database") from None
    os.environ[DATABASE_VARIABLE] = url
    try:
        Database(url).close()
    except DatabaseTrouble as error:
        message = _("Rooms will not work until this is mended: {cause}")
        say(message.format(cause=error), err=True)
