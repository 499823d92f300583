"""The German pages under Voila, and the switch between the languages."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.browser.looks import flaws
from upstairs import Game, Layout, i18n
from upstairs.engine import links
from upstairs.lessons import Judge, Mark, Task, course, solve

GAME = Game.from_position(Layout.load("headquarters"), ["c4", "j8"], ["a8", "f19", "j15", "g14"])
GAME.play("roll 3 5 / 5 2")


def german(message):
    i18n.set_language("de")
    try:
        return i18n._(message)
    finally:
        i18n.set_language("en")


def is_on(visitor, path, language):
    """The page is that one, in that language, its navigation fits, and its layout has no flaw."""
    page = visitor.page
    assert urlsplit(page.url).path == f"/voila/render/{path}.ipynb"
    expect(page.locator("html")).to_have_attribute("lang", language)
    width, last = page.viewport_size["width"], page.locator(".up-nav a").last.bounding_box()
    assert last["x"] + last["width"] <= page.evaluate("document.documentElement.scrollWidth") == width
    assert flaws(page) == []


def make(visitor, move, stage):
    visitor.choose(move, stage)
    visitor.pick(target := str(move).split()[-1], stage)
    if stage.get_by_text(re.compile(f"{target} (again|noch einmal)")).count():
        visitor.pick(target, stage)


def stage_of(visitor, task):
    return visitor.page.locator(".up-with-panel", has=visitor.page.locator(f"[data-task='{task.id}']"))


def test_a_german_browser_lands_on_the_german_pages_and_finishes_a_lesson(app, visit):
    visitor, lesson = visit(PHONE, locale="de-DE"), course.lesson("stairs")
    visitor.open(app.url)
    is_on(visitor, "de/home", "de")
    visitor.follow("Zu den Lektionen")
    visitor.follow("Schritte und Treppen")
    assert visitor.page.title() == "Schritte und Treppen · Upstairs"
    expect(visitor.page.get_by_role("heading", name="Wo Treppen enden")).to_be_visible()
    for task in lesson.tasks:
        stage = stage_of(visitor, task)
        expect(stage.locator(".up-task")).to_contain_text(german(task.prompt))
        if isinstance(task, Task):
            for move in solve(task):
                make(visitor, move, stage)
        elif isinstance(task, Mark):
            for field in task.answer:
                visitor.pick(field, stage)
            visitor.press("Das sind alle", stage)
        elif isinstance(task, Judge):
            visitor.press("Nein, verboten" if task.refusal else "Ja, erlaubt", stage)
        expect(stage.locator(".up-note")).to_contain_text("Gut gemacht!")
        if stage.get_by_role("button", name="Nächste Aufgabe").count():
            visitor.press("Nächste Aufgabe", stage)
    is_on(visitor, "de/02-stairs", "de")
    visitor.follow("Lernen")
    visitor.follow("English")
    is_on(visitor, "learn", "en")
    count = len(lesson.tasks)
    expect(visitor.page.get_by_role("link", name=lesson.title)).to_contain_text(f"{count} of {count} tasks")


def test_switching_keeps_a_task_that_is_half_done(app, visit):
    visitor, task = visit(PHONE), next(t for t in course.lesson("stairs").tasks if t.id == "stairs-next-card")
    first, second = solve(task)
    visitor.open(app.page(f"02-stairs#{task.id}"))
    make(visitor, first, stage_of(visitor, task))
    visitor.follow("Deutsch")
    is_on(visitor, "de/02-stairs", "de")
    expect(visitor.page.get_by_text(german(task.prompt))).to_be_in_viewport()
    make(visitor, second, stage_of(visitor, task))
    expect(stage_of(visitor, task).locator(".up-note")).to_contain_text("Gut gemacht!")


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
    make(visitor, game.play(game.legal_moves()[0]), page)
    expect(page.locator(".up-moves").get_by_label("Blau nimmt die").first).to_be_visible()
    visitor.follow("English")
    is_on(visitor, "play", "en")
    expect(page.locator(".up-moves").get_by_label("Blue takes the").first).to_be_visible()
    make(visitor, game.play(game.legal_moves()[0]), page)
    assert visitor.stored_game().position == game.position

    visitor.follow("Build")
    page.get_by_label("Name of the tower").fill("Bärenburg")
    visitor.keys("Enter")
    visitor.follow("Deutsch")
    expect(page.get_by_label("Name des Turms")).to_have_value("Bärenburg")
