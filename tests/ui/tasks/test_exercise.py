import re
from dataclasses import replace
from itertools import count

import pytest

from tests.ui.user import TOWER, User, opened, text_of
from upstairs.lessons import Ask, Judge, Mark, Reach, Task, Turn, course, exam, path, solve
from upstairs.ui import Exercise, LessonPage
from upstairs.ui.pages import FinalCheck, Home, LessonList, QuickPath

TASKS = [task for lesson in (*course.lessons(), course.lesson(course.CHAPTER)) for task in lesson.tasks]
CLIMB = Task(
    id="climb",
    prompt="Climb.",
    idea="Stairs help.",
    layout=TOWER,
    agents=["a1"],
    turns=[Turn(1, 3), Turn(2), Turn(1)],
    goals=[Reach("d3")],
)


def answer(user, task, rightly=True):
    if isinstance(task, Task):
        for move in solve(task):
            user.make(move)
    elif isinstance(task, Mark):
        user.click(*task.answer)
        user.press("That’s all of them")
    elif isinstance(task, Judge):
        user.press("Yes, legal" if (task.refusal is None) == rightly else "No, not legal")
    else:
        user.press(task.labels[task.right_choice - (not rightly)])


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_every_task_can_be_solved_by_clicks_for_three_stars(task):
    user = User(Exercise(task, page=(page := opened())))
    answer(user, task)
    assert "Well done!" in user.text
    assert page.store.entries[f"task:{task.id}"] == "3"


@pytest.mark.parametrize("task", [task for task in TASKS if isinstance(task, Task)], ids=lambda task: task.id)
def test_doing_what_the_last_hint_says_solves_every_task(task):
    user = User(Exercise(task))
    while "Well done!" not in user.text:
        if "Roll the dice" in user.text:
            user.press("Roll the dice")
            continue
        while "Hint 3 of 3" not in user.text:
            user.type("hint")
        target = re.search(r"Hint 3 of 3\. [^.]* (\w+)\.", user.text)[1]
        user.click(target)
        if "Careful!" in user.text:
            user.click(target)
    assert "★☆☆" in user.text


@pytest.mark.parametrize("task", [t for t in TASKS if isinstance(t, Judge | Ask)], ids=lambda task: task.id)
def test_a_wrong_answer_is_explained_and_can_be_retried(task):
    user = User(Exercise(task))
    answer(user, task, rightly=False)
    assert re.search(r"Not quite\. .{15,} Try again", user.text)
    user.press("Try again")
    answer(user, task)
    assert "★★☆" in user.text


def test_a_refused_click_is_explained_and_costs_no_star():
    user = User(Exercise(CLIMB))
    user.take(3)
    user.click("c1")
    assert "All 3 points must be used" in user.text
    user.click("d3")
    assert "★★★" in user.text


def test_a_longer_way_is_accepted_for_two_stars():
    user = User(Exercise(CLIMB))
    user.make("agent 1 b1")
    user.make("agent 2 d3")
    assert "It can be done in 1 move." in user.text
    assert "★★☆" in user.text


def test_hints_come_in_steps_and_admit_a_dead_end():
    user = User(Exercise(CLIMB))
    for said in ("Stairs help.", "Take the 3, and make your first step to b1.", "Take the 3 and move to d3."):
        user.type("hint")
        assert said in user.text
    user.make("agent 3 d1")
    user.make("agent 2 b1")
    user.type("hint")
    assert "cannot be solved from here" in user.text
    user.press("Undo")
    assert user.scene.figures[0].field == "d1"


def test_a_legal_move_that_fails_shows_what_then_happens():
    task = Task(
        prompt="",
        layout=TOWER,
        agents=["a1"],
        guards=["c2"],
        turns=[Turn(1, 3), Turn(4)],
        goals=[Reach("d1")],
    )
    user = User(Exercise(task))
    user.make("agent 1 b1")
    assert "Blue is trapped on b1" in user.text
    assert user.scene.fallen[0].field == "b1"


def test_a_later_task_gives_nothing_away():
    task = Task(
        prompt="", layout=TOWER, agents=["a1"], turns=[Turn(3)], goals=[Reach("d3")], show_targets=False
    )
    user = User(Exercise(task))
    user.point("hover", "d3")
    assert (user.scene.targets, user.scene.route) == ((), ())


def test_marking_refuses_a_wrong_field_and_counts_the_missing():
    user = User(Exercise(Mark(prompt="", layout=TOWER, agents=["a1"], guards=["c1"], points=2)))
    user.click("c1")
    assert "The guard on c1 occupies" in user.text
    user.press("That’s all of them")
    assert "1 field is still missing." in user.text


def test_a_refused_tap_in_a_task_to_mark_costs_no_star():
    task = Mark(prompt="", layout=TOWER, agents=["a1"], guards=["c1"], points=2)
    user = User(Exercise(task))
    user.click("c1", "b1", "a1", "l9")
    answer(user, task)
    assert user.widget.stars == [3]


