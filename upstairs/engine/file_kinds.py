"""Telling the kinds of file apart, so that writing one kind never destroys another."""

import os
import re
from enum import Enum, auto
from pathlib import Path

from upstairs.engine import files
from upstairs.engine.files import PathLike, Table
from upstairs.i18n import _


class FileKind(Enum):
    """What a file holds. Upstairs writes all of these but `OTHER`."""

    LAYOUT = auto()
    GAME = auto()
    CSV = auto()
    PDF = auto()
    PNG = auto()
    SVG = auto()
    OTHER = auto()

    @property
    def suffix(self) -> str:
        return ".toml" if self in (FileKind.LAYOUT, FileKind.GAME) else f".{self.name.lower()}"


_PICTURE_SUFFIXES = (".pdf", ".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp")
_BEGINNINGS = {
    FileKind.PDF: re.compile(rb"%PDF"),
    FileKind.PNG: re.compile(rb"\x89PNG"),
    FileKind.SVG: re.compile(rb"\s*(<[?!][^>]*>\s*)*<svg"),
    FileKind.CSV: re.compile(rb"(\xef\xbb\xbf)?\w+(,\w+)+\r?\n"),
}


def is_game(table: Table) -> bool:
    """Whether a parsed file is meant as a saved game, and not as a layout."""
    return "kind" in table or "moves" in table


def check_target(path: PathLike, kind: FileKind) -> None:
    """Raise ValueError if the path is named like another kind of file, or holds one already."""
    target = Path(os.path.realpath(path))  # If the path is a link, this is the file that would be written.
    for named in (Path(path), target):
        _check_name(named, kind)
    if os.path.isfile(target) and target.stat().st_size:  # noqa: PTH113 (pathlib raises if a name is too long)
        found = _kind_in(target)
        # Text that we don't recognise may be a damaged file of the right kind, so its name decides.
        if not (found is kind or (found is None and target.suffix.lower() == kind.suffix)):
            raise ValueError(_would_destroy(found).format(path=path))


def _check_name(path: Path, kind: FileKind) -> None:
    suffix = path.suffix.lower()
    if suffix == kind.suffix or suffix not in (*_PICTURE_SUFFIXES, ".toml"):
        return
    message = _("{path} is named like another kind of file. Choose a name that ends in {suffix}.")
    message = message.format(path=path, suffix=kind.suffix)
    if kind.suffix == ".toml":
        message += " " + _("To make a .pdf, .png or .svg from that file, run: upstairs draw FILE.toml -o OUT")
    raise ValueError(message)


def _kind_in(path: Path) -> FileKind | None:
    """What a file holds, or None for text that we don't recognise."""
    with path.open("rb") as file:
        data = file.read(files.MAX_BYTES)
    for kind, beginning in _BEGINNINGS.items():
        if beginning.match(data):
            return kind
    try:
        text = files.decode(data)
    except ValueError:
        return FileKind.OTHER
    try:
        table = files.parse(text)
    except ValueError:
        return None
    if is_game(table):
        return FileKind.GAME
    if table.keys() & {"format", "grid", "cards"}:
        return FileKind.LAYOUT
    return FileKind.OTHER if table else None


def _would_destroy(found: FileKind | None) -> str:
    if found is FileKind.LAYOUT:
        return _("{path} holds a tower, which would be lost. Choose another name.")
    if found is FileKind.GAME:
        return _("{path} holds a saved game, which would be lost. Choose another name.")
    return _("{path} is another kind of file, and would be lost. Choose another name.")
