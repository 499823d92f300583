"""“Copy my cards” with a photo. The steps without one are in tests/ui/editor/test_own_cards.py."""

import io
import struct
import zlib

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.harness import SCREENS
from tests.browser.photos import SIZE, photograph, worst_offset
from tests.browser.test_editor import draft, drag, slide
from upstairs import Layout

START = "build#copy-my-cards"
# Where a point of the photo is on the screen, while the whole photo is shown.
ON_SCREEN = """(stage, [[width, height], points]) => {
  const box = stage.getBoundingClientRect(), scale = Math.min(box.width / width, box.height / height);
  return points.map(([x, y]) => [
    box.left + box.width / 2 + (x - 0.5) * width * scale,
    box.top + box.height / 2 + (y - 0.5) * height * scale,
  ]);
}"""
CARD_IN_THE_GRID = """(board) => {
  const grid = JSON.parse(board.dataset.grid), box = board.lastChild.getBoundingClientRect();
  const [column, floor] = [Math.min(...Object.keys(grid.columns)), Math.max(...Object.keys(grid.floors))];
  return {
    x: box.left + (grid.x + column * grid.width) * box.width, width: 4 * grid.width * box.width,
    y: box.top + (grid.y - floor * grid.height) * box.height, height: 6 * grid.height * box.height,
  };
}"""
ALL_STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }])"
A_JPEG = "/9j/"
"""How a JPEG begins in Base64."""


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    """The second card lies on its side, and the last one upside down."""
    data, cards = photograph(Layout.load("headquarters"), [0, 1, 0, 0, 0, 0, 0, 0, 2])
    (path := tmp_path_factory.mktemp("photo") / "cards.jpg").write_bytes(data)
    assert len(data) > 12_000_000
    return path, cards


def choose(visitor, file):
    visitor.page.get_by_label("Choose a photo").set_input_files(file)
    visitor.settle()


def places(visitor, card):
    """A card's corners on the screen, in whole pixels."""
    found = visitor.page.locator(".up-marking").evaluate(ON_SCREEN, [SIZE, card.corners])
    return [(round(x), round(y)) for x, y in found]


def mark(visitor, card, order):
    corners = places(visitor, card)
    for index in order:
        visitor.page.touchscreen.tap(*corners[index])
    expect(visitor.page.locator(".up-underlay")).to_be_visible()


def under_the_grid(visitor):
    clip = visitor.page.locator(".up-enlarged-card").evaluate(CARD_IN_THE_GRID)
    without_grid = ".up-board > :not(:first-child) { visibility: hidden }"
    return Image.open(io.BytesIO(visitor.page.screenshot(clip=clip, scale="css", style=without_grid)))


def go_to(visitor, number):
    visitor.use(visitor.page.locator(".up-nine button").nth(number - 1))


