"""The panel "Test this tower", with real worker processes under a kernel."""

import contextlib
import json

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import SCREENS, wait_for
from tests.browser.looks import flaws
from upstairs import Layout, Rules
from upstairs.analysis.simulation import Trial, compare
from upstairs.i18n import in_language


def workers():
    """They are children of a forked kernel, which descends from this process and not from the server."""
    found = set()
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            found |= {process} if "--process-name" in process.cmdline() else set()
    return found


def test_run_cancel_run_again_download_and_edit(app, visit):
    visitor = visit()
    visitor.open(app.page("build"))
    page, others = visitor.page, workers()
    visitor.use(page.get_by_text("Test this tower"))
    page.get_by_role("combobox", name="Games").select_option("5000")
    visitor.press("Start the test")
    page.wait_for_function("document.querySelector('.up-simulation progress')?.value > 0")
    assert workers() - others
    visitor.press("Next card")
    expect(page.get_by_label("Name of the card")).to_have_value("Archive")
    visitor.press("Cancel")
    expect(page.get_by_text("The games were cancelled.")).to_be_visible()
    assert workers() <= others

    tower = page.locator(".up-tower")

    def picture():
        tower.scroll_into_view_if_needed()
        return tower.locator("canvas").last.evaluate("canvas => canvas.toDataURL()")

    plain = picture()
    page.get_by_role("combobox", name="Games").select_option("50")
    visitor.press("Start the test")
    expect(page.get_by_role("figure", name="Wins by start field").get_by_role("row")).to_have_count(8)
    wait_for(lambda: picture() != plain, "the heat map")
    visitor.press("Read the report")
    expect(page.get_by_role("heading", name="The test’s report")).to_be_in_viewport()
    assert page.locator(".up-report").bounding_box()["width"] > 0.9 * page.viewport_size["width"]
    with page.expect_download() as download:
        visitor.press("Download as JSON")
    assert download.value.suggested_filename == "headquarters-test.json"
    data = json.loads(download.value.path().read_text())
    assert (data["tower"], data["games"]) == ("Headquarters", 50)
    expect(page.get_by_text(f"Median: {data['rounds']['median']} rounds.")).to_be_visible()

    visitor.press("Mirror")
    expect(page.get_by_text("The tower has changed since the test")).to_be_visible()
    expect(page.locator(".up-report")).to_have_count(0)


@pytest.mark.parametrize("screen", ["390x844", "1366x768"])
def test_the_design_pages_instructions_stay_in_view(app, visit, screen):
    visitor = visit(SCREENS[screen])
    visitor.open(app.page("design"))
    page = visitor.page
    visitor.press("Draw stairs from f20 to e21")
    visitor.press("Next step")
    visitor.use(page.locator("summary", has_text="Test this tower"))
    page.get_by_role("button", name="Start the test").scroll_into_view_if_needed()
    expect(page.get_by_text("Open Test this tower and start the test.")).to_be_in_viewport(ratio=1)
    bar, editor = page.locator(".up-guide, .up-editor").evaluate_all("all => all.map(one => one.offsetWidth)")
    assert (bar, flaws(page)) == (editor, [])


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_report_fits_a_phone(visit, language):
    plain, armed = (Trial(Layout.load("headquarters"), bot="runner", rules=Rules(armed=on)) for on in (0, 1))
    page = visit(SCREENS["390x844"]).page
    with in_language(language):
        report = compare(plain, armed, games=40, seed=1, jobs=1)._repr_html_()
    page.set_content(f'<meta name="viewport" content="width=device-width">{report}')
    beyond = "tables => tables.filter(table => table.offsetWidth > table.parentElement.clientWidth)"
    assert page.locator("table").count() > 4
    assert page.locator("table").evaluate_all(f"{beyond}.map(table => table.innerText)") == []
    assert flaws(page) == []
