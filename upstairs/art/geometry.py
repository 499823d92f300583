"""Where fields lie in a picture, and which part of the tower a picture shows."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from upstairs.art.shapes import Point, Rect
from upstairs.engine.fields import COLUMNS, ROOF_FLOOR, Field

WIDTH = 36
HEIGHT = 32
_RULER = 22
_MARGIN = 8
_HEADROOM = 42
_LAST_COLUMN = len(COLUMNS) - 1


def left(column: int) -> float:
    return column * WIDTH


def top(floor: int) -> float:
    return (ROOF_FLOOR - floor) * HEIGHT


def centre(field: Field) -> Point:
    return left(field.column) + WIDTH / 2, top(field.floor) + HEIGHT / 2


def cell(field: Field, inset: float = 0) -> Rect:
    return Rect(left(field.column) + inset, top(field.floor) + inset, WIDTH - 2 * inset, HEIGHT - 2 * inset)


class Window(NamedTuple):
    """The columns and floors in view, both ends included. The default is the whole tower."""

    first_column: int = 0
    last_column: int = _LAST_COLUMN
    first_floor: int = 1
    last_floor: int = ROOF_FLOOR

    @classmethod
    def around(cls, fields: Iterable[Field], columns: int = 1, floors: int = 1) -> Window:
        """The smallest window of at least this size that shows the fields, and with floor 21 the roof."""
        shown = list(fields)
        heights = [field.floor for field in shown]
        low, high = _span(min(heights), max(heights), floors, 1, ROOF_FLOOR)
        across = [field.column for field in shown]
        first, last = _span(min(across), max(across), columns, 0, _LAST_COLUMN)
        return cls(first, last, low, ROOF_FLOOR if high == ROOF_FLOOR - 1 else high)

    def widened(self, fields: Iterable[Field]) -> Window:
        """The smallest window that shows all that this one does, and these fields too."""
        if not (outside := [field for field in fields if not self.shows(field)]):
            return self
        other = Window.around(outside)
        return Window(
            min(self.first_column, other.first_column),
            max(self.last_column, other.last_column),
            min(self.first_floor, other.first_floor),
            max(self.last_floor, other.last_floor),
        )

    def shows(self, field: Field) -> bool:
        return (
            self.first_column <= field.column <= self.last_column
            and self.first_floor <= field.floor <= self.last_floor
        )

    @property
    def inside(self) -> Rect:
        """The part of the picture that the rulers leave free."""
        x = left(self.first_column) - 2
        y = top(self.last_floor) - (_HEADROOM if self.last_floor == ROOF_FLOOR else _MARGIN)
        return Rect(x, y, left(self.last_column + 1) + _MARGIN - x, top(self.first_floor - 1) + 3 - y)

    @property
    def frame(self) -> Rect:
        """The whole picture."""
        x, y, width, height = self.inside[:4]
        return Rect(x - _RULER, y, width + _RULER, height + _RULER - 4)


def _span(low: int, high: int, size: int, least: int, most: int) -> tuple[int, int]:
    size = min(max(size, high - low + 1), most - least + 1)
    start = min(max(low - (size - (high - low + 1)) // 2, least), most - size + 1)
    return start, start + size - 1
