"""The chooser of towers breaks no name. While cards are laid, all are in view, and the focus follows."""

import json

from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.harness import SCREENS
from tests.browser.looks import flaws
from tests.ui.towers.owner import MINE, draft

ALL_IN_VIEW = """() => [...document.querySelectorAll('.up-hand-card, .up-places > *, .up-laying-prompt')]
  .map((one) => one.getBoundingClientRect())
  .every((box) => box.top >= 0 && box.bottom <= innerHeight && box.left >= 0 && box.right <= innerWidth)"""


def test_tonights_tower_by_finger_and_by_keys(app, visit):
    visitor, names = visit(SCREENS["360x640"]), MINE.tower.names
    page = visitor.page
    page.add_init_script(f"localStorage.setItem('upstairs:1:draft:0', {json.dumps(draft(MINE))})")
    visitor.open(app.page("play"))
    for width in (1366, 768, 360):
        page.set_viewport_size({"width": width, "height": 640})
        assert [flaw for flaw in flaws(page) if flaw.startswith("broken")] == []
    visitor.press("Lay out tonight’s tower")
    visitor.press(names[8])
    assert page.evaluate(ALL_IN_VIEW)
    assert faults(page) == []
    for name in names[:7]:
        expect(page.get_by_role("button", name=name, exact=True)).to_be_focused()
        visitor.keys("Enter")
    expect(page.get_by_role("button", name="Use this tower")).to_be_focused()
    visitor.keys("Enter")
    tonight = page.get_by_role("radio", name="Tonight’s tower")
    expect(tonight).to_be_checked()
    expect(tonight).to_be_focused()
