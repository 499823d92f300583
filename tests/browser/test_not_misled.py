"""What only a real browser shows: double clicks, the focus, half-typed text, and scrolling."""

from playwright.sync_api import expect

from tests.browser.test_editor import draft
from tests.browser.test_nothing_lost import shows


def test_a_double_click_takes_one_hint(app, visit):
    visitor = visit()
    visitor.open(app.page("start"))
    visitor.page.get_by_role("button", name="Hint").dblclick(delay=100)
    visitor.settle()
    shows(visitor, "Hint 1 of 3")
    shows(visitor, "Hint (costs a star)")


def test_keys_stay_keys_and_a_half_typed_name_survives_a_reload(app, visit):
    visitor = visit()
    page, name = visitor.page, visitor.page.get_by_label("Name of the tower")
    visitor.open(app.page("build"))
    visitor.press("Mirror")
    visitor.press("Undo")
    visitor.keys("e")
    expect(page.locator(".up-tools [aria-pressed=true]")).to_contain_text("Escalator")
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()

    name.fill("")
    name.press_sequentially("Half typ")
    visitor.reload()
    expect(name).to_have_value("Half typ")
    visitor.settle()
    assert draft(visitor).name == "Half typ"


def test_a_link_to_a_heading_leads_there(app, visit):
    visitor = visit()
    visitor.open(app.page("rules#The-referee"))
    expect(visitor.page.get_by_role("heading", name="The referee")).to_be_in_viewport()
    visitor.reload()
    expect(visitor.page.get_by_role("heading", name="The referee")).to_be_in_viewport()
