"""The typeface of PDF and PNG files: Roboto, which has Latin, Greek and Cyrillic letters."""

import unicodedata
from functools import cache
from pathlib import Path

import font_roboto

BOLD = "RobotoBold"
PLAIN = "Roboto"
ITALIC = "RobotoItalic"


def path(face: str) -> Path:
    return Path(font_roboto.font_files[face])


def printable(text: str) -> str:
    """The text without its invisible formatting characters, such as soft hyphens."""
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


def missing_letters(text: str) -> str:
    """The letters of the text that the typeface lacks, each once."""
    return "".join(letter for letter in dict.fromkeys(printable(text)) if letter not in _letters())


@cache
def _letters() -> frozenset[str]:
    from reportlab.pdfbase.ttfonts import TTFontFile

    plain, bold = (TTFontFile(str(path(face))).charToGlyph for face in (PLAIN, BOLD))
    return frozenset(chr(code) for code, glyph in plain.items() if glyph and bold.get(code))
