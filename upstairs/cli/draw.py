"""The command ``upstairs draw``."""

import sys
from functools import partial
from pathlib import Path

import click

from upstairs.art import export
from upstairs.cli.console import check_outputs, open_document, problem_lines, say, write_file
from upstairs.cli.series import read_rules
from upstairs.engine.files import FileKind
from upstairs.engine.game import Game
from upstairs.engine.rules import FLAGS, Rules
from upstairs.i18n import LANGUAGES, _

_KINDS = {kind.suffix: kind for kind in (FileKind.SVG, FileKind.PNG, FileKind.PDF)}


@click.command(help=_("Draw a layout or a saved game, or make its cards or a whole kit to print."))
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
@click.option("--kit", is_flag=True, help=_("Add the pieces and a rulebook to the cards of a .pdf."))
@click.option(
    "--rules",
    metavar="RULE,...",
    multiple=True,
    callback=read_rules,
    help=_("The kit’s variants and house rules, from: {names}. A saved game brings its own.").format(
        names=", ".join(FLAGS)
    ),
)
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help=_("The language of a .pdf. The default is the command’s."),
)
@click.option("--save-ink", is_flag=True, help=_("Draw a .pdf in outline."))
def draw(
    path: str,
    outputs: tuple[Path, ...],
    paper: str | None,
    kit: bool,
    rules: Rules | None,
    language: str | None,
    save_ink: bool,
) -> None:
    suffixes = {output.suffix.lower() for output in outputs}
    if not suffixes <= _KINDS.keys():
        raise click.UsageError(_("The output's name must end in .svg, .png or .pdf."))
    if paper and ".pdf" not in suffixes:
        raise click.UsageError(_("Only a .pdf has a paper size."))
    if (kit or language or save_ink) and ".pdf" not in suffixes:
        raise click.UsageError(_("Only a .pdf takes --kit, --language and --save-ink."))
    if rules and not kit:
        raise click.UsageError(_("Only a kit has rules. Add --kit."))
    targets = [(output, _KINDS[output.suffix.lower()]) for output in outputs]
    check_outputs(targets, [path])
    opened = open_document(path)
    if opened is None:
        sys.exit(1)
    layout = opened.layout if isinstance(opened, Game) else opened
    rules = rules or (opened.rules if isinstance(opened, Game) else None)
    to_pdf = partial(export.kit_pdf, rules=rules) if kit else export.cards_pdf

    def drawn(kind: FileKind) -> bytes:
        if kind is FileKind.PDF:
            return to_pdf(layout, paper or "a4", language=language, save_ink=save_ink)
        return export.png(opened) if kind is FileKind.PNG else opened._repr_svg_().encode()

    try:  # Draw everything first, so that a refusal leaves no file behind.
        contents = [drawn(kind) for _output, kind in targets]
    except ValueError as error:
        say(f"{path}: {error}", err=True)
        sys.exit(1)
    for output, data in zip(outputs, contents, strict=True):
        write_file(output, data)
    for problem in problem_lines(layout):
        say(f"{path}: {problem}", err=True)
