"""The shell of every page: navigation, style and the store in the browser."""

from collections.abc import Callable

from upstairs.i18n import N_, _
from upstairs.ui.bridge import Action, script
from upstairs.ui.markup import link, tag
from upstairs.ui.panel import Panel

SECTIONS = {"learn": N_("Learn"), "play": N_("Play")}


class Page(Panel):
    """Show this first in a notebook. Widgets that are given it keep their state across reloads."""

    _esm = script("page.js")

    def __init__(self, section: str = "", crumb: str = "") -> None:
        super().__init__(self._act)
        self.stored: dict[str, str] = {}
        self.fragment = ""
        """What followed "#" in the page's address."""
        self.is_open = False
        self._waiting: list[Callable[[], None]] = []
        self._warned = False
        links = (
            link(_(label), page, aria_current="page" if page == section else None)
            for page, label in SECTIONS.items()
        )
        navigation = tag("nav.up-nav", link("Upstairs", "home", "up-brand"), links, aria_label=_("Main"))
        self.show(navigation, tag("p.up-crumb", crumb) if crumb else "")

    def on_open(self, callback: Callable[[], None]) -> None:
        """Call back once the browser has said what it has stored."""
        if self.is_open:
            callback()
        else:
            self._waiting.append(callback)

    def keep(self, key: str, text: str | None) -> None:
        """Store a text in the browser, or with None remove it."""
        if self.stored.get(key) == text:
            return
        if text is None:
            del self.stored[key]
        else:
            self.stored[key] = text
        self.send({"keep": key, "text": text})

    def _act(self, action: Action) -> None:
        if action.name == "no-storage" and not self._warned:
            self._warned = True
            self.banner(
                _("This browser's storage is blocked or full, so your work will not survive a reload.")
            )
        elif action.name == "open" and not self.is_open:
            self.stored, self.fragment, self.is_open = dict(action.form), action.value, True
            for callback in self._waiting:
                with self.guard():
                    callback()
