"""The shell of every page: navigation, language, style and the store in the browser."""

import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import htpy as h
import traitlets
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display_html
from ipywidgets import Box

from upstairs.engine.game import Game
from upstairs.hosting import hub_user, shields_database, under_other_voila, under_voila
from upstairs.i18n import LANGUAGES, N_, SOURCE, _, language
from upstairs.resources import NOTEBOOKS
from upstairs.storage.copy_merge import StoreMark
from upstairs.storage.learners import CURRENT, OwnEntries
from upstairs.storage.store import Store
from upstairs.ui.shell.copying import Copying
from upstairs.ui.shell.startup import startup_html
from upstairs.ui.toolkit.elements import export_button, link, row
from upstairs.ui.toolkit.panel import StaticPanel
from upstairs.ui.toolkit.scripted import BrowserEvent, script

if TYPE_CHECKING:
    from upstairs.ui.shell.reporting import Reporting

SECTIONS = {
    "learn": N_("Learn"),
    "play": N_("Play"),
    "puzzles": N_("Puzzles"),
    "build": N_("Build"),
    "rules": N_("Rules"),
}
_STORAGE = "storage"
"""The topic of the banner about failing saves. page.js follows it too."""


class Page(StaticPanel):
    """Show this first in a notebook. Widgets that are given it keep their state across reloads."""

    _esm = script("shell/store.js", "shell/links.js", "shell/page.js")
    store_owner = traitlets.Unicode().tag(sync=True)
    """A JupyterHub's users share one address, so each one's entries are stored under their name."""

    def __init__(self, section: str = "", crumb: str = "") -> None:
        notices = [_lost_kernel(), _unclaimed_work(hub_user()) if hub_user() else None]
        super().__init__([_navigation(section), notices, h.p(".up-crumb")[crumb] if crumb else None])
        self.store_owner = hub_user()
        self.store = Store(
            lambda writes: self.send({"keep": writes, "store": self._copying.mark.name}), self.banner
        )
        self._copying: Copying = Copying(self, self.store)
        self._section, self._fragment = section, ""
        self._reporting: Reporting | None = None
        self._waiting: list[Callable[[str], None]] = []
        self._is_blocked = self._warns_of_storage = False
        if under_other_voila():  # Our server's template has this already.
            display_html(str(startup_html()), raw=True)  # type: ignore[no-untyped-call]
        # links.js explains why these hidden links are needed.
        elif not under_voila() and InteractiveShell.initialized():
            links = [h.a(href=name, title=name) for name in _notebook_names()]
            display_html(str(h.div(".up-notebook-links", hidden=True)[links]), raw=True)  # type: ignore[no-untyped-call]

    def on_open(self, callback: Callable[[str], None]) -> None:
        """Call back once the browser has sent its stored entries.

        The argument is what followed "#" in the address.
        """
        if self.store.is_open:
            callback(self._fragment)
        else:
            self._waiting.append(callback)

    def remove_work(self, done: Callable[[], None]) -> None:
        """Remove all of the visitor's work, first from the server and then from the browser.

        Raises UnusableCopy, and removes nothing, if the server's copy cannot be changed.
        """
        self._copying.remove_work(done)

    def _on_event(self, event: BrowserEvent) -> None:
        self.store.last_heard = time.monotonic()
        match event.action:
            case "address":
                self.store.play_page = event.value
            case "store":
                self._copying.identify(StoreMark.read(event.value))
            case "open":
                if not self.store.is_open:  # Every further view of this widget sends "open" too.
                    self._open(event)
                self.store.send_again()
            case "answered":
                self._copying.answered(StoreMark.read(event.value), event.form)
            case "changed" if event.value == CURRENT:
                self._follow_learner()
            case "changed":
                self.store.changed_elsewhere(event.value, event.form.get("text"))
                if self.store.is_refused:  # The other tab may have made room.
                    self.store.send_again()
            case "no-storage":
                self._is_blocked = True
            case "take-over":
                self._take_over(event.form)
            case "ping":
                self.store.send_again()
            case unknown:
                raise ValueError(unknown)
        self._update_storage_notice()
        if event.action in ("open", "answered", "ping"):
            self._report_to_class()

    def _follow_learner(self) -> None:
        """Another tab has changed who is learning. Until this page is loaded again, it stays with its own."""
        if under_voila():
            self.send({"reload": True})
        else:
            text = _("Someone else is learning now. Run your open lessons again, so that they get the stars.")
            self.banner(text, "learner")

    def _report_to_class(self) -> None:
        """Only a class's pupils load what this needs, and not in the pages for playing and building."""
        has_tasks = self._section in ("learn", "") or self.store.task_in_hand
        if not self._reporting and has_tasks and OwnEntries(self.store).has("class") and shields_database():
            from upstairs.ui.shell.reporting import Reporting

            self._reporting = Reporting(self.store, self.report)
        if self._reporting:
            self._reporting.look()

    def _update_storage_notice(self) -> None:
        """Show the notice once when a save fails, and remove it when everything has been saved."""
        is_failing = self._is_blocked or self.store.is_refused
        if is_failing and not self._warns_of_storage:
            self._warns_of_storage = True
            text = _("This browser's storage is blocked or full, so your work will not survive a reload.")
            self.banner(text, _STORAGE)
        elif self._warns_of_storage and self.store.is_saved and not is_failing:
            self._warns_of_storage = False
            self.dismiss_banner(_STORAGE)

    def _take_over(self, entries: Mapping[str, str]) -> None:
        from upstairs.storage.backup import take_over  # Few pages ever need what it imports.

        def done(had_room: bool) -> None:
            if had_room:
                self.send({"taken": True})
            else:
                self.banner(
                    _("There was no room for all of it. Delete some earlier games or drafts, and try again.")
                )

        take_over(self.store, entries, lambda originals: self.send({"release": originals}), done)

    def _open(self, event: BrowserEvent) -> None:
        self._copying.open(event.form, is_whole=not self._is_blocked)
        if not self.store.is_open:
            return  # The browser empties its store, and then sends "open" again.
        self._fragment = event.value
        for callback in self._waiting:
            with self.reporting():
                callback(self._fragment)


