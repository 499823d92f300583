"""The command ``upstairs draw``."""

import sys
from pathlib import Path

import click

from upstairs.art import export
from upstairs.cli.console import cause, open_document, problem_lines, say
from upstairs.engine import files
from upstairs.engine.game import Game
from upstairs.i18n import _


@click.command(help=_("Draw a layout or a saved game, or make its cards to print."))
@click.argument("path", metavar="FILE")
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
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
def draw(path: str, outputs: tuple[Path, ...], paper: str | None) -> None:
    suffixes = {output.suffix.lower() for output in outputs}
    if not suffixes <= {".svg", ".png", ".pdf"}:
        raise click.UsageError(_("The output's name must end in .svg, .png or .pdf."))
    if paper and ".pdf" not in suffixes:
        raise click.UsageError(_("Only a .pdf has a paper size."))
    opened = open_document(path)
    if opened is None:
        sys.exit(1)
    layout = opened.layout if isinstance(opened, Game) else opened
    for output in outputs:
        if output.suffix.lower() == ".pdf":
            _write(output, export.cards_pdf(layout, paper or "a4"))
        else:
            _write(
                output,
                export.png(opened) if output.suffix.lower() == ".png" else opened._repr_svg_().encode(),
            )
    for warning in filter(
        None, [*problem_lines(layout), ".pdf" in suffixes and export.print_warning(layout)]
    ):
        say(f"{path}: {warning}", err=True)


def _write(output: Path, data: bytes) -> None:
    try:
        files.write_bytes(output, data)
    except OSError as error:
        say(_("{path} cannot be written: {cause}").format(path=output, cause=cause(error)), err=True)
        sys.exit(1)
