"""No reload, second tab or import takes away what a learner has made or earned, or hides a hint."""

import json
import random
import re
from dataclasses import replace
from functools import cache
from itertools import cycle

import pytest

from tests.storage.browser import Browser
from tests.ui.reloading import PageTab
from tests.ui.tasks.test_exercise import CLIMB, answer
from tests.ui.user import User, deliver, text_of
from upstairs.engine.fields import FIELDS
from upstairs.lessons import Task, course, exam, path, solve
from upstairs.lessons.puzzles import puzzles
from upstairs.ui import Exercise
from upstairs.ui.pages import FinalCheck, Home, LessonList, Puzzles, QuickPath, Referee

LIFTS = course.lesson("lifts").tasks
RIDE = LIFTS[0]
PUZZLES = [one.task for one in list(puzzles().values())[:2]]
TASKS = {task.id: task for task in (*LIFTS, *(step.task for step in path.steps()), *PUZZLES)}
MOVED_ON = "You have worked on this in another tab."
solution = cache(solve)


@pytest.fixture(autouse=True)
def _seeded_checks(monkeypatch):
    monkeypatch.setattr("upstairs.ui.pages.learn.final_check.session.fresh_seed", cycle([5, 4]).__next__)


def lesson(page):
    return Exercise(*LIFTS, page=page)


def referee(page):
    return Referee(page=page)


def check(page):
    return FinalCheck(page, seed=4)


def tab_of(browser, show, fragment=""):
    return PageTab(browser, lambda page: User(show(page)), fragment)


def take_hints(user, count=3):
    for _hint in range(count):
        user.type("hint")


def finish_check(user, wrong=0):
    for number, topic in enumerate(exam.topics(4)):
        answer(user, exam.question(4, topic), rightly=number >= wrong)
        user.send("NextQuestion")


def best_check(browser):
    found = re.search(r"(\d+) of 10 right", text_of(PageTab(browser, LessonList).shown.html))
    return int(found[1]) if found else -1


def import_into(browser, entries):
    """Gives what the home page says of it."""
    home = PageTab(browser, Home).shown
    deliver(
        home,
        "ImportBackup",
        "x",
        data=json.dumps({"format": 1, "kind": "backup", "entries": entries}).encode(),
    )
    return text_of(home.html)


@pytest.mark.parametrize("open_before", [False, True])
@pytest.mark.parametrize(
    ("first", "second"),
    [(lesson, QuickPath), (QuickPath, lesson), (lesson, lambda page: Exercise(CLIMB, RIDE, page=page))],
)
def test_hints_count_in_every_exercise_that_holds_the_task(first, second, open_before):
    other = tab_of(browser := Browser(), second, RIDE.id)
    take_hints(tab_of(browser, first, RIDE.id).shown)
    answer(other.shown if open_before else other.load(), RIDE)
    assert browser.entries[f"task:{RIDE.id}"] == "1"


def test_an_older_tab_goes_on_from_the_moves_of_a_newer_one():
    browser = Browser()
    old, new = (tab_of(browser, lambda page: Exercise(CLIMB, page=page)) for _tab in range(2))
    new.shown.make("agent 1 b1")
    old.shown.press("Hint")
    assert MOVED_ON in old.shown.text
    assert [user.scene.figures[0].field for user in (old.shown, new.load())] == ["b1", "b1"]


def test_hints_and_moves_that_two_tabs_store_at_the_same_moment_both_stay():
    browser = Browser()
    one, two = (tab_of(browser, lambda page: Exercise(CLIMB, page=page)) for _tab in range(2))
    one.quick = two.quick = False
    take_hints(one.shown)
    two.shown.make("agent 1 b1")
    one.deliver()
    two.deliver()
    assert browser.entries["at:climb:climb"] == "climb|0|3|agent 1 b1"


def test_play_again_in_an_older_tab_hides_no_hint_of_a_puzzle():
    [task, _other] = PUZZLES
    old = tab_of(browser := Browser(), Puzzles, task.id)
    take_hints(old.shown)
    answer(old.shown, task)
    new = tab_of(browser, Puzzles, task.id)
    new.shown.press("Play again")
    take_hints(new.shown, 2)
    old.shown.press("Play again")
    answer(old.shown, task)
    assert browser.entries[f"task:{task.id}"] == "2"


def test_an_id_with_a_bar_or_a_colon_keeps_its_hints():
    task = replace(CLIMB, id="a|b:c")
    tab = tab_of(Browser(), lambda page: Exercise(task, RIDE, page=page))
    take_hints(tab.shown)
    answer(tab.load(), task)
    assert tab.shown.widget.stars == [1, 0]


