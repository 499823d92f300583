"""The print-and-play kit, read back from its PDF and measured. Lengths are in millimetres."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pypdfium2
import pytest
from PIL import ImageChops, ImageStat

from tests.art.test_export import (
    DOTS,
    LAYOUT,
    column,
    dark,
    ink,
    looks,
    middles,
    row,
    runs,
    sheets_of,
    texts_of,
)
from upstairs import Game, Rules, i18n
from upstairs.art import palette
from upstairs.art.export import PAPERS, cards_pdf, kit_pdf
from upstairs.art.kit import card_sheets, pieces, rule_text, rulebook
from upstairs.art.pdf import Document
from upstairs.engine.rules import FLAGS
from upstairs.engine.wording import RULE_NAMES

EVERY_RULES = [Rules(**dict(zip(FLAGS, on, strict=True))) for on in product((False, True), repeat=len(FLAGS))]
ALL_ON = EVERY_RULES[-1]
SIX_GUARDS = replace(LAYOUT, guards=("l13", "l18", "a13", "a18", "h21", "h10"))
POINT = 25.4 / 72


def squeezed(text):
    return re.sub(r"\s|\*\*", "", text)


def text_boxes(page):
    """Left, top, right and bottom of each run of text."""
    text, height = page.get_textpage(), page.get_height()
    boxes = (text.get_rect(index) for index in range(text.count_rects()))
    return [(a * POINT, (height - d) * POINT, c * POINT, (height - b) * POINT) for a, b, c, d in boxes]


def rules_sheet(rules, **options):
    return texts_of(kit_pdf(LAYOUT, rules=rules, **options))[3]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("paper", PAPERS)
def test_every_rulebook_is_whole_on_one_sheet(paper, language):
    width, height = PAPERS[paper]
    with i18n.in_language(language):
        document = Document("", width, height)
        for rules in EVERY_RULES:
            rulebook.add_rulebook(document, SIX_GUARDS, rules, True, card_sheets.sheet_number(4, 4))
        wanted = [rule_text.sections(SIX_GUARDS, rules) for rules in EVERY_RULES]
        foot = squeezed(rule_text.small_print())[:10]
    for page, sections in zip(pypdfium2.PdfDocument(document.finish()), wanted, strict=True):
        text = page.get_textpage()
        whole = text.get_text_range()
        assert [
            rule for part in sections for rule in part.rules if squeezed(rule) not in squeezed(whole)
        ] == []
        lefts, tops, rights, bottoms = zip(*text_boxes(page), strict=True)
        assert min(*lefts, *tops, width - max(rights), height - max(bottoms)) >= 6.35
        # The small print is written last, and all else must end above it.
        start = re.search(r"\s*".join(map(re.escape, foot)), whole).start()
        above = (text.get_rect(index)[1] for index in range(text.count_rects(0, start)))
        assert min(above) > text.get_charbox(start)[3]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_no_text_of_the_pieces_crosses_a_cut(language):
    with i18n.in_language(language):
        document = Document("", *PAPERS["letter"])
        for rules in (rules for rules in EVERY_RULES if not rules.easy and not rules.short_sight):
            pieces.add_pieces(document, rules, True, card_sheets.sheet_number(3, 4))
    pages = pypdfium2.PdfDocument(document.finish())
    for page in pages:
        sheet = page.render(scale=4 * POINT).to_pil().convert("L")
        left = ImageChops.invert(sheet).getbbox()[0]
        cuts = [
            y / 4
            for y in range(sheet.height)
            if max(sheet.crop((left + 4, y, left + 700, y + 1)).tobytes()) < 230
        ]
        assert len(cuts) >= 3
        assert cuts[-1] < PAPERS["letter"][1] - 6.35
        assert [box for box in text_boxes(page) for cut in cuts if box[1] - 1.5 < cut < box[3] + 1.5] == []
        assert max(box[3] for box in text_boxes(page)) < cuts[-1]


@pytest.fixture(scope="module")
def coloured():
    return sheets_of(kit_pdf(LAYOUT, "letter", rules=ALL_ON, language="de"))


@pytest.fixture(scope="module")
def strips(coloured):
    """The edges of the figures' strips, and the heights of their cuts and folds."""
    sheet = coloured[2]
    left = ink(sheet)[0]
    band = sheet.crop((round((left + 1) * DOTS), 0, round((left + 139) * DOTS), sheet.height)).convert("L")
    is_line = [sum(band.crop((0, y, band.width, y + 1)).histogram()[:170]) for y in range(band.height)]
    top = next(y for y, count in enumerate(is_line) if count == band.width) / DOTS
    return middles([max(pixel) < 170 for pixel in row(sheet, top + 1)]), top


def test_all_ink_is_a_quarter_inch_from_the_edge(coloured):
    assert len(coloured) == 4
    for sheet in coloured:
        left, top, right, bottom = ink(sheet)
        assert min(left, top, sheet.width / DOTS - right, sheet.height / DOTS - bottom) >= 6.35


