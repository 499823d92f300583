"""Keeping the results of tests and searches in the browser, each with the tower that it is about.

docs/formats.md describes the text in which they are stored.
"""

import base64
import json
import time
import zlib
from collections import Counter
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from operator import index
from typing import Any, NamedTuple

from upstairs.analysis.simulation.report import Arrangements, Report, Summary, summary_of
from upstairs.analysis.simulation.tally import Result, Tally, Trace
from upstairs.analysis.simulation.trial import Trial
from upstairs.engine.cards import Card
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules, flags_on
from upstairs.i18n import _
from upstairs.storage.saved_files import fresh_key
from upstairs.storage.store import Store

FORMAT = 1
_MOST_BYTES = 30_000_000
"""The limit for a result's unpacked figures. The largest test that the editor offers needs a third of it."""
_COUNTS = ("passed", "guarded", "lost")
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, zlib.error)
TEST, SEARCH = "test", "search"
MOST_RESULTS = 30
MOST_CHARACTERS = 600_000
"""The limit for all results together. A browser stores a few million, and games and drafts need room too."""
_KIND = "result"


class ResultEntry(NamedTuple):
    """What a result is about, and its figures, which are unpacked only when they are to be shown."""

    kind: str
    """Either "test" or "search"."""
    tower: Layout
    origin: int | None
    """The `origin` of the `DraftStore` of the editor that it was made in."""
    draft: str
    """The key of the tower's draft, if it had one."""
    saved: float
    figures: str


def is_about(entry: ResultEntry, tower: Layout) -> bool:
    """Whether a result applies to this tower. A search applies to its nine cards in any order."""
    if entry.kind == SEARCH:
        return (Counter(_cards(entry.tower)), entry.tower.guards) == (Counter(_cards(tower)), tower.guards)
    return play_alike(entry.tower, tower)


def play_alike(one: Layout, other: Layout) -> bool:
    """Whether two layouts give the same games. Names and spare cards make no difference."""
    return (_cards(one), one.guards) == (_cards(other), other.guards)


class ResultStore:
    """A tower has one result of each kind. When room runs out, the oldest results are deleted."""

    def __init__(self, store: Store, origin: int | None) -> None:
        self._store, self.origin = store, origin
        self._without_room: dict[str, str] = {}
        """The entries that could not be stored. They are kept here until the page is closed."""

    def all(self, kind: str) -> list[ResultEntry]:
        """The latest first."""
        return [entry for entry in self._entries().values() if entry.kind == kind]

    def has_any(self, kind: str, towers: Collection[Layout]) -> bool:
        return any(is_about(entry, tower) for entry in self.all(kind) for tower in towers)

    def find(self, kind: str, tower: Layout) -> tuple[ResultEntry, Summary] | None:
        """The latest result about a tower."""
        for key, entry in self._entries().items():
            if entry.kind == kind and is_about(entry, tower):
                try:
                    summary = _unpack(entry.figures)
                except ValueError:
                    summary = None
                if summary and _belong_together(entry, summary):
                    return entry, summary
                self._set_aside(key)
        return None

    def add(
        self, kind: str, tower: Layout, draft: str, summary: Summary, no_room: Callable[[], None]
    ) -> None:
        """`no_room` is called if the result cannot be stored. This page still has it then."""
        entry = ResultEntry(kind, tower, self.origin, draft, time.time(), _pack(summary))
        key, text = fresh_key(_KIND), _entry_text(entry)

        def hold() -> None:
            self._without_room[key] = text
            no_room()

        if len(text) > MOST_CHARACTERS:
            hold()
            return
        with self._store.batch():
            self._remove(lambda old: old.kind == kind and is_about(old, tower))
            self._make_room(len(text))
            self._store.keep(key, text)
        self._store.when_answered(partial(self._check_stored, key, hold))

    def forget(self, draft: str, tower: Layout | None, remaining: Collection[Layout]) -> None:
        """Remove the results of a deleted draft and its earlier versions, except those that others share."""

        def is_unwanted(entry: ResultEntry) -> bool:
            is_its = entry.draft == draft or (tower is not None and is_about(entry, tower))
            return is_its and not any(is_about(entry, other) for other in remaining)

        self._remove(is_unwanted)

    def _check_stored(self, key: str, refused: Callable[[], None]) -> None:
        """If the browser had no room, stop trying to store the result. Games and drafts need it more."""
        if self._store.give_up(key):
            refused()

    def _entries(self) -> dict[str, ResultEntry]:
        """By key, the latest first."""
        found = []
        for key, text in (self._store.entries | self._without_room).items():
            try:
                if key.startswith(f"{_KIND}:") and (entry := _read(text)):
                    found.append((key, entry))
            except ValueError:
                self._set_aside(key)
        return dict(sorted(found, key=lambda item: item[1].saved)[::-1])

    def _set_aside(self, key: str) -> None:
        self._store.warn(_("The stored figures of a test or a search are damaged, and have been set aside."))
        self._store.set_aside(key)

    def _remove(self, is_unwanted: Callable[[ResultEntry], bool]) -> None:
        with self._store.batch():
            for key, entry in self._entries().items():
                if is_unwanted(entry):
                    self._without_room.pop(key, None)
                    self._store.keep(key, None)

    def _make_room(self, size: int) -> None:
        stored = [key for key in self._entries() if key in self._store.entries]
        for count, key in enumerate(stored, 2):
            size += len(self._store.get(key))
            if count > MOST_RESULTS or size > MOST_CHARACTERS:
                self._store.keep(key, None)


