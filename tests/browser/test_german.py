"""The German pages under Voila, and the switch between the languages."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.browser.looks import flaws
from tests.browser.test_learning import Labels, answer, stage_of
from upstairs import Game, Layout
from upstairs.engine import links
from upstairs.i18n import _, in_language
from upstairs.lessons import Judge, Mark, Task, course, solve

GAME = Game.from_position(Layout.load("headquarters"), ["c4", "j8"], ["a8", "f19", "j15", "g14"])
GAME.play("roll 3 5 / 5 2")
GERMAN = Labels("Das sind alle", "Ja, erlaubt", "Nein, verboten", "Gut gemacht!", "Nächste Aufgabe")


def german(message):
    with in_language("de"):
        return _(message)


def is_on(visitor, path, language):
    """The page is that one, in that language, its navigation fits, and its layout has no flaw."""
    page = visitor.page
    assert urlsplit(page.url).path == f"/voila/render/{path}.ipynb"
    expect(page.locator("html")).to_have_attribute("lang", language)
    width, last = page.viewport_size["width"], page.locator(".up-nav a").last.bounding_box()
    assert last["x"] + last["width"] <= page.evaluate("document.documentElement.scrollWidth") == width
    assert flaws(page) == []


def test_a_german_browser_begins_a_lesson_by_tapping_and_ends_it_in_english(app, visit):
    visitor, lesson = visit(PHONE, locale="de-DE"), course.lesson("stairs")
    page, (*earlier, half_done, last) = visitor.page, lesson.tasks
    assert {Task, Mark, Judge} <= set(map(type, earlier))
    visitor.open(app.url)
    is_on(visitor, "de/home", "de")
    visitor.follow("Zu den Lektionen")
    visitor.follow("Schritte und Treppen")
    assert page.title() == "Schritte und Treppen · Upstairs"
    expect(page.get_by_role("heading", name="Wo Treppen enden")).to_be_visible()
    for task in earlier:
        expect(stage_of(visitor, task).locator(".up-task")).to_contain_text(german(task.prompt))
        answer(visitor, task, GERMAN)
    expect(stage_of(visitor, half_done).locator(".up-task")).to_contain_text(german(half_done.prompt))
    first, _second = solve(half_done)
    visitor.make(first, stage_of(visitor, half_done))
    is_on(visitor, "de/02-stairs", "de")

    visitor.follow("English")
    is_on(visitor, "02-stairs", "en")
    expect(page.get_by_text(half_done.prompt)).to_be_in_viewport()
    expect(page.get_by_text("Try it in code")).to_be_hidden()
    answer(visitor, half_done, moves_made=1)
    answer(visitor, last)
    is_on(visitor, "02-stairs", "en")
    visitor.follow("Next: Escalators")
    visitor.follow("Learn")
    count = len(lesson.tasks)
    expect(page.get_by_role("link", name=lesson.title)).to_contain_text(f"{count} of {count} tasks")


def test_switching_keeps_a_task_that_is_half_done_and_the_count_of_solved_ones(app, visit):
    visitor, lesson = visit(PHONE), course.lesson("stairs")
    page, (*_earlier, half_done, last) = visitor.page, lesson.tasks
    first, _second = solve(half_done)
    visitor.open(app.page(f"02-stairs#{half_done.id}"))
    visitor.make(first, stage_of(visitor, half_done))
    visitor.follow("Deutsch")
    is_on(visitor, "de/02-stairs", "de")
    expect(page.get_by_text(german(half_done.prompt))).to_be_in_viewport()
    answer(visitor, half_done, GERMAN, moves_made=1)
    expect(stage_of(visitor, last).locator(".up-task")).to_contain_text(german(last.prompt))
    answer(visitor, last, GERMAN)

    visitor.follow("Lernen")
    visitor.follow("English")
    is_on(visitor, "learn", "en")
    expect(page.get_by_role("link", name=lesson.title)).to_contain_text(f"2 of {len(lesson.tasks)} tasks")


def test_switching_keeps_the_heading_until_a_task_is_begun_and_a_mark_leads_to_its_reading(app, visit):
    visitor, task = visit(PHONE), course.lesson("jumping").tasks[0]
    page = visitor.page
    visitor.open(app.page("de/05-jumping#Um-die-Wächter-herum"))
    expect(page.get_by_role("heading", name="Um die Wächter herum")).to_be_in_viewport()
    visitor.follow("English")
    expect(page.get_by_role("heading", name="Getting past the guards")).to_be_in_viewport()
    visitor.follow("Deutsch")
    expect(page.get_by_role("heading", name="Um die Wächter herum")).to_be_in_viewport()

    visitor.press("Tipp", stage_of(visitor, task))
    visitor.follow("English")
    expect(page.get_by_text(task.prompt)).to_be_in_viewport()

    mark = page.get_by_role("link", name="our reading").bounding_box()
    assert min(mark["width"], mark["height"]) >= 44
    visitor.follow("our reading")
    expect(page.locator("li:has(> #Rule-jumping:target)")).to_be_in_viewport(ratio=1)


def test_a_link_opens_in_german_and_switching_keeps_the_game_and_the_draft(app, visit):
    visitor, game = visit(), GAME.copy()
    page = visitor.page
    visitor.open(app.page(f"de/play#{links.fragment(game)}"))
    visitor.make(game.play(game.legal_moves()[0]))
    expect(page.locator(".up-moves").get_by_label("Blau nimmt die").first).to_be_visible()
    visitor.follow("English")
    is_on(visitor, "play", "en")
    expect(page.locator(".up-moves").get_by_label("Blue takes the").first).to_be_visible()
    visitor.make(game.play(game.legal_moves()[0]))
    assert visitor.stored_game().position == game.position

    visitor.follow("Build")
    page.get_by_label("Name of the tower").fill("Bärenburg")
    visitor.keys("Enter")
    visitor.follow("Deutsch")
    expect(page.get_by_label("Name des Turms")).to_have_value("Bärenburg")
