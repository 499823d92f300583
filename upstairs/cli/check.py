"""The command ``upstairs check``."""

import json
import sys

import click

from upstairs.analysis import survey
from upstairs.cli.console import open_document, problem_lines, say
from upstairs.engine import files, wording
from upstairs.engine.cards import FEATURES
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules
from upstairs.engine.seats import names, stand_ins
from upstairs.i18n import _, isolated, ngettext


@click.command(help=_("Read layouts or saved games, and print what they hold and their problems."))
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
        problems = problem_lines(layout)
        notes = [_("Note: {finding}").format(finding=finding) for finding in survey.findings(layout.tower)]
        lines += [*(problems or [_("There are no problems.")]), *notes, *_remedy(layout)]
        say("\n  ".join([f"{path}:", *lines]))
        fine = fine and not problems
    sys.exit(0 if fine else 1)


def _remedy(layout: Layout) -> list[str]:
    """The line for the layout file that mends the tower's problem, or begins to.

    It names fields as the card does.
    """
    cause = survey.cause(layout)
    if not (cause and cause.stroke):
        return []
    before, after = layout.cards[cause.card].entries(), cause.stroke.card.entries()
    [kind] = (kind for kind in FEATURES if before.get(kind) != after.get(kind))
    if cause.is_last:
        sentence = _("To mend it, give card {card} this line in the file: {line}")
    else:
        sentence = _("As a first step, give card {card} this line in the file: {line}")
    return [
        sentence.format(card=files.quoted(cause.card), line=f"{kind} = {json.dumps(after.get(kind, []))}")
    ]


def _about_layout(layout: Layout) -> list[str]:
    tower = layout.tower
    good = tower.good_starts(Rules())
    if layout.name:
        summary = ngettext(
            "The tower {name} has {cards} card, laid out as {grid}.",
            "The tower {name} has {cards} cards, laid out as {grid}.",
            len(layout.cards),
        )
    else:
        summary = ngettext(
            "The tower has no name and {cards} card, laid out as {grid}.",
            "The tower has no name and {cards} cards, laid out as {grid}.",
            len(layout.cards),
        )
    lines = [
        summary.format(
            name=files.quoted(layout.name),
            cards=len(layout.cards),
            grid=" / ".join(", ".join(map(isolated, row)) for row in layout.grid),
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
    rules = wording.rules_in_words(game.rules)
    summary = _("This is a saved game of {players}. Rounds: {rounds}. Moves: {moves}. Rules: {rules}.")
    return [
        summary.format(
            players=wording.listed(called), rounds=game.round, moves=len(game.history), rules=rules
        ),
        *stand_ins(game),
        game.log()[-1] if game.player is None else _("It is {name}’s turn.").format(name=called[game.player]),
    ]
