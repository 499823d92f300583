import pytest
from playwright.sync_api import sync_playwright

from tests.browser import harness
from tests.browser.profiles import Profiles

# A test's page is gone before it would pay to optimise its scripts, or to collect their garbage early.
_SHORT_LIVED_SCRIPTS = "--js-flags=--no-turbofan --no-maglev --single-threaded-gc --min-semi-space-size=32"


# Playwright runs an event loop of its own, which must be gone before other tests start theirs.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def profiles(playwright, tmp_path_factory):
    if harness.find_chromium() is None:
        pytest.skip("Chromium is not on PATH. Install it, or set UPSTAIRS_CHROMIUM to a Chrome's path.")

    def new_context(**options):
        # Compiled scripts last longest in a profile with a folder, whose tabs share a process.
        return playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("profile"),
            executable_path=harness.find_chromium(),
            args=[*harness.FLAGS, "--process-per-site", _SHORT_LIVED_SCRIPTS],
            **options,
        )

    return Profiles(new_context)


@pytest.fixture(scope="package")
def shared_server():
    with harness.app_server(forked=True) as server:
        yield server


@pytest.fixture
def app(shared_server):
    """The app, as the `upstairs` command serves it. A failed callback or a cut connection fails the test."""
    seen = len(shared_server.log)
    yield shared_server
    for trouble in ("A callback failed", "ping timeout"):
        assert trouble not in shared_server.log[seen:], shared_server.log[seen:]


@pytest.fixture
def visit(profiles):
    """visit(device) gives a visitor with nothing stored, and visit(context=other.context) a second tab.

    Motion is reduced unless a test asks for it. Later tests use the same profile again, so add scripts and
    routes to `visitor.page`. A test asks for a `fresh` profile if it needs an empty cache, starts a server of
    its own, or changes the clock or anything else of the whole context.
    """
    with profiles.visits() as arrive:
        yield arrive
