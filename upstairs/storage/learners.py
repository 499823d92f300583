"""Several people who learn in one browser. Each has their own stars, attempts, checks, practice and class.

Changing who is learning moves nothing, so it can lose nothing. The first learner's entries have plain keys,
and everyone else's keys begin with "as:" and that learner's id.
"""

import hashlib
import re
import secrets
from collections.abc import Mapping

from upstairs.engine.files import check_name, visible
from upstairs.i18n import _, without_direction_controls
from upstairs.storage.store import Merge, Store

CURRENT = "learner"
"""The key of the id of whoever is learning now."""
FIRST = "first"
MAX_LEARNERS = 15
"""With more, the stars of a whole course for each would no longer fit into an export."""
MAX_NAME = 40
_ID = re.compile("[a-z0-9]{1,12}")
_KEY = re.compile(f"as:({_ID.pattern}):(.*)", re.DOTALL)
_OWN_KINDS = ("task", "at", "hints", "wrong", "check", "practice", "class", "name")


def split_key(key: str) -> tuple[str | None, str]:
    """The learner whom an entry belongs to, and the rest of its key. None if everyone shares the entry."""
    if found := _KEY.fullmatch(key):
        return found[1], found[2]
    return FIRST if key.partition(":")[0] in _OWN_KINDS else None, key


def _whole_key(learner: str, key: str) -> str:
    if key.startswith("tab:"):
        return f"tab:{_whole_key(learner, key.removeprefix('tab:'))}"
    return key if learner == FIRST else f"as:{learner}:{key}"


def _current(entries: Mapping[str, str]) -> str:
    return entries[CURRENT] if _ID.fullmatch(entries.get(CURRENT, "")) else FIRST


class OwnEntries:
    """One learner's part of a store. Unless an id is given, it is the part of whoever is learning now."""

    def __init__(self, store: Store, learner: str | None = None) -> None:
        self.store, self._learner = store, learner

    @property
    def learner(self) -> str:
        return self._learner or _current(self.store.entries)

    @property
    def entries(self) -> dict[str, str]:
        learner, parts = self.learner, ((split_key(key), text) for key, text in self.store.entries.items())
        return {key: text for (owner, key), text in parts if owner == learner}

    @property
    def name(self) -> str:
        return _sound_name(self.get("name"))

    @property
    def has_work(self) -> bool:
        return any(key.startswith(("task:", "at:", "check", "practice")) for key in self.entries)

    def key(self, key: str) -> str:
        """The key that the store has for one of these entries."""
        return _whole_key(self.learner, key)

    def has(self, key: str) -> bool:
        return self.key(key) in self.store.entries

    def get(self, key: str) -> str:
        return self.store.get(self.key(key))

    def keep(self, key: str, text: str | None) -> None:
        self.store.keep(self.key(key), text)

    def keep_merged(self, key: str, text: str, merge: Merge) -> None:
        self.store.keep_merged(self.key(key), text, merge)

    def keep_next(self, key: str, text: str, merge: Merge) -> None:
        self.store.keep_next(self.key(key), text, merge)


def learners_in(entries: Mapping[str, str]) -> dict[str, str]:
    """The name of each learner, by id. It is empty if they have given none."""
    ids = {learner for key in entries if (learner := split_key(key)[0])} | {_current(entries)}
    return {learner: _sound_name(entries.get(_whole_key(learner, "name"), "")) for learner in sorted(ids)}


def read_name(typed: object) -> str:
    """A learner's name in its normal form. Raises ValueError for a bad one."""
    name = check_name(without_direction_controls(typed) if isinstance(typed, str) else typed)
    if not visible(name):
        raise ValueError(_("Please give a name."))
    if len(name) > MAX_NAME:
        raise ValueError(_("A name can have at most {limit} characters.").format(limit=MAX_NAME))
    return name


def find(store: Store, name: str) -> str | None:
    """The id of the learner who has this name."""
    return _called(name, learners_in(store.entries))


def change_to(store: Store, learner: str) -> None:
    store.keep(CURRENT, None if learner == FIRST else learner)


def change_to_name(store: Store, typed: str, owns_work: bool = False) -> None:
    """Go on as whoever has that name. Raises ValueError for a bad name, or for one learner too many.

    Someone new starts afresh, unless they own the work of the current learner, who then gets the name.
    """
    name, known, now = read_name(typed), learners_in(store.entries), OwnEntries(store)
    if learner := _called(name, known):
        change_to(store, learner)
    elif owns_work or not (now.has_work or now.name):
        now.keep("name", name)
    elif len(known) >= MAX_LEARNERS:
        message = _("A browser has room for {limit} learners. Remove one who no longer learns here.")
        raise ValueError(message.format(limit=MAX_LEARNERS))
    else:
        new = OwnEntries(store, secrets.token_hex(3))
        with store.batch():
            new.keep("name", name)
            change_to(store, new.learner)


def remove_learner(store: Store, learner: str) -> None:
    own = OwnEntries(store, learner)
    with store.batch():
        for key in own.entries:
            own.keep(key, None)


def for_import(store: Store, imported: Mapping[str, str]) -> dict[str, str]:
    """Entries from another browser, under the keys that their learners have in this one.

    Learners are matched by name. Failing that, whoever was learning there is whoever is learning here, unless
    they have two different names. Everyone else is added as a learner of their own.
    """
    known, now, places = learners_in(store.entries), OwnEntries(store), dict[str | None, str]()
    theirs = learners_in(imported)
    for learner, name in theirs.items():
        if place := _called(name, known):
            places[learner] = place
    if not (theirs[sender := _current(imported)] and now.name) and now.learner not in places.values():
        places.setdefault(sender, now.learner)
    for learner, name in theirs.items():
        is_taken = learner == FIRST or learner in places.values() or known.get(learner, name) != name
        # The new id is the same each time, so that importing a file again adds nobody.
        other_id = hashlib.sha256(f"{learner} {name}".encode()).hexdigest()[:6]
        places.setdefault(learner, other_id if is_taken else learner)
    parts = ((*split_key(key), text) for key, text in imported.items() if key != CURRENT)
    return {_whole_key(places[owner], key) if owner else key: text for owner, key, text in parts}


def _called(name: str, learners: Mapping[str, str]) -> str | None:
    return next(
        (one for one, other in learners.items() if name and other.casefold() == name.casefold()), None
    )


def _sound_name(stored: str) -> str:
    try:
        return read_name(stored)
    except ValueError:
        return ""
