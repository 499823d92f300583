"""The editor's test and search, by the messages that their script would send."""

import asyncio
import csv
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest

from tests import flaws
from tests.ui.editor.designer import parts
from tests.ui.user import text_of, use
from upstairs import Layout, Rules
from upstairs.analysis.simulation import Trial, find_order, simulate, tally, workers
from upstairs.ui import Guide, OnButton, TowerEditor
from upstairs.ui.pages.editor import layout_edits
from upstairs.ui.pages.editor.testing import session, trials

HOTEL = Layout.load("hotel")


class Designer:
    def __init__(self, layout=HOTEL):
        self.editor = TowerEditor(layout)
        self.panel, self.files = parts(self.editor).simulation, []
        self.results = self.panel.results
        self.results.send = lambda _message, buffers=(): self.files.extend(buffers)

    def start(self, **choices):
        use(self.panel, "StartTest", form=trials.FIRST_CHOICES | {"games": "3", "bot": "runner"} | choices)

    def test(self, **choices):
        async def to_the_end():
            self.start(**choices)
            if task := self.panel.test.job.running.task:
                await task

        asyncio.run(to_the_end())

    def edit(self, action, value=""):
        use(parts(self.editor).controls, action, value)

    def search(self, **form):
        async def to_the_end():
            use(self.panel, "StartSearch", form={"aim": "shorter"} | form)
            if task := self.panel.search.job.running.task:
                await task

        asyncio.run(to_the_end())

    def press(self, label, which=0):
        use(self.results, *[b[1:3] for b in self.results.controls.buttons if b.words == label][which])

    def download(self, part="test"):
        use(self.results, "DownloadFigures", f"{part} json")
        return json.loads(self.files.pop())

    @property
    def text(self):
        return text_of(self.panel.html + self.results.html)

    @property
    def sees_figures(self):
        assert bool(self.panel.overlay) == ("Wins by seat" in self.text) == ("Download" in self.text)
        return bool(self.panel.overlay)


@pytest.fixture(autouse=True)
def threads_for_processes(monkeypatch):
    """Processes are slow to start. The browser test has real ones."""
    monkeypatch.setattr(workers, "local_processes", lambda _count: OneThread(1))


class OneThread(ThreadPoolExecutor):
    def __exit__(self, *_error):
        self.shutdown(cancel_futures=True)


def test_the_form_decides_what_is_played():
    designer = Designer()
    designer.test(players="3", guards="6", limit="30", seed=" 7 ", **{"a-easy": "on"})
    wanted = Trial(HOTEL, players=3, guards=6, max_rounds=30, rules=Rules(easy=True), bot="runner")
    assert designer.download() == simulate(wanted, 3, 7).to_dict()


def test_figures_show_only_with_the_tower_that_they_are_about():
    designer = Designer()
    designer.test()
    assert designer.sees_figures
    designer.edit("RenameTower", "Renamed")
    assert designer.sees_figures
    designer.edit("MirrorCard")
    assert not designer.sees_figures
    assert "The tower has changed since the test" in designer.text
    designer.edit("Undo")
    assert designer.sees_figures
    designer.edit("ChooseTool", "guards")
    designer.edit("RemoveGuards")
    assert not designer.sees_figures


def test_the_heat_map_can_be_switched_off():
    designer = Designer()
    designer.test()
    use(designer.panel, "ShowTraffic", "")
    assert designer.panel.overlay == []
    assert "Wins by seat" in designer.text


def test_it_compares_with_the_tower_before_an_edit_a_bundled_one_or_other_rules():
    designer = Designer()
    designer.test()
    assert "The tower tested before" not in designer.text
    designer.edit("MirrorCard")
    assert "The tower tested before" in designer.text
    for against, other in (
        ("earlier-tower", HOTEL),
        ("earlier-tower", HOTEL),
        ("citadel", Layout.load("citadel")),
    ):
        designer.test(against=against)
        data = designer.download()
        assert [Layout.loads(data[side]["layout"]) for side in ("first", "second")] == [
            other,
            designer.editor.tower,
        ]
    designer.test(against="other-rules", **{"b-armed": "on"})
    assert [designer.download()[side]["rules"] for side in ("first", "second")] == [[], ["armed"]]
    assert "From A to B" in designer.text


@pytest.mark.parametrize(
    ("layout", "choices", "cause"),
    [
        (layout_edits.blank(), {}, "This tower cannot be played. 0 start fields have a way to the roof"),
        (HOTEL, {"seed": "x"}, "A seed is a whole number"),
        (HOTEL, {"against": "other-rules"}, "Both sets of rules are the same."),
        (HOTEL, {"against": "several", "tower-hotel": "on"}, "Tick at least two"),
        (HOTEL, {"against": "earlier-tower"}, "No other tower has been tested yet."),
    ],
)
def test_it_says_why_it_cannot_test(layout, choices, cause):
    designer = Designer(layout)
    designer.test(**choices)
    assert cause in designer.text
    assert not designer.sees_figures


def test_a_failure_is_shown_and_the_next_test_works(monkeypatch):
    designer = Designer()
    with monkeypatch.context() as patch:
        patch.setattr(tally.Tally, "record", lambda *_given: 1 / 0)
        designer.test()
    assert "The games failed, but your tower is as it was. ZeroDivisionError" in designer.text
    designer.test()
    assert designer.sees_figures


