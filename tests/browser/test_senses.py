"""Without colour, without motion, and with a finger."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.art.test_greyscale import unlikeness
from tests.browser.harness import DESKTOP, PHONE
from tests.ui.user import game_at
from upstairs.engine import links
from upstairs.lessons import Task, course, solve

WATCH_MOTION = """
window.motion = { walks: 0, smooth: 0 };
const { animate, scrollIntoView } = Element.prototype;
Element.prototype.animate = function (frames, timing) {
  motion.walks += timing.duration > 0;
  return animate.call(this, frames, timing);
};
Element.prototype.scrollIntoView = function (how) {
  motion.smooth += how?.behavior === "smooth";
  return scrollIntoView.call(this, how);
};
"""
MOVING_BY_CSS = """() => [...document.querySelectorAll('.up *, .up-with-panel *')].filter((element) => {
  const style = getComputedStyle(element);
  return style.animationName !== 'none' || parseFloat(style.transitionDuration) > 0;
}).length"""


def test_the_badges_differ_in_a_greyscale_screenshot(app, visit):
    visitor = visit(DESKTOP)
    visitor.open(app.page(f"play#{links.fragment(game_at(['a1', 'b1', 'c1', 'd1']))}"))
    badges = [badge.screenshot() for badge in visitor.page.locator(".up-players .up-badge").all()]
    assert len(badges) == 4
    assert min(unlikeness(*pair) for pair in combinations(badges, 2)) > 0.15


@pytest.mark.parametrize("wish", ["reduce", "no-preference"])
def test_nothing_moves_unless_it_may(app, visit, wish):
    visitor = visit(PHONE, reduced_motion=wish)
    page = visitor.page
    page.add_init_script(WATCH_MOTION)
    visitor.open(app.page(f"play#{links.fragment(game_at(['a1', 'k1'], ['k18']))}"))
    page.add_style_tag(content=".up-die { transition: rotate 1s }")
    visitor.press("Roll the dice")
    visitor.make(visitor.stored_game().legal_moves()[0])
    motion = [*page.evaluate("Object.values(motion)"), page.evaluate(MOVING_BY_CSS)]
    assert [count > 0 for count in motion] == [wish != "reduce"] * 3


def test_a_finger_that_misses_makes_no_move_where_targets_are_hidden(app, visit):
    visitor, lesson = visit(PHONE), course.lesson("stairs")
    task = next(task for task in lesson.tasks if isinstance(task, Task) and not task.show_targets)
    visitor.open(app.page(f"{lesson.page}#{task.id}"))
    stage = visitor.page.locator(".up-with-panel", has_text=task.prompt)
    pointer, target = stage.locator(".up-pointer"), solve(task)[0].target
    visitor.point("f6", stage)
    expect(pointer).to_have_attribute("data-ask", "Tap f6 again")
    assert visitor.colour_at("f6", stage, down=0.48) == "#000000"
    expect(stage.get_by_role("button", name="Undo")).to_have_count(0)
    # That tap has made the fields big enough for a finger.
    visitor.point(target, stage)
    expect(stage.get_by_role("button", name="Undo")).to_be_visible()
