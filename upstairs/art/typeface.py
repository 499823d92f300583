"""The typeface of PDF and PNG files: Bitstream Vera, which comes with reportlab."""

import unicodedata
from functools import cache
from pathlib import Path

import reportlab

BOLD = "VeraBd"
PLAIN = "Vera"


def path(face: str) -> Path:
    return Path(reportlab.__file__).parent / "fonts" / f"{face}.ttf"


def printable(text: str) -> str:
    """The text in letters that the typeface has. Others lose their accents, or become question marks."""
    known = _letters()

    def nearest(letter: str) -> str:
        parts = unicodedata.normalize("NFKD", letter)
        bare = "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
        return bare if known.issuperset(bare) else "?"

    return "".join(letter if letter in known else nearest(letter) for letter in text)


@cache
def _letters() -> frozenset[str]:
    from reportlab.pdfbase.ttfonts import TTFontFile

    glyphs = TTFontFile(str(path(PLAIN))).charToGlyph
    return frozenset(chr(code) for code, glyph in glyphs.items() if glyph)
