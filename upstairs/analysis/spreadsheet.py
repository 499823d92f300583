"""CSV that spreadsheets open as it is meant."""

import csv
import io
import re
from collections.abc import Iterable

_MONTHS = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_NO_TEXT = re.compile(
    rf"^(?=[\W\d]|(true|false|wahr|falsch)$|({_MONTHS})[a-z]*\W*\d)|(?<=;)(?=\W*[=+@-])", re.I
)
"""Matches where a spreadsheet could take a name for a formula, a number, a truth value or a date.

That includes the place after a semicolon, because a German spreadsheet begins a new cell there.
"""


def text_cell(name: str) -> str:
    """Add apostrophes, so that a spreadsheet takes the name as text."""
    return _NO_TEXT.sub("'", name)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    # Without the byte order mark, Excel garbles every letter beyond ASCII.
    text = io.StringIO()
    text.write("\N{ZERO WIDTH NO-BREAK SPACE}")
    csv.writer(text).writerows(rows)
    return text.getvalue()
