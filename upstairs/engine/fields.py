"""The fields of the tower, and where the nine cards lie."""

from __future__ import annotations

from typing import NoReturn

from upstairs.i18n import _

COLUMNS = "abcdefghijkl"
CARD_WIDTH = 4
CARD_HEIGHT = 6
TOP_FLOOR = 21
ROOF_FLOOR = 22

Slot = tuple[int, int]
"""A card's place in the grid: row (0 is the top one) and column."""

SLOTS: tuple[Slot, ...] = tuple((row, column) for row in range(3) for column in range(3))
GUARD_SLOTS: tuple[Slot, ...] = ((0, 1), (0, 0), (0, 2), (1, 1))


class Field(str):
    """A field such as ``Field("c4")``. It is equal to its name, so names serve wherever fields do."""

    __slots__ = ("bit", "column", "floor", "slot")

    column: int
    floor: int
    bit: int
    slot: Slot | None

    def __new__(cls, name: object) -> Field:
        if type(name) is Field:
            return name
        found = _BY_NAME.get(name.strip().lower()) if isinstance(name, str) else None
        if found is None:
            raise ValueError(_("The tower has no field {name}.").format(name=repr(name)[:40]))
        return found

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A field cannot be changed.")

    def __reduce__(self) -> tuple[type[Field], tuple[str]]:
        return Field, (str(self),)


def corner(slot: Slot) -> tuple[int, int]:
    """The column and floor of a card's bottom left field."""
    row, column = slot
    return column * CARD_WIDTH, (2 - row) * CARD_HEIGHT + (4 if column == 1 else 1)


def _make(column: int, floor: int, slot: Slot | None) -> Field:
    field = str.__new__(Field, f"{COLUMNS[column]}{floor}")
    bit = 1 << (floor * len(COLUMNS) + column)
    for name, value in {"column": column, "floor": floor, "slot": slot, "bit": bit}.items():
        object.__setattr__(field, name, value)
    return field


CARD_FIELDS: dict[Slot, tuple[Field, ...]] = {
    slot: tuple(
        _make(corner(slot)[0] + x, corner(slot)[1] + y, slot)
        for y in range(CARD_HEIGHT)
        for x in range(CARD_WIDTH)
    )
    for slot in SLOTS
}
FIELDS: tuple[Field, ...] = tuple(
    sorted((field for fields in CARD_FIELDS.values() for field in fields), key=lambda field: field.bit)
)
"""Every field that a figure can stand on, floor by floor from the bottom left."""
TOP_FIELDS = tuple(field for field in FIELDS if field.floor == TOP_FLOOR)

ROOF: tuple[Field, ...] = tuple(_make(column, ROOF_FLOOR, None) for column in range(4, 8))

_BY_NAME: dict[str, Field] = {field: field for field in FIELDS + ROOF}
_BY_PLACE = {(field.column, field.floor): field for field in FIELDS + ROOF}


def field_at(column: int, floor: int) -> Field | None:
    """The field at a place, the roof included, or None for the sky."""
    return _BY_PLACE.get((column, floor))
