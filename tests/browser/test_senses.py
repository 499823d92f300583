"""Fingers, the mouse, motion and sound on the play page. The tests take turns on two open pages."""

from functools import cache
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.art.test_greyscale import unlikeness
from tests.browser import harness
from tests.browser.harness import DESKTOP, PHONE, SCREENS
from tests.browser.test_playing import open_game, upload
from tests.browser.test_screens import touch
from tests.ui.user import game_at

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
COUNT_TONES = "window.tones = 0; Object.assign(OscillatorNode.prototype, { start: () => tones++, stop() {} })"
NO_COPYING = "navigator.clipboard.writeText = () => Promise.reject(); document.execCommand = () => false"


@pytest.fixture(scope="module")
def open_page(shared_server, profiles):
    """open_page(by_touch) gives the same visitor each time, who is on the play page."""
    with profiles.visits() as visit:

        @cache
        def arrive(by_touch):
            visitor = visit(PHONE if by_touch else DESKTOP)
            for script in (WATCH_MOTION, COUNT_TONES):
                visitor.page.add_init_script(script)
            return open_game(shared_server, visitor, game_at(["b1", "j1"]))

        yield arrive


@pytest.fixture
def play(app, open_page):
    """play(game, device) gives a visitor who has that game on the board."""

    def begin(game, device=DESKTOP, reduced_motion="reduce"):
        visitor = open_page(device.get("has_touch", False))
        visitor.page.set_viewport_size(device["viewport"])
        visitor.page.emulate_media(reduced_motion=reduced_motion)
        upload(visitor, game)
        visitor.page.evaluate("scrollTo(0, 0); motion = { walks: 0, smooth: 0 }")
        visitor.settle()
        return visitor

    return begin


def test_the_board_lets_the_page_scroll_and_tab_pass(play):
    visitor = play(game_at(["f20", "k1"], [], "roll 1 1 / 1 1"), {"viewport": PHONE["viewport"]})
    visitor.page.mouse.move(200, 300)

    def scrolled():  # The board goes to its end first.
        visitor.page.mouse.wheel(0, 200)
        return visitor.page.evaluate("scrollY >= 150")

    harness.wait_for(scrolled, "the page to scroll")
    visitor.pick("a18")
    visitor.page.keyboard.press("Tab")
    expect(visitor.page.get_by_label("Type a move")).to_be_focused()
    expect(visitor.page.locator(".up-note")).to_contain_text("a18")


def test_a_double_click_makes_one_move(play):
    visitor = play(game_at(["d5", "f5"], [], "roll 1 1 / 2 2", backtracking=True))
    spot = visitor.spot("d5")
    visitor.page.mouse.move(*spot)
    for count in (1, 2):
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
        visitor.settle()
    assert len(visitor.stored_game().history) == 2
    expect(visitor.page.locator(".up-note.up-bad")).to_have_count(0)


@pytest.mark.parametrize("screen", ["390x844", "844x390", "1366x768"])
def test_the_step_buttons_stay_where_they_are(play, screen):
    game = game_at(["a1", "k1"], ["k18"], "roll 3 3 / 2 3", "agent 2 c2", "guard k18 i16", "agent 3 l3")
    visitor = play(game, SCREENS[screen])
    back = visitor.page.get_by_role("button", name="One move back")
    back.scroll_into_view_if_needed()
    before = back.bounding_box()
    expect(visitor.page.locator(".up-moves [aria-current]")).to_be_visible()
    for _move in game.history:
        touch(visitor, (before["x"] + 20, before["y"] + 20))
        assert back.bounding_box() == pytest.approx(before, abs=1)
    expect(visitor.page.locator(".up-turn h2")).to_contain_text("Move 0 of 4")


@pytest.mark.parametrize("screen", ["390x844", "1366x768"])
def test_a_figure_can_be_dragged(play, screen):
    game = game_at(["a1", "k1"], ["k18", "b18"], "roll 1 2 / 2 5")
    visitor = play(game, SCREENS[screen])
    page, browser = visitor.page, visitor.context.new_cdp_session(visitor.page)
    for start, end in (("a1", "c2"), ("k18", "j18")):
        spots = [visitor.spot(start), visitor.spot(end), visitor.spot(end)]
        for kind, (x, y) in zip(("Start", "Move", "End"), spots, strict=True):
            if visitor.touch:
                points = [] if kind == "End" else [{"x": x, "y": y}]
                browser.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
            else:
                page.mouse.move(x, y)
                {"Start": page.mouse.down, "Move": str, "End": page.mouse.up}[kind]()
            visitor.settle()
    assert [str(move) for move in visitor.stored_game().history[1:]] == ["agent 2 c2", "guard k18 j18"]


def test_the_badges_differ_in_a_greyscale_screenshot(play):
    visitor = play(game_at(["a1", "b1", "c1", "d1"]))
    badges = [badge.screenshot() for badge in visitor.page.locator(".up-players .up-badge").all()]
    assert len(badges) == 4
    assert min(unlikeness(*pair) for pair in combinations(badges, 2)) > 0.15


@pytest.mark.parametrize("wish", ["reduce", "no-preference"])
def test_nothing_moves_unless_it_may(play, wish):
    visitor = play(game_at(["a1", "k1"], ["k18"]), PHONE, wish)
    page = visitor.page
    style = page.add_style_tag(content=".up-die { transition: rotate 1s }")
    visitor.press("Roll the dice")
    visitor.make(visitor.stored_game().legal_moves()[0])
    motion = [*page.evaluate("Object.values(motion)"), page.evaluate(MOVING_BY_CSS)]
    style.evaluate("style => style.remove()")
    assert [count > 0 for count in motion] == [wish != "reduce"] * 3


def test_the_helicopter_leaves_unless_motion_is_reduced_and_sounds_wait_to_be_asked_for(play):
    visitor = play(game_at(["f20", "k1"], [], "roll 1 1 / 6 6"))
    page, helicopter = visitor.page, visitor.page.locator(".up-helicopter")
    for with_sound in (False, True):
        for wish, animations in (("no-preference", 1), ("reduce", 0)):
            page.emulate_media(reduced_motion=wish)
            visitor.pick("g21")
            assert helicopter.evaluate("one => one.getAnimations().length") == animations
            assert (page.evaluate("tones") > 0) == with_sound
            page.evaluate("tones = 0")
            visitor.press("Undo")
            expect(helicopter).to_have_count(0)
        visitor.menu()
        visitor.use(page.get_by_label("Sounds"))
        visitor.keys("Escape")


def test_a_failed_copy_says_so(play):
    visitor = play(game_at(["a1", "k1"], [], "roll 1 1 / 2 3"))
    visitor.page.evaluate(f"() => {{ {NO_COPYING} }}")
    visitor.press("Share")
    visitor.press("Copy")
    expect(visitor.page.locator(".up-share").get_by_text("copy it by hand")).to_be_visible()
    expect(visitor.page.get_by_text("Copied", exact=True)).to_have_count(0)
