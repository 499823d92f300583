"""The shell of every page: navigation, language, style and the store in the browser."""

import os
from collections.abc import Callable, Mapping

from IPython.display import display_html
from markupsafe import Markup

from upstairs.i18n import LANGUAGES, N_, SOURCE, _, language
from upstairs.resources import NOTEBOOKS
from upstairs.ui.bridge import STATIC, Action, script
from upstairs.ui.markup import SERVER_VARIABLE, link, row, tag
from upstairs.ui.panel import Panel

SECTIONS = {
    "learn": N_("Learn"),
    "play": N_("Play"),
    "puzzles": N_("Puzzles"),
    "build": N_("Build"),
    "rules": N_("Rules"),
}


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
        self._conflicts: list[Callable[[str], None]] = []
        self._warned = False
        links = (
            link(_(label), page, aria_current="page" if page == section else None)
            for page, label in SECTIONS.items()
        )
        brand = link("Upstairs", "home", "up-brand")
        translated = " ".join(sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
        navigation = tag(
            "nav.up-nav",
            brand,
            links,
            _switches(),
            aria_label=_("Main"),
            lang=language(),
            data_source=SOURCE,
            data_translated=translated,
        )
        self.show(navigation, _lost_kernel(), tag("p.up-crumb", crumb) if crumb else "")
        # Our server's template has this already. Any other Voila, such as Binder's, gets it as an output.
        if "VOILA_KERNEL_ID" in os.environ and SERVER_VARIABLE not in os.environ:
            display_html(str(startup_html()), raw=True)  # type: ignore[no-untyped-call]

    def on_open(self, callback: Callable[[], None]) -> None:
        """Call back once the browser has said what it has stored."""
        if self.is_open:
            callback()
        else:
            self._waiting.append(callback)

    def on_conflict(self, callback: Callable[[str], None]) -> None:
        """Call back with a key that could not be kept carefully, because another tab has changed it."""
        self._conflicts.append(callback)

    def keep(self, key: str, text: str | None, carefully: bool = False) -> None:
        """Store a text in the browser, or with None remove it."""
        old = self.stored.pop(key, None)
        if text is not None:
            self.stored[key] = text
        if text != old:
            self.send({"keep": [{"key": key, "text": text} | ({"replaces": old} if carefully else {})]})

    def keep_all(self, entries: Mapping[str, str]) -> None:
        """Store many texts in one message: the server drops a flood of them."""
        self.stored |= entries
        self.send({"keep": [{"key": key, "text": text} for key, text in entries.items()]})

    def _act(self, action: Action) -> None:
        if action.name == "no-storage" and not self._warned:
            self._warned = True
            self.banner(
                _("This browser's storage is blocked or full, so your work will not survive a reload.")
            )
        elif action.name == "conflict":
            for resolve in self._conflicts:
                resolve(action.value)
        elif action.name == "open" and not self.is_open:
            self.stored, self.fragment, self.is_open = dict(action.form), action.value, True
            for callback in self._waiting:
                with self.guard():
                    callback()


def _switches() -> Markup:
    """A link to this page in each other language. Only the script knows the page's address."""
    links = (
        tag(
            "a",
            tag("span", name),
            tag("b", code.upper(), aria_hidden="true"),
            href="",
            lang=code,
            hreflang=code,
            title=name,
        )
        for code, name in LANGUAGES.items()
        if code != language()
    )
    return tag("span.up-languages", links)


def export_button() -> Markup:
    """Downloads all that the browser has stored."""
    return tag("button.up-button", _("Export my work"), type="button", data_export=True)


def _lost_kernel() -> Markup:
    """The script shows this when Python stops answering, so it must be in the page beforehand."""
    unreachable = _("The server cannot be reached. Start it again and resume, or export your work.")
    return tag(
        "div.up-banner.up-lost",
        tag("p", _("The connection to the game is lost. Your work is safe in this browser.")),
        tag("p", unreachable, hidden=True, data_unreachable=True),
        row(
            tag("button.up-button.up-primary", _("Resume"), type="button", data_resume=True), export_button()
        ),
        role="alert",
    )


def startup_html() -> Markup:
    """What a page under Voila needs even if no widget ever appears: a notice, and an end to its kernel."""
    style, code = ((STATIC / name).read_text(encoding="utf-8") for name in ("startup.css", "startup.js"))
    notice = tag(
        "div.up-stalled",
        tag("p", _("This page has not loaded. Your work is safe in this browser.")),
        tag("button", _("Reload"), type="button"),
        role="alert",
        lang=language(),
        hidden=True,
    )
    return tag("style", Markup(style)) + notice + tag("script", Markup(code))
