"""Browser profiles that one test after another uses.

A used profile has Voila's scripts downloaded and compiled, and so loads a page in a third of the time.
"""

from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import urlsplit


class Profiles:
    def __init__(self, new_context):
        self.new_context = new_context
        self._free = defaultdict(list)

    @contextmanager
    def lend(self, **options):
        """A Playwright context with these options, which has no cookie and nothing stored."""
        free, hosts = self._free[frozenset(options.items())], set()
        context, cleaner = free.pop() if free else self._make(options)

        def watch(page):
            page.on("framenavigated", lambda frame: hosts.add(urlsplit(frame.url).netloc))

        context.on("page", watch)
        yield context
        context.remove_listener("page", watch)
        for page in context.pages:
            if page is not cleaner:
                page.close()
        for host in filter(None, hosts):
            cleaner.goto(f"http://{host}/empty")
            cleaner.evaluate("localStorage.clear()")
        context.clear_cookies()
        free.append((context, cleaner))

    def _make(self, options):
        """A context, and a tab that gets an empty page at any address, even of a server that has ended."""
        context = self.new_context(**options)
        cleaner = context.new_page()
        cleaner.route("**/*", lambda route: route.fulfill(content_type="text/html", body="<!doctype html>"))
        return context, cleaner
