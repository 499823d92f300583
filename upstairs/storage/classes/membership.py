"""What the browser's store holds about classes: a learner's key and class, and the keys of a teacher."""

import re

from upstairs.storage.learners import OwnEntries
from upstairs.storage.rooms.room import fresh_secret, visitor_with
from upstairs.storage.store import Store

CLASS = "class"
"""The key of the id of the class that a learner reports to."""
_PUPIL_KEY, _TEACHING = "class:key", "teaching:"
ID, KEY = re.compile("[0-9a-f]{32}"), re.compile("[0-9a-f]{20}")


def class_of(own: OwnEntries) -> str:
    return own.get(CLASS) if ID.fullmatch(own.get(CLASS)) else ""


def pupil_id(own: OwnEntries) -> str:
    """What classes and hand-ins know a learner by, or "" before the first. The key stays in the browser."""
    return visitor_with(own.get(_PUPIL_KEY)) if KEY.fullmatch(own.get(_PUPIL_KEY)) else ""


def make_pupil_id(own: OwnEntries) -> str:
    if not pupil_id(own):
        own.keep(_PUPIL_KEY, fresh_secret())
    return pupil_id(own)


def class_id(teachers_key: str) -> str:
    """A class's id is a hash of its teacher's key. So pupils may know it, and the database needs no key."""
    return visitor_with(teachers_key)


def teachers_keys(store: Store) -> dict[str, str]:
    """The keys that this browser has, by the ids of their classes."""
    keys = (text for key, text in store.entries.items() if key.startswith(_TEACHING))
    return {class_id(key): key for key in keys if KEY.fullmatch(key)}


def keep_teachers_key(store: Store, key: str) -> None:
    store.keep(_TEACHING + class_id(key), key)


def forget_teachers_key(store: Store, of_class: str) -> None:
    store.keep(_TEACHING + of_class, None)