def test_four_agents_and_six_guards_stand_on_a_field_and_are_upright_on_both_sides(coloured, strips):
    sheet, (edges, top) = coloured[2], strips
    assert max(right - left for left, right in pairwise(edges)) < 63 / 4 - 1
    foot_end = next(
        y
        for y, pixel in enumerate(column(sheet, edges[0] + 0.6))
        if y > (top + 1) * DOTS and min(pixel) < 250
    )
    foot = foot_end / DOTS - top
    assert 10 < foot < 88 / 6 - 1
    ridge, coats = top + foot + 20, []
    for left in edges[:-1]:
        front, back = (
            sheet.getpixel((round((left + x) * DOTS), round((ridge + y) * DOTS)))
            for x, y in ((3, 17), (11, -17))
        )
        assert front == back
        coats += [colour for colour in (*palette.PLAYERS, palette.GUARD) if looks(front, colour)]
    assert coats == [*palette.PLAYERS, *[palette.GUARD] * 6]


def test_each_player_has_five_chips(coloured, strips):
    sheet, (edges, top) = coloured[2], strips
    # The chips lie under the strips, in the same columns.
    first = next(y for y in middles([max(p) < 170 for p in column(sheet, edges[-1] - 0.7)]) if y > top + 66)
    centres = [(x + 7, first + y) for x in edges[:-1] for y in (7, 21)]
    found = Counter("#" + bytes(sheet.getpixel((round(x * DOTS), round(y * DOTS)))).hex() for x, y in centres)
    assert found == dict.fromkeys(palette.PLAYERS, 5)


def test_each_player_has_a_turn_summary():
    text = texts_of(kit_pdf(LAYOUT, rules=Rules(backtracking=True)))[2]
    assert re.findall(r"Your turn, (\w+)", text) == ["Blue", "Orange", "Green", "Purple"]
    assert (text.count("You may turn back."), text.count("no field twice")) == (4, 0)


@pytest.mark.parametrize(
    ("flag", "base", "changed"),
    [
        ("easy", "both coloured dice", "No eight-sided die?"),
        ("armed", "Agents and guards never jump each other", "Each player has 5 chips"),
        ("backtracking", "never enters a field twice", "A move may turn back"),
        ("exact_finish", "even with steps to spare", "Only a move whose last step lands"),
        ("forced_escalators", "You need not ride", "the ride is the only step"),
        ("short_sight", "The floor is the whole row", "only as far as its own card"),
    ],
)
def test_a_chosen_rule_is_named_and_takes_the_place_of_the_one_that_it_changes(flag, base, changed):
    others = Rules(armed=flag == "short_sight")
    off, on = rules_sheet(others), rules_sheet(replace(others, **{flag: True}))
    assert (base in off, changed in off, off.count(RULE_NAMES[flag])) == (True, False, 0)
    assert (base in on, changed in on, on.count(RULE_NAMES[flag])) == (False, True, 2)


def test_the_rulebook_says_where_the_guards_start():
    assert "Put guards on h21, c18, l18 and g15" in rules_sheet(None)
    assert "top floor of each of the cards 1, 2, 3 and 5" in texts_of(kit_pdf(replace(LAYOUT, guards=())))[3]


@pytest.mark.parametrize(("text", "has_tail"), [("l1", True), ("l 1", False)])
def test_the_column_l_has_a_tail(text, has_tail):
    document = Document("", 30, 30)
    document.write(text, (5, 5), 25, 10)
    document.end_sheet()
    sheet = sheets_of(document.finish())[0]
    stem, foot = (runs(dark(row(sheet, y)))[0][1] for y in (11, 14.5))
    assert (foot > stem + 1) == has_tail


def test_saving_ink_takes_about_a_third_for_the_cards_and_half_for_the_kit():
    def used(save_ink):
        pages = pypdfium2.PdfDocument(kit_pdf(LAYOUT, save_ink=save_ink))
        return [
            255 * 3 - sum(ImageStat.Stat(page.render(scale=2).to_pil().convert("RGB")).mean) for page in pages
        ]

    full, saving = used(False), used(True)
    assert sum(saving[:2]) < 0.36 * sum(full[:2])
    assert sum(saving) < 0.55 * sum(full)


def test_the_language_is_the_kits_alone():
    german = " ".join(texts_of(kit_pdf(LAYOUT, rules=ALL_ON, language="de")))
    assert i18n.language() == "en"
    assert "Die Regeln von Upstairs: Hauptquartier" in german
    assert re.findall(r"\b(?:the|and|guards?|you)\b|\*", german, re.IGNORECASE) == []
    with i18n.in_language("de"):
        assert kit_pdf(LAYOUT) == kit_pdf(LAYOUT, language="de") != kit_pdf(LAYOUT, language="en")


def test_a_name_stays_text():
    name = "**a** [b] <i>l1 &amp;"
    assert f"The rules of Upstairs: {name}" in texts_of(kit_pdf(replace(LAYOUT, name=name)))[3]


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: kit_pdf(LAYOUT, language="fr"), ValueError, "no language 'fr'"),
        (lambda: kit_pdf(LAYOUT, "a3", language="de"), ValueError, '"a4" or "letter", not "a3"'),
        (lambda: kit_pdf(LAYOUT, rules=["armed"]), TypeError, "like Rules"),
        (lambda: cards_pdf(Game(LAYOUT)), TypeError, "like Layout.load"),
    ],
)
def test_a_bad_argument_is_named(make, error, message):
    with pytest.raises(error, match=message):
        make()
    assert i18n.language() == "en"
