import base64
import io
import json
from itertools import pairwise

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE
from upstairs import Game, Layout
from upstairs.art import palette

CARD = {"stairs": ["b1-c2-b3"], "escalators": ["d4-b6"], "lifts": ["a3-a6"]}


def board(visitor, name):
    """What the harness needs to find one of the editor's two boards."""

    class Scope:
        def locator(self, _selector):
            return visitor.page.locator(f".up-{name}")

    return Scope()


def slide(visitor, points):
    """Drag through points on the screen, by mouse or with a real touch."""
    steps = [
        (a + (c - a) * i / 6, b + (d - b) * i / 6) for (a, b), (c, d) in pairwise(points) for i in range(7)
    ]
    if visitor.touch:
        session = visitor.context.new_cdp_session(visitor.page)
        kinds = ["touchStart", *["touchMove"] * (len(steps) - 1)]
        for kind, (x, y) in zip(kinds, steps, strict=True):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        visitor.page.wait_for_timeout(120)  # A finger that rests before it lifts starts no fling.
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        visitor.page.mouse.move(*steps[0])
        visitor.page.mouse.down()
        for step in steps:
            visitor.page.mouse.move(*step)
        visitor.page.mouse.up()
    visitor.settle()


def drag(visitor, name, *fields):
    visitor.page.locator(f".up-{name}").evaluate("board => board.scrollIntoView({block: 'center'})")
    slide(visitor, [visitor.spot(field, board(visitor, name)) for field in fields])


def open_menu(visitor):
    visitor.use(visitor.page.locator(".up-file summary").first)


def stored(visitor, kind):
    """The text of the draft or game that this tab is working on."""
    key = visitor.page.evaluate("(kind) => sessionStorage.getItem(`upstairs:1:tab:${kind}`)", kind)
    return json.loads(visitor.stored(key))["text"]


def draft(visitor):
    return Layout.loads(stored(visitor, "draft"))


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_a_tower_from_the_first_stroke_to_a_game(app, visit, device, tmp_path):
    visitor = visit(device)
    page, card, tower = visitor.page, board(visitor, "enlarged-card"), board(visitor, "tower")
    visitor.open(app.page("build"))
    assert page.evaluate("innerWidth") == device["viewport"]["width"]
    assert page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0

    visitor.press("Clear")
    expect(page.locator(".up-problems")).to_contain_text("Balcony")
    drag(visitor, "enlarged-card", "b13", "c14", "b15")
    visitor.press("Escalator") if visitor.touch else page.keyboard.press("e")
    visitor.pick("d16", card)
    visitor.pick("b18", card)
    visitor.press("Lift")
    drag(visitor, "enlarged-card", "b13", "b14")
    expect(page.locator(".up-says")).to_contain_text("a lift field belongs to nothing else")
    drag(visitor, "enlarged-card", "a18", "a15")
    drawn = draft(visitor)
    assert drawn.cards["Balcony"].entries() == CARD
    if visitor.touch:
        visitor.press("Big tower")
    assert visitor.colour_at("a16", tower, right=0.25) == palette.LIFT

    if visitor.touch:
        x, y = visitor.spot("f12", tower)
        top = page.evaluate("scrollY")
        slide(visitor, [(x, y), (x, y - 120)])
        assert page.evaluate("scrollY") > top
        assert draft(visitor) == drawn
    visitor.press("Swap cards")
    drag(visitor, "tower", "b15", "b9")
    swapped = draft(visitor)
    assert [row[0] for row in swapped.grid] == ["Atrium", "Balcony", "Lobby"]
    assert visitor.colour_at("a16", tower, right=0.35, down=-0.3) != palette.LIFT
    visitor.press("Undo") if visitor.touch else page.keyboard.press("Control+z")
    visitor.settle()
    assert draft(visitor) == drawn
    visitor.press("Redo")
    assert draft(visitor) == swapped

    open_menu(visitor)
    assert page.get_by_label("Path").count() == 0
    file = visitor.download("Download the layout", tmp_path)
    assert Layout.load(file) == swapped

    visitor.reload()
    visitor.press("Undo")
    assert draft(visitor) == drawn
    visitor.press("Redo")
    if visitor.touch:
        visitor.press("Big tower")
    assert visitor.colour_at("a10", tower, right=0.25) == palette.LIFT
    open_menu(visitor)
    visitor.press("Blank cards")
    visitor.press("Play this tower")
    expect(page.get_by_text("This tower cannot be played yet.")).to_be_in_viewport()
    open_menu(visitor)
    page.get_by_label("Upload a file").set_input_files(file)
    expect(page.get_by_text("No problems")).to_be_visible()
    with page.expect_navigation():
        play = page.get_by_role("button", name="Play this tower")
        play.tap() if visitor.touch else play.click()
    visitor.loaded()
    assert Game.loads(stored(visitor, "game")).layout == swapped


