"""What a phone meets under --host: plain HTTP on another address than localhost, so no secure context."""

import json
import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.browser import harness, test_editor
from tests.browser.test_serving import OTHER_HOST
from upstairs import Layout

NAME = "classroom.test"


@pytest.fixture
def visitor(playwright, tmp_path):
    """A whole Chromium with its own handling of downloads, which Playwright would otherwise replace."""
    if (chromium := harness.find_whole_chromium()) is None:
        pytest.skip("Chromium is not on PATH.")
    (profile := tmp_path / "profile" / "Default").mkdir(parents=True)
    (profile / "Preferences").write_text(json.dumps({"download": {"default_directory": str(tmp_path)}}))
    flags = [flag.replace("rules=", f"rules=MAP {NAME} 127.0.0.1, ") for flag in harness.FLAGS]
    with playwright.chromium.launch_persistent_context(
        profile.parent, executable_path=chromium, args=flags, reduced_motion="reduce", **harness.DESKTOP
    ) as context:
        [page] = context.pages
        context.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        yield harness.Visitor(context.browser, context=context, page=page)


def test_files_arrive_and_a_link_is_copied(visitor, tmp_path):
    page = visitor.page

    def press(name):
        if not page.locator(".up-menu[open]").count():
            test_editor.open_menu(visitor)
        visitor.use(page.get_by_role("button", name=name, exact=True))

    def arrived(suffix):
        return harness.wait_for(lambda: next(tmp_path.glob(f"*{suffix}"), None), f"a {suffix} file")

    with harness.app_server("--host", OTHER_HOST, forked=True) as server:
        token = harness.wait_for(lambda: re.search(r"\?token=\w+", server.log), "the address")[0]
        visitor.open(server.page("build").replace("localhost", NAME) + token)
        assert not page.evaluate("isSecureContext")
        visitor.press("Clear")
        tower = test_editor.draft(visitor)

        press("Download the layout")
        assert Layout.load(arrived(".toml.txt")) == tower
        press("PNG")
        assert arrived(".png").read_bytes().startswith(b"\x89PNG")
        expect(page.get_by_text("choose “Keep”")).to_have_count(0)

        press("Copy")
        page.get_by_label("What to print").select_option("cards")
        link = page.get_by_role("textbox", name="Link", exact=True).input_value()
        page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
        page.keyboard.press("ControlOrMeta+v")
        expect(page.locator("body > textarea")).to_have_value(link)

        for name, suffix in (("SVG", ".svg"), ("Get the PDF", ".pdf")):
            press(name)
            expect(page.get_by_role("alert")).to_contain_text(f"{suffix}, choose “Keep”")
            visitor.press("Close")

    page.goto("chrome://downloads")
    for suffix in (".svg", ".pdf"):
        held = page.locator("downloads-item", has_text=suffix)
        held.locator("#more-actions").click()
        held.locator("#save-dangerous").click()
    assert "<svg" in arrived(".svg").read_text(encoding="utf-8")
    assert len(pypdfium2.PdfDocument(arrived(".pdf").read_bytes())) > 1