def test_only_the_exercise_that_was_worked_on_is_scrolled_to():
    def scrolls(show, stored):
        user = User(show(page := LessonPage("tower")))
        opened(page, stored)
        return ({"scroll": True}, None) in user.sent

    def lesson(page):
        return page.tasks(path.steps()[0].task.id)

    for used, other in ((QuickPath, lesson), (lesson, QuickPath)):
        User(used(page := opened(LessonPage("tower")))).press("Hint")
        assert [scrolls(show, page.store.entries) for show in (used, other)] == [True, False]


def test_continue_leads_to_the_top_of_a_lesson_that_only_the_path_has_touched():
    html = LessonList(opened(stored={f"task:{step.task.id}": "3" for step in path.steps()})).html
    assert 'href="01-tower.ipynb">Continue' in html


def test_a_reload_goes_back_into_the_task_and_damaged_notes_are_passed_over():
    user = User(Exercise(TASKS[0], CLIMB, page=(page := opened())))
    user.press("Task 2")
    user.make("agent 1 b1")
    assert (
        User(Exercise(TASKS[0], CLIMB, page=opened(stored=page.store.entries))).scene.figures[0].field == "b1"
    )
    damaged = {key: text.replace("b1", "l9") for key, text in page.store.entries.items()} | {
        "task:climb": "x"
    }
    assert User(Exercise(TASKS[0], CLIMB, page=opened(stored=damaged))).scene.figures[0].field == "a1"


def test_the_path_is_short_and_ends_in_a_game():
    user, words = User(QuickPath(opened())), 0
    for number, step in enumerate(path.steps()):
        if number:
            user.press("Next task")
        answer(user, step.task)
        words += len(re.findall(r"[A-Za-z]\w*", user.text))
    assert len(path.steps()) <= 15
    assert words <= 900
    assert 'href="play.ipynb#first"' in user.panel.html


def test_continue_leads_to_the_first_unsolved_task():
    stored = {f"task:{task.id}": "2" for task in TASKS[:8]}
    html = LessonList(opened(stored=stored)).html
    assert f'href="02-stairs.ipynb#{TASKS[8].id}"' in html
    assert "6 of 6 tasks ★ 12 of 18 stars" in text_of(html)
    lesson = opened(LessonPage("stairs"), fragment=TASKS[8].id)
    assert TASKS[8].prompt in User(lesson.tasks(TASKS[7].id, TASKS[8].id)).text


def test_the_final_check_links_the_rules_that_were_missed():
    user = User(FinalCheck(opened(), seed=4))
    for topic in exam.topics(4):
        answer(user, exam.question(4, topic), rightly=topic not in ("lift", "trapped"))
        user.send("NextQuestion")
    assert "8 of 10 right" in user.text
    assert sorted(re.findall(r'href="(\d\d)-[\w-]+\.ipynb#[\w-]+"', user.panel.html)) == ["04", "07"]


def test_a_no_to_a_walk_across_a_blocked_shaft_leads_to_the_rule_that_allows_it():
    seed = next(
        seed
        for seed in count()
        if exam.topics(seed)[0] == "shaft-blocked" and not exam.question(seed, "shaft-blocked").refusal
    )
    user = User(FinalCheck(opened(), seed=seed))
    user.press("No, not legal")
    links = ["rules.ipynb#Rule-shaft-walkable", "04-lifts.ipynb#lifts-walk-through"]
    assert re.findall(r'href="(.*?)"', user.panel.html) == links
    user = User(FinalCheck(opened(stored={"check": f"{seed} 0111111111"})))
    assert re.findall(r'href="(.*?)"', user.panel.html)[:2] == links


@pytest.mark.parametrize("detour", [["Task 1"], ["Task 2", "Task 1"]])
@pytest.mark.parametrize("task", [CLIMB, replace(CLIMB, id="")], ids=["stored", "without an id"])
def test_hints_count_wherever_the_learner_has_been_meanwhile(task, detour):
    user = User(Exercise(task, TASKS[0]))
    for label in ("Hint", "Hint (costs a star)", "Hint (costs a star)", *detour):
        user.press(label)
    user.make("agent 3 d3")
    assert user.widget.stars == [1, 0]
    user.press("Play again")
    user.make("agent 3 d3")
    assert user.widget.stars == [3, 0]


def test_the_home_page_continues_at_the_first_unsolved_task_of_the_path():
    first, *_others, last = (step.task for step in path.steps())
    user = User(QuickPath(page := opened()))
    user.press("Task 14")
    answer(user, last)
    assert f'href="start.ipynb#{first.id}"' in Home(opened(stored=page.store.entries)).html
    assert "Task 1 of 14" in User(QuickPath(opened(stored=page.store.entries, fragment=first.id))).text


def test_the_list_shows_the_best_check_and_a_tick_only_for_a_pass():
    def shown(stored):
        return re.search(
            r"(\S) The final check Ten questions on fresh positions\. ?(.*?) ?Playing well",
            text_of(LessonList(opened(stored=stored)).html),
        ).groups()

    assert shown({}) == ("?", "")
    assert shown({"check": "4 1101111111"}) == ("?", "9 of 10 right")
    User(FinalCheck(page := opened(stored={"check": "4 1111111111"}))).press("Try again with new positions")
    assert shown(page.store.entries) == ("✓", "10 of 10 right")


def test_an_unknown_lesson_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r'No lesson is called "mine"\. The lessons are: tower, '):
        LessonPage("mine")
