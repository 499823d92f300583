"""A layout: named cards, nine of them in a grid, and its TOML file."""

from __future__ import annotations

import errno
import json
import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from types import MappingProxyType

import tomli_w

from upstairs import resources
from upstairs.engine import files
from upstairs.engine.arguments import check_type
from upstairs.engine.cards import FEATURES, Card, LayoutError
from upstairs.engine.chance import Chance
from upstairs.engine.fields import GUARD_SLOTS, Field
from upstairs.engine.files import FileKind, PathLike, Table, check_target, quoted
from upstairs.engine.problems import Problem, find_problems, start_problem
from upstairs.engine.rules import GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.tower import Fields, Tower, build
from upstairs.i18n import _

FORMAT = 1
MAX_CARDS = 200
_SHUFFLE_TRIES = 500


@dataclass(frozen=True, repr=False)
class Layout:
    """An immutable tower design. It may be an unplayable draft: `problems` says so."""

    name: str
    grid: tuple[tuple[str, ...], ...]
    cards: Mapping[str, Card]
    guards: Fields = ()

    def __post_init__(self) -> None:
        with _as_layout_error():
            cards = _check_cards(self.cards)
            vars(self).update(
                name=files.check_name(self.name),
                cards=MappingProxyType(cards),
                grid=_check_grid(self.grid, cards),
                guards=_check_guards(self.guards),
            )

    def __hash__(self) -> int:
        return hash((self.name, self.grid, frozenset(self.cards.items()), self.guards))

    def __reduce__(self) -> tuple[object, ...]:
        return Layout, (self.name, self.grid, dict(self.cards), self.guards)

    def __repr__(self) -> str:
        return f"<Layout {self.name!r}>"

    def _repr_svg_(self) -> str:
        from upstairs.art.pictures import layout_svg

        return layout_svg(self)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        from upstairs.art.pictures import layout_scene, notebook_png

        return notebook_png(layout_scene(self))

    @cached_property
    def tower(self) -> Tower:
        """The building that the nine cards in the grid make."""
        names = tuple(name for row in self.grid for name in row)
        return build(tuple(self.cards[name] for name in names), names)

    def problems(self) -> list[Problem]:
        """Sentences that say why it can't be played, or breaks a card rule. Empty if it is fine."""
        return find_problems(self.tower)

    def shuffled(self, seed: int | None = None, rules: Rules | None = None) -> Layout:
        """Nine of the cards, spare ones included, dealt upright into a tower that four can play."""
        used = [name for row in self.grid for name in row]
        deck = sorted(used + [name for name in self.cards if name not in used])
        chance = Chance(seed, "shuffle")
        for _try in range(_SHUFFLE_TRIES):
            order = chance.shuffled(deck)
            dealt = replace(self, grid=tuple(tuple(order[i : i + 3]) for i in (0, 3, 6)), guards=())
            if not start_problem(dealt.tower, rules or Rules(), max(PLAYER_COUNTS)):
                return dealt
        message = _("None of {tries} shuffles of these cards gave a tower that can be played.")
        raise LayoutError(message.format(tries=_SHUFFLE_TRIES))

    @classmethod
    def load(cls, path: PathLike) -> Layout:
        """Read a file or, given a name with no suffix, a bundled layout."""
        with _as_layout_error():
            file = locate(path)
            # Bundled layouts are UTF-8. Not importing the encoding detector saves each page 3 MB.
            if file != Path(path):
                return _bundled(file.read_text(encoding="utf-8"))
            return cls.loads(files.read_text(file))

    @classmethod
    def loads(cls, text: str) -> Layout:
        """Read the text of a layout file."""
        with _as_layout_error():
            return _from_table(files.parse(text))

    @classmethod
    def from_dict(cls, data: Table) -> Layout:
        """A layout from a dictionary with the keys of a layout file."""
        if not isinstance(data, dict):
            message = _("Layout.from_dict needs a dictionary, not a value of the type {type}.")
            raise LayoutError(message.format(type=type(data).__name__))
        with _as_layout_error():
            return _from_table(data)

    def to_dict(self) -> Table:
        """What the layout's file holds, as a dictionary of plain lists and texts."""
        return tomllib.loads(self.dumps())

    def dumps(self) -> str:
        """The text of the layout's file."""
        return layout_text(self)

    def save(self, path: PathLike) -> None:
        """Write the layout's file. Raises ValueError if the path belongs to another kind of file."""
        check_target(path, FileKind.LAYOUT)
        files.write_text(path, self.dumps())


LayoutLike = Layout | PathLike
"""A tower as users may give it: itself, a bundled tower's name, or the path of its file."""


def as_layout(tower: LayoutLike) -> Layout:
    if isinstance(tower, str | os.PathLike):
        return Layout.load(tower)
    check_type(tower, Layout, 'Layout.load("headquarters")')
    return tower


@lru_cache(maxsize=8)
def _bundled(text: str) -> Layout:
    """Cached, because a loop of games or a list of tasks names the same tower many times."""
    return Layout.loads(text)


def locate(path: PathLike) -> Path:
    """The file that a path or the name of a bundled layout stands for."""
    bundled, file = resources.named_layouts(), Path(path)
    if isinstance(path, str) and path.lower() in bundled:
        return bundled[path.lower()]
    if str(path) == file.stem and not file.exists():
        message = _("No file and no bundled layout has this name. The bundled layouts are: {names}.")
        message = files.suggest(message.format(names=", ".join(bundled)), file.stem, bundled)
        raise FileNotFoundError(errno.ENOENT, message, str(path))
    return file