def _belong_together(entry: ResultEntry, summary: Summary) -> bool:
    fits = [is_about(entry, report.trial.layout) for report in summary.reports]
    if entry.kind == SEARCH:
        return isinstance(summary, Arrangements) and all(fits)
    return any(fits) and len(summary.versions or (0,)) == len(fits)


def _cards(layout: Layout) -> list[Card]:
    """The same as `layout.tower.cards`, without the cost of building a tower for each stored result."""
    return [layout.cards[name] for row in layout.grid for name in row]


def _entry_text(entry: ResultEntry) -> str:
    return json.dumps({"format": FORMAT, **entry._asdict(), "tower": entry.tower.dumps()})


@lru_cache(maxsize=2 * MOST_RESULTS)
def _read(text: str) -> ResultEntry | None:
    """None for an entry that a later version has written. Raises ValueError for a damaged one."""
    try:
        table = json.loads(text)
        if index(table["format"]) > FORMAT:
            return None
        kind, draft, figures = (str(table[key]) for key in ("kind", "draft", "figures"))
        origin = None if table["origin"] is None else index(table["origin"])
        return ResultEntry(kind, Layout.loads(table["tower"]), origin, draft, float(table["saved"]), figures)
    except _DAMAGE as error:
        raise ValueError(str(error)) from error


def _pack(summary: Summary) -> str:
    """The figures as compressed text. The players must be bundled ones, as a user's cannot be stored."""
    table: dict[str, object] = {
        "reports": list(map(_report_data, summary.reports)),
        "versions": summary.versions,
    }
    if isinstance(summary, Arrangements):
        table |= {"aim": summary.aim, "pinned": summary.pinned}
    text = json.dumps(table, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


@lru_cache(maxsize=4)
def _unpack(figures: str) -> Summary:
    """The result that `_pack` was given. Raises ValueError if the text is damaged."""
    try:
        summary = _summary(
            json.loads(zlib.decompressobj().decompress(base64.b64decode(figures), _MOST_BYTES))
        )
        # Use all the figures once, so that inconsistent data fails here and not when the page shows it.
        str(summary), summary.to_dict()
    except _DAMAGE as error:
        raise ValueError(str(error)) from error
    return summary


def _report_data(report: Report) -> dict[str, Any]:
    """The games' figures are stored column by column, because that compresses better than rows."""
    trial, tally = report.trial, report.tally
    return {
        "layout": trial.layout.dumps(),
        "players": trial.players,
        "rules": flags_on(trial.rules),
        "guards": trial.guards,
        "bots": trial.bots,
        "max_rounds": trial.max_rounds,
        "starts_by_lot": trial.starts_by_lot,
        "seed": report.seed,
        "results": list(zip(*tally.results, strict=True)),
        "traces": list(zip(*tally.traces, strict=True)),
        **{name: getattr(tally, name) for name in _COUNTS},
    }


def _summary(table: Any) -> Summary:
    reports = tuple(map(_report, table["reports"]))
    versions = tuple(None if one is None else index(one) for one in table["versions"])
    if "aim" in table:
        return Arrangements(reports, aim=table["aim"], pinned=tuple(table["pinned"]))
    return summary_of(reports, versions)


def _report(table: Any) -> Report:
    trial = Trial(
        Layout.loads(table["layout"]),
        rules=Rules(**dict.fromkeys(table["rules"], True)),
        bot=table["bots"],
        **{name: table[name] for name in ("players", "guards", "max_rounds", "starts_by_lot")},
    )
    results = [
        Result(rounds, ending, winner, tuple(map(Field, starts)))
        for rounds, ending, winner, starts in zip(*table["results"], strict=True)
    ]
    traces = [
        Trace(tuple(moves), tuple(visitors), tuple((when, Field(field)) for when, field in traps), ways)
        for moves, visitors, traps, ways in zip(*table["traces"], strict=True)
    ]
    passed, guarded, lost = (Counter({Field(f): n for f, n in table[name].items()}) for name in _COUNTS)
    return Report(trial, index(table["seed"]), Tally(results, passed, guarded, lost, traces))
