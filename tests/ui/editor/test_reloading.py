"""A reload, another page or a second tab changes nothing that a designer has made."""

import json
import random
import re
import zlib
from dataclasses import replace

import pytest

from tests.storage.browser import Browser
from tests.ui.editor.designer import (
    EXERCISE,
    DesignerTab,
    build_page,
    design_page,
    drafts,
    play_quickly,
)
from upstairs import Layout
from upstairs.engine import chance, links
from upstairs.ui.toolkit.opening import bundled

CITADEL = Layout.load("citadel")
BUTTONS = {
    **dict.fromkeys(["Undo", "Redo", "DeleteSaved", "OpenSaved", "UseOrder", "TurnStep"], 4),
    **dict.fromkeys(["TurnCard", "MirrorCard", "ClearCard", "StepCard", "NewCard", "DuplicateCard"], 1),
    **dict.fromkeys(["PutIn", "DeleteSpare", "TakeCard", "Shuffle", "ShuffleWithSpares", "Mend"], 1),
    **dict.fromkeys(["OpenBundled", "OpenBlank", "StartOver"], 1),
}
"""How likely each is to be pressed, if it is on offer."""


@pytest.fixture(autouse=True)
def quick_games(monkeypatch):
    play_quickly(monkeypatch)


def edited(browser, show=build_page):
    tab = DesignerTab(browser, show)
    tab.do("RenameTower", "Mine")
    tab.do("MirrorCard")
    return tab


@pytest.mark.parametrize(
    "other",
    [("OpenBundled", "citadel"), ("OpenLink", links.fragment(replace(CITADEL, name="Sent")))],
    ids=["bundled", "link"],
)
def test_after_a_look_at_another_tower_and_undo_build_opens_with_ones_own(other):
    tab = edited(browser := Browser())
    mine = tab.tower
    tab.do(*other)
    tab.do("Undo")
    assert DesignerTab(browser).tower == mine
    tab.load(show=design_page)
    tab.do("TurnCard")
    tab.load(show=build_page)
    assert (tab.tower, ("Undo", "") in tab.buttons, ("Redo", "") in tab.buttons) == (mine, True, True)
    assert CITADEL not in drafts(browser).values()


def test_a_tab_keeps_its_tower_when_another_goes_on_with_the_draft():
    first = edited(browser := Browser())
    mine, second = first.tower, DesignerTab(browser)
    second.do("TurnCard")
    first.load()
    assert (first.tower, DesignerTab(browser).tower) == (mine, second.tower)
    for _step in range(2):
        first.do("Undo")
    assert list(drafts(browser).values()) == [second.tower]


def test_changes_that_found_no_room_are_stored_after_a_reload():
    tab = edited(browser := Browser())
    browser.room = 0
    tab.do("DuplicateCard")
    browser.room, mine = float("inf"), tab.tower
    assert mine not in drafts(browser).values()
    tab.load()
    assert tab.tower == DesignerTab(browser).tower == mine


def test_the_guide_keeps_its_step_and_its_tower_in_either_language():
    tab = edited(browser := Browser(), design_page)
    tab.do("TurnStep", 1)
    other = DesignerTab(browser, lambda page: design_page(page, replace(EXERCISE, name="Gästehaus")))
    assert ("Step 2 of 3" in other.text, other.tower) == (True, tab.tower)
    other.do("TurnStep", 1)
    tab.load()
    assert "Step 2 of 3" in tab.text


def test_drafts_as_they_used_to_be_stored_are_resumed_but_not_an_untouched_one():
    mine, origin = replace(EXERCISE, name="Mine"), zlib.crc32(EXERCISE.dumps().encode())
    entries = {
        f"draft:{saved}": json.dumps({"title": "", "text": one.dumps(), "options": options, "saved": saved})
        for saved, one, options in [
            (1, mine, {"stock": False, "origin": origin}),
            (2, CITADEL, {"stock": True, "origin": origin}),
        ]
    }
    assert DesignerTab(Browser(entries), design_page).tower == mine


