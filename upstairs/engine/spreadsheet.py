"""Results as rows, and as CSV that spreadsheets open as it is meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Row = dict[str, str | int | float | bool | None]
"""One of a result's `to_rows()`. Its values have exactly these types, so a field is a plain `str`."""

_MONTHS = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_NO_TEXT = re.compile(
    rf"^(?=[\W\d]|(true|false|wahr|falsch)$|({_MONTHS})[a-z]*\W*\d)|(?<=;)(?=\W*[=+@-])", re.I
)
"""Matches where a spreadsheet could take a name for a formula, a number, a truth value or a date.

That includes the place after a semicolon, because a German spreadsheet begins a new cell there.
"""


def rows_as_csv(rows: Sequence[Row], columns: Sequence[str] = ()) -> str:
    """A heading, and then the rows, which all have the same keys. Give `columns` if there may be no row."""
    columns = columns or list(rows[0])
    return csv_text([columns, *([row[column] for column in columns] for row in rows)])


def csv_text(lines: Iterable[Iterable[object]]) -> str:
    """Every text gets the apostrophes that make a spreadsheet take it as text."""
    # Without the byte order mark, Excel garbles every letter beyond ASCII.
    text = io.StringIO()
    text.write("\N{ZERO WIDTH NO-BREAK SPACE}")
    csv.writer(text).writerows(
        [_NO_TEXT.sub("'", cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    return text.getvalue()
