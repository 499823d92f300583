"""Undo and redo. Layouts are immutable, so the history is simply all of them."""

import itertools
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from upstairs.engine.fields import Slot
from upstairs.engine.layout import Layout
from upstairs.engine.problems import find_cause
from upstairs.i18n import _, shown_name
from upstairs.ui.toolkit.opening import bundled

MOST_STEPS = 50
"""How many steps of Undo survive a reload, and as many of Redo."""


class Snapshot(NamedTuple):
    """A layout, and the card that is being worked on."""

    layout: Layout
    slot: Slot = (0, 0)
    spare: str = ""
    """The card from the tray that is enlarged in place of the one in the slot."""
    draft: int = 0
    """Changes when another layout is opened."""
    stock: bool = False
    """Whether it is an unchanged layout that can be had again at any time."""


Step = tuple[Snapshot, Snapshot]
"""Before and after."""


def opened(layout: Layout, stock: bool = False) -> Snapshot:
    """If a card keeps agents from the roof, work begins on that one. Blank cards begin at the top."""
    cause = None if stock else find_cause(layout.tower)
    return Snapshot(layout, cause.slot if cause else (0, 0), stock=stock)


class History:
    """Undoing and redoing also go back to the card that was changed."""

    def __init__(self, now: Snapshot, done: Iterable[Step] = (), undone: Iterable[Step] = ()) -> None:
        self.now, self.done, self.undone = now, list(done), list(undone)
        drafts = (one.draft for one in itertools.chain([now], *self.done, *self.undone))
        self._drafts = itertools.count(max(drafts) + 1)

    @property
    def can_undo(self) -> bool:
        return bool(self.done)

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    @property
    def earlier(self) -> list[Layout]:
        """The last few layouts that Undo leads to."""
        return [before.layout for before, _after in self.done[-MOST_STEPS:]]

    def edit(self, layout: Layout) -> None:
        """Go on with a changed layout. An equal one is no step."""
        if layout != self.now.layout:
            if layout.name == self.now.layout.name and layout.name in (
                one.name for one in bundled().values()
            ):
                # Its files and drafts must not pass for the original.
                layout = replace(layout, name=_("{tower} (changed)").format(tower=shown_name(layout.name)))
            spare = self.now.spare if self.now.spare in layout.cards else ""
            self._push(self.now._replace(layout=layout, spare=spare, stock=False))

    def open(self, layout: Layout, stock: bool = False) -> None:
        """Go on with another layout, as a draft of its own."""
        self._push(opened(layout, stock)._replace(draft=next(self._drafts)))

    def select(self, slot: Slot, spare: str = "") -> None:
        self.now = self.now._replace(slot=slot, spare=spare)

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            self.now = self.undone[-1][0]

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self.now = self.done[-1][1]

    def _push(self, after: Snapshot) -> None:
        self.done.append((self.now, after))
        self.undone.clear()
        self.now = after