def _from_table(table: Table) -> Layout:
    """The layout in a parsed file."""
    if str(table.get("kind")).strip().lower() == "game":
        raise LayoutError(_("This is a saved game, not a layout."))
    files.check_format(table, FORMAT)
    _check_headings(table)
    files.check_table(table, "layout", ("format", "grid"), ("name", "guards", "cards"))
    entries = table.get("cards", {})
    if not isinstance(entries, dict):
        raise LayoutError(_("Each card needs a heading of its own, such as [cards.A]."))
    _check_card_count(len(entries))
    cards = {name: _read_card(name, entry) for name, entry in entries.items()}
    guards = _check_guards(files.strings(table.get("guards", []), "guards"))
    return Layout(table.get("name", ""), table["grid"], cards, guards)


def layout_text(layout: Layout, prefix: str = "") -> str:
    """A layout as TOML, with each list on one line. The prefix goes before the cards' headings."""

    def inline(texts: Sequence[str]) -> str:
        # Names hold no control characters, so a JSON list of them is a TOML list too.
        return json.dumps(list(texts), ensure_ascii=False)

    lines = [tomli_w.dumps({"format": FORMAT, "name": layout.name}).strip(), "grid = ["]
    lines += [*(f"  {inline(row)}," for row in layout.grid), "]"]
    if layout.guards:
        lines.append(f"guards = {inline(layout.guards)}")
    for name, card in layout.cards.items():
        key = tomli_w.dumps({name: 0}).removesuffix(" = 0\n")
        lines += ["", f"[{prefix}cards.{key}]"]
        lines += [f"{kind} = {inline(entries)}" for kind, entries in card.entries().items()]
    return "\n".join(lines) + "\n"


@contextmanager
def _as_layout_error() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise LayoutError(str(error)) from None


def _check_headings(table: Table) -> None:
    """In TOML a key belongs to the heading above it, which surprises people."""
    for key, value in table.items():
        if key in FEATURES or (key != "cards" and isinstance(value, dict) and value.keys() & FEATURES):
            message = _("{key} is out of place. A card's entries go under a heading such as [cards.A].")
            raise LayoutError(message.format(key=quoted(key)))
    cards = table.get("cards")
    for name, card in cards.items() if isinstance(cards, dict) else ():
        for key in ("format", "grid", "guards"):
            if isinstance(card, dict) and key in card:
                message = _("{key} stands under the heading of card {card}. Move it above the first card.")
                raise LayoutError(message.format(key=quoted(key), card=quoted(name)))


def _read_card(name: str, table: object) -> Card:
    try:
        entries = files.check_table(table, name, (), FEATURES)
        return Card.parse(**{key: files.strings(value, key) for key, value in entries.items()})
    except ValueError as error:
        raise LayoutError(_("Card {card}: {cause}").format(card=quoted(name), cause=error)) from None


def _check_card_count(count: int) -> None:
    if count > MAX_CARDS:
        raise LayoutError(_("A layout may have at most {limit} cards.").format(limit=MAX_CARDS))


def _check_cards(cards: Mapping[str, Card]) -> dict[str, Card]:
    if not isinstance(cards, Mapping) or not all(isinstance(card, Card) for card in cards.values()):
        raise LayoutError(
            _("Layout takes finished cards. To make one of lists and texts, use Layout.from_dict.")
        )
    _check_card_count(len(cards))
    checked: dict[str, Card] = {}
    for written, card in cards.items():
        name = files.check_name(written)
        if not name:
            raise LayoutError(_("A card needs a name."))
        if name in checked:
            raise LayoutError(_("Two cards are named {card}.").format(card=quoted(name)))
        checked[name] = card
    return checked


def _check_grid(grid: object, cards: Mapping[str, Card]) -> tuple[tuple[str, ...], ...]:
    rows = grid if isinstance(grid, list | tuple) else ()
    if len(rows) != 3 or not all(isinstance(row, list | tuple) and len(row) == 3 for row in rows):
        raise LayoutError(_('"grid" must have three rows of three card names each.'))
    checked = tuple(tuple(map(files.check_name, row)) for row in rows)
    for number, row in enumerate(checked, 1):
        for name in row:
            if name not in cards:
                message = _("Row {row} of the grid uses the card {card}, which is not defined.")
                raise LayoutError(files.suggest(message.format(row=number, card=quoted(name)), name, cards))
    return checked


def _check_guards(names: Sequence[str]) -> Fields:
    if names and len(names) not in GUARD_COUNTS:
        raise LayoutError(_('"guards" must list 4 to 6 fields, not {count}.').format(count=len(names)))
    guards: list[Field] = []
    for name in names:
        try:
            field = Field(name)
        except ValueError as error:
            raise LayoutError(_('An entry of "guards" is wrong. {cause}').format(cause=error)) from None
        if field.slot not in GUARD_SLOTS:
            message = _('"guards" lists {field}, but guards start on the four highest cards.')
            raise LayoutError(message.format(field=field))
        if field in guards:
            raise LayoutError(_('"guards" lists {field} twice.').format(field=field))
        guards.append(field)
    return tuple(guards)
