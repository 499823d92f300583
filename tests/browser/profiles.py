"""Browser profiles, each with one tab, that one test after another uses.

A used tab has Voila's scripts downloaded and compiled, and so loads a page in a quarter of the time.
"""

from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import Error

_CHANGES_A_TAB = ("add_init_script", "expose_binding", "expose_function", "on", "route", "route_web_socket")
"""What these methods of a page do would last into the next test."""


class Profile:
    def __init__(self, context):
        self.context, self._hosts = context, set()
        context.on("page", lambda page: page.on("framenavigated", self._note_host))
        self._open_tab()

    def _note_host(self, frame):
        self._hosts.add(urlsplit(frame.url).netloc)

    def _open_tab(self):
        self.tab, self._tab_is_changed = self.context.new_page(), False
        for name in _CHANGES_A_TAB:
            setattr(self.tab, name, self._noting_the_change(getattr(self.tab, name)))

    def _noting_the_change(self, method):
        def call(*arguments, **options):
            self._tab_is_changed = True
            return method(*arguments, **options)

        return call

    def clean(self):
        """Remove all that a test has left. This fails if one of the servers that it visited has ended."""
        if self.tab.is_closed():
            self._open_tab()
        elif self._tab_is_changed:
            changed = self.tab
            changed.goto("about:blank")
            self._open_tab()
            changed.close()
        for host in [host for host in self._hosts if host]:
            self.tab.goto(f"http://{host}/no-such-page")
            self.tab.evaluate("localStorage.clear(); sessionStorage.clear()")
        self.tab.goto("about:blank")
        self.tab.mouse.move(0, 0)
        self.context.clear_cookies()
        self._hosts.clear()


class Profiles:
    def __init__(self, new_context):
        self.new_context = new_context
        self._free = defaultdict(list)

    @contextmanager
    def lend(self, **options):
        """A profile with these options of a Playwright context, which has no cookie and nothing stored."""
        free = self._free[frozenset(options.items())]
        profile = free.pop() if free else Profile(self.new_context(**options))
        yield profile
        try:
            profile.clean()
        except Error:
            profile.context.close()
        else:
            free.append(profile)
