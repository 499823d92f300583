"""A pupil's results as a file or a link. An export of a browser's store serves as one too."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from upstairs.engine import files, links
from upstairs.i18n import _
from upstairs.lessons.syllabus import Unit, units_with
from upstairs.storage import backup
from upstairs.storage.classes.membership import ID, pupil_id
from upstairs.storage.classes.results import Results, damaged, results_of
from upstairs.storage.classes.table import MAX_PUPILS, ClassTable, Pupil
from upstairs.storage.learners import MAX_NAME, OwnEntries, read_name
from upstairs.storage.rooms.names import told_apart
from upstairs.storage.rooms.room import visitor_with
from upstairs.storage.store import Store

FORMAT = 1
KIND = "hand-in"
MAX_BYTES = backup.MAX_BYTES


class HandIn(NamedTuple):
    name: str
    sender: str
    """It tells a later hand-in of one pupil from that of another pupil who has the same name."""
    results: Results

    @property
    def id(self) -> str:
        return visitor_with(f"{self.sender} {self.name}")

    def dumps(self) -> str:
        head = {"format": FORMAT, "kind": KIND, "name": self.name, "sender": self.sender}
        return json.dumps(head | self.results.to_dict(), ensure_ascii=False, indent=1) + "\n"

    def fragment(self) -> str:
        return links.pack(KIND, self.dumps())

    def joined(self, other: "HandIn") -> "HandIn":
        return self._replace(results=self.results.joined(other.results))


def has_link(text: str) -> bool:
    return f"{KIND}=" in links.unwrapped(text)


def read_links(text: str) -> list[HandIn]:
    """The hand-ins of all links in a text. Raises ValueError if there is none, or if one is bad."""
    if len(text) > files.MAX_BYTES:
        raise ValueError(files.too_large())
    if not (parts := links.unwrapped(text).split(f"{KIND}=")[1:]):
        raise ValueError(_("This is no hand-in: its link has no “#hand-in=”."))
    if len(parts) > MAX_PUPILS:
        raise _too_many()
    letters = (re.split(r"[^\w=-]", part.removeprefix("3D"), maxsplit=1, flags=re.ASCII)[0] for part in parts)
    return [loads(links.unpack(one)) for one in letters]


def read_file(data: bytes, file_name: str) -> list[HandIn]:
    """A hand-in, an export, or a text with links. Raises ValueError for anything else.

    If an export has no learner's name, the file's name stands in for it.
    """
    if len(data) > MAX_BYTES:
        raise ValueError(_("The file is larger than 8 MB, which is the limit for an export."))
    table = _parsed(data)
    if table is None and len(data) <= files.MAX_BYTES:
        text = files.decode(data)
        if (table := _parsed(text)) is None and has_link(text):
            return read_links(text)
    if isinstance(table, dict) and table.get("kind") == "backup":
        return [_from_export(backup.entries_in(table), file_name)]
    return [_from_table(table)]


def loads(text: str) -> HandIn:
    return _from_table(_parsed(text))


def table_of(hand_ins: Iterable[HandIn], units: Sequence[Unit]) -> ClassTable:
    """The table of all lessons that anyone has begun.

    One pupil's hand-ins are joined. Two pupils with one name are told apart by a number.
    """
    by_id: dict[str, HandIn] = {}
    for one in hand_ins:
        by_id[one.id] = by_id.get(one.id, one).joined(one)
    pupils: list[Pupil] = []
    for one in sorted(by_id.values(), key=lambda one: (one.name, one.sender)):
        pupils.append(Pupil(one.id, told_apart(one.name, (other.name for other in pupils)), one.results))
    return ClassTable(pupils, units_with((task for one in pupils for task in one.results.tasks), units))


def check_count(hand_ins: Iterable[HandIn]) -> None:
    if len({one.id for one in hand_ins}) > MAX_PUPILS:
        raise _too_many()


def _too_many() -> ValueError:
    return ValueError(_("A class can have at most {limit} pupils.").format(limit=MAX_PUPILS))


def _parsed(source: str | bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(source)
    return None


def _from_table(table: object) -> HandIn:
    if not isinstance(table, dict) or table.get("kind") != KIND:
        raise ValueError(_("This is neither a hand-in nor an export, or it is damaged or cut short."))
    files.check_format(table, FORMAT)
    if not (isinstance(sender := table.get("sender"), str) and ID.fullmatch(sender)):
        raise damaged("sender")
    if not (isinstance(name := table.get("name"), str) and files.visible(name)):
        raise damaged("name")
    return HandIn(read_name(name), sender, Results.from_dict(table))


def _from_export(entries: dict[str, str], file_name: str) -> HandIn:
    (store := Store()).open(entries)
    own, stem = OwnEntries(store), PurePath(file_name).stem
    name = own.name or read_name("".join(filter(str.isprintable, stem))[:MAX_NAME])
    return HandIn(name, pupil_id(own) or visitor_with(json.dumps(entries, sort_keys=True)), results_of(own))
