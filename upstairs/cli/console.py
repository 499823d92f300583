"""What the commands share: opening and writing a file, and printing."""

import sys
from pathlib import Path

import click

from upstairs.engine import documents, files
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.i18n import _


def open_document(path: str) -> Layout | Game | None:
    """The layout or game in a file, or None after saying what is wrong with it."""
    try:
        return documents.load(path)
    except OSError as error:
        say(_("{path} cannot be read: {cause}").format(path=path, cause=cause(error)), err=True)
    except ValueError as error:
        say(f"{path}: {error}", err=True)
    return None


def write_file(path: Path, data: bytes) -> None:
    """Write a file, or end the command after saying why not."""
    try:
        files.write_bytes(path, data)
    except OSError as error:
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