def test_printed_cards_are_traced_from_a_photo_that_stays_in_the_browser(app, visit, photo):
    visitor, (file, cards), sent = visit(SCREENS["390x844"]), photo, []
    page = visitor.page
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.on("request", lambda request: sent.append(request.post_data_buffer or b""))
    visitor.open(app.page(START))
    expect(page.get_by_label("Take a photo")).to_have_attribute("capture", "environment")
    choose(visitor, file)

    def offsets(card):
        """If the card is shown upright, and if it is shown upside down."""
        shown = under_the_grid(visitor)
        return [worst_offset(shown.rotate(angle), card.printed) for angle in (0, 180)]

    mark(visitor, cards[0], (2, 0, 1, 3))
    go_to(visitor, 9)
    mark(visitor, cards[8], (3, 2, 1, 0))
    for _quarter in range(2):
        visitor.press("Turn photo")
    upright, upside_down = offsets(cards[8])
    assert upright < 0.25 < upside_down

    go_to(visitor, 1)
    drag(visitor, "enlarged-card", "a13", "b14", "c15", "d16", "c17", "b18")
    page.get_by_label("Name of the card").fill("Balcony")
    visitor.press("Next card")
    # A finger comes down far from a corner, and the magnifier helps it there.
    first, *others = places(visitor, cards[1])
    slide(visitor, [(first[0] + 40, first[1] + 60), first])
    visitor.reload()
    expect(page.get_by_role("heading", name="Card 2 of 9")).to_be_visible()
    for place in others:
        page.touchscreen.tap(*place)
    assert min(offsets(cards[1])) < 0.25  # Nothing tells which end of a card on its side is the top.
    assert draft(visitor).cards["Balcony"].entries() == {"stairs": ["a1-b2-c3-d4-c5-b6"]}

    go_to(visitor, 1)
    assert offsets(cards[0])[0] < 0.25
    page.get_by_label("Fade the photo").fill("100")
    assert ImageOps.crop(under_the_grid(visitor), 8).convert("L").getextrema()[0] > 130
    assert axe.faults(page) == []

    frames = b"".join(frame.encode() if isinstance(frame, str) else frame for frame in sent)
    assert b"RenameCard" in frames
    assert [sign for sign in (A_JPEG.encode(), b"\xff\xd8\xff", b"image/") if sign in frames] == []
    assert max(map(len, sent)) < 10_000

    visitor.open(app.page("home"))
    assert A_JPEG in page.evaluate(ALL_STORED)
    assert A_JPEG not in page.evaluate("JSON.stringify({ ...localStorage })")  # An export is made from this.
    for fold in ("Open a link, or move your work", "Remove my work"):
        visitor.use(page.locator("summary", has_text=fold))
    visitor.press("Remove it all for good")
    expect(page.get_by_text("All your work has been removed.")).to_be_visible()
    assert "upstairs-photo" not in page.evaluate(ALL_STORED)


def png_that_claims(width, height):
    Image.new("1", (1, 1)).save(file := io.BytesIO(), "PNG")
    data = file.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def test_corners_by_keyboard_and_files_that_are_no_photo(app, visit, photo):
    visitor, card = visit(viewport={"width": 760, "height": 420}), photo[1][0].printed
    page, stage = visitor.page, visitor.page.locator(".up-marking")
    visitor.open(app.page(START))
    sheet = Image.new("RGB", (1000, 1800))
    sheet.paste(card.resize((600, 800)), (200, 500))
    sheet.save(scan := io.BytesIO(), "JPEG")
    page.get_by_label("Choose a photo").focus()
    visitor.keys("Shift+Tab", "Tab")
    choose(visitor, {"name": "card.jpg", "mimeType": "image/jpeg", "buffer": scan.getvalue()})

    for name, data, answer in [
        ("photo.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "cannot read that file as a photo"),
        ("huge.png", png_that_claims(9000, 8000), "The limit is 40 MB and 70 megapixels."),
        ("notes.jpg", b"No picture.", "cannot read that file as a photo"),
    ]:
        choose(visitor, {"name": name, "mimeType": "image/jpeg", "buffer": data})
        expect(page.locator(".up-photo").get_by_role("alert")).to_contain_text(answer)
    expect(stage).to_be_visible()

    expect(page.get_by_role("button", name="Corner 1")).to_be_focused()
    visitor.keys(*["Enter"] * 4)
    expect(page.get_by_text("These corners do not make a card.")).to_be_visible()
    expect(page.locator(".up-magnifier")).to_be_visible()
    assert axe.faults(page) == []
    page.get_by_role("button", name="Mark again").press("Enter")
    # The card lies in the middle, and is 6 long steps wide and 8 high.
    for arrows in (["Left"] * 3 + ["Up"] * 4, ["Right"] * 6, ["Down"] * 8, ["Left"] * 6):
        visitor.keys(*(f"Shift+Arrow{arrow}" for arrow in arrows), "Enter")
    expect(page.locator(".up-voice")).to_contain_text("20% from the left, 72% from the top.")
    expect(page.locator(".up-enlarged-card")).to_be_focused()
    assert worst_offset(under_the_grid(visitor), card) < 0.25

    page.get_by_role("button", name="Corners").press("Enter")
    visitor.keys(*["Shift+ArrowRight"] * 3)
    page.get_by_role("button", name="Trace").press("Enter")
    assert worst_offset(under_the_grid(visitor), card) > 0.25
    page.emulate_media(media="print")
    expect(page.locator(".up-underlay canvas")).to_be_hidden()