def test_steps_under_the_key_that_they_used_to_have_can_be_undone():
    tab = edited(Browser(), design_page)
    (key,) = (key for key in tab.own.entries if key.startswith("tab:undo:"))
    tab.own.entries[f"tab:undo:{zlib.crc32(EXERCISE.dumps().encode())}"] = tab.own.entries.pop(key)
    tab.load()
    tab.do("Undo")
    tab.load()
    assert tab.tower == replace(EXERCISE, name="Mine")


@pytest.mark.parametrize(
    "text",
    ["7", "[]", '{"aim": 1}', '{"aim": "up", "players": "x"}', "[" * 9999],
    ids=lambda text: text[:30],
)
def test_a_damaged_step_or_form_does_no_harm(text):
    tab = edited(Browser(), design_page)
    tab.do("TurnStep", 1)
    tab.test()
    tab.do("ChooseSearch", form={"aim": "longer"})
    keys = [key for key in tab.own.entries if re.search("guide|form", key)]
    tab.own.entries |= dict.fromkeys(keys, text)
    tab.load()
    assert (len(keys), tab.tower.name, "Step 1 of 3" in tab.text) == (3, "Mine", True)


def made(tab):
    """All that the tab shows of the designer's work."""
    return {
        "tower": tab.tower,
        "steps": [button for button in tab.buttons if button[0] in ("Undo", "Redo", "TurnStep")],
        "test": tab.figures("test"),
        "search": tab.figures("search"),
        "pins": re.findall(r'checked name="(pin-[^"]*)"', tab.html),
    }


def act(tab, rng, step):
    match rng.choices(["button", "name", "type", "link", "test", "search"], [14, 3, 1, 1, 3, 1])[0]:
        case "button":
            actions = sorted({action for action, _value in tab.buttons} & BUTTONS.keys())
            (action,) = rng.choices(actions, [BUTTONS[one] for one in actions])
            tab.do(*rng.choice([button for button in tab.buttons if button[0] == action]))
            return action
        case "name":
            tab.do(rng.choice(["RenameTower", "RenameCard"]), f"Name {step}")
        case "type":
            tab.do("TypeFeatures-lifts", "")
        case "link":
            tab.do("OpenLink", links.fragment(replace(CITADEL, name=f"Sent {step}")))
        case "test":
            tab.test(seed=str(step), against=rng.choice(["", "earlier-tower"]))
        case "search":
            tab.search()
    return None


@pytest.mark.parametrize("seed", range(4))
def test_a_reload_at_any_moment_changes_nothing_that_was_made(seed, monkeypatch):
    rng, browser = random.Random(seed), Browser()
    monkeypatch.setattr(chance, "fresh_seed", lambda: rng.randrange(1000))  # Shuffle repeats too.
    show, elsewhere = (build_page, design_page) if seed % 2 else (design_page, build_page)
    tabs = [edited(browser, show)]
    for step in range(20):
        tab, before = rng.choice(tabs), drafts(browser)
        shown, action = tab.tower, act(tab, rng, step)
        # A command changes at most the draft that it is given in, and only Delete removes another.
        lost = [one for one in before.values() if one != shown and one not in drafts(browser).values()]
        assert len(lost) <= (action == "DeleteSaved")
        assert not {*drafts(browser).values()} & {*bundled().values()}

        if rng.random() < 0.4:
            tab = rng.choice(tabs)
            tab.do("ChooseTool", "stairs")  # It now shows what the other tab has found out.
            work, stored = made(tab), set(drafts(browser).values())
            if rng.random() < 0.3:
                tab.load(show=elsewhere)
                tab.do("RenameTower", f"Elsewhere {step}")
                stored = {one for one in stored if not one.name.startswith("Elsewhere")}
            tab.load(show=show)
            assert made(tab) == work
            assert stored <= set(drafts(browser).values())
        elif len(tabs) == 1 and rng.random() < 0.3:
            tabs.append(DesignerTab(browser, show))
            tabs[1].do("DuplicateCard")
