"""A designer in a tab of the imitated browser, who works an editor by what its panels offer."""

import asyncio
import csv
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

from tests.ui.reloading import PageTab
from tests.ui.user import text_of, use
from upstairs import Layout
from upstairs.analysis.simulation import find_order, workers
from upstairs.ui import Guide, TowerEditor
from upstairs.ui.pages.editor.testing import session, trials
from upstairs.ui.toolkit.panel import Panel

EXERCISE = replace(Layout.load("hotel"), name="Guest house")
QUICK_TEST = trials.FIRST_CHOICES | {"games": "3", "bot": "runner", "limit": "3"}


def build_page(page):
    return TowerEditor(page=page)


def design_page(page, tower=EXERCISE):
    return Guide(TowerEditor(tower, page=page), ["One.", "Two.", "Three."])


def play_quickly(monkeypatch):
    """Games run in a thread, since processes are slow to start, and a search plays only a few rounds."""

    def briefly(own, *given, **how):
        return find_order(replace(own, bot="runner", max_rounds=1), *given, effort=0.01, **how)

    monkeypatch.setattr(workers, "local_processes", lambda _count: ThreadPoolExecutor(1))
    monkeypatch.setattr(session, "find_order", briefly)


def parts(editor):
    """The editor's boards and panels, by their places among its children."""
    file_menu, controls, card_board, tower_board, side, _keys = editor.children[0].children
    checks, tray, simulation, folds = side.children
    return SimpleNamespace(
        file_menu=file_menu,
        controls=controls,
        card_board=card_board,
        tower_board=tower_board,
        checks=checks,
        tray=tray,
        simulation=simulation,
        folds=folds,
    )


def _panels(widget):
    if isinstance(widget, Panel):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _panels(child)


class DesignerTab(PageTab):
    def __init__(self, browser, show=build_page):
        super().__init__(browser, show)

    @property
    def tower(self):
        return (self.shown.children[1] if isinstance(self.shown, Guide) else self.shown).tower

    @property
    def html(self):
        return "".join(panel.html for panel in _panels(self.shown))

    @property
    def text(self):
        return text_of(self.html)

    @property
    def buttons(self):
        """(action, value) of each enabled button."""
        return [button[1:3] for panel in _panels(self.shown) for button in panel.controls.buttons]

    def do(self, action, value="", **details):
        """Work a control, and wait for any games that it starts. Gives the files that were downloaded."""
        panel = next(one for one in _panels(self.shown) if f'data-action="{action}"' in one.html)
        files = []
        panel.send = lambda _message, buffers=(): files.extend(buffers or ())

        async def to_the_end():
            use(panel, action, value, **details)
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        asyncio.run(to_the_end())
        return files

    def test(self, **choices):
        self.do("StartTest", form=QUICK_TEST | choices)

    def search(self):
        """Five pins leave few orders to look through."""
        pins = {f"pin-{name}": "on" for name in self.tower.tower.names[:5]}
        self.do("StartSearch", form={"aim": "longer"} | pins)

    def figures(self, part="test"):
        """The JSON of the test or the search, or None if the page has none."""
        if ("DownloadFigures", f"{part} json") not in self.buttons:
            return None
        return json.loads(*self.do("DownloadFigures", f"{part} json"))

    def rows(self, part="test"):
        (data,) = self.do("DownloadFigures", f"{part} csv")
        return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def drafts(browser):
    """The stored towers, by key."""
    entries = {key: text for key, text in browser.entries.items() if key.startswith("draft:")}
    return {key: Layout.loads(json.loads(text)["text"]) for key, text in entries.items()}


def results(browser):
    return {key: text for key, text in browser.entries.items() if key.startswith("result:")}
