"""The figures of tests and searches stay with their tower, whatever it and its cards are called."""

import json
from pathlib import Path

import pytest

from tests.storage.browser import Browser
from tests.ui.editor.designer import DesignerTab, design_page, drafts, play_quickly, results
from upstairs.ui.pages.editor import result_store
from upstairs.ui.pages.editor.testing import trials

SAMPLE = Path(__file__).parents[2] / "formats" / "results-1.json"


@pytest.fixture(autouse=True)
def quick_games(monkeypatch):
    play_quickly(monkeypatch)


@pytest.fixture
def tab():
    return DesignerTab(Browser(), design_page)


def test_a_test_and_a_search_are_there_after_a_reload_and_in_a_new_tab(tab):
    tab.do("MirrorCard")
    tab.test(against="other-rules", limit="30", **{"b-armed": "on"})
    tab.search()
    before = [(tab.figures(part), tab.rows(part)) for part in ("test", "search")]
    tab.load()
    for one in (tab, DesignerTab(tab.browser, design_page)):
        assert [(one.figures(part), one.rows(part)) for part in ("test", "search")] == before
    assert tab.html.count('checked name="pin-') == 5
    tab.do("TurnCard")
    tab.load()
    assert (tab.figures(), tab.text.count("Undo brings them back")) == (None, 2)
    tab.do("Undo")
    assert tab.figures() == before[0][0]


def test_new_names_change_nothing_else(tab):
    tab.test(limit="100", games="10")
    tab.do("StepCard", 1)
    tab.do("MirrorCard")
    tab.test(limit="100", games="10", against="earlier-tower")
    tab.search()
    card = tab.tower.grid[0][1]
    before = json.dumps([(tab.figures(part), tab.rows(part)) for part in ("test", "search")])
    assert any(card in row["trap_cards"] for row in tab.rows())
    tab.do("RenameCard", "Attic")
    tab.do("RenameTower", "Inn")
    for _again in range(2):
        after = json.dumps([(tab.figures(part), tab.rows(part)) for part in ("test", "search")])
        assert after == before.replace(card, "Attic").replace("Guest house", "Inn")
        assert 'checked name="pin-Attic"' in tab.html
        tab.load()
    tab.do("UseOrder", 1)
    assert tab.tower.grid[0][1] == "Attic"
    for _step in range(3):
        tab.do("Undo")
    assert f'checked name="pin-{card}"' in tab.html


def test_labels_say_which_version_is_older(tab):
    versions = []
    for action in ("MirrorCard", "Shuffle"):
        tab.test()
        versions.append(tab.tower)
        tab.do(action)
    tab.load()
    tab.test(against="several", **{f"tower-{trials.version_key(one)}": "on" for one in versions})
    labels = [row["label"].removeprefix("Guest house – ") for row in tab.rows()[::3]]
    assert labels == [
        "current version",
        'earlier version 1 (changes since then: another order; "Kitchen" redrawn)',
        "earlier version 2 (changes since then: another order)",
    ]
    assert [tab.text.count(label) for label in labels[1:]] == [2, 2]  # In the form, and in the report.


def test_a_deleted_draft_takes_the_results_of_all_its_versions_with_it(tab):
    tab.test()
    of_the_exercise = results(tab.browser)
    for action in ("MirrorCard", "TurnCard"):
        tab.do(action)
        tab.test()
    tab.search()
    tab.do("OpenBlank")
    assert len(results(tab.browser)) == 4
    tab.do("DeleteSaved", *drafts(tab.browser))
    assert results(tab.browser) == of_the_exercise


@pytest.mark.parametrize("limit", ["MOST_RESULTS", "MOST_CHARACTERS"])
def test_the_oldest_results_give_way(tab, monkeypatch, limit):
    tab.test()
    size = len(*results(tab.browser).values())
    monkeypatch.setattr(result_store, limit, 2 if limit == "MOST_RESULTS" else 2.5 * size)
    for action in ("MirrorCard", "TurnCard"):
        tab.do(action)
        tab.test()
    has_figures = []
    for _step in range(2):
        tab.do("Undo")
        has_figures.append(tab.figures() is not None)
    assert (has_figures, len(results(tab.browser))) == ([True, False], 2)


@pytest.mark.parametrize("cause", ["too large", "full store"])
def test_figures_that_find_no_room_are_shown_and_say_so(tab, monkeypatch, cause):
    if cause == "too large":
        monkeypatch.setattr(result_store, "MOST_CHARACTERS", 100)
    else:
        tab.browser.room = 0
    tab.test()
    assert (tab.figures()["games"], results(tab.browser)) == (3, {})
    assert "There is no room to store these figures" in tab.text


@pytest.mark.parametrize(
    "damage",
    [{"figures": "AAAA"}, {"tower": "grid = 9"}, {"saved": None}, {"kind": "search"}, {"format": "x"}],
    ids=str,
)
def test_a_damaged_result_is_set_aside_with_a_notice(tab, damage):
    tab.test()
    ((key, text),) = results(tab.browser).items()
    tab.browser.entries[key] = text = json.dumps(json.loads(text) | damage)
    tab.load()
    assert (tab.figures(), tab.browser.entries) == (None, {f"damaged:{key}": text})
    assert ["are damaged" in warning for warning in tab.warnings] == [True]


def test_a_result_of_a_later_format_is_left_alone(tab):
    tab.browser.entries["result:a"] = '{"format": 2}'
    tab.load()
    tab.test()
    assert (tab.browser.entries["result:a"], tab.warnings) == ('{"format": 2}', [])


def test_the_first_form_of_stored_results_still_opens():
    sample = json.loads(SAMPLE.read_bytes())
    tab = DesignerTab(Browser(sample["entries"]))
    for part, rows in sample["rows"].items():
        assert [
            [row[name] for name in ("tower", "rounds", "ending", "starts")] for row in tab.rows(part)
        ] == rows
    assert "earlier version 1" in tab.text