def test_on_a_page_it_runs_behind_edits_and_can_be_cancelled():
    designer = Designer()

    async def until(words):
        async with asyncio.timeout(60):
            while words not in designer.text:
                await asyncio.sleep(0.01)

    async def work():
        designer.start(games="500")
        assert "Games played: 0 of 500" in designer.text
        use(designer.panel, "CancelTest")
        await until("The games were cancelled.")
        designer.start()
        designer.edit("MirrorCard")
        assert "This test is still about the tower as it was." in designer.text
        await until("The tower has changed since the test")
        assert not designer.sees_figures
        designer.edit("Undo")
        assert designer.sees_figures

    asyncio.run(work())


def test_figures_stay_with_their_tower_through_other_tests():
    designer = Designer()
    designer.test()
    first = designer.download()
    designer.edit("MirrorCard")
    designer.test(against="earlier-tower")
    designer.edit("Undo")

    async def cancel_another():
        designer.start(games="500")
        use(designer.panel, "CancelTest")
        await designer.panel.test.job.running.task

    asyncio.run(cancel_another())
    assert (designer.sees_figures, designer.download()) == (True, first)


def test_several_towers_and_rules_share_one_table_and_one_csv():
    designer = Designer()
    designer.test()
    designer.edit("MirrorCard")
    designer.test(
        against="several",
        **dict.fromkeys((f"tower-{trials.version_key(HOTEL)}", "tower-citadel", "switch-easy"), "on"),
    )
    use(designer.results, "DownloadFigures", "test csv")
    rows = list(csv.DictReader(designer.files.pop().decode("utf-8-sig").splitlines()))
    assert len(rows) == 4 * 3
    labels = [row["label"] for row in rows[::3]]
    assert labels == [
        "Grand Hotel (changed) – current version; Base rules",
        'Grand Hotel – earlier version 1 (changes since then: "Kitchen" redrawn); Base rules',
        "Citadel – Base rules",
        "Grand Hotel (changed) – current version; Easy variant",
    ]
    assert [label for label in labels if label not in designer.text] == []


def test_a_finding_is_shown_on_the_tower_until_the_next_change():
    designer = Designer(flaws.PLANTED["early_traps"].layout)
    designer.test(games="40", bot="club")
    finding, draft = designer.panel.test.summary.findings[0], designer.editor.session.draft
    plain = parts(designer.editor).tower_board.pointer.view
    designer.press("Show on the tower")
    assert (draft.marked, draft.name) == (finding.fields, finding.card)
    assert "Agents are trapped on" in text_of(parts(designer.editor).controls.html)
    assert parts(designer.editor).tower_board.pointer.view != plain
    designer.edit("ChooseTool", "lifts")
    assert draft.marked == ()


@pytest.fixture
def brief_search(monkeypatch):
    def briefly(own, *given, **how):
        assert own.bot == "club"
        return find_order(replace(own, bot="runner", max_rounds=2), *given, effort=0.01, **how)

    monkeypatch.setattr(session, "find_order", briefly)


def test_a_search_offers_orders_that_can_be_tried_and_taken_back(brief_search):
    designer = Designer()
    use(designer.panel, "ChooseTest", form=trials.FIRST_CHOICES | {"players": "3", "bot": "expert"})
    designer.search(**{"pin-Suite": "on"})
    data = designer.download("search")
    assert (data["aim"], data["pinned"], data["comparisons"][0]["first"]["players"]) == (
        "shorter",
        ["Suite"],
        3,
    )
    for row, comparison in enumerate(data["comparisons"], 1):
        designer.press("Use this order", row)
        assert designer.editor.tower.grid == Layout.loads(comparison["second"]["layout"]).grid
    for _row in range(3):
        designer.edit("Undo")
    assert designer.editor.tower == HOTEL
    designer.edit("MirrorCard")
    assert "its orders are put away" in designer.text
    assert "Use this order" not in designer.text
    designer.edit("Undo")
    assert "Use this order" in designer.text


def test_a_search_can_be_cancelled_and_says_why_it_cannot_run():
    designer = Designer()

    async def cancel():
        use(designer.panel, "StartSearch", form={"aim": "longer"})
        assert "<progress" in designer.panel.html
        use(designer.panel, "CancelSearch")
        await designer.panel.search.job.running.task

    asyncio.run(cancel())
    assert "The games were cancelled." in designer.text
    designer.search(**{f"pin-{name}": "on" for name in HOTEL.cards})
    assert "Pin fewer cards." in designer.text
    designer.editor.tower = layout_edits.blank()
    designer.search()
    assert "This tower cannot be played." in designer.text


def test_a_slow_step_waits_for_its_button_and_for_the_step_before():
    first = OnButton("Test it", partial(simulate, Trial(HOTEL, bot="runner"), 2))
    second = OnButton("Again", lambda **how: simulate(first.result.trial, 3, **how))

    async def press(button):
        use(button, "StartGames")
        await button._job.running.task
        return text_of(button.html)

    assert 'Press "Test it" first' in asyncio.run(press(second))
    assert "Games: 2." in asyncio.run(press(first))
    assert "Games: 3." in asyncio.run(press(second))


def test_a_guide_shows_one_step_at_a_time():
    bar = Guide(TowerEditor(), ["First <b>.", "Last."])._bar
    assert text_of(bar.html) == "Step 1 of 2. First <b>."
    use(bar, "TurnStep", 1)
    assert (text_of(bar.html), [button.words for button in bar.controls.buttons]) == (
        "Step 2 of 2. Last.",
        ["Previous step"],
    )
