"""Taking over what a browser has stored at a JupyterHub's address under no user's name."""

from collections.abc import Callable, Mapping

from upstairs.storage import backup
from upstairs.storage.store import Store


def take_over(
    store: Store,
    unclaimed: Mapping[str, str],
    release: Callable[[Mapping[str, str]], None],
    done: Callable[[bool], None],
) -> None:
    """Add the entries as an import would. `done` is told whether there was room for all of them.

    `release` has the browser remove originals, and gets only those whose copies are stored. If there is no
    room for all copies at once, the entries are taken in two halves, and the first makes room for the second.
    """
    added = backup.add(store, unclaimed)

    def go_on() -> None:
        if store.is_saved:
            release(unclaimed)
            done(True)
            return
        for key in added:
            store.give_up(key)
        items = list(unclaimed.items())
        first, second = dict(items[: len(items) // 2]), dict(items[len(items) // 2 :])
        if not first:
            done(False)
            return
        take_over(
            store,
            first,
            release,
            lambda fits: take_over(store, second, release, done) if fits else done(False),
        )

    store.when_answered(go_on)
