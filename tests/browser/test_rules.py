"""The rules page: a dispute settled on a phone, and the page on paper."""

import re

from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.browser.looks import flaws
from upstairs import Game, Layout, Rules
from upstairs.engine import links


def test_a_dispute_from_a_link_is_settled_on_a_phone_and_is_there_on_the_next_visit(app, visit):
    game = Game.from_position(Layout.load("headquarters"), ["c9", "j9"], rules=Rules(armed=True))
    visitor = visit(PHONE)
    page = visitor.page
    visitor.open(app.page(f"rules#{links.fragment(game)}"))
    expect(page.locator(".up-board")).to_be_in_viewport()
    assert flaws(page) == []
    visitor.press("Add guard")
    visitor.pick("e8")

    page.goto("about:blank")
    visitor.open(app.page("rules"))
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    visitor.use(page.get_by_role("link", name="Referee", exact=True))
    expect(page.get_by_role("heading", name="The referee")).to_be_in_viewport()
    visitor.press("3")
    visitor.pick("e10")
    expect(page.locator(".up-note")).to_contain_text("The guard on e8 has the cabin")
    visitor.use(page.get_by_role("link", name="Rule: Blocked shafts"))
    expect(page.locator("li:has(> sub:target)")).to_contain_text("because it has the cabin")
    expect(page.locator("li:has(> sub:target)")).to_be_in_viewport(ratio=1)
    visitor.pick("f9")
    expect(page.locator(".up-note")).to_contain_text("c9 → d9 → e9 → f9. No shot is fired.")

    visitor.press("Make the move")
    visitor.press("Take a chip from Orange")
    visitor.use(page.get_by_text("Play on against the computer", exact=True))
    with page.expect_navigation():
        page.get_by_role("button", name="Play from here").tap()
    visitor.loaded()
    game = visitor.stored_game()
    assert (game.agents, game.chips, [seat.bot for seat in game.seats]) == (
        ("f9", "j9"),
        (5, 4),
        [None, "club"],
    )


def test_a_missed_question_of_the_check_leads_to_the_rules_sentence_in_german(app, visit):
    visitor = visit(PHONE, locale="de-DE")
    visitor.page.add_init_script("localStorage.setItem('upstairs:1:check', '4 1110111111')")
    visitor.open(app.page("de/check"))
    visitor.follow("Regel: ")
    expect(visitor.page.locator("li:has(> #Rule-trapped:target)")).to_be_in_viewport(ratio=1)
    assert flaws(visitor.page) == []


def test_it_prints_as_a_short_player_aid(app, visit):
    visitor = visit()
    page = visitor.page
    visitor.open(app.page("rules"))
    page.emulate_media(media="print")
    for hidden in (".up-nav", ".up-referee", "h2:has-text('The referee')", "a:text-is('Referee')"):
        expect(page.locator(hidden)).to_be_attached()
        expect(page.locator(hidden)).to_be_hidden()
    expect(page.locator("figure > svg:visible")).to_have_count(13)
    assert 2 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 4
