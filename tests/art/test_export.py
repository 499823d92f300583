"""Printed cards and PNG pictures, opened as pictures and measured."""

import io
import subprocess
import sys
from dataclasses import replace
from itertools import groupby, pairwise

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageColor

from upstairs import Game, Layout
from upstairs.art import palette
from upstairs.art.export import cards_pdf, kit_pdf, png
from upstairs.art.geometry import Window, centre
from upstairs.engine.cards import Card, lift_spots
from upstairs.engine.fields import Field

LAYOUT = Layout.load("headquarters")
NAMES = [name for row in LAYOUT.grid for name in row]
DOTS = 10
"""Pixels to the millimetre."""


def looks(pixel, colour):
    return max(abs(a - b) for a, b in zip(pixel, ImageColor.getrgb(colour), strict=True)) < 12


def runs(flags):
    """The first and last millimetre of each run of true pixels."""
    groups = (list(group) for flag, group in groupby(enumerate(flags), lambda pair: pair[1]) if flag)
    return [(group[0][0] / DOTS, (group[-1][0] + 1) / DOTS) for group in groups]


def middles(flags):
    return [(first + last) / 2 for first, last in runs(flags)]


def row(picture, y):
    return [picture.getpixel((x, round(y * DOTS))) for x in range(picture.width)]


def column(picture, x):
    return [picture.getpixel((round(x * DOTS), y)) for y in range(picture.height)]


def dark(pixels):
    return [max(pixel) < 170 for pixel in pixels]


def ink(picture):
    box = ImageChops.invert(picture).getbbox()
    return [edge / DOTS for edge in box]


def sheets_of(data):
    return [
        page.render(scale=DOTS * 25.4 / 72).to_pil().convert("RGB") for page in pypdfium2.PdfDocument(data)
    ]


def texts_of(data):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(data)]


def cut_marks(sheet):
    left, top, _right, _bottom = ink(sheet)
    return middles(dark(row(sheet, top + 1))), middles(dark(column(sheet, left + 1)))[:3]


def cut_out(sheet):
    """The cards that scissors give when they follow the marks."""
    xs, ys = cut_marks(sheet)
    boxes = [(x, y, x + 63, y + 88) for y in ys[:-1] for x in xs[:-1]]
    return [sheet.crop([round(edge * DOTS) for edge in box]) for box in boxes]


def at_spot(card, spot, across=0.0):
    x, y = (spot.column + 0.5) * 63 / 4 + across, 88 - (spot.floor - 0.5) * 88 / 6
    return card.getpixel((round(x * DOTS), round(y * DOTS)))


@pytest.fixture(scope="module", params=[("a4", 210, 297), ("letter", 215.9, 279.4)], ids=lambda p: p[0])
def sheets(request):
    paper, *size = request.param
    pictures = sheets_of(cards_pdf(LAYOUT, paper))
    assert [[side / DOTS for side in picture.size] for picture in pictures] == [
        pytest.approx(size, abs=0.2)
    ] * 2
    return pictures


def test_all_ink_is_a_quarter_inch_from_the_edge(sheets):
    for sheet in sheets:
        left, top, right, bottom = ink(sheet)
        assert min(left, top, sheet.width / DOTS - right, sheet.height / DOTS - bottom) >= 6.35


def test_the_marks_cut_ten_cards_of_63_by_88(sheets):
    for sheet, columns in zip(sheets, (3, 2), strict=True):
        xs, ys = cut_marks(sheet)
        assert [x - xs[0] for x in xs] == pytest.approx([63 * n for n in range(columns + 1)], abs=0.2)
        assert [y - ys[0] for y in ys] == pytest.approx([0, 88, 176], abs=0.2)
        painted = runs([pixel != (255, 255, 255) for pixel in row(sheet, ys[0] + 1)])
        assert painted == [pytest.approx((xs[0], xs[-1]), abs=0.2)]
    roof = cut_out(sheets[1])[-1]
    arrows = middles([looks(pixel, palette.GOLD) for pixel in row(roof, 88 - 88 / 12 - 1.8)])
    assert all(any(abs(at - (n + 0.5) * 63 / 4) < 0.2 for at in arrows) for n in range(4))


def test_each_card_has_its_features_on_its_fields(sheets):
    for name, picture in zip(NAMES, cut_out(sheets[0]) + cut_out(sheets[1])[:-1], strict=True):
        card = LAYOUT.cards[name]
        assert all(looks(at_spot(picture, spot), palette.WOOD_DARK) for way in card.stairs for spot in way)
        assert all(
            looks(at_spot(picture, entry), palette.UP if exit_ > entry else palette.DOWN)
            for entry, exit_ in card.escalators
        )
        assert all(
            looks(at_spot(picture, s, 4), palette.LIFT) for lift in card.lifts for s in lift_spots(lift)
        )


def test_the_ruler_is_ten_centimetres(sheets):
    for sheet in sheets:
        found = (runs([max(pixel) < 220 for pixel in row(sheet, y / 10)]) for y in range(2100, 2600, 9))
        tails = (marks[-101:] for marks in found if len(marks) >= 101)
        ticks = next(tail for tail in tails if all(0.8 < b[0] - a[0] < 1.2 for a, b in pairwise(tail)))
        assert ticks[-1][0] - ticks[0][0] == pytest.approx(100, abs=0.2)


