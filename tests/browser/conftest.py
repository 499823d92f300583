import pytest
from playwright.sync_api import sync_playwright

from tests.browser import harness


# Playwright runs an event loop of its own, which must be gone before other tests start theirs.
@pytest.fixture(scope="module")
def browser():
    if harness.find_chromium() is None:
        pytest.skip("Chromium is not on PATH. Install it, or set UPSTAIRS_CHROMIUM to a Chrome's path.")
    with sync_playwright() as playwright:
        yield harness.launch(playwright)


@pytest.fixture(scope="session")
def shared_server():
    with harness.app_server() as server:
        yield server


@pytest.fixture
def app(browser, shared_server):
    """The app, as the `upstairs` command serves it. A failed callback or a cut connection fails the test."""
    seen = len(shared_server.log)
    yield shared_server
    for trouble in ("A callback failed", "ping timeout"):
        assert trouble not in shared_server.log[seen:], shared_server.log[seen:]


@pytest.fixture
def visit(browser):
    """visit(device) gives a visitor with a browser profile of their own."""
    visitors = []

    def arrive(device=harness.DESKTOP, **options):
        visitors.append(harness.Visitor(browser, device, **options))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.leave()
