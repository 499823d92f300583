"""Reading and writing files, and checking the values in them.

TOML is read however an editor has saved it, and bad contents raise ValueError. The kinds of file are told
apart, so that writing one kind never destroys another.
"""

import difflib
import errno
import math
import os
import re
import secrets
import shutil
import stat
import tomllib
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

from upstairs.engine import files
from upstairs.engine.arguments import plain_int
from upstairs.i18n import _, isolated, without_direction_controls

Table = dict[str, Any]
PathLike = str | os.PathLike[str]

MAX_BYTES = 1_000_000
MAX_NAME = 100
_MAX_DEPTH = 8
_MAX_ITEMS = 60_000
MAX_WORD = 1000
_MAX_TABLES = 5000
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]

# Closing quotes are optional, so that an unclosed string cannot make the scan quadratic.
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{_MAX_DEPTH}}}")
_FENCED = re.compile(r"(\s*+)```[ \w]*+(\n.*\n)[ \t]*+```\s*+", re.DOTALL)


class FileKind(Enum):
    """What a file holds. Upstairs writes all of these but `OTHER`."""

    LAYOUT = auto()
    GAME = auto()
    CSV = auto()
    HTML = auto()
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
    FileKind.HTML: re.compile(rb"\s*<!doctype html", re.IGNORECASE),
    FileKind.CSV: re.compile(rb"(\xef\xbb\xbf)?\w+(,\w+)+\r?\n"),
}


def too_large() -> str:
    """The sentence for a file past the size limit."""
    return _("The file is larger than 1 MB, which is the limit.")


def read_text(path: PathLike) -> str:
    """The text of a file. One that cannot be opened raises OSError."""
    with Path(path).open("rb") as file:
        return decode(file.read(MAX_BYTES + 1))