@pytest.fixture(scope="module")
def plain_card():
    card = Card.parse(stairs=["a2-a3"], lifts=["d1-d6"])
    return cut_out(sheets_of(cards_pdf(Layout("", [["A"] * 3] * 3, {"A": card})))[0])[0]


def test_floors_divide_a_card_evenly_so_that_they_meet_when_it_is_pushed_up(plain_card):
    floors = middles([looks(pixel, palette.FLOOR) for pixel in column(plain_card, 40)])
    assert [at for at in floors if 1 < at < 87] == pytest.approx([88 * n / 6 for n in range(1, 6)], abs=0.2)


def test_a_shaft_is_open_at_both_edges_and_in_the_same_place(plain_card):
    top, bottom = (runs([looks(pixel, palette.LIFT) for pixel in row(plain_card, y)]) for y in (0.5, 87.5))
    assert top == bottom
    assert [sum(run) / 2 for run in top] == pytest.approx([63 * 7 / 8], abs=0.2)


def test_circles_stay_round(plain_card):
    dot, x, y = palette.WOOD_DARK, 63 / 8, 88 - 1.5 * 88 / 6
    # The stairs join the dot from above, so its lower half is measured.
    across, down = (
        next(last - at for first, last in runs([looks(one, dot) for one in line]) if first < at < last)
        for line, at in ((row(plain_card, y + 0.3), x), (column(plain_card, x), y))
    )
    assert across == pytest.approx(down, abs=0.11)


def test_the_notes_give_the_arrangement_and_the_guards():
    first, second = texts_of(cards_pdf(LAYOUT))
    assert all(f"{number} {name}" in first for number, name in enumerate(NAMES, 1))
    assert all((first + second).count(name) == 2 for name in NAMES)  # In the plan, and on the card.
    assert "Guards start on h21, c18, l18 and g15." in first


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Küche & Straße", "Küche & Straße"),
        ("<b>(x)\\ {0}", "<b>(x)\\ {0}"),
        ("Győr\xadvár", "Győrvár"),
        ("W" * 100, "WW…"),
    ],
    ids=["umlauts", "markup", "soft hyphen", "long"],
)
def test_names_are_printed_as_text_and_stay_on_the_sheet(name, printed):
    data = cards_pdf(Layout(name, [[name] * 3] * 3, {name: Card()}))
    assert texts_of(data)[0].count(printed) == 6 + 9 + 1
    assert pypdfium2.PdfDocument(data).get_metadata_value("Title") == name
    assert ink(sheets_of(data)[0])[2] <= 210 - 6.35


@pytest.mark.parametrize("name", ["Wieża Łódź", "Башня", "Ґанок", "Πύργος", "Tháp Việt", "İğne"])
def test_latin_greek_and_cyrillic_names_print_as_written(name):
    layout = Layout(name, [[name] * 3] * 3, {name: Card(), "塔": Card()})
    assert texts_of(cards_pdf(layout))[0].count(name) == 6 + 9 + 1


@pytest.mark.parametrize("make", [cards_pdf, kit_pdf, png, lambda layout: png(Game(layout))])
@pytest.mark.parametrize(("name", "letters"), [("塔", "塔"), ("Győr 塔 🚁 塔", "塔🚁"), ("Roof ก", "ก")])
def test_a_card_name_that_cannot_be_printed_is_refused_with_its_letters(make, name, letters):
    layout = Layout.loads(LAYOUT.dumps().replace("cards.Archive", 'cards."Archive"').replace("Archive", name))
    with pytest.raises(ValueError, match=f'"{name}" cannot be printed, because .* lacks "{letters}"'):
        make(layout)


def test_the_towers_name_is_refused_only_where_it_is_printed():
    layout = Layout("塔", [["A", "A", "ก"]] * 3, {"A": Card(), "ก": Card()})
    with pytest.raises(ValueError, match=r'^The name "塔" cannot .* The name "ก" cannot [^ก]*"ก"[^ก]*$'):
        cards_pdf(layout)
    assert png(replace(LAYOUT, name="塔")) == png(LAYOUT)


@pytest.mark.parametrize("make", [cards_pdf, kit_pdf])
def test_save_ink_is_a_flag(make):
    with pytest.raises(TypeError, match="save_ink must be True or False"):
        make(LAYOUT, save_ink="no")


def test_an_unknown_paper_is_refused():
    with pytest.raises(ValueError, match='"a4" or "letter", not "a5"'):
        cards_pdf(LAYOUT, "a5")


def test_a_png_has_features_and_figures_on_their_fields():
    picture = Image.open(io.BytesIO(png(Game.from_position(LAYOUT, ["b1", "k6"], ["l9"]))))
    frame = Window().frame

    def at(field, across=0, down=0):
        x, y = centre(Field(field))
        return picture.getpixel((round(2 * (x + across - frame.x)), round(2 * (y + down - frame.y))))

    assert (picture.format, picture.size) == ("PNG", (2 * frame.width, 2 * frame.height))
    assert all(looks(at(field), palette.WOOD_DARK) for stairs in LAYOUT.tower.stairs for field in stairs)
    coats = {"b1": palette.PLAYERS[0], "k6": palette.PLAYERS[1], "l9": palette.GUARD}
    assert all(looks(at(field, 8, 11), colour) for field, colour in coats.items())
    assert looks(at("l12", 7), palette.BLOCKED)
    assert looks(at("a5", 10), palette.LIFT)


def test_the_libraries_load_on_first_use():
    code = "import sys, upstairs.art.export; sys.exit('reportlab' in sys.modules or 'PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