def store_of(page: Page | None) -> Store:
    """The page's store. Without a page it is one in memory, which lasts as long as the kernel."""
    return page.store if page else Store()


def _notebook_names() -> list[str]:
    return sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))


def _navigation(section: str) -> h.Node:
    """The navigation bar. page.js fills in the links to other languages, since only it knows the address."""
    links = [
        link(_(label), page, aria_current=page == section and "page") for page, label in SECTIONS.items()
    ]
    switches = [
        h.a(href="", lang=code, hreflang=code, title=name)[
            h.span[name], h.b(aria_hidden="true")[code.upper()]
        ]
        for code, name in LANGUAGES.items()
        if code != language()
    ]
    translated = " ".join(_notebook_names())
    return h.nav(
        ".up-nav", aria_label=_("Main"), lang=language(), data_source=SOURCE, data_translated=translated
    )[link("Upstairs", "home", "up-brand"), links, h.span(".up-languages")[switches]]


def _lost_kernel() -> h.Node:
    """The script shows this when Python stops answering, so it must be in the page beforehand."""
    unsaved = _("This browser could not save your latest work. Export it before you resume.")
    unreachable = _("The server cannot be reached. Start it again and resume, or export your work.")
    return h.div(".up-banner.up-lost", role="alert")[
        h.p[_("The connection to the game is lost. You can resume from your last saved step.")],
        h.p(hidden=True, data_unsaved=True)[unsaved],
        h.p(hidden=True, data_unreachable=True)[unreachable],
        row(h.button(".up-button.up-primary", type="button", data_resume=True)[_("Resume")], export_button()),
    ]


def _unclaimed_work(user: str) -> h.Node:
    """The script shows this if the browser has entries that belong to no user of the hub."""
    question = _("This browser has stars, games or towers that belong to no account. Are they yours, {name}?")
    return h.div(".up-note.up-unclaimed", role="status", hidden=True)[
        h.p[question.format(name=user)],
        row(
            h.button(".up-button", type="button", data_take_over=True)[_("Take them over")],
            h.button(".up-button", type="button", data_not_mine=True)[_("They are not mine")],
        ),
    ]


def play_widget(game: Game) -> Box:
    """A notebook has no play page to go to, so the editor and the referee show this in their own place."""
    from upstairs.ui import Play

    return Play(game)
