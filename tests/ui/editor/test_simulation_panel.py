"""The panel "Test this tower", by the messages that its script would send."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.ui.user import text_of, use
from upstairs import Layout, Rules
from upstairs.analysis.simulation import Trial, simulate, trial, workers
from upstairs.session.editor import layout_edits, trials
from upstairs.ui import TowerEditor

HOTEL = Layout.load("hotel")


class Designer:
    def __init__(self, layout=HOTEL):
        self.editor = TowerEditor(layout)
        self.panel, self.files = self.editor._simulation, []
        self.panel.send = lambda _message, buffers=(): self.files.extend(buffers)

    def start(self, **choices):
        use(self.panel, "StartTest", form=trials.FIRST_CHOICES | {"games": "3", "bot": "runner"} | choices)

    def test(self, **choices):
        async def to_the_end():
            self.start(**choices)
            if task := self.panel.test.running.task:
                await task

        asyncio.run(to_the_end())

    def edit(self, action, value=""):
        use(self.editor._controls, action, value)

    def download(self):
        use(self.panel, "DownloadFindings")
        return json.loads(self.files.pop())

    @property
    def text(self):
        return text_of(self.panel.html)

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
        patch.setattr(trial.Tally, "record", lambda *_given: 1 / 0)
        designer.test()
    assert "The test failed, but your tower is as it was. ZeroDivisionError" in designer.text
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
        await until("The test was cancelled.")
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
        await designer.panel.test.running.task

    asyncio.run(cancel_another())
    assert (designer.sees_figures, designer.download()) == (True, first)