def test_two_tabs_on_one_draft_keep_both(app, visit):
    first = visit()
    first.open(app.page("build"))
    first.press("Turn")
    second = visit(context=first.context)
    second.open(app.page("build"))
    second.press("Mirror")
    first.press("Clear")
    expect(first.page.locator(".up-problems")).to_be_visible()
    first.settle()
    assert draft(first).cards["Balcony"].entries() == {}
    assert draft(second).cards["Balcony"].entries()["escalators"] == ["c3-a5"]


def test_a_card_that_was_painted_stroke_by_stroke_looks_as_after_a_reload(app, visit):
    def picture():
        visitor.page.mouse.move(0, 0)
        visitor.settle()
        address = card.locator("canvas").last.evaluate("canvas => canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")

    visitor = visit(DESKTOP)
    card = visitor.page.locator(".up-enlarged-card")
    visitor.open(app.page("build"))
    first = picture()
    drag(visitor, "enlarged-card", "c13", "d14", "d15")
    visitor.press("Erase")
    visitor.pick("c17", board(visitor, "enlarged-card"))
    patched = picture()
    visitor.reload()
    differences = [ImageChops.difference(patched, other).convert("L") for other in (picture(), first)]
    assert [difference.getextrema()[1] > 60 for difference in differences] == [False, True]


def test_tools_prompt_card_and_tower_share_the_screen_at_every_size(app, visit):
    visitor = visit(PHONE)
    page = visitor.page
    visitor.open(app.page("de/build"))
    parts = [page.locator(f".up-{name}") for name in ("title", "tools", "says", "enlarged-card", "tower")]

    def assert_all_in_view():
        for part in parts:
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") == 0

    for width, height in ((360, 640), (390, 844), (844, 390), (1366, 768), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        visitor.settle()
        assert_all_in_view()
        before = [part.bounding_box() for part in parts[-2:]]
        visitor.point("k3", board(visitor, "tower"))
        expect(page.locator(".up-card-name input")).to_have_value("Kasino")
        for field in ("i1", "l2"):  # Stairs are never that flat, which a long answer says.
            visitor.point(field, board(visitor, "enlarged-card"))
        expect(page.locator(".up-says .up-bad")).to_be_in_viewport(ratio=0.99)
        assert [part.bounding_box() for part in parts[-2:]] == before
        visitor.use(page.locator("[data-action=TakeCard]").first)
        assert_all_in_view()


def test_the_file_menu_closes_and_gives_the_keys_back(app, visit):
    visitor = visit()
    page, entry = visitor.page, visitor.page.get_by_role("button", name="Blank cards")
    visitor.open(app.page("build"))
    for close in (lambda: visitor.keys("Escape"), lambda: page.get_by_label("Seed").first.press("Enter")):
        open_menu(visitor)
        expect(entry).to_be_in_viewport()
        close()
        expect(entry).to_be_hidden()
        expect(page.locator(".up-file summary").first).to_be_focused()
    expect(page.locator(".up-says")).to_contain_text("always gives this tower")
    visitor.keys("l")
    expect(page.locator(".up-tools [aria-pressed=true]")).to_contain_text("Lift")

    # A message scrolls away with the page, and a refusal brings its place back into view.
    page.set_viewport_size({"width": 1366, "height": 520})
    visitor.press("Duplicate")
    expect(page.locator(".up-says .up-good")).to_be_visible()
    page.evaluate("scrollTo(0, 9999)")
    expect(page.locator(".up-says .up-good")).not_to_be_in_viewport()
    page.get_by_label("From a file").set_input_files({"name": "x", "mimeType": "text/plain", "buffer": b"?"})
    expect(page.locator(".up-says .up-bad")).to_be_in_viewport(ratio=0.99)
