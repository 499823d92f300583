"""A game, a lesson, the referee and the editor, with no mouse at all."""

import re

from playwright.sync_api import expect

from tests.browser.test_editor import CARD, draft
from tests.browser.test_learning import stage_of
from tests.browser.test_playing import against_the_computer, near_its_end, turns
from tests.ui.test_keyboard import right_answer
from tests.ui.user import arrows
from upstairs.engine import links
from upstairs.lessons import Judge, Mark, Task, course, exam, solve

LISTENER = """
window.heard = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes)
    if (target.matches?.("[role=log][aria-live=polite]"))
      heard.push(...[...addedNodes].map((n) => n.textContent.trim()));
}).observe(document, { childList: true, subtree: true });
"""


def arrive(app, visit, address):
    visitor = visit()
    visitor.page.add_init_script(LISTENER)
    visitor.open(app.page(address))
    return visitor


def heard(visitor):
    return visitor.page.evaluate("heard")


def assert_focus_is_seen(visitor):
    focused = visitor.page.locator(":focus-visible")
    expect(focused).to_be_in_viewport()
    expect(focused).not_to_have_css("outline-style", "none")


def press(visitor, name, within=None, key="Tab"):
    visitor.tab_to((within or visitor.page).get_by_role("button", name=name, exact=True), key)
    visitor.keys("Enter")
    assert_focus_is_seen(visitor)


def cursor(stage):
    return stage.locator(".up-typed p").text_content().partition(":")[0]


def walk(visitor, start, end):
    visitor.keys(*(f"Arrow{way.title()}" for way in arrows(start, end)))


def make_with_cursor(visitor, stage, move):
    kind, *words = str(move).split()
    if kind == "agent":
        visitor.tab_to(stage.locator(f"[data-action=TakeDie][value='{words.pop(0)}']").first)
        visitor.keys("Space")
    for field in () if kind == "roll" else words:
        walk(visitor, cursor(stage), field)
        visitor.keys("Enter")
    if kind == "roll":
        visitor.keys("Enter")


def play_on(visitor, make, until_round=None):
    """Play against the computer. The focus stays in view, and every move is announced."""
    known = len(visitor.stored_game().log())
    for game, move in turns(visitor):
        assert_focus_is_seen(visitor)
        if game.round == until_round:
            break
        make(game, move)
        if visitor.page.get_by_role("button", name="Play anyway").count():
            visitor.type("play anyway")
    assert_focus_is_seen(visitor)
    news = visitor.stored_game().log()[known:]
    assert len(news) > 5
    assert re.search(".*".join(map(re.escape, news)), " ".join(heard(visitor)))


