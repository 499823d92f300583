"""How the database can fail. Pages can import this without loading SQLAlchemy."""

import logging
import time

from upstairs.i18n import _

PATIENCE = 3
"""Seconds to wait for the database. A page that hears nothing for seven thinks that its kernel has gone."""
_REPEAT_SECONDS = 60
_logged: dict[str, float] = {}


class NotDone(Exception):
    """The message tells the visitor why nothing was changed."""


class DatabaseTrouble(NotDone):
    """The database is locked, full, damaged or away. Visitors are not told where it is: the terminal is."""


def tell_terminal(text: str) -> None:
    """Pages keep trying, so the same text is logged only once in a minute."""
    if text not in _logged or time.monotonic() - _logged[text] > _REPEAT_SECONDS:
        _logged[text] = time.monotonic()
        logging.getLogger("upstairs").warning("%s", text)


def explain(error: BaseException) -> str:
    """What to tell the visitor, going by the error's code in SQLite or in PostgreSQL."""
    code = str(getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None))
    if isinstance(error, FileNotFoundError):
        return _("The server’s database has been deleted or moved.")
    if isinstance(error, TimeoutError):
        return _("The server’s database does not answer. Try again in a moment.")
    if code.startswith(("SQLITE_BUSY", "55P03", "57014")):
        return _("The server’s database is locked. Try again in a moment.")
    if code in ("SQLITE_FULL", "53100"):
        return _("The server’s database is full. Whoever runs the server must make space.")
    if isinstance(error, OSError) or code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "25006")):
        return _("The server’s database cannot be written to. The server’s terminal says why.")
    if isinstance(error, ValueError) or code.startswith(("SQLITE_", "22", "3F", "42", "XX")):
        return _("The server’s database is damaged or wrongly set up. The server’s terminal says more.")
    return _("The server’s database cannot be reached. Try again in a moment.")
