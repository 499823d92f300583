"""A teacher at a laptop and a pupil on a phone."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.axe import faults

FORMATS = Path(__file__).parents[1] / "formats"


def test_a_wrong_move_on_a_phone_comes_up_in_the_teachers_table(app, visit):
    teacher, pupil = visit(), visit(harness.PHONE)
    teacher.open(app.page("class"))
    teacher.press("Open a class")
    teacher.page.get_by_label("Lifts and blocked shafts").check()
    teacher.press("Open the class")
    invitation = teacher.page.get_by_role("textbox", name="Invitation").input_value()
    teacher.press("Table")
    pupil.open(invitation)
    pupil.page.get_by_label("Your name").fill("Ada")
    pupil.press("Join the class")
    pupil.open(app.page("start#lifts-ride"))
    pupil.pick("a13")
    pupil.make("agent 4 a12")
    expect(teacher.page.get_by_role("row", name="Ada").get_by_label("3 of 3 stars")).to_be_visible()
    expect(teacher.page.get_by_role("button", name="A step costs one point")).to_be_visible()
    assert faults(teacher.page) == []

    teacher.press("Back")
    teacher.press("Collect hand-ins")
    teacher.page.get_by_label("Add files").set_input_files(sorted(FORMATS.glob("hand-in-1.*")))
    expect(teacher.page.get_by_role("rowheader")).to_have_text(["Ada", "Jürgen"])
