"""The referee's case together with those that Undo leads back to, and their entry in the browser's store."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache

from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.storage.store import Store
from upstairs.ui.pages.referee.case import Case

KEY = "referee"
MAX_EARLIER = 100


@dataclass(frozen=True)
class Desk:
    case: Case
    earlier: tuple[Case, ...] = ()
    """The oldest first."""

    def dumps(self) -> str:
        """An earlier case has its tower's text only if the case after it has another tower."""
        earlier = self.earlier[-MAX_EARLIER:]
        tables = [
            case.table(with_layout=case.layout != following.layout)
            for case, following in zip(earlier, (*earlier[1:], self.case), strict=False)
        ]
        return json.dumps(self.case.table() | ({"earlier": tables} if tables else {}))

    @classmethod
    def loads(cls, text: str) -> Desk:
        """Raises ValueError for anything that `dumps` did not write."""
        read_layout = cache(Layout.loads)
        try:
            table = json.loads(text)
            cases = [Case.of_table(table, read_layout(table["layout"]))]
            for one in reversed(table.get("earlier", [])[-MAX_EARLIER:]):
                layout = read_layout(one["layout"]) if "layout" in one else cases[-1].layout
                cases.append(Case.of_table(one, layout))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise ValueError(_("The stored position is damaged, and has been set aside.")) from None
        return cls(cases[0], tuple(reversed(cases[1:])))


def read_desk(text: str) -> Desk | None:
    """None if the text is damaged."""
    try:
        return Desk.loads(text)
    except ValueError:
        return None


def keep_desk(store: Store, desk: Desk) -> None:
    store.keep_next(KEY, desk.dumps(), _with_other_case)


def add_desk(store: Store, text: str) -> None:
    """Take in a case that was set up elsewhere."""
    store.keep_merged(KEY, text, _with_other_case)


def _with_other_case(stored: str, other: str) -> str:
    """The stored case stays on the board, and Undo leads to the other one."""
    first, second = read_desk(stored), read_desk(other)
    if first is None or second is None:
        return stored if first else other
    if second.case in (first.case, *first.earlier):
        return stored
    return Desk(first.case, (*first.earlier, second.case)).dumps()
