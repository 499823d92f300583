"""The command ``upstairs class``."""

from __future__ import annotations

import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upstairs.cli.console import cause, check_outputs, is_same_file, say, write_file
from upstairs.engine.files import FileKind
from upstairs.i18n import _, isolated

if TYPE_CHECKING:
    from upstairs.storage.classes.hand_ins import HandIn
    from upstairs.storage.classes.table import ClassTable, Pupil


@click.command("class", help=_("Print the table of a class from its pupils’ hand-ins, as files or links."))
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@click.option("--csv", metavar="OUT", type=Path, help=_("Also write one row for each pupil to this file."))
def class_table(sources: tuple[str, ...], csv: Path | None) -> None:
    from upstairs.lessons.syllabus import all_units  # These load the whole course.
    from upstairs.storage.classes.hand_ins import check_count, table_of

    if csv:
        if any(is_same_file(csv, Path(source)) for source in sources):
            message = _("That would overwrite the hand-in {path}. Choose another name.")
            raise click.UsageError(message.format(path=csv))
        check_outputs([(csv, FileKind.CSV)], [])
    read = list(map(_read, sources))
    if not all(read):  # A table without that pupil would look whole.
        sys.exit(1)
    try:
        check_count(hand_ins := [one for found in read for one in found])
    except ValueError as error:
        say(str(error), err=True)
        sys.exit(1)
    table = table_of(hand_ins, all_units())
    if csv:
        write_file(csv, table.to_csv().encode())
    say("\n".join(_lines(table)))


def _read(source: str) -> list[HandIn]:
    """What a file or a link holds, or nothing after saying what is wrong with it."""
    from upstairs.storage.classes import hand_ins

    is_link = hand_ins.has_link(source)
    try:
        if is_link:
            return hand_ins.read_links(source)
        with Path(source).open("rb") as file:
            return hand_ins.read_file(file.read(hand_ins.MAX_BYTES + 1), source)
    except OSError as error:
        say(_("{path} cannot be read: {cause}").format(path=source, cause=cause(error)), err=True)
    except ValueError as error:
        say(f"{f'…{source[-30:]}' if is_link else source}: {error}", err=True)
    return []


def _lines(table: ClassTable) -> Iterator[str]:
    from upstairs.storage.classes.table import check_score, own_word

    if table.hard_rules:
        yield _("Rules that most pupils got wrong")
    for rule in table.hard_rules:
        yield f"  {rule.title}: {table.share(rule)}"
        if rule.example:
            yield f"    {rule.example.caption()} {rule.example.question.ruling(rule.example.target).text}"
    yield from [""] * bool(table.hard_rules)
    numbers = [str(number) for number in range(1, len(table.units) + 1)]
    rows = [[_("Pupil"), _("Solved"), _("Stars"), _("Hints"), _("Final check"), *numbers]]
    for pupil in table.pupils:
        tasks = ("".join(_sign(pupil, task) for task in unit.tasks) for unit in table.units)
        rows.append(
            [isolated(pupil.name), *map(str, table.totals(pupil)), check_score(pupil.results), *tasks]
        )
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        yield "  ".join(cells).rstrip()
    yield ""
    yield from (f"{number}: {unit.title}" for number, unit in zip(numbers, table.units, strict=True))
    yield _("Each task shows its stars, a 0 if it is begun, or a dot. A check in brackets is not finished.")
    yield own_word()


def _sign(pupil: Pupil, task: str) -> str:
    return str(pupil.at(task).stars) if task in pupil.results.tasks else "."


def _width(text: str) -> int:
    """How many columns a terminal gives a text."""
    shown = [letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf")]
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)
