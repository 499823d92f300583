"""An editor's filled-in forms and its guide's step, which a reload leaves as they were."""

import json
from collections.abc import Mapping

from upstairs.storage.store import Store


class RememberedForm:
    """Each tab has its own."""

    def __init__(self, store: Store, name: str, origin: int | None, first: Mapping[str, str]) -> None:
        self._store, self._key, self._first = store, f"tab:{name}-form:{origin or 0}", first

    def read(self) -> Mapping[str, str]:
        """The first choices if none are stored, or none that can be read. An unticked box has no entry."""
        try:
            form: dict[str, str] = json.loads(self._store.get(self._key))
            "".join([*form, *form.values()]).encode()
        except (ValueError, TypeError, AttributeError, RecursionError):
            return self._first
        return {name: value for name, value in self._first.items() if value != "on"} | form

    def keep(self, form: Mapping[str, str]) -> None:
        self._store.keep(self._key, json.dumps(dict(form)))


class GuideStep:
    """Each tab keeps its own step, and a new one begins where the last was turned to."""

    def __init__(self, store: Store, origin: int | None, count: int) -> None:
        self._store, self._key, self._count = store, f"guide:{origin or 0}", count
        self.index = 0

    def resume(self) -> None:
        stored = self._store.get(f"tab:{self._key}") or self._store.get(self._key)
        self.index = next((index for index in range(self._count) if str(index) == stored), 0)
        self._store.keep(f"tab:{self._key}", str(self.index))

    def turn(self, by: int) -> None:
        self.index += by
        with self._store.batch():
            for key in (self._key, f"tab:{self._key}"):
                self._store.keep(key, str(self.index))
