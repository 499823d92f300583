"""The list of what is to be practised: its schedule, its limits, and that what has retired stays so."""

import json
import random
from datetime import date, timedelta

import pytest

from tests.storage.browser import Browser, Tab
from tests.storage.test_copy import CopiedTab
from upstairs.storage import backup, learners, practice
from upstairs.storage.learners import OwnEntries
from upstairs.storage.mistakes import short_digest
from upstairs.storage.practice import Practice

DAY = date(2030, 5, 17)
GAME = "The list never opens a game, so any text will do."
PUZZLE = short_digest(GAME)
both_kinds = pytest.mark.parametrize("name", [PUZZLE, "lift"])


def list_in(tab):
    return Practice(OwnEntries(tab.store))


def filled(tab):
    list_in(tab).add_puzzles([GAME])
    list_in(tab).add_rule("lift")
    return list_in(tab)


def master(listed, name):
    for days in (0, 2, 9):
        listed.settle(name, True, DAY + timedelta(days))
    assert listed.has_retired(name)


@both_kinds
@pytest.mark.parametrize(
    ("answers", "days_due"),
    [("111", [0, 2, 9]), ("0111", [0, 1, 3, 10]), ("110111", [0, 2, 9, 10, 12, 19])],
)
def test_an_item_returns_later_until_it_is_right_three_times_in_a_row(name, answers, days_due):
    listed, was_due = filled(Tab(Browser())), []
    for days in range(40):
        today = DAY + timedelta(days)
        if name in listed.due(today):
            listed.settle(name, answers[len(was_due)] == "1", today)
            was_due.append(days)
        listed.settle(name, True, today)  # It is not due now, so this does not count.
    assert was_due == days_due


def test_a_clock_that_was_wrong_hides_nothing():
    listed = filled(Tab(Browser()))
    listed.settle(PUZZLE, True, date(2099, 1, 1))
    assert PUZZLE in listed.due(DAY)


def test_a_puzzle_is_kept_once_and_a_second_review_does_not_bring_it_back():
    listed = filled(Tab(Browser()))
    listed.settle(PUZZLE, True, DAY)
    assert (listed.add_puzzles([GAME, GAME]), listed.due(DAY)) == (1, ["lift"])
    master(listed, PUZZLE)
    assert (listed.add_puzzles([GAME]), list(listed.waiting)) == (0, ["lift"])


@both_kinds
def test_an_older_export_does_not_bring_back_what_has_retired(name):
    listed = filled(tab := Tab(Browser()))
    elsewhere = Tab(Browser(tab.browser.entries))
    for days in range(-9, 0):  # There it has had more tries than it will have here.
        list_in(elsewhere).settle(name, False, DAY + timedelta(days))
    master(listed, name)
    assert backup.add(tab.store, elsewhere.browser.entries) == set()
    backup.add(elsewhere.store, tab.browser.entries)
    assert list_in(elsewhere).has_retired(name)


@both_kinds
def test_a_tab_that_has_missed_the_news_adds_its_own_and_brings_nothing_back(name):
    filled(first := Tab(browser := Browser()))
    late, first.quick = Tab(browser), False
    master(list_in(first), name)
    first.deliver(telling_others=False)
    list_in(late).settle(name, False, DAY)
    list_in(late).add_rule("roof")
    assert list_in(Tab(browser)).waiting.keys() == {PUZZLE, "lift", "roof"} - {name}


def test_the_servers_copy_restores_the_list_and_merges_two_ports(tmp_path):
    path = tmp_path / "ada.sqlite"
    listed = filled(CopiedTab(Browser(), path))
    other_port = CopiedTab(Browser(), path)
    assert list_in(other_port).due(DAY) == [PUZZLE, "lift"]
    master(listed, PUZZLE)
    list_in(other_port).add_rule("roof")
    assert list_in(CopiedTab(other_port.browser, path)).due(DAY) == ["lift", "roof"]


def test_a_retired_rule_comes_back_when_it_is_got_wrong_again():
    listed = filled(tab := Tab(Browser()))
    master(listed, "lift")
    exported = dict(tab.browser.entries)
    listed.add_rule("lift")
    backup.add(tab.store, exported)
    assert "lift" in listed.due(DAY + timedelta(9))


def test_a_rule_must_refuse_moves_in_two_positions():
    listed = list_in(Tab(Browser()))
    for position, due in (("one", []), ("one", []), ("another", ["roof"])):
        listed.note_refusal("roof", position)
        assert listed.due(DAY) == due


def test_each_learner_has_a_list_of_their_own():
    listed = filled(tab := Tab(Browser()))
    learners.change_to_name(tab.store, "Ben")
    assert listed.waiting == {}
    listed.add_rule("roof")
    ben = OwnEntries(tab.store).learner
    learners.change_to(tab.store, learners.FIRST)
    learners.remove_learner(tab.store, ben)
    assert (list(tab.browser.entries), listed.due(DAY)) == (["practice"], [PUZZLE, "lift"])


@pytest.mark.parametrize(("length", "kept"), [(10, 50), (30_000, 3)])
def test_the_oldest_puzzles_make_room(length, kept):
    listed, games = filled(Tab(Browser())), [f"{number:0{length}}" for number in range(60)]
    assert listed.add_puzzles(games) == kept
    assert listed.due(DAY)[-kept:] == list(map(short_digest, games[-kept:]))
    assert "lift" in listed.waiting
    assert sum(len(item.game) for item in listed.waiting.values()) <= 100_000


def test_only_the_names_of_the_latest_retired_puzzles_are_kept():
    items = {f"{number:012}": {"number": number, "solved": 3} for number in range(1, 1200)}
    listed = filled(tab := Tab(Browser()))
    backup.add(tab.store, {"practice": json.dumps({"format": 1, "items": items})})
    assert [listed.has_retired(f"{number:012}") for number in (199, 200, 1199)] == [False, True, True]
    assert len(tab.browser.entries["practice"]) < 45_000


@pytest.mark.parametrize(
    "text", ["", "{", "[]", "[" * 9999, '{"format":2,"items":{}}', '{"format":1}'], ids=len
)
def test_a_damaged_list_is_set_aside_whether_it_is_stored_or_imported(text):
    listed = filled(tab := Tab(Browser({"practice": text})))
    assert (listed.due(DAY), tab.browser.entries["damaged:practice"]) == ([PUZZLE, "lift"], text)
    assert "set aside" in tab.warnings[0]
    listed = filled(tab := Tab(Browser()))
    backup.add(tab.store, {"practice": text})
    assert (listed.due(DAY), tab.browser.entries["damaged:practice"]) == ([PUZZLE, "lift"], text)


def test_a_damaged_item_does_not_take_the_others_with_it():
    filled(tab := Tab(Browser()))
    chance, odd = random.Random(1), [None, -1, 1.5, True, [], {}, "x" * 99, "\ud800" * 99, 10**30]
    for _round in range(100):
        table = json.loads(tab.browser.entries["practice"])
        name, other = chance.sample([PUZZLE, "lift"], 2)
        table["items"][name][chance.choice(practice.PracticeItem._fields)] = chance.choice(odd)
        table["items"][chance.choice(["unknown", "roof"])] = chance.choice(odd[:5])
        listed = list_in(Tab(browser := Browser({"practice": json.dumps(table)})))
        assert listed.due(DAY) == [other]
        listed.set_aside_if_damaged()
        assert (list_in(Tab(browser)).due(DAY), browser.entries["damaged:practice"]) == (
            [other],
            json.dumps(table),
        )
