"""The puzzle page under Voila."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE
from upstairs.lessons.puzzles import puzzles, tried_turns


def test_a_puzzle_is_failed_and_solved_by_tapping_across_reloads(app, visit):
    visitor, puzzle = visit(PHONE), next(one for one in puzzles().values() if one.theme == "block")
    turns = {line.right: line.moves for line in tried_turns(puzzle.task) if line.moves[1:]}
    page, note = visitor.page, visitor.page.locator(".up-note")
    visitor.open(app.page(f"puzzles#{puzzle.id}"))
    for move in turns[False]:
        visitor.make(move)
    expect(note).to_contain_text("Orange reaches the roof")
    expect(note).to_be_in_viewport()
    visitor.press("Try again")
    agent, guard = turns[True]
    visitor.make(agent)
    visitor.reload()
    visitor.make(guard)
    expect(note).to_contain_text("Well done!")
    expect(note).to_be_in_viewport()
    assert visitor.stored(f"task:{puzzle.id}") == "2"
    expect(page.get_by_text(f"1 of {len(puzzles())} solved")).to_be_visible()
    visitor.use(page.get_by_text("Link to this puzzle"))
    expect(page.locator(".up-share input")).to_have_value(app.page(f"puzzles#{puzzle.id}"))

    page.get_by_label("Theme").select_option("escape")
    page.get_by_label("Level").select_option("3")
    visitor.settle()
    visitor.press("Next unsolved puzzle")
    expect(page.get_by_text("Escape · Hard")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
