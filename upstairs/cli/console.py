"""What the commands share: opening and writing a file, and printing."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from upstairs.engine import files
from upstairs.engine.files import FileKind, check_target
from upstairs.engine.game import Game, layout_or_game
from upstairs.engine.layout import Layout, locate
from upstairs.i18n import _


def open_document(path: str) -> Layout | Game | None:
    """The layout or game in a file, or None after saying what is wrong with it."""
    try:
        return layout_or_game(files.read_text(locate(path)))
    except OSError as error:
        say(_("{path} cannot be read: {cause}").format(path=path, cause=cause(error)), err=True)
    except ValueError as error:
        say(f"{path}: {error}", err=True)
    return None


def check_outputs(outputs: Sequence[tuple[Path, FileKind]], inputs: Iterable[str]) -> None:
    """End the command, before it does any work, if writing these files would destroy something."""
    sources = []
    for name in inputs:
        with suppress(OSError):  # The command reports a missing input when it opens it.
            sources.append(locate(name))
    for index, (path, kind) in enumerate(outputs):
        if any(is_same_file(path, source) for source in sources):
            message = _("That would overwrite the tower in {path}, which is being read. Choose another name.")
            raise click.UsageError(message.format(path=path))
        if any(is_same_file(path, earlier) for earlier, _kind in outputs[:index]):
            raise click.UsageError(_("{path} is given for more than one output.").format(path=path))
        try:
            check_target(path, kind)
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        except OSError as error:
            cannot_write(path, error)


def is_same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to the same file, which need not exist yet.

    Links are followed, and a device such as /dev/null does not count as a file.
    """
    try:
        return one.samefile(other) and one.is_file()
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def write_file(path: Path, data: bytes) -> None:
    """Write a file, or end the command after saying why not."""
    try:
        files.write_bytes(path, data)
    except OSError as error:
        cannot_write(path, error)


def cannot_write(path: Path, error: OSError) -> NoReturn:
    say(_("{path} cannot be written: {cause}").format(path=path, cause=cause(error)), err=True)
    sys.exit(1)


def problem_lines(layout: Layout) -> list[str]:
    return [_("Problem: {problem}").format(problem=problem) for problem in layout.problems()]


def cause(error: OSError) -> str:
    """What the system said, as a sentence."""
    text = error.strerror or str(error)
    return text if text.endswith((".", "?")) else f"{text}."


def say(text: str, err: bool = False) -> None:
    """Print a text, with a question mark for each letter that the console lacks."""
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding), err=err)