def test_an_attempt_that_an_earlier_version_wrote_into_a_bookmark_outlasts_that_bookmark():
    browser = Browser({f"at:{LIFTS[0].id}:{LIFTS[-1].id}": f"{RIDE.id}|0|3"})
    tab_of(browser, lesson, LIFTS[1].id)
    answer(tab_of(browser, QuickPath, RIDE.id).shown, RIDE)
    assert browser.entries[f"task:{RIDE.id}"] == "1"


@pytest.mark.parametrize("heard", [True, False])
def test_an_answer_in_an_older_tab_leaves_a_finished_check(heard):
    browser = Browser()
    old, new = tab_of(browser, check), tab_of(browser, check)
    new.quick = False
    finish_check(new.shown, wrong=1)
    new.deliver(telling_others=heard)
    answer(old.shown, exam.question(4, exam.topics(4)[0]))
    assert best_check(browser) == 9
    assert "9 of 10 right" in old.load().text


@pytest.mark.parametrize("own", ["", "7 ", "7 101", "7 0000011111", "4 1", "damaged"])
@pytest.mark.parametrize("key", ["check", "check:best"])
def test_the_better_check_of_an_import_counts_and_a_worse_one_does_not(own, key):
    browser = Browser({"check": own, "check:best": "8 0001111111"} if own else {})
    import_into(browser, {key: "4 1111111110"})
    assert best_check(browser) == 9
    assert own in ("", "7 ", "4 1") or own in browser.entries.values()
    import_into(browser, {key: "5 0000000001"})
    assert best_check(browser) == 9


def test_the_result_of_a_check_names_a_better_one():
    user = tab_of(Browser({"check": "4 0011111111", "check:best": "5 1111111111"}), check).shown
    assert "8 of 10 right In your best check, 10 of 10 were right." in user.text


def test_a_damaged_check_is_set_aside_with_a_notice():
    tab = tab_of(browser := Browser({"check": "4 12"}), check)
    assert browser.entries == {"damaged:check": "4 12", "check": "4 "}
    assert "set aside" in tab.warnings[0]


def test_an_import_brings_its_hints_and_moves_to_a_task_that_was_only_opened():
    def show(page):
        return Exercise(CLIMB, page=page)

    there = tab_of(Browser(), show)
    take_hints(there.shown)
    there.shown.make("agent 1 b1")
    here = tab_of(Browser(), show, CLIMB.id)
    assert "1 new item was imported." in import_into(here.browser, there.browser.entries)
    here.load().make("agent 2 d3")
    assert here.shown.widget.stars == [1]


def test_an_import_keeps_another_seat_and_another_damaged_entry_once():
    def game(key):
        return json.dumps({"title": "", "text": "same", "options": {"key": key}, "saved": 1})

    browser = Browser({"game:a": game("mine"), "damaged:referee": "{"})
    imported = {"game:b": game("theirs"), "referee": "["}
    assert "2 new items" in import_into(browser, imported)
    assert "0 new items" in import_into(browser, imported)
    assert sorted(browser.entries.values()) == sorted([game("mine"), game("theirs"), "{", "["])


def add_guard(user, field):
    user.press("Add guard")
    user.click(field)


def fields(user):
    return {figure.field for figure in user.scene.figures}


def test_an_imported_case_is_one_undo_away_from_the_referees_own():
    here, there = tab_of(Browser(), referee), tab_of(Browser(), referee)
    add_guard(here.shown, "a1")
    add_guard(there.shown, "b1")
    import_into(here.browser, there.browser.entries)
    assert fields(here.load()) & {"a1", "b1"} == {"a1"}
    here.shown.press("Undo")
    assert fields(here.shown) & {"a1", "b1"} == {"b1"}


def test_an_older_tab_of_the_referee_goes_on_from_the_newer_case():
    browser = Browser()
    old, new = tab_of(browser, referee), tab_of(browser, referee)
    add_guard(new.shown, "a1")
    old.shown.press("2")
    assert MOVED_ON in old.shown.text
    assert "a1" in fields(old.shown) & fields(new.load())


def test_the_referee_can_undo_after_a_reload_even_across_towers():
    tab = tab_of(Browser(), referee)
    add_guard(tab.shown, "a1")
    before = tab.shown.scene.tower, fields(tab.shown)
    tab.shown.send("ChooseTower", "hotel")
    tab.shown.press("Reset the figures")
    for _step in range(2):
        tab.load().press("Undo")
    assert (tab.shown.scene.tower, fields(tab.shown)) == before


def task_in_hand(user):
    return re.search(r'data-task="(.*?)"', user.panel.html)[1]


