"""The command ``upstairs draw``."""

import sys
from pathlib import Path

import click

from upstairs.art import export
from upstairs.cli.console import cause, open_document, say
from upstairs.engine import files
from upstairs.engine.game import Game
from upstairs.i18n import _


@click.command(help=_("Draw a layout or a saved game, or make its cards to print."))
@click.argument("path", metavar="FILE")
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    required=True,
    type=Path,
    help=_("The file to write: .svg or .png for a picture, .pdf for cards."),
)
@click.option(
    "--paper",
    type=click.Choice(list(export.PAPERS), case_sensitive=False),
    help=_("The paper for a .pdf. The default is a4."),
)
def draw(path: str, output: Path, paper: str | None) -> None:
    suffix = output.suffix.lower()
    if suffix not in (".svg", ".png", ".pdf"):
        raise click.UsageError(_("The output's name must end in .svg, .png or .pdf."))
    if paper and suffix != ".pdf":
        raise click.UsageError(_("Only a .pdf has a paper size."))
    opened = open_document(path)
    if opened is None:
        sys.exit(1)
    if suffix == ".pdf":
        data = export.cards_pdf(opened.layout if isinstance(opened, Game) else opened, paper or "a4")
    else:
        data = export.png(opened) if suffix == ".png" else opened._repr_svg_().encode()
    try:
        files.write_bytes(output, data)
    except OSError as error:
        say(_("{path} cannot be written: {cause}").format(path=output, cause=cause(error)), err=True)
        sys.exit(1)
