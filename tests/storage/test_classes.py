"""Classes in the database, on SQLite and on PostgreSQL."""

import pytest

from tests.storage.rooms import DAY, NAME, side_by_side
from tests.storage.test_versions import restore, run
from upstairs.lessons.syllabus import all_units
from upstairs.storage.classes import live, table
from upstairs.storage.classes.database import ClassDatabase
from upstairs.storage.classes.live import NoSuchClass, NotInClass
from upstairs.storage.classes.membership import class_id
from upstairs.storage.classes.results import Results, TaskResult
from upstairs.storage.database.trouble import NotDone
from upstairs.storage.rooms import database as rooms
from upstairs.storage.rooms.database import RoomDatabase

KEY = "a" * 20
ID = class_id(KEY)


@pytest.fixture
def classes(database):
    (classes := ClassDatabase(database)).create(KEY, NAME, ["04-lifts"], "teacher")
    classes.join(ID, "ada", "Ada", Results())
    return classes


def test_version_2_keeps_its_rooms_and_gets_classes(url):
    restore(url, 2)
    classes = ClassDatabase(database := RoomDatabase(url))
    classes.create(KEY, "7b", ["start"], "teacher")
    classes.join(classes.find(classes.load(ID).code, "one"), "ada", "Ada", Results())
    assert database.load(database.find("KRT47M", "one")).moves == ("place a1",)
    classes.delete(KEY)
    assert run(url, "SELECT * FROM upstairs_pupils") == []


def test_version_3_opens_whole(url):
    restore(url, 3)
    classes = ClassDatabase(RoomDatabase(url))
    assert classes.load(classes.find("KRT47M", "one")) == (ID, "KRT47M", "7b", ("start", "04-lifts"))
    found = table.ClassTable(classes.pupils(KEY), all_units())
    assert [(one.name, *found.totals(one), one.results.check) for one in found.pupils] == [
        ("Ada", 1, 2, 2, "1111011111"),
        ("Jürgen", 1, 3, 0, ""),
    ]
    assert found.hard_rules[0].example.caption() == "Can 3 points lead from a11 to a12? 2 pupils thought so."


def test_reports_that_race_or_come_late_lose_nothing(classes):
    side_by_side(lambda index: classes.report(ID, "ada", Results({f"t{index}": TaskResult(3)}, "1" * index)))
    classes.report(ID, "ada", Results({"t0": TaskResult(1, 2)}))
    [ada] = classes.pupils(KEY)
    assert ada.results == Results(
        {f"t{index}": TaskResult(3, 0 if index else 2) for index in range(4)}, "111"
    )


def test_a_pause_another_task_or_a_wrong_clock_makes_nobody_stuck(classes, clock):
    def minutes_after(seconds, task="a"):
        clock.now += seconds
        classes.report(ID, "ada", Results(), task)
        return classes.pupils(KEY)[0].minutes

    steps = [(0,), (60,), (60,), (600,), (60,), (60, "b"), (60,), (200 * DAY,), (60,), (-200 * DAY,)]
    assert [minutes_after(*step) for step in steps] == [0, 1, 2, 0, 1, 0, 0, 0, 1, 0]
    clock.now += 600
    assert classes.pupils(KEY)[0].in_hand == ""


def test_a_class_goes_after_days_without_use_and_not_by_a_jump_of_the_clock(classes, clock, monkeypatch):
    monkeypatch.setattr(live, "KEPT_DAYS", 2)
    classes.create(other := "b" * 20, "8a", ["start"], "teacher")
    for _day in range(3):
        clock.now += 900 * DAY
        classes.visit(other)
    assert classes.load(ID).title == NAME
    clock.now += DAY
    classes.visit(other)
    with pytest.raises(NoSuchClass):
        classes.load(ID)
    with pytest.raises(NotInClass):
        classes.report(ID, "ada", Results())


def test_limits_hold_and_wrong_codes_count_with_those_for_rooms(classes, database, monkeypatch):
    for module, limit in ((table, "MAX_PUPILS"), (live, "MAX_CLASSES_A_DAY"), (live, "MAX_CLASSES")):
        monkeypatch.setattr(module, limit, 1)
    monkeypatch.setattr(rooms, "MAX_OWN_WRONG_CODES", 2)
    classes.join(ID, "ada", "Ada L.", Results())
    refused = {
        "at most 1 pupils": lambda: classes.join(ID, "ben", "Ben", Results()),
        "in a day": lambda: classes.create("b" * 20, "", [], "teacher"),
        "its limit": lambda: classes.create("b" * 20, "", [], "another"),
        "class’s code has six": lambda: classes.find("ABC", "one"),
        "No class": lambda: classes.find("000000", "one"),
        "No room": lambda: database.find("000000", "one"),
        "Too many": lambda: classes.find(classes.load(ID).code, "one"),
    }
    for said, action in refused.items():
        with pytest.raises(NotDone, match=said):
            action()
    assert classes.name_in(classes.find(classes.load(ID).code, "two"), "ada") == "Ada L."


def test_a_damaged_row_is_named_in_the_terminal_and_mended_by_the_next_report(classes, url, caplog):
    run(url, "UPDATE upstairs_pupils SET results = '[1'")
    assert classes.pupils(KEY)[0].results == Results()
    assert f"in the class {ID} are damaged" in caplog.text
    classes.report(ID, "ada", Results(check="1"))
    assert classes.pupils(KEY)[0].results == Results(check="1")