def test_the_first_rounds_of_a_game_with_the_cursor(app, visit):
    visitor = arrive(app, visit, f"play#{links.fragment(against_the_computer())}")
    page = visitor.page
    expect(page.locator(".up-typed input")).not_to_be_in_viewport()
    visitor.tab_to(page.get_by_role("application"))
    for part in (".up-board", ".up-turn", ".up-typed input"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    visitor.keys("Space", "ArrowUp")
    assert cursor(page) == "b2"
    assert visitor.colour_at("b2", down=0.48) == "#000000"
    visitor.keys("Enter", "Enter")
    expect(page.get_by_role("status")).to_contain_text("Agents start on floor 1")
    assert heard(visitor)[-1] == "Agents start on floor 1, and b2 is higher up."
    play_on(visitor, lambda _game, move: make_with_cursor(visitor, page, move), until_round=3)


def test_the_last_rounds_of_a_game_by_typing_and_then_a_new_one(app, visit):
    def type_in_full_or_short(game, move):
        visitor.type(move if game.round % 2 else re.sub("^(agent|guard) ", "", str(move)))

    visitor = arrive(app, visit, f"play#{links.fragment(near_its_end(against_the_computer(), rounds=3))}")
    page = visitor.page
    visitor.tab_to(page.get_by_role("application"))
    play_on(visitor, type_in_full_or_short)
    assert visitor.stored_game().phase == "over"

    visitor.tab_to(page.get_by_label("Menu"))
    visitor.keys("Enter")
    press(visitor, "New game")
    expect(page.get_by_role("heading", name="New game")).to_be_visible()
    press(visitor, "Start the game")
    expect(page.get_by_role("application")).to_be_focused()
    visitor.tab_to(page.get_by_text("Keys and text view"))
    visitor.keys("Enter")
    expect(page.locator(".up-text-view")).to_contain_text("Start fields: ")
    visitor.keys("Escape")
    expect(page.get_by_role("application")).to_be_focused()


def test_a_lesson(app, visit):
    lesson = course.lesson("stairs")
    assert {Task, Mark, Judge} <= set(map(type, lesson.tasks))
    visitor = arrive(app, visit, lesson.page)
    for number, task in enumerate(lesson.tasks):
        stage = stage_of(visitor, task)
        visitor.tab_to(stage.get_by_role("application"))
        if isinstance(task, Task):
            for move in solve(task):
                visitor.type(move) if number % 2 else make_with_cursor(visitor, stage, move)
        elif isinstance(task, Mark):
            for field in task.answer:
                walk(visitor, cursor(stage), field)
                visitor.keys("Enter")
            press(visitor, "That’s all of them", stage)
        elif isinstance(task, Judge):
            press(visitor, "No, not legal" if task.refusal else "Yes, legal", stage)
        else:
            press(visitor, solve(task), stage)
        expect(stage.get_by_role("status")).to_contain_text("Well done!")
        assert_focus_is_seen(visitor)
        if stage.get_by_role("button", name="Next task").count():
            visitor.keys("Enter")
    assert [visitor.stored(f"task:{task.id}") for task in lesson.tasks] == ["3"] * len(lesson.tasks)


def test_the_focus_goes_to_the_result_when_the_board_is_put_away(app, visit):
    visitor = visit()
    visitor.page.add_init_script("localStorage.setItem('upstairs:1:check', '4 111111111')")
    visitor.open(app.page("check"))
    visitor.tab_to(visitor.page.get_by_role("application"))
    visitor.type(right_answer(exam.question(4, exam.topics(4)[-1])))
    visitor.keys("Enter")
    expect(visitor.page.get_by_role("heading", name="10 of 10 right")).to_be_focused()


def test_the_referee(app, visit):
    visitor = arrive(app, visit, "rules")
    page = visitor.page
    visitor.tab_to(page.get_by_role("application"))
    press(visitor, "Add guard")
    visitor.keys("Escape")
    walk(visitor, "c9", "e8")
    visitor.keys("Enter")
    visitor.type("3 e10")
    expect(page.get_by_role("status")).to_contain_text("The guard on e8 has the cabin")
    press(visitor, "Undo")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    expect(page.get_by_role("button", name="Guard e8")).to_have_count(0)


def test_the_editor(app, visit):
    visitor = arrive(app, visit, "build")
    page = visitor.page

    def pick(start, *fields):
        for field in fields:
            walk(visitor, start, start := field)
            visitor.keys("Enter")

    press(visitor, "Clear")
    visitor.tab_to(page.locator(".up-enlarged-card"))
    visitor.keys("Home", *["ArrowDown"] * 5)
    pick("a13", "b13", "c14", "c14", "b15", "d13", "d14")
    visitor.keys("x", "Enter", "Enter", "Enter")
    assert heard(visitor)[-1] == "There is nothing to erase on d14."
    visitor.keys("e")
    pick("d14", "b18", "d16")
    visitor.keys("r", "Enter", "l")
    pick("d16", "b13", "b14")
    expect(page.locator(".up-says").get_by_role("status")).to_contain_text("belongs to nothing else")
    pick("b14", "a15", "a18")
    assert draft(visitor).cards["Balcony"].entries() == CARD
    assert (
        heard(visitor)[-1] == 'The card "Balcony". Stairs: b13-c14-b15. Escalators: d16-b18. Lifts: a15-a18.'
    )

    visitor.keys("Tab", "w", "Enter", "Shift+Space", "Shift+Space", "Shift+Space", "Enter")
    assert [row[0] for row in draft(visitor).grid] == ["Atrium", "Balcony", "Lobby"]
    visitor.keys("g", ",", "Enter", "ArrowDown", "Enter", "ArrowLeft", "Enter")
    assert sorted(draft(visitor).guards) == ["c18", "g15", "g20", "h20", "l18"]
    visitor.keys("Control+z")
    assert len(draft(visitor).guards) == 4

    visitor.tab_to(page.get_by_text("Type this card"))
    visitor.keys("Enter", "Tab", "Tab", "Control+a")
    visitor.type("c10-b12")
    expect(page.get_by_role("textbox", name="Escalator")).to_be_focused()
    assert draft(visitor).cards["Balcony"].entries()["escalators"] == ["c4-b6"]
    press(visitor, "Duplicate", key="Shift+Tab")
    press(visitor, "Put in", page.locator(".up-tower-buttons"))
    assert draft(visitor).grid[1][0] == "Balcony 2"
