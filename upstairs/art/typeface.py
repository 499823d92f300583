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
    """The text in letters that the typeface has. Others lose their accents, or become question marks."""
    known = _letters()

    def nearest(letter: str) -> str:
        parts = unicodedata.normalize("NFKD", letter)
        bare = "".join(part for part in parts if unicodedata.category(part) != "Mn")
        return bare if known.issuperset(bare) else "?"

    return "".join(letter if letter in known else nearest(letter) for letter in _seen(text))


def can_print(text: str) -> bool:
    """Whether the typeface has every letter of the text."""
    return _letters().issuperset(_seen(text))


def _seen(text: str) -> str:
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


@cache
def _letters() -> frozenset[str]:
    from reportlab.pdfbase.ttfonts import TTFontFile

    plain, bold = (TTFontFile(str(path(face))).charToGlyph for face in (PLAIN, BOLD))
    return frozenset(chr(code) for code, glyph in plain.items() if glyph and bold.get(code))
