"""The command line. Exit status 0 is success, 1 a file with problems, 2 wrong usage."""

import sys
from pathlib import Path

import click

from upstairs.analysis import survey
from upstairs.art import export
from upstairs.cli_simulate import simulate
from upstairs.console import cause, open_document, say
from upstairs.engine import files, wording
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules, flags_on
from upstairs.engine.seats import names
from upstairs.i18n import _


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=_("Learn and play Upstairs. With no command, this serves the app and opens it in your browser."),
)
@click.option(
    "--port", type=click.IntRange(1, 65535), help=_("The port. The default is 8866, or the next free one.")
)
@click.option(
    "--host", default="localhost", help=_("The address to serve on. Any but localhost needs a token.")
)
@click.option("--no-browser", is_flag=True, help=_("Do not open a browser."))
@click.version_option(package_name="upstairs")
@click.pass_context
def main(context: click.Context, port: int | None, host: str, no_browser: bool) -> None:
    if context.invoked_subcommand is None:
        from upstairs import addresses, server

        try:
            server.serve(host, port, browser=not no_browser)
        except addresses.CannotServe as error:
            say(str(error), err=True)
            sys.exit(1)


@main.command(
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
def lab(folder: Path, options: tuple[str, ...]) -> None:
    from upstairs.lab import copy_notebooks, describe, launch

    folder = folder.absolute()
    try:
        changes = copy_notebooks(folder)
    except OSError as error:
        message = _("The notebooks cannot be kept in {folder}: {cause} Choose another place with --folder.")
        say(message.format(folder=folder, cause=cause(error)), err=True)
        sys.exit(1)
    say(describe(folder, changes))
    launch(folder, options)


@main.command(help=_("Read layouts or saved games, and print what they hold and their problems."))
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
def check(paths: tuple[str, ...]) -> None:
    fine = True
    for path in paths:
        opened = open_document(path)
        if opened is None:
            fine = False
            continue
        layout = opened.layout if isinstance(opened, Game) else opened
        lines = [*(_about_game(opened) if isinstance(opened, Game) else ()), *_about_layout(layout)]
        problems = [_("Problem: {problem}").format(problem=problem) for problem in layout.problems()]
        notes = [_("Note: {finding}").format(finding=finding) for finding in survey.findings(layout.tower)]
        say("\n  ".join([f"{path}:", *lines, *(problems or [_("There are no problems.")]), *notes]))
        fine = fine and not problems
    sys.exit(0 if fine else 1)


@main.command(help=_("Draw a layout or a saved game, or make its cards to print."))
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


main.add_command(simulate)


def _about_layout(layout: Layout) -> list[str]:
    tower = layout.tower
    good = tower.good_starts(Rules())
    lines = [
        _("The tower {name} has {cards} cards, laid out as {grid}.").format(
            name=files.quoted(layout.name),
            cards=len(layout.cards),
            grid=" / ".join(map(", ".join, layout.grid)),
        ),
        _("Staircases: {stairs}. Escalators: {escalators}. Lift shafts: {shafts}.").format(
            stairs=len(tower.stairs), escalators=len(tower.escalators), shafts=len(tower.shafts)
        ),
    ]
    if good:
        steps = (f"{field} ({tower.distances(Rules())[field]})" for field in good)
        lines.append(
            _("Start fields, with their steps to the roof: {fields}.").format(fields=", ".join(steps))
        )
    if layout.guards:
        lines.append(_("Guards start on {fields}.").format(fields=wording.listed(layout.guards)))
    return lines


def _about_game(game: Game) -> list[str]:
    called = names(game.seats)
    rules = [_(wording.RULE_NAMES[flag]) for flag in flags_on(game.rules)] or [_("Base rules")]
    summary = _("This is a saved game of {players}. Rounds: {rounds}. Moves: {moves}. Rules: {rules}.")
    return [
        summary.format(
            players=wording.listed(called), rounds=game.round, moves=len(game.history), rules=", ".join(rules)
        ),
        game.log()[-1] if game.player is None else _("It is {name}’s turn.").format(name=called[game.player]),
    ]
