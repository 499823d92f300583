"""Browser profiles, each with one tab, that one test after another uses.

A used tab has Voila's scripts downloaded and compiled, and so loads a page in a quarter of the time.
"""

from collections import defaultdict
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.browser.harness import DESKTOP, Visitor

# What these methods of a page do would last into the next test. After the second kind, it needs a new tab.
_CAN_BE_UNDONE = ("add_init_script", "expose_binding", "expose_function", "route")
_CHANGES_A_TAB = ("on", "route_web_socket")


class Profile:
    def __init__(self, context):
        self.context, self._hosts, self._undo = context, set(), ExitStack()
        context.on("page", lambda page: page.on("framenavigated", self._note_host))
        self._open_tab()

    def _note_host(self, frame):
        self._hosts.add(urlsplit(frame.url).netloc)

    def _open_tab(self):
        self.tab, self._tab_is_changed = self.context.new_page(), False
        for name in _CAN_BE_UNDONE:
            setattr(self.tab, name, self._undoing_later(getattr(self.tab, name)))
        for name in _CHANGES_A_TAB:
            setattr(self.tab, name, self._noting_the_change(getattr(self.tab, name)))

    def _undoing_later(self, method):
        return lambda *arguments, **options: self._undo.enter_context(method(*arguments, **options))

    def _noting_the_change(self, method):
        def call(*arguments, **options):
            self._tab_is_changed = True
            return method(*arguments, **options)

        return call

    def clean(self):
        """Remove all that a test has left. This fails if one of the servers that it visited has ended."""
        self._undo.close()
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

    @contextmanager
    def visits(self):
        """A function that gives visitors, who all leave at the end. The fixture `visit` describes it."""
        with ExitStack() as visits:

            def arrive(
                device=DESKTOP,
                context=None,
                fresh=False,
                locale=None,
                reduced_motion="reduce",
                color_scheme="light",
                **options,
            ):
                options = device | options
                viewport = options.pop("viewport")
                if fresh:
                    context = visits.enter_context(self.new_context(**options))
                if context:
                    visitor = Visitor(context.browser, device, context)
                    visits.callback(visitor.leave)
                else:
                    profile = visits.enter_context(self.lend(**options))
                    visitor = Visitor(profile.context.browser, device, profile.context, profile.tab)
                page = visitor.page
                page.set_viewport_size(viewport)
                page.emulate_media(media="null", reduced_motion=reduced_motion, color_scheme=color_scheme)
                if locale:
                    visits.enter_context(_speaking(page, locale))
                return visitor

            yield arrive


@contextmanager
def _speaking(page, locale):
    """Playwright sets a language only for a whole profile, but Chromium can do it for one tab."""
    session = page.context.new_cdp_session(page)
    names = {"userAgent": page.evaluate("navigator.userAgent"), "acceptLanguage": locale}
    session.send("Emulation.setUserAgentOverride", names)
    yield
    session.detach()
