"""The command ``upstairs lab``."""

import os
import sys
import webbrowser
from pathlib import Path

import click

from upstairs.cli.console import cause, say
from upstairs.hosting import DATABASE_VARIABLE
from upstairs.i18n import _


@click.command(
    "lab",
    context_settings={"ignore_unknown_options": True},
    help=_("Open your own copy of the notebooks in JupyterLab. Further options go to JupyterLab."),
)
@click.option(
    "--folder",
    metavar="FOLDER",
    type=Path,
    default="upstairs-notebooks",
    help=_("Where your copy is kept. The default is ./upstairs-notebooks."),
)
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def jupyterlab(folder: Path, options: tuple[str, ...]) -> None:
    from upstairs.serving.instances import running_jupyterlab
    from upstairs.serving.jupyterlab_copy import copy_notebooks, describe, launch

    folder = folder.absolute()
    try:
        changes = copy_notebooks(folder)
    except OSError as error:
        message = _("The notebooks cannot be kept in {folder}: {cause} Choose another place with --folder.")
        say(message.format(folder=folder, cause=cause(error)), err=True)
        sys.exit(1)
    say(describe(folder, changes))
    # A second JupyterLab would edit the same notebooks as the first.
    is_plain_start = set(options) <= {"--no-browser", "--allow-root"} and not os.getenv(DATABASE_VARIABLE)
    if is_plain_start and (running := running_jupyterlab(folder)):
        url, token = running
        say(
            _("Upstairs is already running at {address}").format(
                address=f"{url}?token={token}" if token else url
            )
        )
        if "--no-browser" not in options:
            webbrowser.open(url)  # Other users could read a token in the browser's command line.
    else:
        launch(folder, options)