def decode(data: bytes) -> str:
    """The text in UTF-8, UTF-16 or Windows-1252 bytes."""
    if len(data) > MAX_BYTES:
        raise ValueError(too_large())
    import charset_normalizer  # Imported late, or importing the engine would take 50% longer.

    found = charset_normalizer.from_bytes(
        data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    texts = [match for match in found if not re.search(r"[\x00-\x08\x0e-\x19]", str(match))]
    if not texts:
        raise ValueError(_("This is not a text file."))
    # The library prefers the decoding that looks most like prose, so unusual names mislead it. We prefer one
    # with a "=", as all TOML has, and then UTF-8, because bytes are rarely valid UTF-8 by chance.
    return str(max(texts, key=lambda match: ("=" in str(match), "utf_8" in match.could_be_from_charset)))


def parse(text: str) -> Table:
    """The table in a TOML text."""
    if len(text) > MAX_BYTES:
        raise ValueError(too_large())
    text = re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a")).replace("\xa0", " ")
    if fenced := _FENCED.fullmatch(text):  # Copied from a chat or a forum. The lines keep their numbers.
        text = fenced[1] + fenced[2]
    if text.startswith("{\\rtf"):
        raise ValueError(_("The file was saved as rich text (RTF). Save it again as plain text."))
    if not text.strip():
        raise ValueError(_("The file is empty."))
    _check_shape(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise ValueError(_syntax_message(text, error)) from None


def _check_shape(text: str) -> None:
    # Check before parsing: deep brackets overflow tomllib's stack, and long dotted keys exhaust its memory.
    bare = _STRINGS_AND_COMMENTS.sub("s", text)
    if sum(map(bare.count, ",=[{")) > _MAX_ITEMS:
        raise ValueError(_("The file has more than {limit} entries.").format(limit=_MAX_ITEMS))
    if max(map(len, re.findall(r"\w+", bare)), default=0) > MAX_WORD:
        raise ValueError(
            _("The file has a word or number of over {limit} characters.").format(limit=MAX_WORD)
        )
    depth = deepest = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    if deepest > _MAX_DEPTH or _LONG_DOTTED_KEY.search(bare):
        raise ValueError(_("The file is nested more than {limit} levels deep.").format(limit=_MAX_DEPTH))
    # Each of these can open a table, which costs tomllib a kilobyte.
    if sum(map(bare.count, ".[{")) > _MAX_TABLES:
        raise ValueError(_("The file has more than {limit} lists and tables.").format(limit=_MAX_TABLES))


def _syntax_message(text: str, error: ValueError) -> str:
    message = _("The file is not valid TOML: {cause}.").format(cause=str(error)[:200])
    if where := re.search(r"at line (\d+)", str(error)):
        line = "".join(text.split("\n")[int(where[1]) - 1 : int(where[1])]).strip()
        message += " " + _("The line reads: {line}").format(line=quoted(line))
        if re.search("[\u2018-\u201f]", line):
            message += " " + _('Use straight quotation marks (") in place of curly ones.')
        elif re.search(r"""(?:^|[\[,=])\s*+[a-l]\d""", _STRINGS_AND_COMMENTS.sub("s", line), re.IGNORECASE):
            message += " " + _('Fields go in quotation marks, as in: stairs = ["b1-c2"]')
    return message


def write_text(path: PathLike, text: str) -> None:
    """Write a text as UTF-8, in the way of `write_bytes`."""
    write_bytes(path, text.encode())


def write_bytes(path: PathLike, data: bytes) -> None:
    """Write a file. If that fails, the old file stays as it was."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A pipe or a device must not be replaced.
        else:
            # Path.resolve would raise RuntimeError for links that form a loop.
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def is_read_only(path: Path) -> bool:
    """Whether there is a file at the path that may not be changed."""
    # os.access alone would allow an administrator everything, so the file's mode counts as well.
    writable = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return path.exists() and not (path.stat().st_mode & writable and os.access(path, os.W_OK))


def _replace(target: Path, data: bytes) -> None:
    if is_read_only(target):  # Renaming would succeed all the same: it needs only the folder's permission.
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".upstairs-{secrets.token_hex(6)}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def check_target(path: PathLike, kind: FileKind) -> None:
    """Raise ValueError if the path is named like another kind of file, or holds one already."""
    target = Path(os.path.realpath(path))  # If the path is a link, this is the file that would be written.
    for named in (Path(path), target):
        _check_suffix(named, kind)
    if os.path.isfile(target) and target.stat().st_size:  # noqa: PTH113 (pathlib raises if a name is too long)
        found = _kind_in(target)
        # Text that we don't recognise may be a damaged file of the right kind, so its name decides.
        if not (found is kind or (found is None and target.suffix.lower() == kind.suffix)):
            raise ValueError(_would_destroy(found).format(path=path))


def _check_suffix(path: Path, kind: FileKind) -> None:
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


def quoted(value: object) -> str:
    """A user's value in quotation marks for a message, shortened and on one line."""
    joiners = "\u200c\u200d"  # Persian and emoji are spelt with these.
    start = without_direction_controls(str(value))[:61]
    text = "".join(letter if letter.isprintable() or letter in joiners else " " for letter in start)
    return _('"{text}"').format(text=isolated(f"{text[:60]}…" if len(text) > 60 else text))


def suggest(message: str, word: str, choices: Collection[str]) -> str:
    """The message, followed by "Did you mean …?" if the word is close to one of the choices."""
    by_lower = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word[:MAX_NAME].lower(), by_lower, n=1)
    if not close:
        return message
    return message + " " + _("Did you mean {choice}?").format(choice=quoted(by_lower[close[0]]))


def visible(text: str) -> str:
    """The text without spaces, and without the unseen marks that come with copying from a web page."""
    return re.sub(r"[\s\xad\u200b-\u200f\u2060\ufeff]+", "", text)


def check_name(name: object) -> str:
    """A name for a tower, a card or a player, in its normal form."""
    if not isinstance(name, str):
        raise ValueError(_("The name {name} must be text in quotation marks.").format(name=quoted(name)))
    if len(name) > MAX_NAME:
        message = _("The name {name} is longer than {limit} characters.")
        raise ValueError(message.format(name=quoted(name), limit=MAX_NAME))
    name = " ".join(name.split())
    # A few letters grow when normalised. A name that would outgrow the limit could not be read again.
    if len(normal := unicodedata.normalize("NFC", name)) <= MAX_NAME:
        name = normal
    suspects = "" if name.isprintable() else name
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" for letter in suspects):
        raise ValueError(_("The name {name} has a control character.").format(name=quoted(name)))
    return name


def check_table(table: object, key: str, required: Collection[str], optional: Collection[str] = ()) -> Table:
    """Check that a value is a table with the right keys, and return it. `key` names it in messages."""
    if not isinstance(table, dict):
        raise ValueError(_("{key} must be a table of keys and values.").format(key=quoted(key)))
    known = [*required, *optional]
    for name in table:
        if name not in known:
            message = _("The key {key} is unknown. The keys here are: {known}.")
            message = message.format(key=quoted(name), known=", ".join(known))
            raise ValueError(suggest(message, str(name), known))
    for name in required:
        if name not in table:
            raise ValueError(_("The key {key} is missing.").format(key=quoted(name)))
    return table


def is_game(table: Table) -> bool:
    """Whether a parsed file is meant as a saved game, and not as a layout."""
    return "kind" in table or "moves" in table


def check_format(table: Table, newest: int) -> None:
    """Refuse a format that this version cannot read. Call it first: a newer one may have other keys."""
    version = plain_int(table.get("format", newest))
    if type(version) is not int or version < 1:
        raise ValueError(_('"format" must be a whole number, as in: format = 1'))
    if version > newest:
        message = _("The file has format {version}, which is newer than this Upstairs reads ({newest}).")
        raise ValueError(message.format(version=version, newest=newest) + " " + _("Please update Upstairs."))


def strings(value: object, key: str) -> list[str]:
    """The list of texts under a key."""
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        message = _('{key} must be a list of texts in square brackets, such as ["…", "…"].')
        raise ValueError(message.format(key=quoted(key)))
    return list(value)
