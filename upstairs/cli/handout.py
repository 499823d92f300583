"""The command ``upstairs handout``."""

import sys
from pathlib import Path

import click

from upstairs.cli.console import cause, check_outputs, say, write_file
from upstairs.engine.files import FileKind
from upstairs.i18n import _


@click.command(help=_("Run a lesson’s notebook, and write it as a page to print."))
@click.argument("path", metavar="NOTEBOOK", type=Path)
@click.option(
    "-o",
    "--output",
    metavar="OUT.html",
    required=True,
    type=Path,
    help=_("The page to write. Print it from a browser."),
)
@click.option("--answers", is_flag=True, help=_("Make the teacher’s copy, with every task solved."))
def handout(path: Path, output: Path, answers: bool) -> None:
    if output.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(
            _("The output’s name must end in .html. For a PDF, print that page in a browser.")
        )
    check_outputs([(output, FileKind.HTML)], [])
    from upstairs.serving.jupyterlab_copy import OwnKernel
    from upstairs.ui.pages.learn.handout import document

    try:
        page = document.handout(path, OwnKernel(), answers=answers)
    except OSError as error:
        say(_("{path} cannot be read: {cause}").format(path=path, cause=cause(error)), err=True)
        sys.exit(1)
    except document.HandoutError as error:
        say(f"{path}: {error}", err=True)
        sys.exit(1)
    write_file(output, page.encode(errors="replace"))
