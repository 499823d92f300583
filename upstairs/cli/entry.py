"""Starting the ``upstairs`` command in the user's language."""

import gettext
import locale
import os
import signal
import sys
from collections.abc import Mapping
from typing import NoReturn

from upstairs import i18n
from upstairs.cli import INTERRUPTED
from upstairs.i18n import N_, _

CLICK_SAYS = (
    *(N_("Usage:"), N_("Options"), N_("Commands"), N_("Aborted!"), N_("Error: {message}")),
    *(N_("Show this message and exit."), N_("Show the version and exit.")),
    *(N_("Try '{command} {option}' for help."), N_("Invalid value for {param_hint}: {message}")),
    *(N_("Missing argument"), N_("Missing option"), N_("required"), N_("default: {default}")),
    *(N_("No such option {name!r}."), N_("No such command {name!r}.")),
    *(N_("{value!r} is not a valid {number_type}."), N_("{value} is not in the range {range}.")),
)
"""Click asks gettext's default catalogue for its own words. Listing them here gets them into ours."""


def users_language(environment: Mapping[str, str]) -> str:
    """As in gettext, the first of these variables that is set decides, and may list several languages."""
    values = (environment.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return i18n.first_known((next(filter(None, values), "") or _windows_language()).split(":"))


def _windows_language() -> str:
    """The language of Windows's own menus, or "" on other systems. Windows sets none of the variables."""
    import ctypes

    libraries = getattr(ctypes, "windll", None)
    return locale.windows_locale.get(libraries.kernel32.GetUserDefaultUILanguage(), "") if libraries else ""


def main() -> None:
    # Until the imports are done, Ctrl-C exits at once. During an import a KeyboardInterrupt may be swallowed
    # or become an ImportError, and there is nothing to clean up yet.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, _stop_at_once)
    i18n.set_language(users_language(os.environ))
    if i18n.language() != i18n.SOURCE:
        os.environ["LANGUAGE"] = i18n.language()  # For Click's words, gettext looks only at the variables.
        gettext.bindtextdomain(gettext.textdomain(i18n.DOMAIN), i18n.LOCALE)
    # Click's decorators take their help texts when they run, so this must come after the language.
    from upstairs.cli.console import cause, say
    from upstairs.cli.group import upstairs

    signal.signal(signal.SIGINT, usual)
    try:
        upstairs(prog_name="upstairs")
    except OSError as error:
        # The commands deal with their own files. What is left is mostly a full disk behind standard output.
        say(_("The command cannot finish: {cause}").format(cause=cause(error)), err=True)
        sys.stdout = None  # Otherwise Python would try to flush the rest at exit, and complain again.
        sys.exit(1)


def _stop_at_once(_signal: int, _frame: object) -> NoReturn:
    print(_("The command was stopped."), file=sys.stderr, flush=True)
    os._exit(INTERRUPTED)
