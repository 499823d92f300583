"""The course under Voila."""

from collections import namedtuple

from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.harness import PHONE
from tests.browser.looks import flaws
from upstairs.lessons import Judge, Mark, Task, course, path, solve

SPARE_HEIGHT = """() => {
  const [panel, turn] = ['.up-exercise > .up-panel', '.up-turn'].map((one) => document.querySelector(one));
  const card = getComputedStyle(panel).boxShadow == 'none' ? panel.parentElement : panel;
  return card.getBoundingClientRect().bottom - turn.getBoundingClientRect().bottom;
}"""
Labels = namedtuple("Labels", "all_marked legal not_legal praise next_task")
ENGLISH = Labels("That’s all of them", "Yes, legal", "No, not legal", "Well done!", "Next task")


def stage_of(visitor, task):
    return visitor.page.locator(".up-with-panel", has=visitor.page.locator(f"[data-task='{task.id}']"))


def answer(visitor, task, labels=ENGLISH, moves_made=0):
    stage = stage_of(visitor, task)
    if isinstance(task, Task):
        for move in solve(task)[moves_made:]:
            visitor.make(move, stage)
    elif isinstance(task, Mark):
        for field in task.answer:
            visitor.pick(field, stage)
        visitor.press(labels.all_marked, stage)
    elif isinstance(task, Judge):
        visitor.press(labels.not_legal if task.refusal else labels.legal, stage)
    else:
        visitor.press(solve(task), stage)
    expect(stage.locator(".up-note")).to_contain_text(labels.praise)
    expect(stage.locator(".up-note")).to_be_in_viewport()
    if stage.get_by_role("button", name=labels.next_task).count():
        visitor.press(labels.next_task, stage)


def test_the_ten_minute_path_leads_to_a_first_game_and_survives_a_reload(app, visit):
    visitor, steps = visit(), path.steps()
    visitor.open(app.url)
    visitor.follow("Start learning")
    assert visitor.page.evaluate(SPARE_HEIGHT) < 40
    for number, step in enumerate(steps):
        if number == 5:
            visitor.reload()
        answer(visitor, step.task)
    visitor.follow("Play your first game")
    expect(visitor.page.get_by_text("Pick a field on floor 1")).to_be_visible()
    visitor.follow("Upstairs")
    visitor.reload()
    expect(visitor.page.get_by_text(f"{len(steps)} of {len(steps)} tasks")).to_be_visible()


def test_a_link_opens_a_task_and_a_second_tab_never_lowers_its_stars(app, visit):
    first, task = visit(), course.lesson("lifts").tasks[-1]
    second = visit(context=first.context)
    for visitor in (first, second):
        visitor.open(app.page(f"04-lifts#{task.id}"))
        expect(visitor.page.get_by_text(task.prompt)).to_be_in_viewport()
    answer(first, task)
    stage = stage_of(second, task)
    second.press("Hint", stage)
    expect(stage).to_contain_text("Well done!")  # The older tab goes on from the solution of the first.
    for label in ("Play again", "Hint", "Hint (costs a star)", "Hint (costs a star)"):
        second.press(label, stage)
    answer(second, task)
    assert first.stored(f"task:{task.id}") == "3"


def test_a_sandbox_works_by_finger_and_by_keys_on_a_dark_phone(app, visit):
    visitor = visit(PHONE, color_scheme="dark")
    visitor.open(app.page("07-traps"))
    sandbox = visitor.page.locator(".up-sandbox")
    status, slider = sandbox.get_by_role("status"), sandbox.get_by_role("slider", name="Points:")
    for field in ("j3", "l1", "j1"):
        visitor.pick(field, sandbox)
    expect(status).to_have_text("No field is in reach of the figure on j1.")
    expect(sandbox).to_contain_text("Dice that Blue can use: 1")
    visitor.use(sandbox.get_by_text("A move may turn back"))
    expect(status).to_have_text("A move from j1 can end on j1.")
    visitor.tab_to(slider, "Shift+Tab")
    visitor.keys("ArrowLeft")
    expect(status).to_have_text("A move from j1 can end on i1 and k1.")
    visitor.tab_to(sandbox.get_by_role("application"), "Shift+Tab")
    visitor.keys("ArrowLeft", "Enter")
    expect(status).to_contain_text("A move from i1")
    # The label is longer in other languages.
    sandbox.get_by_text("Dice that Blue").evaluate("(label) => label.append(' and more'.repeat(9))")
    assert flaws(visitor.page) == []
    assert faults(visitor.page) == []


def test_the_buttons_of_a_stepper_stay_where_they_are(app, visit):
    visitor = visit(PHONE)
    visitor.open(app.page("08-whole-round"))
    visitor.press("To the start")
    forward = visitor.page.get_by_role("button", name="One move forward")
    place = forward.bounding_box()
    for number in range(1, 13):
        visitor.page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
        expect(visitor.page.locator(".up-stepping")).to_contain_text(f"Move {number} of 12")
        assert forward.bounding_box() == place


def test_a_finger_that_misses_makes_no_move_where_targets_are_hidden(app, visit):
    visitor, lesson = visit(PHONE), course.lesson("stairs")
    task = next(task for task in lesson.tasks if isinstance(task, Task) and not task.show_targets)
    visitor.open(app.page(f"{lesson.page}#{task.id}"))
    stage = stage_of(visitor, task)
    pointer, target = stage.locator(".up-pointer"), solve(task)[0].target
    visitor.point("f6", stage)
    expect(pointer).to_have_attribute("data-ask", "Tap f6 again")
    assert visitor.colour_at("f6", stage, down=0.48) == "#000000"
    expect(stage.get_by_role("button", name="Undo")).to_have_count(0)
    # That tap has made the fields big enough for a finger.
    visitor.point(target, stage)
    expect(stage.get_by_role("button", name="Undo")).to_be_visible()
