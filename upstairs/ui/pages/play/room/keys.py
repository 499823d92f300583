"""The secrets by which rooms know this browser: a key for each series of rooms."""

from collections.abc import Iterable
from typing import NamedTuple

from upstairs.storage.rooms.room import Room, fresh_secret, visitor_with
from upstairs.storage.saved_files import SavedFile
from upstairs.ui.shell.invitation import RoomLink, read_link


class SeatKey(NamedTuple):
    secret: str
    is_carried: bool = False
    """Whether it came from another browser, by a link. Then it may be another person's."""


def room_in(file: SavedFile) -> RoomLink | None:
    """The room that a stored game is played in, with the key to this browser's seat."""
    room, key = file.options.get("room"), file.options.get("key")
    return read_link(RoomLink(str(room), str(key)).fragment) if room else None


def keys_to(room: Room, files: Iterable[SavedFile], given: str | None) -> list[SeatKey]:
    """The key to enter with, and then the browser's others.

    Unless one is given, a key that has a seat goes first, and of those the one that was made in this browser.
    """
    known = {
        link.key: SeatKey(link.key, file.options.get("carried") is True)
        for file in files
        if file.options.get("series") == room.series and (link := room_in(file)) and link.key
    }
    first = [known.pop(given, SeatKey(given, is_carried=True))] if given else []
    others = sorted(
        known.values(), key=lambda key: (visitor_with(key.secret) not in room.members, key.is_carried)
    )
    return first + others or [SeatKey(fresh_secret())]


def holds_only_key(file: SavedFile, files: Iterable[SavedFile]) -> bool:
    """Whether deleting a stored game would cost this browser its way back into a seat."""
    key = file.options.get("key")
    return bool(key) and all(other.key == file.key or other.options.get("key") != key for other in files)