def do_something(chance, user):
    """Press one of the buttons, pick a field, or make a move of the task's solution."""
    task = TASKS.get(task_in_hand(user)) if "data-task" in user.panel.html else None
    buttons = [
        (action, value)
        for _label, action, value in user.buttons()
        if action != "TakePuzzle" or value in TASKS
    ]
    leads_away = [button for button in buttons if button[0] in ("GoToTask", "TakePuzzle")]
    others = [button for button in buttons if button not in leads_away]
    match chance.choice(["press"] * 4 + ["pick", "pick", "solve", "solve", "leave"]):
        case "solve" if isinstance(task, Task):
            for move in solution(task)[: chance.randint(1, 2)]:
                user.type(str(move))
        case "pick" | "solve" if not isinstance(user.widget, FinalCheck):
            user.click(chance.choice([target.field for target in user.scene.targets] or FIELDS))
        case "leave" if leads_away:
            user.send(*chance.choice(leads_away))
        case _:
            user.send(*chance.choice(others or buttons))


def work_shown(user):
    """What the page shows of the user's work, without messages and half-made moves."""
    html = user.panel.html
    if "up-laying" in html:
        return user.buttons()
    if isinstance(user.widget, FinalCheck):
        return re.search(r'<div class="up-answers".*?</div>', html)[0]
    if isinstance(user.widget, Referee):
        chosen = [label for label, action, _value in user.buttons() if action in ("Undo", "SetChips")]
        return user.scene.tower, user.scene.figures, chosen
    return task_in_hand(user), user.scene.figures, re.findall(r'data-verdict="\w+"|[★☆]+', html)


def earned(browser):
    """The stars of each task, and the right answers of the best check that was finished."""
    stars = {key: int(text) for key, text in browser.entries.items() if key.startswith("task:")}
    checks = [text.split(" ")[1] for key, text in browser.entries.items() if key.startswith("check")]
    return stars | {"check": max((one.count("1") for one in checks if len(one) == 10), default=-1)}


def assert_nothing_less(now, before):
    assert {key: count for key, count in before.items() if now.get(key, -1) < count} == {}


PAGES = {
    "lesson": (lesson, RIDE.id),
    "path": (QuickPath, RIDE.id),
    "check": (check, ""),
    "puzzles": (Puzzles, PUZZLES[0].id),
    "referee": (referee, ""),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", PAGES)
def test_reloads_second_tabs_and_imports_take_nothing_away(name, seed):
    chance, browser, exports = random.Random(seed), Browser(), [{}]
    tabs = [tab_of(browser, *PAGES[name]), tab_of(browser, *PAGES["path" if name == "lesson" else name])]
    tab = tabs[0]
    for _step in range(30):
        before = earned(browser)
        tab = chance.choice(tabs) if chance.random() < 0.3 else tab
        do_something(chance, tab.shown)
        match chance.choice(["go on"] * 4 + ["reload", "reload", "export", "import"]):
            case "reload":
                shown, stored = work_shown(tab.shown), dict(browser.entries)
                assert work_shown(tab.load()) == shown
                assert browser.entries == stored or name == "puzzles"  # It notes which puzzle is in hand.
            case "export":
                exports.append(dict(browser.entries))
            case "import":
                import_into(browser, chance.choice(exports))
        assert_nothing_less(earned(browser), before)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["lesson", "path", "puzzles"])
def test_the_third_hint_leaves_one_star_whatever_happens_before_the_task_is_solved(name, seed):
    chance, browser = random.Random(seed), Browser()
    show, task = PAGES[name]
    other = {"lesson": QuickPath, "path": lesson}.get(name, show)
    tabs = [tab_of(browser, show, task), tab_of(browser, other, task)]
    exported = dict(browser.entries)
    take_hints(tabs[0].shown)
    for _step in range(200):
        tab = chance.choice(tabs)
        if chance.random() < 0.15:
            tab.load(task)
        elif chance.random() < 0.05:
            import_into(browser, exported)
        do_something(chance, tab.shown)
        if f"task:{task}" in browser.entries:
            break
    assert browser.entries[f"task:{task}"] == "1"


@pytest.mark.parametrize("seed", range(3))
def test_an_import_leaves_the_best_of_two_browsers_and_a_second_one_changes_nothing(seed):
    chance, here, there = random.Random(seed), Browser(), Browser()
    for browser in (here, there):
        for name, page in PAGES.items():
            tab = tab_of(browser, *page)
            for _step in range(22 if name == "check" else 8):
                do_something(chance, tab.shown)
    before = earned(here)
    import_into(here, there.entries)
    assert_nothing_less(earned(here), before)
    assert_nothing_less(earned(here), earned(there))
    stored = dict(here.entries)
    assert "0 new items were imported." in import_into(here, there.entries)
    assert here.entries == stored
