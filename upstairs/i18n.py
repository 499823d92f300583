"""Translation. Every sentence that a user reads passes through here."""

import gettext
from pathlib import Path

_catalogue = gettext.translation("upstairs", Path(__file__).parent / "locale", ["en"], fallback=True)


def _(message: str) -> str:
    """The message in the user's language."""
    return _catalogue.gettext(message) if message else ""  # A catalogue keeps its header under "".


def ngettext(singular: str, plural: str, count: int) -> str:
    """The message that fits a count, in the user's language."""
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message in a table for the catalogue. It is translated where it is shown."""
    return message
