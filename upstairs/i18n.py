"""Translation. Every sentence that a user reads passes through here, at the time when it is shown."""

import gettext
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

DOMAIN = "upstairs"
LOCALE = Path(__file__).parent / "locale"
SOURCE = "en"
LANGUAGES = {SOURCE: "English", "de": "Deutsch"}
"""Each language's code, which is also the folder of its notebooks, and what it calls itself."""
NAME_CONTEXT = "tower or card"
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")

_language = SOURCE
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    """Choose the language, "en" or "de", of all messages and of the widgets that are made from now on."""
    global _language, _catalogue
    if not isinstance(code, str) or code not in LANGUAGES:
        message = _("There is no language {code}. The languages are: {codes}.")
        raise ValueError(message.format(code=repr(code), codes=", ".join(LANGUAGES)))
    _catalogue = gettext.NullTranslations() if code == SOURCE else gettext.translation(DOMAIN, LOCALE, [code])
    _language = code


def language() -> str:
    """The code of the chosen language. Any cache of sentences must include it in its key."""
    return _language


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    """Use another language within a `with` block. None keeps the chosen one."""
    chosen = _language
    set_language(chosen if code is None else code)
    try:
        yield
    finally:
        set_language(chosen)


def first_known(wishes: Iterable[str]) -> str:
    """The first of our languages among tags such as "de-AT" and "de_DE.UTF-8", or else English."""
    codes = (wish.strip().lower()[:3].rstrip("-_.;@") for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), SOURCE)


def _(message: str) -> str:
    """The message in the user's language."""
    return _catalogue.gettext(message) if message else ""  # A catalogue keeps its header under "".


def ngettext(singular: str, plural: str, count: int) -> str:
    """The message that fits a count, in the user's language."""
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message in a table for the catalogue. It is translated where it is shown."""
    return message


def shown_name(name: str) -> str:
    """A tower's or card's name as it is shown. Bundled names are translated, but files keep the original."""
    return without_direction_controls(_catalogue.pgettext(NAME_CONTEXT, name))


def without_direction_controls(text: str) -> str:
    """The text without the unseen characters that set the direction of writing, such as U+202E."""
    return _DIRECTION_CONTROLS.sub("", text)


def isolated(name: str) -> str:
    """A name that is safe to put into a sentence: a right-to-left name won't reorder the words round it."""
    name = without_direction_controls(name)
    # A letter that is newer than this Python has no direction here, but may have one in a browser.
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN", "") for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def number(value: float, digits: int = 0) -> str:
    """A number with the language's marks: 1,234.5 in English, and 1.234,5 in German."""
    sample = _("1,234.5")  # Its translation gives the thousands separator and the decimal mark.
    return f"{value:,.{digits}f}".translate({ord(","): sample[1], ord("."): sample[5]})


def percent(share: float, digits: int = 0) -> str:
    """A share between 0 and 1, as a percentage."""
    return _("{number}%").format(number=number(100 * share, digits))
