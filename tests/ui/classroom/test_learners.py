"""Several people learn in one browser, and their wrong moves are noted."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.storage.browser import Browser
from tests.ui.classroom.people import TASKS, Person
from tests.ui.reloading import PageTab
from tests.ui.shell.test_copying import OURS, NamedTab
from tests.ui.user import User, deliver, html_of, text_of, use
from upstairs.engine.fields import FIELDS
from upstairs.hosting import DATA_VARIABLE, VISITOR_VARIABLE
from upstairs.storage import learners, mistakes
from upstairs.storage.classes.results import results_of
from upstairs.storage.learners import OwnEntries, learners_in
from upstairs.storage.store import Store
from upstairs.ui.pages import FinalCheck, Home, LessonList

SAMPLE = Path(__file__).parents[2] / "formats" / "backup-1-learners.json"
SHARED = json.loads(SAMPLE.read_bytes())["entries"]
"""Ada has solved lifts-ride. Ben, who is learning now, has solved lifts-price and made a wrong move."""
LEGAL = replace(TASKS["lifts-price"], points=4, target="a12")


def results(entries):
    (store := Store()).open(entries)
    return {name: results_of(OwnEntries(store, one)) for one, name in learners_in(entries).items()}


def stars(entries):
    return {
        name: {task for task, result in found.tasks.items() if result.stars}
        for name, found in results(entries).items()
    }


def imported(into, entries):
    tab, data = PageTab(Browser(into), Home), json.dumps({"kind": "backup", "entries": entries}).encode()
    use(tab.shown, "ImportBackup", "backup.json", data)
    return tab.browser.entries


def test_a_newcomer_starts_afresh_and_the_last_learner_finds_all_as_it_was():
    before = {
        "task:lifts-ride": "2",
        "at:lifts-price:lifts-price": "lifts-price|1|2",
        "check": "4 1111111110",
    }
    seat = Person("who-is-learning", Browser(before)).name("Ben").press("No, start afresh")
    listed = text_of(html_of(seat.tab.load(show=LessonList)))
    assert "Ben is learning here." in listed
    assert "stars" not in listed
    assert "9 of 10" not in listed
    User(seat.tab.load(show=FinalCheck))
    seat.work("lifts-price", "No, not legal").open("who-is-learning").press("Without a name")
    assert before.items() <= seat.browser.entries.items()
    assert "9 of 10 right" in html_of(seat.tab.load(show=LessonList))
    assert results(seat.browser.entries)["Ben"].tasks["lifts-price"].stars == 3
    assert seat.open("who-is-learning").press("Delete their stars for good").browser.entries == before


@pytest.mark.parametrize(
    ("name", "said"), [(" \u200b", "give a name"), ("x" * 41, "40"), ("Cleo", "room for")]
)
def test_a_name_that_cannot_be_taken_changes_nothing(monkeypatch, name, said):
    monkeypatch.setattr(learners, "MAX_LEARNERS", 1)
    seat = Person("who-is-learning", Browser({"name": "Ada"})).name(name)
    assert said in seat.text
    assert seat.browser.entries == {"name": "Ada"}


def test_a_page_that_is_open_elsewhere_reloads_and_gives_the_newcomer_nothing(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    user = (ada := Person()).exercise("lifts-ride")
    sent, hear = [], ada.tab.page.send
    ada.tab.page.send = lambda message, buffers=None: (sent.append(message), hear(message))
    deliver(ada.tab.page, "changed", "learner", form={"text": "abc"})
    user.click("a12")
    assert {"reload": True} in sent
    assert stars(ada.browser.entries) == {"": {"lifts-ride"}}


@pytest.mark.parametrize(
    ("here", "there", "expected"),
    [
        ({}, SHARED, {"Ada": {"lifts-ride"}, "Ben": {"lifts-price"}}),
        (SHARED, SHARED, {"Ada": {"lifts-ride"}, "Ben": {"lifts-price"}}),
        ({"task:a": "1"}, SHARED, {"Ada": {"lifts-ride"}, "Ben": {"a", "lifts-price"}}),
        (SHARED, {"task:a": "1"}, {"Ada": {"lifts-ride"}, "Ben": {"a", "lifts-price"}}),
        (SHARED, {"task:a": "1", "name": "ADA"}, {"Ada": {"a", "lifts-ride"}, "Ben": {"lifts-price"}}),
        ({"name": "Cleo"}, {"task:a": "1", "name": "Dan"}, {"Cleo": set(), "Dan": {"a"}}),
        ({}, {"task:a": "1", "learner": "b", "as:b:name": "Ben"}, {"": {"a"}, "Ben": set()}),
    ],
)
def test_an_import_gives_nobody_the_stars_of_another(here, there, expected):
    assert stars(once := imported(here, there)) == expected
    assert imported(once, there) == once


def test_the_servers_copy_brings_back_every_learner_and_merges_two_ports(monkeypatch, tmp_path):
    for variable, value in (OURS | {VISITOR_VARIABLE: "a", DATA_VARIABLE: str(tmp_path)}).items():
        monkeypatch.setenv(variable, value)
    first, second = NamedTab(Browser(SHARED)), NamedTab(Browser())
    assert second.browser.entries == SHARED
    first.keep(OwnEntries(first.store).key("task:a"), "1")
    second.keep(OwnEntries(second.store).key("task:a"), "3")
    found = results(NamedTab(Browser()).browser.entries)
    assert (found["Ben"].tasks["a"].stars, "a" in found["Ada"].tasks) == (3, False)


@pytest.mark.parametrize(
    ("task", "step", "noted"),
    [
        ("lifts-ride", "b11", [("no-field-twice", "a10", "4", "b11")]),
        ("lifts-every-way", "d16", []),
        ("lifts-ride", "a10", []),
        ("lifts-every-way", "g14", [("shaft-blocked", "f13", "2", "g14")]),
        ("lifts-cabin-taken", "Yes, legal", [("shaft-blocked", "a11", "3", "a12")]),
        ("lifts-cabin-taken", "No, not legal", []),
        (LEGAL, "No, not legal", [("lift", "a10", "4", "a12")]),
    ],
)
def test_a_wrong_move_is_noted_with_its_cause(task, step, noted):
    wrong = results(Person().work(task, step).browser.entries)[""].tasks[getattr(task, "id", task)].wrong
    assert [(one.topics, one.figure, one.points, one.target) for one in wrong] == noted


def test_wrong_moves_are_bounded_and_an_import_joins_them():
    (user := (ada := Person()).exercise("lifts-every-way")).click(*FIELDS[100:180])
    assert "Well done" not in user.text
    assert (
        3 <= len(results(ada.browser.entries)[""].tasks["lifts-every-way"].wrong) <= mistakes.MAX_FOR_A_TASK
    )
    here, there = (Person().work("lifts-ride", field).browser.entries for field in ("b11", "a13"))
    joined = results(imported(here, there))[""]
    assert [one.target for one in joined.tasks["lifts-ride"].wrong] == ["b11", "a13"]
    assert len(joined.towers) == 1
