"""The secret by which the database tells one browser from another, for its limits."""

from upstairs.storage.rooms.room import fresh_secret, visitor_with
from upstairs.storage.store import Careful, Store

_BROWSER_KEY = "setup:browser"


def browser_of(store: Store) -> str:
    """What the database counts this browser's new rooms, new classes and wrong codes under."""
    if not store.get(_BROWSER_KEY):
        store.keep(_BROWSER_KEY, fresh_secret(), Careful(None, lambda: None))
    return visitor_with(store.get(_BROWSER_KEY))
