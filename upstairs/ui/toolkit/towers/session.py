"""The towers that a page offers, and laying out tonight's. The page itself knows which one is chosen."""

import json
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, assert_never

from upstairs.engine.layout import Layout
from upstairs.engine.problems import Problem, start_problem
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.i18n import _
from upstairs.storage.saved_files import read_saved, stored_layout
from upstairs.storage.store import Store
from upstairs.storage.tonight import KEY, Tonight, keep_tonight, read_tonight
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.opening import bundled
from upstairs.ui.toolkit.towers.laying import Laying

TONIGHT = "tonight"
"""The key of tonight's tower. A draft has its key in the store, and a bundled tower its name."""
OPENED = "own"
"""The key of a tower that this page has from a file, a link or code, and that is not otherwise on offer."""


class ChooseTower(Command):
    key: str


class ShowAllTowers(Command):
    shown: bool


class LayOut(Command):
    """Begin to lay out the cards of the tower with this key."""

    key: str


class LayCard(Command):
    name: str


class LiftCard(Command):
    place: int


class UseLaidTower(Command): ...


class StopLaying(Command): ...


TowerCommand = ChooseTower | ShowAllTowers | LayOut | LayCard | LiftCard | UseLaidTower | StopLaying


class TowerOffer(NamedTuple):
    layout: Layout
    saved: float | None = None
    """When a draft was last changed, or tonight's tower was laid out."""


def unplayable(layout: Layout) -> Problem | None:
    """Why not even two can play on a tower."""
    return start_problem(layout.tower, Rules(), min(PLAYER_COUNTS))


class TowerChooser:
    """It reads the store each time, so it also offers what another tab has just made."""

    def __init__(self, store: Store, page: str, in_use: Callable[[], Iterable[Layout | None]]) -> None:
        """`in_use` gives the page's towers. The first that is not otherwise on offer is the opened one."""
        self.shows_all = False
        self.laying: Laying | None = None
        self._store, self._in_use = store, in_use
        self._laying_key, self._news_key = f"tab:laying:{page}", f"setup:tonight:{page}"

    @property
    def offers(self) -> Mapping[str, TowerOffer]:
        """By key: tonight's tower, an opened one, the drafts, and then the bundled towers."""
        tonight, entries = self._tonight, self._store.entries.items()
        first = {TONIGHT: TowerOffer(tonight.layout, tonight.laid)} if tonight else {}
        rest = {
            **_drafts(tuple((key, text) for key, text in entries if key.startswith("draft:"))),
            **{name: TowerOffer(layout) for name, layout in bundled().items()},
        }
        known = [offer.layout for offer in (first | rest).values()]
        opened = next((layout for layout in self._in_use() if layout and layout not in known), None)
        return first | ({OPENED: TowerOffer(opened)} if opened else {}) | rest

    def layout(self, key: str) -> Layout:
        """Raises ValueError if the tower has gone since it was offered."""
        if offer := self.offers.get(key):
            return offer.layout
        raise ValueError(_("The list of towers has changed in another tab. Please choose again."))

    def key_of(self, layout: Layout) -> str:
        """The key of a tower that the page has in use."""
        return next(key for key, offer in self.offers.items() if offer.layout == layout)

    def likely_deck(self, chosen: str) -> str:
        """The key of the tower whose cards are most likely on the table. The user's own come first."""
        offers, last = self.offers, self._tonight.deck if self._tonight else chosen
        keys = [key for key in (chosen, last, *offers) if key in offers and key != TONIGHT]
        if self._tonight and last not in keys:  # Its deck is gone, but tonight's tower still has the cards.
            keys.append(TONIGHT)
        return next((key for key in keys if key not in bundled()), keys[0])

    def resume(self) -> None:
        """Go on with the cards that this tab was laying out. A damaged tower for tonight is set aside."""
        if KEY in self._store.entries and not self._tonight:
            self._store.set_aside_damaged(KEY)
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            key, *places = json.loads(self._store.get(self._laying_key))
            self.laying = Laying(key, self.layout(key)).with_places(places)

    def take_news(self) -> bool:
        """Whether tonight's tower has been laid out anew, on another page, since this page last asked."""
        laid = str(self._tonight.laid) if self._tonight else ""
        if is_news := laid not in ("", self._store.get(self._news_key)):
            self._store.keep(self._news_key, laid)
        return is_news

    def apply(self, command: TowerCommand) -> str | None:
        """Returns the key of a tower, if the command chooses one."""
        laying = self.laying
        match command:
            case ChooseTower(key):
                return key if key in self.offers else None
            case ShowAllTowers(shown):
                self.shows_all = shown
            case LayOut(key):
                self._lay(Laying(key, offer.layout) if (offer := self.offers.get(key)) else laying)
            case LayCard(name):
                self._lay(laying and laying.with_card(name))
            case LiftCard(place):
                self._lay(laying and laying.without(place))
            case StopLaying():
                self._lay(None)
            case UseLaidTower():
                if laying and laying.layout:
                    with self._store.batch():
                        keep_tonight(self._store, Tonight(laying.layout, laying.key, time.time()))
                        self.take_news()
                        self._lay(None)
                    return TONIGHT
            case _:
                assert_never(command)
        return None

    @property
    def _tonight(self) -> Tonight | None:
        return read_tonight(self._store.get(KEY))

    def _lay(self, laying: Laying | None) -> None:
        self.laying = laying
        self._store.keep(self._laying_key, json.dumps([laying.key, *laying.places]) if laying else None)


@lru_cache(maxsize=1)
def _drafts(entries: tuple[tuple[str, str], ...]) -> Mapping[str, TowerOffer]:
    """The latest first. The editor reports those that are damaged, so they are passed over here."""
    files = sorted(filter(None, (read_saved(*entry) for entry in entries)), key=lambda file: -file.saved)
    return {
        file.key: TowerOffer(layout, file.saved)
        for file in files
        if (layout := stored_layout(file.text)) and layout not in bundled().values()
    }
